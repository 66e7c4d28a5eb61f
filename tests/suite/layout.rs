use proscenium::{
    GridSpan, Language, Length, Path, Rect, Scaling, TextOverflow, Track, Visibility, prelude::*,
    testing::Harness,
};

use crate::common::*;

#[test]
fn a_row_shares_its_spare_room_between_padding_gaps_and_margins() {
    let children =
        (block("A", 50.0, 20.0), column().name("B").grow(1.0), column().name("C").grow(3.0).margin(5.0));
    let mut game = showing(row().size(400.0, 100.0).padding(10.0).gap(20.0).children(children));
    assert_eq!(game.rect("A"), Rect::new(10.0, 10.0, 50.0, 20.0));
    assert_eq!(game.rect("B"), Rect::new(80.0, 10.0, 70.0, 80.0));
    assert_eq!(game.rect("C"), Rect::new(175.0, 15.0, 210.0, 70.0));
}

#[test]
fn children_are_aligned_and_justified() {
    let children = (block("A", 50.0, 20.0), block("B", 50.0, 20.0).align_self(Align::End));
    let mut game = showing(
        column().size(200.0, 100.0).align(Align::Center).justify(Justify::SpaceBetween).children(children),
    );
    assert_eq!((game.rect("A").min, game.rect("B").min), (Vec2::new(75.0, 0.0), Vec2::new(150.0, 80.0)));
}

#[test]
fn a_fixed_size_does_not_shrink_unless_asked() {
    let mut game = showing(row().width(100.0).children((block("A", 80.0, 20.0), block("B", 80.0, 20.0))));
    assert_eq!(game.rect("B").width(), 80.0);
    game.edit("B").set_shrink(1.0);
    assert_eq!(game.rect("B").width(), 20.0);
}

#[test]
fn a_row_wraps_into_lines() {
    let mut game =
        showing(row().name("Row").width(270.0).wrap(true).gap(10.0).line_gap(4.0).children(numbered(0..5)));
    assert_eq!(game.rect("3").min, Vec2::new(130.0, 44.0));
    assert_eq!(game.rect("Row").height(), 128.0);
}

#[test]
fn a_grid_sizes_its_tracks_and_places_spans() {
    let cells = (
        block("A", 30.0, 20.0),
        column().name("B"),
        column().name("C"),
        column().name("Wide").height(10.0).grid_column(GridSpan::next(2)),
        column().name("Placed").height(5.0).grid_row(2).grid_column(1..3),
    );
    let mut game = showing(
        grid([Track::Auto, Track::Units(70.0), Track::Share(1.0)]).width(320.0).gap(10.0).children(cells),
    );
    assert_eq!(game.rect("B"), Rect::new(40.0, 0.0, 70.0, 20.0));
    assert_eq!(game.rect("C"), Rect::new(120.0, 0.0, 200.0, 20.0));
    assert_eq!(game.rect("Wide"), Rect::new(0.0, 30.0, 110.0, 10.0));
    assert_eq!(game.rect("Placed"), Rect::new(40.0, 50.0, 280.0, 5.0));
}

#[test]
fn a_stack_is_as_large_as_its_largest_child() {
    let children = (
        block("Big", 100.0, 60.0),
        column().name("Fill"),
        block("Badge", 10.0, 10.0).justify_self(Align::End),
    );
    let mut game = showing(stack().children(children));
    assert_eq!(game.rect("Fill"), Rect::new(0.0, 0.0, 100.0, 60.0));
    assert_eq!(game.rect("Badge").min, Vec2::new(90.0, 0.0));
}

#[test]
fn anchors_follow_the_window() {
    let mut game = Harness::new(800, 600);
    let parts = (
        block("Map", 100.0, 80.0).anchor(Anchor::BOTTOM_RIGHT).margin(20.0),
        block("Dot", 10.0, 10.0).anchor(Anchor::CENTER).offset((0.0, -50.0)),
        column().name("Bar").anchor(Anchor::TOP.stretch_x()).height(30.0).margin((40.0, 0.0)),
        menu(&["A"]).name("Fit").anchor(Anchor::LEFT).padding(5.0),
    );
    game.open(Layer::GAME, stack().children(parts));
    for (width, height) in [(800.0, 600.0), (1000.0, 400.0)] {
        game.ui.resize(width as u32, height as u32);
        assert_eq!(game.rect("Map"), Rect::new(width - 120.0, height - 100.0, 100.0, 80.0));
        assert_eq!(game.rect("Dot").center(), Vec2::new(width / 2.0, height / 2.0 - 50.0));
        assert_eq!(game.rect("Bar"), Rect::new(40.0, 0.0, width - 80.0, 30.0));
        assert_eq!(game.rect("Fit"), Rect::new(0.0, height / 2.0 - 25.0, 130.0, 50.0));
    }
}

#[test]
fn anchoring_or_collapsing_a_child_closes_its_gap_and_hiding_does_not() {
    let mut game = showing(menu(&["A", "B", "C"]));
    game.edit("A").set_visibility(Visibility::Hidden);
    assert_eq!(game.rect("C").min.y, 100.0);
    game.edit("A").set_shown(false);
    assert_eq!(game.rect("C").min.y, 50.0);
    game.edit("B").set_anchor(Anchor::CENTER);
    assert_eq!(game.rect("C").min.y, 0.0);
    game.edit("B").set_anchor(None);
    game.edit("A").set_shown(true);
    assert_eq!(game.rect("C").min.y, 100.0);
}

#[test]
fn aspect_ratio_percentages_and_limits_settle_sizes() {
    let children = (
        column().name("Ratio").width(percent(50.0)).aspect_ratio(2.0),
        column().name("Most").height(10.0).max_width(120.0),
        block("Least", 10.0, 10.0).min_height(35.0),
        image(picture(40, 20, |_, _| [255; 4])).name("Image").width(100.0),
        column().name("Anchored").anchor(Anchor::TOP).height(30.0).aspect_ratio(3.0),
    );
    let mut game = showing(column().width(400.0).children(children));
    let sizes = ["Ratio", "Most", "Least", "Image", "Anchored"].map(|name| game.rect(name).size().to_array());
    assert_eq!(sizes, [[200.0, 100.0], [120.0, 10.0], [10.0, 35.0], [100.0, 50.0], [90.0, 30.0]]);
}

#[test]
fn a_screens_root_is_centred_and_wraps_its_text_to_the_viewport() {
    let mut game = Harness::new(300, 400);
    game.open(Layer::MENU, column().name("Root").padding(10.0).child("word ".repeat(30)));
    let rect = game.rect("Root");
    assert_eq!((rect.width(), rect.center()), (300.0, Vec2::new(150.0, 200.0)));
    assert!(rect.height() > 100.0);
}

#[test]
fn scaling_maps_units_to_pixels_for_drawing_and_for_clicks() {
    let cases = [
        (Scaling::System, 1.5),
        (Scaling::Fit(Vec2::new(400.0, 100.0)), 2.0),
        (Scaling::Height(200.0), 3.0),
        (Scaling::Width(1600.0), 0.5),
        (Scaling::Fixed(1.25), 1.25),
    ];
    for (scaling, scale) in cases {
        let mut game = showing(menu(&["A", "B"]));
        game.ui.set_scale_factor(1.5);
        game.ui.set_scaling(scaling);
        assert_eq!(game.rect("B"), Rect::new(0.0, 50.0, 120.0, 40.0));
        assert_eq!(game.widget("B").pixel_rect().max, Vec2::new(120.0, 90.0) * scale);
        game.click_at(Vec2::new(110.0, 85.0) * scale);
        assert_eq!(game.clicks(), ["B"], "{scaling:?}");
    }
}

#[test]
fn a_scroller_takes_up_a_lack_of_room_however_it_is_wrapped() {
    let wrappers: [fn() -> Element<Panel>; 5] =
        [row, column, stack, || grid(2), || row().align(Align::Center)];
    for (index, wrapper) in wrappers.into_iter().enumerate() {
        let list = column().child(scroller().name("List").children(numbered(0..40)));
        let body = wrapper().children((list, block("Detail", 50.0, 50.0)));
        let mut game =
            showing(column().name("Root").children((text("Title").name("Title"), body, item("Back"))));
        assert_eq!(
            (game.rect("Root").height(), game.rect("Title").height()),
            (600.0, 23.0),
            "wrapper {index}"
        );
        assert!(game.rect("List").max.y <= game.rect("Back").min.y + 0.01, "wrapper {index}");
        assert!(game.rect("Back").max.y < 600.01, "wrapper {index}");
    }
}

#[test]
fn a_long_list_crushes_neither_a_wrapping_row_nor_a_text_that_grows() {
    let tags = row().name("Tags").wrap(true).children(numbered(0..4));
    let list = scroller().children(numbered(10..50));
    let mut game =
        showing(column().size(250.0, 300.0).children((text("Hi").name("Hi").grow(1.0), tags, list)));
    assert_eq!((game.rect("Hi").height(), game.rect("Tags").height()), (23.0, 80.0));
}

#[test]
fn a_label_that_grows_is_cut_before_its_sibling_wraps() {
    let name = text("An exceedingly long name for a sword").grow(1.0).text_overflow(TextOverflow::Ellipsis);
    let mut game = showing(row().width(200.0).children((name, text("12 gold").name("Price"))));
    assert_eq!(game.rect("Price").height(), 23.0);
    assert!(game.rect("Price").max.x < 200.01);
}

#[test]
fn pictures_keep_their_size_in_a_line_and_fill_a_stack() {
    let art = || image(picture(40, 20, |_, _| [255; 4]));
    let tick = path(Path::polyline([(0.0, 0.0), (9.0, 9.0)])).view_box(24.0, 24.0).name("Path");
    let mut game = showing(column().width(400.0).children((
        art().name("Image"),
        row().height(100.0).child(tick),
        stack().height(50.0).child(art().name("Backdrop")),
        column().width(20.0).child(art().name("Large")),
    )));
    let sizes = ["Image", "Path", "Backdrop", "Large"].map(|name| game.rect(name).size().to_array());
    assert_eq!(sizes, [[40.0, 20.0], [24.0, 24.0], [400.0, 50.0], [20.0, 10.0]]);
}

#[test]
fn a_word_that_is_wider_than_its_button_breaks_inside_it() {
    let word = text("Geschwindigkeitsbegrenzung").name("Word");
    let mut game = showing(button(word).name("Button").width(160.0));
    assert!(game.rect("Word").width() <= 160.0 && game.rect("Word").height() > 23.0);
}

#[test]
fn what_spills_from_a_scrollers_child_can_be_scrolled_to() {
    let page = column().height(percent(100.0)).children(numbered(0..10));
    let game = showing(scroller().name("List").height(100.0).padding(0.0).child(page));
    assert_eq!(game.widget("List").max_scroll_offset().y, 300.0);
}

/// A second child, even a collapsed one, takes a row off the shortcut for labels.
#[test]
fn an_only_child_lies_where_flexbox_would_put_it() {
    let [mut alone, mut flexed] = [(); 2].map(|()| Harness::new(400, 300));
    for seed in 0..seeds(400) {
        let rects = [(&mut alone, false), (&mut flexed, true)].map(|(game, has_sibling)| {
            let mut random = fastrand::Rng::with_seed(seed);
            let child = match random.u8(..5) {
                0 => image(picture(30, 20, |_, _| [9; 4])).erase(),
                1 => progress_bar(0.5).erase(),
                2 => rich("Some <b>words</b>").erase(),
                _ => text(["", "A", "Two words", "Two\nlines"][random.usize(..4)]).erase(),
            };
            let parent = (row().width(f32::from(random.u8(..))).height(if random.bool() {
                Length::Auto
            } else {
                50.0.into()
            }))
            .padding([0; 4].map(|_| f32::from(random.i8(-2..12))))
            .align([Align::Start, Align::Center, Align::End, Align::Stretch][random.usize(..4)])
            .justify([Justify::Start, Justify::Center, Justify::End][random.usize(..3)])
            .language([Language::ENGLISH, Language::PSEUDO_MIRRORED][random.usize(..2)])
            .children((child.name("Child"), has_sibling.then(|| column().visibility(Visibility::Collapsed))));
            game.ui.end_level();
            game.open(Layer::MENU, column().child(parent));
            game.rect("Child")
        });
        assert!(
            rects[0].min.abs_diff_eq(rects[1].min, 0.01) && rects[0].max.abs_diff_eq(rects[1].max, 0.01),
            "seed {seed}: {rects:?}"
        );
    }
}

#[test]
fn a_card_with_a_greatest_width_is_as_high_as_its_wrapped_text_in_any_container() {
    let words =
        "The old road runs north past the mill, over the river and up into the hills where nobody goes.";
    let card = || panel().name("Card").children((text(words), text(words), button("Accept")));
    let expected = showing(card().width(300.0)).rect("Card").size();
    for most in [300.0.into(), percent(37.5)] {
        for holder in [stack(), grid(1), column(), row()] {
            let card = card().max_width(most).align_self(Align::Center).justify_self(Align::Center);
            let size = showing(holder.size(800.0, 600.0).child(card)).rect("Card").size();
            assert!(size.y == expected.y && (280.0..=300.0).contains(&size.x), "{most:?}: {size}");
        }
    }
}

#[test]
fn shares_that_add_up_to_the_whole_stay_on_one_line_at_any_size_and_scale() {
    for (scale, count) in
        [1.0, 1.1, 1.25, 1.75].into_iter().flat_map(|scale| [3, 6, 7, 10, 24].map(|count| (scale, count)))
    {
        let mut game = proscenium::testing::Harness::new(1280, 720);
        game.ui.set_scale_factor(scale);
        let cells = (0..count).map(|_| column().size(percent(100.0 / count as f32), 20.0));
        game.open(
            Layer::GAME,
            column().anchor(Anchor::FILL).child(row().name("Row").wrap(true).gap(0.0).extend(cells)),
        );
        for width in 1270..1290 {
            game.ui.resize(width, 720);
            assert_eq!(game.rect("Row").height(), 20.0, "{count} cells in {width} pixels at {scale}");
        }
    }
    let halves = row()
        .width(400.0)
        .wrap(true)
        .gap(0.0)
        .extend(["A", "B"].map(|name| block(name, 0.0, 9.0).width(percent(50.0))));
    assert_eq!(showing(halves).rect("B"), proscenium::Rect::new(200.0, 0.0, 200.0, 9.0));
}

#[test]
fn a_share_of_the_windows_height_follows_a_resize() {
    let mut game = proscenium::testing::Harness::new(1280, 720);
    game.open(
        Layer::MENU,
        panel().name("Menu").max_height(percent(80.0)).child(scroller().extend(numbered(0..40))),
    );
    for height in [1000, 500, 720] {
        game.ui.resize(1280, height);
        assert_eq!(game.rect("Menu").height(), height as f32 * 0.8);
    }
}
