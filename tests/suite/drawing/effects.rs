//! Gradients, inner shadows, radial fills, sprites, SVG, and a game's own textures and shaders.

use proscenium::{
    Brush, Gradient, ImageBrush, Material, Shadow, SpriteSheet, Tween,
    prelude::*,
    testing::{Harness, with_gpu},
    wgpu,
};

use crate::common::*;

const RED: Color = Color::hex(0xFF0000);
const BLUE: Color = Color::hex(0x0000FF);

fn square(background: impl Into<Brush>) -> Element<Panel> {
    block("It", 100.0, 100.0).background(background)
}

fn small(tree: Element<impl Widget>) -> Harness {
    let mut game = showing(tree);
    game.ui.resize(128, 128);
    game
}

#[track_caller]
fn assert_pixels(game: &mut Harness, due: &[((u32, u32), [u8; 3])]) {
    let picture = game.render();
    for &((x, y), due) in due {
        let found = picture.pixel(x, y).unwrap();
        assert!(found.iter().zip(due).all(|(a, b)| a.abs_diff(b) <= 4), "{found:?} at {x}, {y}, not {due:?}");
    }
}

const GROUND: [u8; 3] = [11, 14, 22];

#[test]
fn radial_and_conic_gradients_run_as_in_css() {
    let stops = [(0.0, RED), (1.0, BLUE)];
    assert_pixels(
        &mut small(square(Gradient::radial(stops))),
        &[((50, 50), [252, 0, 3]), ((75, 50), [125, 0, 130]), ((2, 2), [0, 0, 255])],
    );
    assert_pixels(
        &mut small(square(Gradient::conic(90.0, stops))),
        &[((50, 99), [191, 0, 64]), ((0, 50), [127, 0, 128]), ((50, 0), [64, 0, 191])],
    );
}

#[test]
fn a_radial_fill_draws_a_slice_either_way_round() {
    for (share, start, quarters) in [
        (0.25, 0.0, [true, false, false, false]),
        (-0.5, 90.0, [true, false, false, true]),
        (0.75, 90.0, [false, true, true, true]),
        (0.0, 0.0, [false; 4]),
    ] {
        let due = [(75, 25), (75, 75), (25, 75), (25, 25)]
            .into_iter()
            .zip(quarters.map(|it| if it { [255, 0, 0] } else { GROUND }));
        assert_pixels(
            &mut small(square(RED).radial_fill(share).radial_start(start)),
            &due.collect::<Vec<_>>(),
        );
    }
}

#[test]
fn a_sprite_plays_its_cells_and_sleeps_between_them() {
    let sheet =
        SpriteSheet::new(picture(20, 20, |x, y| [(x / 10 * 255) as u8, (y / 10 * 255) as u8, 0, 255]), 2, 2)
            .first(3);
    let mut game = small(sprite(sheet).frame_rate(2.0).size(100.0, 100.0));
    for due in [[0, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 0]] {
        assert_pixels(&mut game, &[((0, 0), due), ((99, 99), due)]);
        let wait = game.ui.next_frame_in().unwrap();
        assert!((499..=500).contains(&wait.as_millis()));
        game.ui.update(wait);
    }
}

/// The renderer's own shader has a `shade` too.
const WIPE: &str = "fn material(in: MaterialInput) -> vec4f { return shade(in); }
fn shade(in: MaterialInput) -> vec4f {
    return select(material_image(in.uv), in.color, in.uv.x < in.params.x + in.time);
}";

#[test]
fn a_material_gets_its_values_and_keeps_its_place_among_other_boxes() {
    let wipe = Material::new(WIPE).unwrap().color(RED).image(picture(2, 2, |_, _| [0, 255, 0, 255]));
    let at = |share| Brush::from(wipe.clone().params([share, 0.0, 0.0, 0.0]));
    let mut game = small(
        square(at(0.2))
            .corner_radius(20.0)
            .child(block("Over", 100.0, 10.0).background(BLUE).margin((0.0, 40.0))),
    );
    assert_pixels(
        &mut game,
        &[((10, 70), [255, 0, 0]), ((40, 70), [0, 255, 0]), ((40, 45), [0, 0, 255]), ((1, 1), GROUND)],
    );
    game.edit("It")
        .set_opacity(0.5)
        .animate(Tween::new("background", at(0.8), 1.0).ease(proscenium::Ease::Linear))
        .unwrap();
    game.wait(0.5);
    assert_pixels(&mut game, &[((45, 70), [133, 7, 11]), ((55, 70), [5, 134, 11])]);

    let mut game = small(square(wipe.animated()));
    game.wait(0.5);
    assert_pixels(&mut game, &[((45, 70), [255, 0, 0]), ((55, 70), [0, 255, 0])]);
}

#[test]
fn a_broken_material_says_why() {
    let cases = [
        ("fn material(in: MaterialInput) -> vec4f {\n    return shade;\n}", ":2:"),
        ("fn other() {}", "`material`"),
        (
            "@group(3) @binding(0) var<uniform> mine: vec4f;\nfn material(in: MaterialInput) -> vec4f { return mine; }",
            "bindings of its own",
        ),
    ];
    for (source, cause) in cases {
        let error = Material::new(source).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

fn texture(format: wgpu::TextureFormat, usage: wgpu::TextureUsages) -> wgpu::Texture {
    with_gpu(|gpu| {
        gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 1, height: 1, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        })
    })
}

#[test]
fn a_texture_of_the_games_shows_what_it_holds_in_each_frame() {
    for format in [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb] {
        let texture = texture(format, wgpu::TextureUsages::TEXTURE_BINDING);
        // It fades as a group, whose picture must not be kept from one frame to the next.
        let mut game = small(
            square(ImageBrush::from_texture(&texture).unwrap())
                .opacity(0.999)
                .child(block("Dot", 4.0, 4.0).background(RED)),
        );
        for [r, g, b] in [[200, 100, 50], [20, 128, 240]] {
            with_gpu(|gpu| {
                gpu.queue.write_texture(
                    texture.as_image_copy(),
                    &[r, g, b, 255],
                    Default::default(),
                    texture.size(),
                )
            });
            assert_pixels(&mut game, &[((50, 50), [r, g, b])]);
        }
    }
    let error =
        ImageBrush::from_texture(&texture(wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::empty()))
            .unwrap_err();
    assert!(error.to_string().contains("TEXTURE_BINDING"));
}

#[cfg(feature = "svg")]
#[test]
fn an_svg_is_sharp_at_any_size_and_a_broken_one_says_why() {
    use proscenium::Svg;
    let source = r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><rect width="2" height="4" fill="red"/></svg>"#;
    let in_utf16: Vec<u8> = format!("\u{FEFF}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [source.as_bytes(), &in_utf16] {
        let mut game = small(image(Svg::decode(bytes).unwrap()).size(100.0, 100.0));
        assert_pixels(&mut game, &[((49, 50), [255, 0, 0]), ((50, 50), GROUND)]);
    }
    let deep = source
        .replace("<rect", &format!("{}<rect", "<g>".repeat(100_000)))
        .replace("</svg>", &format!("{}</svg>", "</g>".repeat(100_000)));
    for (broken, cause) in
        [(&source[..50], "whole SVG"), (&source.replace("\"4\"", "\"99999\""), "16384"), (&deep, "SVG")]
    {
        assert!(Svg::decode(broken.as_bytes()).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn effects() {
    let [amber, violet] = [0xFFC04D, 0x6C4BEE].map(Color::hex);
    let tile = |brush: Brush| square(brush).corner_radius(16.0);
    let sunk = |shadow| tile(violet.into()).inner_shadow(shadow);
    let checks =
        picture(8, 8, |x, y| if (x + y) % 2 == 0 { [255, 192, 77, 255] } else { [108, 75, 238, 255] });
    let tiles = [
        tile(
            Gradient::radial([(0.0, Color::WHITE), (0.3, amber), (1.0, violet)])
                .center(0.3, 0.3)
                .radius(0.8, 0.8)
                .into(),
        ),
        tile(Gradient::conic(30.0, [(0.0, amber), (0.5, violet), (1.0, amber)]).into()),
        sunk(Shadow::new(Color::BLACK, 20.0).offset(0.0, 6.0)),
        sunk(Shadow::new(amber, 10.0).spread(4.0)).border(3.0, Color::WHITE).rotation(12.0),
        tile(amber.into()).border(4.0, violet).radial_fill(0.62),
        tile(ImageBrush::new(checks).pixelated(true).into()).radial_fill(-0.4).radial_start(20.0),
    ];
    let mut game = Harness::new(760, 140);
    game.open(Layer::GAME, row().gap(24.0).children(tiles));
    game.assert_snapshot("effects");
}

#[test]
fn a_bars_fill_keeps_inside_its_border_and_its_corners() {
    let bar = progress_bar(1.0)
        .size(100.0, 40.0)
        .corner_radius(0.0)
        .color(Color::WHITE)
        .border(4.0, Color::hex(0xFF0000));
    assert_pixels(
        &mut small(stack().child(bar.anchor(Anchor::TOP_LEFT))),
        &[((2, 20), [255, 0, 0]), ((5, 5), [255; 3])],
    );
}
