//! Properties of the picture that are checked by number.

use proscenium::{
    Gpu, Image, Offscreen, Path, Scaling,
    prelude::*,
    testing::{Harness, with_gpu},
};

use crate::common::*;

const RED: Color = Color::hex(0xFF0000);
const SCALES: [f32; 5] = [1.0, 1.1667, 1.25, 1.5, 2.0];

fn drawing<W: ?Sized>(scale: f32, tree: Element<W>) -> Harness {
    let mut game = Harness::new(400, 200);
    game.ui.set_scaling(Scaling::Fixed(scale));
    game.open(Layer::GAME, stack().background(Color::BLACK).child(tree.erase()));
    game
}

/// The red channel of the smallest box around all that is not black, row by row.
fn ink(picture: &Image) -> Vec<Vec<u8>> {
    let red = |x, y| picture.pixel(x, y).unwrap()[0];
    let [width, height] = picture.size().to_array();
    let columns: Vec<_> = (0..width).filter(|&x| (0..height).any(|y| red(x, y) > 0)).collect();
    let rows: Vec<_> = (0..height).filter(|&y| (0..width).any(|x| red(x, y) > 0)).collect();
    let row = |y| (columns[0]..=columns[columns.len() - 1]).map(|x| red(x, y)).collect();
    (rows[0]..=rows[rows.len() - 1]).map(row).collect()
}

#[test]
fn a_centred_label_has_the_very_pixels_of_a_left_aligned_one() {
    for (scale, width) in SCALES.into_iter().flat_map(|scale| [(scale, 150.0), (scale, 151.0)]) {
        let label = |align| text("Options").size(width, 31.0).margin(7.3).text_align(align);
        let [left, centred] =
            [TextAlign::Start, TextAlign::Center].map(|align| ink(&drawing(scale, label(align)).render()));
        assert_eq!(left, centred, "at {scale}, {width} wide");
        assert!(left.concat().iter().filter(|&&level| level > 230).count() > 20, "stems are solid");
    }
}

#[test]
fn both_text_routes_give_the_same_pixels() {
    for scale in SCALES {
        let words =
            || text("Sphinx of black quartz,\njudge my vow: 0123").color(Color::hex(0xFFC04D)).margin(10.4);
        let mut still = drawing(scale, words());
        // A rounded clip that cuts nothing off still rules glyphon out.
        let mut clipped = drawing(scale, stack().clip(true).corner_radius(2.0).child(words()));
        assert!(difference(&still.render(), &clipped.render()) <= 1, "at {scale}");
        assert!(still.render_stats().still_glyphs > 0 && clipped.render_stats().still_glyphs == 0);
    }
}

#[test]
fn a_thin_border_is_equally_thick_on_all_four_sides() {
    for (scale, offset) in
        SCALES.into_iter().flat_map(|scale| [0.0, 0.3, 0.5, 0.77].map(|offset| (scale, offset)))
    {
        let rows =
            ink(&drawing(scale, block("", 41.3, 27.6).margin(10.0 + offset).border(1.0, RED)).render());
        let across = rows[rows.len() / 2].clone();
        let down: Vec<_> = rows.iter().map(|row| row[row.len() / 2]).collect();
        let thickness = scale.round() as usize;
        for line in [across, down] {
            let expected =
                [vec![255; thickness], vec![0; line.len() - 2 * thickness], vec![255; thickness]].concat();
            assert_eq!(line, expected, "at {scale}, offset {offset}");
        }
    }
}

#[test]
fn touching_boxes_show_no_seam_and_no_overlap() {
    for scale in SCALES {
        let cells = (0..49).map(|_| column().height(9.1).background(RED.with_alpha(0.5)));
        let rows = ink(&drawing(scale, grid(7).width(150.5).margin(3.3).extend(cells)).render());
        assert!(rows.concat().iter().all(|level| level.abs_diff(128) <= 1), "at {scale}");
    }
}

#[test]
fn what_comes_later_in_the_tree_covers_text_at_once_and_uncovers_it_again() {
    let cover = block("Cover", 200.0, 60.0).background(Color::BLACK).translation((0.0, 100.0));
    let mut game =
        drawing(1.0, stack().children((text("Hidden words").margin(10.0).align_self(Align::Start), cover)));
    let before = game.render();
    assert!(game.render_stats().still_glyphs > 0);
    game.edit("Cover").set_translation((0.0, 0.0));
    assert!(game.render().as_bytes().chunks(4).all(|pixel| pixel == [0, 0, 0, 255]));
    game.edit("Cover").set_translation((0.0, 100.0));
    assert!(difference(&before, &game.render()) <= 1);
}

#[test]
fn a_hundred_overlapping_cards_of_every_primitive_are_three_draws() {
    let (art, dot) = (picture(4, 4, |_, _| [255; 4]), Path::builder().circle((4.0, 4.0), 4.0).build());
    let card = |index: u8| {
        let parts = (text(index.to_string()), image(art.clone()), path(dot.clone()));
        panel().padding(12.0).anchor(Anchor::TOP_LEFT).offset((f32::from(index) * 2.0, 20.0)).children(parts)
    };
    let mut game = drawing(1.0, stack().extend((0..100).map(card)));
    game.render();
    assert_eq!(game.render_stats().draws, 3);
}

#[test]
fn a_large_image_is_drawn_in_its_place_in_the_order() {
    let large =
        image(picture(1200, 600, |_, _| [0, 0, 255, 255])).size(1200.0, 600.0).translation((50.0, 0.0));
    let layers = (
        block("", 100.0, 100.0).background(RED),
        large,
        block("", 20.0, 20.0).margin(60.0).background(Color::WHITE),
    );
    let picture = drawing(1.0, stack().children(layers)).render();
    let row = [10, 55, 70].map(|x| picture.pixel(x, 70).unwrap());
    assert_eq!(row, [[255, 0, 0, 255], [0, 0, 255, 255], [255; 4]]);
}

#[test]
fn edits_after_the_update_show_in_the_same_frame() {
    let mut game = drawing(1.0, block("Box", 10.0, 10.0).background(Color::WHITE));
    game.render();
    game.edit("Box").set_background(RED).set_width(50.0);
    assert_eq!(game.render().pixel(40, 5), Some([255, 0, 0, 255]));
}

#[test]
fn a_minimised_window_and_a_new_device_lose_nothing() {
    let far_away =
        block("", 50.0, 50.0).clip(true).corner_radius(9.0).translation((-900.0, 5000.0)).child("Gone");
    let mut game = showing(
        column().children((scroller().name("List").height(150.0).children(numbered(0..12)), far_away)),
    );
    game.walk(&[DOWN; 7]);
    game.wait(0.2);
    let (before, offset) = (game.render(), game.widget("List").scroll_offset());

    game.ui.resize(0, 0);
    game.frame();
    game.render();
    game.ui.resize(800, 600);
    assert_eq!(difference(&before, &game.render()), 0);

    let on_new_device = with_gpu(|_| Offscreen::new(&Gpu::headless()?)?.render(&mut game.ui)).unwrap();
    assert!(difference(&before, &on_new_device) <= 1);
    assert_eq!((game.widget("List").scroll_offset(), game.focused()), (offset, Some("7")));
}

#[test]
fn renderers_and_uis_can_be_mixed_freely() {
    let (mut first, mut second) = (drawing(1.0, text("First").name("Words")), drawing(1.0, button("Second")));
    let mut shared = with_gpu(Offscreen::new).unwrap();
    for words in ["One", "Two"] {
        first.set_text("Words", words);
        for game in [&mut first, &mut second] {
            let own = game.render();
            assert!(difference(&own, &with_gpu(|_| shared.render(&mut game.ui)).unwrap()) <= 1);
        }
    }
    with_gpu(|_| drop(shared));
}

#[test]
fn endless_new_glyphs_leave_other_text_intact_within_a_fixed_budget() {
    let flood = text("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
        .name("Flood")
        .anchor(Anchor::TOP_LEFT)
        .offset((12.0, 70.0))
        .width(390.0);
    let mut game = drawing(
        1.0,
        stack().children((
            text("Steady").margin(10.0),
            text("Turned").offset((200.0, 10.0)).anchor(Anchor::TOP_LEFT).rotation(5.0),
            flood,
        )),
    );
    let top = |picture: Image| picture.as_bytes()[..400 * 40 * 4].to_vec();
    let before = top(game.render());
    let sizes = (0..90)
        .map(|step| 20.0 + step as f32 * 0.2)
        .chain((0..24).map(|step| 300.0 + step as f32 * 8.0))
        .chain([5000.0]);
    for size in sizes {
        game.edit("Flood").set_font_size(size);
        game.wait(1.1);
        assert!(top(game.render()).iter().zip(&before).all(|(a, b)| a.abs_diff(*b) <= 1), "at {size}");
    }
    let mebibytes = game.render_stats().atlas_bytes >> 20;
    assert!(
        (16..=64).contains(&mebibytes),
        "the atlas filled, grew to its limit and stayed there: {mebibytes}"
    );
}

#[test]
fn a_path_is_filled_with_an_image_or_a_material_over_its_own_box() {
    let (red, blue) = ([255, 0, 0, 255], [0, 0, 255, 255]);
    let halves = |side| crate::common::picture(side, side, |x, _| if x < side / 2 { red } else { blue });
    let source = "fn material(in: MaterialInput) -> vec4f { return vec4f(f32(in.uv.x < 0.5), 0.0, f32(in.uv.x >= 0.5), 1.0); }";
    let brushes: [proscenium::Brush; 3] =
        [halves(16).into(), halves(1024).into(), proscenium::Material::new(source).unwrap().into()];
    for (brush, degrees) in brushes.into_iter().zip([0.0, 1.0, 0.0]) {
        let diamond = proscenium::Path::polygon([(32.0, 0.0), (64.0, 32.0), (32.0, 64.0), (0.0, 32.0)]);
        let mut game = Harness::new(64, 64);
        let empty = game.render().pixel(4, 4);
        game.open(Layer::GAME, path(diamond).fill(brush).rotation(degrees));
        let picture = game.render();
        assert_eq!(
            [(16, 32), (48, 32), (4, 4)].map(|(x, y)| picture.pixel(x, y)),
            [Some(red), Some(blue), empty]
        );
    }
}
