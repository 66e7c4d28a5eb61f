use proscenium::{
    Gpu, ImageBrush, Offscreen,
    prelude::*,
    testing::{Harness, with_gpu},
    wgpu,
};

use crate::common::*;

fn form() -> Element<Panel> {
    panel().max_width(percent(100.0)).children((
        text("Words that wrap when the window is narrow"),
        menu(&["A", "B"]).name("Menu").opacity(0.5),
        image(picture(8, 8, |x, _| [x as u8 * 30, 0, 0, 255])),
    ))
}

#[test]
fn a_lost_device_is_an_error_and_a_new_one_draws_the_same() {
    // The shared device is left alone, but must not be in use meanwhile.
    with_gpu(|_| {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let (mut game, old) = (showing(form()), Gpu::new(&instance, None).unwrap());
        let mut camera = Offscreen::new(&old).unwrap();
        let before = camera.render(&mut game.ui).unwrap();
        let texture = old.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d::default(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        game.edit("Menu").set_background(ImageBrush::from_texture(&texture).unwrap());

        // In the middle of a frame, which needs new glyphs, buffers and textures.
        let news = game.open(
            Layer::GAME,
            form()
                .font_size(90.0)
                .extend((0..300).map(|it| text(it.to_string()).font_size(9.0).anchor(Anchor::CENTER))),
        );
        let outcome = camera.render_over(&mut game.ui, |canvas| canvas.gpu.device.destroy());
        assert!(
            outcome.is_err() && camera.render(&mut game.ui).unwrap_err().to_string().contains("it is lost")
        );
        game.ui.close(news);

        let after =
            Offscreen::new(&Gpu::new(&instance, None).unwrap()).unwrap().render(&mut game.ui).unwrap();
        assert!(difference(&before, &after) <= 2);
    });
}

#[test]
fn a_storm_of_resizes_leaves_no_trace() {
    let (mut game, mut random) = (showing(form()), fastrand::Rng::with_seed(1));
    game.press(DOWN);
    game.wait(1.0);
    let (before, atlas) = (game.render(), game.render_stats().atlas_bytes);
    for step in 0..600 {
        game.ui.resize(random.u32(..400).saturating_sub(40), random.u32(..400).saturating_sub(40));
        game.ui.set_scale_factor([1.0, 1.25, 2.0][random.usize(..3)]);
        game.frame();
        if step % 20 == 0 {
            game.render();
        }
    }
    game.ui.resize(800, 600);
    game.ui.set_scale_factor(1.0);
    game.wait(1.0);
    assert!(difference(&before, &game.render()) <= 2 && game.render_stats().atlas_bytes <= 2 * atlas);
    assert_eq!(game.focused(), Some("B"));
}

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz ABCDEFGHIJKLMNOPQRSTUVWXYZ";

fn rasterized_at(game: &mut Harness, side: u32) -> u32 {
    game.ui.resize(side, side);
    game.render();
    game.render_stats().rasterized
}

#[test]
fn text_that_fills_glyphons_atlas_leaves_the_colours_their_share_of_the_budget() {
    const BUDGET: u64 = 4 << 20;
    let mut game = Harness::new(2400, 900);
    game.ui.set_scaling(Scaling::Fixed(1.0));
    let lines = Vec::from_iter((56..64).map(|size| text(LETTERS).font_size(size as f32)));
    game.open(Layer::GAME, column().padding(20.0).gap(20.0).children(lines));
    let mut camera = with_gpu(|gpu| Offscreen::new(gpu).unwrap());
    camera.renderer_mut().set_atlas_budget(BUDGET);
    game.frame();
    camera.render(&mut game.ui).unwrap();
    // Masks take a quarter, and a full atlas of glyphon's a sixteenth.
    let bytes = camera.stats().atlas_bytes;
    assert!((BUDGET * 5 / 16..=BUDGET * 3 / 8).contains(&bytes), "{bytes}");
}

#[test]
fn dragging_the_window_of_a_scaled_ui_keeps_the_glyphs_of_the_latest_sizes_within_the_budget() {
    let mut game =
        showing(text(LETTERS).font_size(60.0).text_shadow(proscenium::Shadow::new(Color::BLACK, 0.0)));
    game.ui.set_scaling(Scaling::Fit(Vec2::splat(200.0)));
    let mut camera = with_gpu(|gpu| Offscreen::new(gpu).unwrap());
    camera.renderer_mut().set_atlas_budget(4 << 20);
    let mut rasterized_at = |side| {
        game.ui.resize(side, side);
        camera.render(&mut game.ui).unwrap();
        assert!(camera.stats().atlas_bytes <= 4 << 20);
        camera.stats().rasterized
    };
    let first = rasterized_at(150);
    assert!((151..180).all(|side| rasterized_at(side) > 0));
    assert!(rasterized_at(178) == 0 && rasterized_at(150) > first * 9 / 10);
}

#[test]
fn a_screen_of_many_glyphs_is_not_rasterised_again_at_every_resize() {
    let lines = (40..54).map(|size| text(LETTERS).font_size(size as f32));
    let mut game = showing(stack().width(700.0).children(Vec::from_iter(lines)));
    let counts = Vec::from_iter((800..806).map(|side| rasterized_at(&mut game, side)));
    assert!(counts[0] > 0 && counts[2..] == [0; 4], "{counts:?}");
}
