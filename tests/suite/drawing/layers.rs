//! Filters, masks, blend modes, backdrops and perspective: what they cost, and how they get on with everything else.

use proscenium::{
    BlendMode, Filter, Gradient, HitTest, Image, Mask, Material, Offscreen, Path, ReadingDirection,
    RenderStats, Renderer, Timeline, Tween, Visibility,
    prelude::*,
    testing::{Harness, with_gpu},
    wgpu,
};

use crate::common::*;

const RED: Color = Color::hex(0xFF0000);

fn css(filter: &str) -> Filter {
    filter.parse().unwrap()
}

/// A game that keeps its renderer, and is drawn as it is in each frame.
struct Stage {
    game: Harness,
    camera: Offscreen,
}

impl Stage {
    fn new(tree: Element<impl Widget>) -> Self {
        let mut game = Harness::new(300, 200);
        game.open(Layer::GAME, stack().child(tree));
        Self { game, camera: with_gpu(|gpu| Offscreen::new(gpu).unwrap()) }
    }

    fn draw(&mut self) -> Image {
        self.game.frame();
        self.camera.render_over(&mut self.game.ui, |canvas| canvas.clear(Color::hex(0x0000FF))).unwrap()
    }

    fn at(&mut self, x: u32, y: u32) -> [u8; 3] {
        let [color @ .., _] = self.draw().pixel(x, y).unwrap();
        color
    }

    fn stats(&mut self) -> RenderStats {
        self.draw();
        self.camera.stats()
    }

    #[track_caller]
    fn assert_as_if_new(&mut self) {
        let kept = self.draw();
        self.camera = with_gpu(|gpu| Offscreen::new(gpu).unwrap());
        assert!(difference(&kept, &self.draw()) <= 1);
    }
}

fn card() -> Element<Panel> {
    block("Card", 100.0, 80.0).anchor(Anchor::CENTER).background(RED).child(text("Ace").name("Words"))
}

#[test]
fn a_screen_without_effects_has_no_passes_and_no_layers() {
    let stats = Stage::new(card().filter(css("blur(0) brightness(1)")).rotation_y(30.0).skew(10.0)).stats();
    assert_eq!((stats.passes, stats.layer_bytes), (0, 0));
}

#[test]
fn a_layer_is_drawn_again_only_as_far_as_it_has_changed() {
    let mut stage = Stage::new(card().filter(css("blur(2px) sepia(1)")).mask(Mask::brush(Color::BLACK)));
    assert_eq!(stage.stats().passes, 6);
    let still = stage.stats();
    assert_eq!((still.passes, still.uploads), (0, 0));

    stage.game.edit("Card").set_translation((9.0, 4.0)).set_opacity(0.5);
    assert_eq!(stage.stats().passes, 0);
    stage.game.edit("Card").set_filter(css("blur(3px) sepia(1)"));
    assert_eq!(stage.stats().passes, 4);
    stage.game.set_text("Words", "King");
    assert_eq!(stage.stats().passes, 6);
    stage.assert_as_if_new();
}

#[test]
fn a_flip_draws_its_card_once() {
    let mut stage = Stage::new(card().perspective(600.0).rotation_y(5.0));
    stage.draw();
    for angle in [20.0, 60.0, 89.0, 120.0] {
        stage.game.edit("Card").set_rotation_y(angle);
        let stats = stage.stats();
        assert_eq!((stats.passes, stats.rasterized), (0, 0), "{angle}");
    }
    stage.assert_as_if_new();
}

#[test]
fn a_wider_blur_takes_few_more_passes_and_less_memory() {
    let [narrow, wide] =
        [4.0, 400.0].map(|radius| Stage::new(card().filter(Filter::NONE.blur(radius))).stats());
    assert!(
        wide.passes <= narrow.passes + 4 && wide.layer_bytes <= narrow.layer_bytes,
        "{narrow:?} {wide:?}"
    );
}

#[test]
fn bad_numbers_and_deep_nesting_do_no_harm() {
    for number in [f32::NAN, f32::INFINITY, -1e30, 1e30, 1e-30] {
        let filter = Filter::NONE.blur(number).brightness(number).hue_rotate(number).drop_shadow(
            (number, number),
            number,
            RED,
        );
        let wild = card().filter(filter.clone()).backdrop_filter(filter).child(card().skew((number, number)));
        let tilted = card()
            .rotation_x(number)
            .rotation_y(80.0)
            .perspective(number)
            .child(card().rotation_y(89.0).perspective(1.0));
        let mut stage = Stage::new(stack().children((wild, tilted)));
        assert!(stage.stats().layer_bytes < 256 << 20, "{number}");
        stage.game.click_at((150.0, 100.0));
    }
    let nested = (0..100)
        .fold(card(), |inner, _| card().filter(css("blur(300px) grayscale(1)")).rotation(3.0).child(inner));
    let mut stage = Stage::new(nested);
    assert!(stage.stats().layer_bytes < 300 << 20);
    assert!(stage.game.diagnostics().iter().any(|warning| warning.to_string().contains("over 32 times")));

    let mut stage =
        Stage::new((0..100).fold(card(), |inner, _| card().filter(css("invert(1)")).child(inner)));
    assert_eq!(stage.at(190, 130), [255, 0, 0]);
}

#[test]
fn wrong_filters_are_named() {
    for (text, cause) in [
        ("blurr(2px)", "should look like"),
        ("blur(2em)", "px"),
        ("url(#a)", "material"),
        (&"sepia(1) ".repeat(17), "over 16"),
    ] {
        assert!(text.parse::<Filter>().unwrap_err().to_string().contains(cause), "{text}");
    }
    let filter = css("Blur(2px) drop-shadow(1px 2px 3px currentColor) hue-rotate(0.25turn)");
    assert_eq!(filter.to_string(), "blur(2px) drop-shadow(1px 2px 3px currentColor) hue-rotate(90deg)");
}

#[test]
fn a_filter_is_animated_from_none_and_by_a_state() {
    let mut stage = Stage::new(card());
    stage
        .game
        .edit("Card")
        .animate(Tween::new("filter", "brightness(0)", 1.0).ease(proscenium::Ease::Linear))
        .unwrap();
    stage.game.wait(0.5);
    assert!((115..=130).contains(&stage.at(190, 130)[0]));

    let dimmed = Style::new().filter(css("brightness(0)"));
    let mut stage = Stage::new(card().state_transition(1.0).when(State::DISABLED, dimmed));
    stage.game.edit("Card").set_enabled(false);
    stage.game.wait(0.2);
    assert!((60..200).contains(&stage.at(190, 130)[0]));
}

#[test]
fn a_material_filters_a_subtree() {
    let swap = Material::new(
        "fn material(in: MaterialInput) -> vec4f { return material_image(vec2f(1.0 - in.uv.x, in.uv.y)).grba * in.params.x; }",
    );
    let half =
        block("Card", 100.0, 80.0).anchor(Anchor::CENTER).child(block("Left", 50.0, 80.0).background(RED));
    let mut stage = Stage::new(half.filter(Filter::NONE.material(swap.unwrap().params([1.0; 4]))));
    assert_eq!([stage.at(110, 100), stage.at(190, 100)], [[0, 0, 255], [0, 255, 0]]);
}

#[test]
fn a_shadow_shows_when_its_widget_is_just_out_of_view_and_is_cut_by_a_clip_around_it() {
    let shadowed = block("Card", 20.0, 20.0).background(RED).filter(css("drop-shadow(60px 0 0 #0F0)"));
    let window = block("Window", 50.0, 100.0).clip(true).corner_radius(4.0).anchor(Anchor::TOP_LEFT);
    let mut stage = Stage::new(window.child(shadowed.translation((-25.0, 20.0))));
    assert_eq!([stage.at(40, 30), stage.at(52, 30)], [[0, 255, 0], [0, 0, 255]]);
}

#[test]
fn a_child_that_moves_out_of_a_layer_still_shows_and_is_hit() {
    let mut stage =
        Stage::new(card().filter(css("invert(1)")).child(item("Far").size(30.0, 30.0).background(RED)));
    stage.draw();
    stage.game.edit("Far").set_translation((-95.0, -70.0));
    stage.game.frame();
    let middle = stage.game.rect("Far").center();
    assert_eq!(stage.at(middle.x as u32 - 8, middle.y as u32 - 12), [0, 255, 255]);
    stage.game.click_at(middle);
    assert_eq!(stage.game.clicks(), ["Far"]);
}

fn glass() -> Element<Panel> {
    block("Glass", 100.0, 80.0).anchor(Anchor::CENTER).backdrop_filter(css("invert(1)"))
}

#[test]
fn a_backdrop_reads_the_scene_and_each_screen_below_with_its_text() {
    let mut stage = Stage::new(text("H").font_size(60.0).color(RED).anchor(Anchor::CENTER));
    let plain = stage.draw();
    assert!(stage.camera.stats().still_glyphs > 0);
    stage.game.open(Layer::GAME, glass());
    let inverted = stage.draw();
    for x in 100..200 {
        let (before, after) = (plain.pixel(x, 100).unwrap(), inverted.pixel(x, 100).unwrap());
        assert!(
            (0..3).all(|channel| before[channel].abs_diff(255 - after[channel]) <= 2),
            "{x}: {before:?} {after:?}"
        );
    }
    assert_eq!(inverted.pixel(99, 100), Some([0, 0, 255, 255]));
    stage.game.open(Layer::GAME, glass().size(20.0, 200.0));
    assert_eq!([stage.at(150, 62), stage.at(150, 58)], [[0, 0, 255], [255, 255, 0]]);
}

#[test]
fn a_backdrop_works_while_its_screen_fades_and_inside_a_tilt_or_a_mask() {
    let holder = || {
        stack()
            .name("Holder")
            .children((block("Under", 10.0, 10.0).background(RED).anchor(Anchor::CENTER), glass()))
    };
    let mut stage = Stage::new(holder().opacity(0.5));
    assert!(stage.at(120, 100).iter().all(|channel| channel.abs_diff(128) <= 1));
    for holder in [holder().rotation_y(20.0).perspective(400.0), holder().mask(Mask::brush(Color::BLACK))] {
        let mut stage = Stage::new(holder);
        assert_eq!(
            [stage.at(120, 100), stage.at(150, 100), stage.at(80, 100)],
            [[255, 255, 0], [0, 255, 255], [0, 0, 255]]
        );
        stage.game.edit("Glass").set_translation((-40.0, 0.0));
        assert_eq!(stage.at(80, 100), [255, 255, 0]);
        stage.game.edit("Glass").remove().unwrap();
        stage.assert_as_if_new();
    }
}

#[test]
fn a_host_lends_its_scene_or_hears_once_that_it_has_not() {
    let mut game = showing(glass().background(RED.with_alpha(0.5)));
    assert!(game.ui.has_backdrop_filter());
    let (format, size) = (wgpu::TextureFormat::Rgba8Unorm, game.ui.size());
    with_gpu(|gpu| {
        let texture = |usage| {
            gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            })
        };
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, format).unwrap();
        let mut passes_on = |target: &wgpu::Texture, ui: &mut Ui| {
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            renderer.render(&gpu.device, &gpu.queue, &mut encoder, ui, target).unwrap();
            gpu.queue.submit([encoder.finish()]);
            renderer.stats().passes
        };
        for usage in [wgpu::TextureUsages::TEXTURE_BINDING, wgpu::TextureUsages::COPY_SRC] {
            assert!(passes_on(&texture(usage), &mut game.ui) > 0);
        }
        game.assert_no_diagnostics();
        let unreadable = texture(wgpu::TextureUsages::empty());
        assert_eq!([(); 3].map(|()| passes_on(&unreadable, &mut game.ui)), [0; 3]);
        assert_eq!(game.diagnostics().len(), 1);
        assert!(renderer.lend_scene(&unreadable).unwrap_err().to_string().contains("TEXTURE_BINDING"));
    });
    game.edit("Glass").set_shown(false);
    assert!(!game.ui.has_backdrop_filter());
}

#[test]
fn added_light_stays_added_while_its_screen_fades() {
    let spark = block("Spark", 40.0, 40.0).background(RED).blend_mode(BlendMode::Add).anchor(Anchor::CENTER);
    let mut stage = Stage::new(stack().name("Holder").opacity(0.5).children((text("Beside"), spark)));
    assert_eq!(stage.at(150, 100), [128, 0, 255]);
    for (mode, due) in [
        (BlendMode::Multiply, [0, 0, 128]),
        (BlendMode::Screen, [128, 0, 255]),
        (BlendMode::Normal, [128, 0, 128]),
    ] {
        stage.game.edit("Spark").set_blend_mode(mode);
        assert!(stage.at(150, 100).iter().zip(due).all(|(found, due)| found.abs_diff(due) <= 1), "{mode:?}");
    }
}

#[test]
fn the_pointer_and_the_pad_follow_a_tilted_menu() {
    for direction in [ReadingDirection::LeftToRight, ReadingDirection::RightToLeft] {
        let tiles = grid(3).extend(numbered(0..9).into_iter().map(|tile| tile.size(70.0, 40.0))).gap(4.0);
        let tilted = tiles
            .name("Grid")
            .rotation_y(50.0)
            .rotation_x(20.0)
            .skew(-15.0)
            .perspective(300.0)
            .anchor(Anchor::CENTER);
        let mut game = Harness::new(400, 300);
        game.open(Layer::MENU, stack().reading_direction(direction).child(tilted));
        let forward = if direction == ReadingDirection::LeftToRight { RIGHT } else { LEFT };
        assert_eq!(game.walk(&[DOWN, DOWN, forward, forward, UP, UP]), "3 6 7 8 5 2");
        assert!(game.rect("0").height() > 1.3 * game.rect("2").height());
        for name in ["0", "2", "4", "8"] {
            let middle = game.rect(name).center();
            game.click_at(middle);
            assert_eq!(game.clicks(), [name]);
        }
    }
}

#[test]
fn a_slider_in_perspective_is_set_where_it_is_clicked() {
    let slider = slider(0.0..=1.0, 0.0).name("Slider").width(300.0).rotation_y(55.0).perspective(300.0);
    let mut game = Harness::new(600, 300);
    game.open(Layer::MENU, slider);
    let pivot = game.ui.size().as_vec2() * 0.5;
    assert!(game.rect("Slider").center().x < pivot.x - 20.0);
    game.click_at(pivot);
    let value = game.widget("Slider").downcast::<Slider>().unwrap().value();
    assert!((value - 0.5).abs() < 0.15, "{value}");
}

#[test]
fn a_hidden_back_takes_no_click() {
    let side = |name, angle| {
        item(name)
            .size(80.0, 80.0)
            .rotation_y(angle)
            .perspective(400.0)
            .backface_visibility(Visibility::Hidden)
    };
    let mut game = showing(stack().size(80.0, 80.0).children((side("Front", 30.0), side("Back", -150.0))));
    let middle = game.rect("Front").center();
    game.click_at(middle);
    assert_eq!(game.clicks(), ["Front"]);
}

#[test]
fn a_widget_takes_the_pointer_by_its_shape() {
    let diamond = || Path::polygon([(1.0, 0.0), (2.0, 1.0), (1.0, 2.0), (0.0, 1.0)]);
    let dot = picture(10, 10, |x, y| {
        [255, 255, 255, if (3..7).contains(&x) && (3..7).contains(&y) { 255 } else { 0 }]
    });
    let bare = || {
        button(None::<Element>)
            .look(Look::new("Bare"))
            .on_click(Clicked("Hit".into()))
            .name("Hit")
            .size(100.0, 100.0)
    };
    let shaped = [
        bare().background(RED).mask(diamond()),
        bare()
            .background(RED)
            .mask(Gradient::radial([(0.0, RED), (1.0, Color::TRANSPARENT)]))
            .hit_test(HitTest::Shape),
        bare().background(dot).hit_test(HitTest::Shape),
        bare().child(path(diamond()).size(100.0, 100.0)).hit_test(HitTest::Shape),
    ];
    for (index, button) in shaped.into_iter().enumerate() {
        let mut game = showing(button);
        let rect = game.rect("Hit");
        game.click_at(rect.min + 8.0);
        assert_eq!(game.clicks().len(), 0, "{index}");
        game.click_at(rect.center());
        assert_eq!(game.clicks().len(), 1, "{index}");
    }
}

#[test]
fn effects_scroll_in_a_virtual_list_at_a_fractional_scale() {
    let tile = || {
        button("")
            .filter(css("drop-shadow(0 2px 2px #000) grayscale(1)"))
            .mask(Gradient::horizontal(RED, Color::TRANSPARENT))
    };
    let rows = list(
        (0..500).collect(),
        |&index: &u32| index,
        tile,
        |row, index| _ = row.set_label(format!("Row {index}")),
    );
    let mut stage = Stage::new(
        rows.row_height(40.0)
            .name("List")
            .size(180.0, 140.0)
            .mask(Gradient::vertical(RED, Color::TRANSPARENT)),
    );
    stage.game.ui.set_ui_scale(1.25);
    for offset in [0.0, 13.0, 90.0, 4000.0, 3950.0] {
        stage.game.edit("List").set_scroll_offset((0.0, offset));
        stage.draw();
    }
    stage.assert_as_if_new();
}

#[test]
fn reduced_motion_holds_tilts_and_skews_still() {
    let mut game = showing(card());
    game.ui.set_reduced_motion(true);
    let flip =
        Timeline::new().track(proscenium::Keyframes::new(Style::ROTATION_Y).key(0.0, 90.0).key(1.0, 10.0));
    game.edit("Card").play(&flip).unwrap().animate(Tween::new(Style::SKEW, 20.0, 1.0)).unwrap();
    game.frame();
    let style = game.widget("Card").style();
    assert_eq!((style.rotation_y, style.skew.0.x), (10.0, 20.0));
}

#[test]
fn a_dark_gradient_has_no_bands() {
    let (dark, darker) = (Color::hex(0x0C0C0C), Color::hex(0x080808));
    for gradient in [
        Gradient::horizontal(darker, dark),
        Gradient::linear(90.0, [(0.0, darker), (0.5, Color::hex(0x0A0A0A)), (1.0, dark)]),
    ] {
        let picture = Stage::new(stack().background(gradient)).draw();
        for x in (0..300).step_by(7) {
            let mean = (0..200).map(|y| f32::from(picture.pixel(x, y).unwrap()[0])).sum::<f32>() / 200.0;
            assert!((mean - (8.0 + 4.0 * (x as f32 + 0.5) / 300.0)).abs() < 0.12, "{mean} at {x}");
        }
    }
}

#[test]
fn a_widget_that_cannot_be_seen_has_no_layer_until_it_can() {
    let mut stage =
        Stage::new(column().name("Around").opacity(0.0).grow(1.0).child(card().filter(css("blur(4px)"))));
    assert_eq!((stage.stats().passes, stage.stats().layer_bytes), (0, 0));
    let around = stage.game.widget("Around").id();
    stage.game.ui.edit(around).unwrap().set_opacity(1.0);
    assert!(stage.stats().passes > 0);
    stage.assert_as_if_new();
}

#[test]
fn a_masks_path_is_mirrored_with_its_layout() {
    use proscenium::ReadingDirection::{LeftToRight, RightToLeft};
    let arrow = proscenium::Path::polygon([(0.0, 0.0), (1.0, 0.5), (0.0, 1.0)]);
    for (direction, inside, outside) in [(LeftToRight, 105, 195), (RightToLeft, 195, 105)] {
        let mut stage = Stage::new(
            block("Arrow", 100.0, 80.0)
                .anchor(Anchor::CENTER)
                .background(RED)
                .mask(arrow.clone())
                .reading_direction(direction),
        );
        assert_eq!([stage.at(inside, 70), stage.at(outside, 70)], [[255, 0, 0], [0, 0, 255]]);
    }
}
