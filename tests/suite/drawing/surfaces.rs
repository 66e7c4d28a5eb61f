//! Surfaces on the GPU: where they show, how sharp they are, and when they are drawn again.

use proscenium::{
    Camera, Canvas, Code, Filter, Image, ImageBrush, Offscreen, RenderFeed, RenderTarget, Renderer, Surface,
    glam::{Mat4, Vec3, camera::rh},
    prelude::*,
    testing::{assert_snapshot, with_gpu},
    wgpu,
};

use crate::{
    common::*,
    stage::*,
    surfaces::{ahead, page},
};

const RED: Color = Color::hex(0xFF0000);
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

fn pixels() -> impl Iterator<Item = (u32, u32)> {
    (0..600).flat_map(|y| (0..800).map(move |x| (x, y)))
}

fn terminal_page() -> Element<Panel> {
    page(column().gap(12.0).width(300.0).children((
        text("North gate").look(Look::HEADING),
        text("The counterweights are loaded. Stand clear of the chains.").look(Look::BODY),
        slider(0.0..=1.0, 0.6),
        button("Open the gate"),
    )))
}

#[test]
fn a_click_lands_within_a_pixel_of_where_the_gpu_drew_the_widget() {
    let eye = Vec3::new(1.5, 1.0, 0.0);
    let view = rh::view::look_at_mat4(eye, Vec3::NEG_Z * 3.0, Vec3::new(0.2, 1.0, 0.0));
    let projections: [Mat4; 3] = [
        rh::proj::directx::perspective(1.0, 4.0 / 3.0, 0.1, 100.0),
        rh::proj::directx::perspective_infinite_reverse(0.5, 4.0 / 3.0, 0.1),
        rh::proj::directx::orthographic(-2.0, 2.0, -1.5, 1.5, 0.1, 100.0),
    ];
    for projection in projections {
        let mut stage = Stage::new();
        stage.cameras[0].1 = Camera::new(projection * view, eye, Vec3::Y);
        let target = item("")
            .size(63.0, 41.0)
            .corner_radius(0.0)
            .border(0.0, RED)
            .background(RED)
            .offset((17.0, -9.0));
        stage.put_up(
            ahead().size((333.0, 257.0)).facing(Vec3::new(-0.4, 0.2, 1.0), Vec3::Y),
            target.anchor(Anchor::CENTER),
        );
        let picture = stage.game.render();
        let is_red = |x: u32, y: u32| picture.pixel(x, y).is_some_and(|[red, ..]| red > 135);
        let mut tried = [0; 2];
        // Each pixel two from the edge is tried: all around it lie on one side, and some beyond those on the other.
        for (x, y) in pixels().filter(|&(x, y)| x > 2 && y > 2 && (x + y) % 3 == 0) {
            let is_even = |reach: u32| {
                [(x - reach, y), (x + reach, y), (x, y - reach), (x, y + reach)]
                    .iter()
                    .all(|it| is_red(it.0, it.1) == is_red(x, y))
            };
            if is_even(1) && !is_even(2) {
                stage.game.click_at((x as f32 + 0.5, y as f32 + 0.5));
                assert_eq!(stage.game.clicks().len(), usize::from(is_red(x, y)), "at {x}, {y}");
                tried[usize::from(is_red(x, y))] += 1;
            }
        }
        assert!(tried[0] > 40 && tried[1] > 40, "{tried:?}");
    }
}

#[test]
fn a_surface_with_one_pixel_to_a_unit_looks_as_the_screen_would() {
    let mut stage = Stage::new();
    stage.put_up(ahead(), terminal_page().shadow(proscenium::Shadow::NONE));
    let mut plain = proscenium::testing::Harness::new(800, 600);
    plain.open(
        Layer::GAME,
        terminal_page().shadow(proscenium::Shadow::NONE).anchor(Anchor::CENTER).size(400.0, 300.0),
    );

    assert!(difference(&stage.game.render(), &plain.render()) <= 3);
}

#[test]
fn surfaces_are_sharp_close_up_and_calm_far_away() {
    let mut stage = Stage::new();
    let near = Surface::new((400.0, 300.0), Vec3::new(-0.75, 0.0, -1.3))
        .width(1.6)
        .facing(Vec3::new(0.9, 0.0, 1.0), Vec3::Y);
    let engaged = stage.put_up(near, terminal_page());
    for (index, z) in [-3.5, -7.0, -14.0].into_iter().enumerate() {
        let at = Vec3::new(-0.42 * z, (0.5 - 0.45 * index as f32) * -z, z);
        stage.put_up(
            ahead().anchor(at).facing(Vec3::new(-0.5, 0.0, 1.0), Vec3::Y).width(2.6),
            terminal_page(),
        );
    }
    stage.game.ui.player(ONE).engage(engaged);
    stage.game.press(DOWN);
    stage.game.assert_snapshot("world_surfaces");
}

#[test]
fn fine_stripes_far_away_stay_grey_as_the_camera_moves() {
    let stripes = (0..200).map(|index| {
        block("", 2.0, 300.0).background(if index % 2 == 0 { Color::WHITE } else { Color::BLACK })
    });
    let mut stage = Stage::new();
    stage.put_up(ahead(), row().anchor(Anchor::FILL).extend(stripes));
    for step in 0..6 {
        stage.turn_to(Vec3::new(step as f32 * 0.013, 0.0, 14.0 + step as f32 * 3.4), Vec3::NEG_Z);
        let picture = stage.game.render();
        for x in 386..414 {
            let [grey, ..] = picture.pixel(x, 300).unwrap();
            // A true mean over each pixel is off by up to 38 here, and a single sample by up to 128.
            assert!(grey.abs_diff(128) <= 38, "{grey} at {x} in step {step}");
        }
    }
}

/// Draws the surfaces in a multisampled pass whose depth is that of a wall, `distance` in front of the camera.
fn behind_wall(stage: &mut Stage, projection: Mat4, distance: f32) -> Image {
    stage.cameras[0].1 = Camera::new(projection, Vec3::ZERO, Vec3::Y);
    stage.frame();
    let scene = |canvas: &mut Canvas| {
        let attachment = |format| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: 800, height: 600, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 4,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            };
            canvas.gpu.device.create_texture(&descriptor).create_view(&Default::default())
        };
        let (color, depth) = (attachment(canvas.format), attachment(DEPTH));
        let wall = wgpu::LoadOp::Clear(projection.project_point3(Vec3::NEG_Z * distance).z);
        let mut pass = canvas.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color,
                depth_slice: None,
                resolve_target: Some(canvas.view),
                ops: Default::default(),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(wgpu::Operations { load: wall, store: wgpu::StoreOp::Store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        canvas.surfaces.draw(&mut pass, RenderTarget::new(canvas.format).samples(4).depth(DEPTH), ONE);
    };
    with_gpu(|gpu| Offscreen::new(gpu).unwrap().render_over(&mut stage.game.ui, scene).unwrap())
}

#[test]
fn the_scenes_depth_hides_a_surface_but_not_one_that_lies_in_its_wall() {
    let mut stage = Stage::new();
    stage.put_up(ahead(), stack().background(RED));
    for projection in [
        rh::proj::directx::perspective(1.5, 4.0 / 3.0, 0.1, 100.0),
        rh::proj::directx::perspective_infinite_reverse(1.5, 4.0 / 3.0, 0.1),
        rh::proj::directx::orthographic(-4.0, 4.0, -3.0, 3.0, 0.0, 10.0),
        rh::proj::directx::orthographic(-4.0, 4.0, -3.0, 3.0, 10.0, 0.0),
    ] {
        let shows = [2.9, 3.0, 3.1]
            .map(|wall| behind_wall(&mut stage, projection, wall).pixel(400, 300).unwrap()[0] == 255);
        assert_eq!(shows, [false, true, true], "{projection}");
    }
    stage.game.assert_no_diagnostics();
}

#[test]
fn only_a_surface_that_has_changed_and_is_in_view_is_drawn_again() {
    let mut stage = Stage::new();
    for index in 0..50 {
        let at = Vec3::new((index % 10) as f32 * 2.0 - 9.0, (index / 10) as f32 * 2.0 - 4.0, -12.0);
        stage.put_up(ahead().anchor(at).width(1.8), page(text("0").name(format!("Count {index}"))));
    }
    let redrawn = |stage: &mut Stage| {
        stage.game.render();
        stage.game.render_stats().redrawn_surfaces
    };
    assert_eq!(redrawn(&mut stage), 50);
    stage.frame();
    for step in 0..10 {
        stage.turn_to(
            Vec3::new(step as f32 * 0.3, 0.0, -0.4 * step as f32),
            Vec3::new(0.2 * step as f32, 0.0, -1.0),
        );
        let counts = stage.game.ui.counts();
        assert_eq!((redrawn(&mut stage), counts.layouts, counts.shapings, counts.composes), (0, 0, 0, 0));
    }
    stage.game.set_text("Count 0", "1");
    stage.game.set_text("Count 29", "1");
    assert_eq!(redrawn(&mut stage), 1);
    stage.turn_to(Vec3::ZERO, Vec3::NEG_Z);
    assert_eq!(redrawn(&mut stage), 1);
    stage.turn_to(Vec3::ZERO, Vec3::Z);
    assert_eq!((redrawn(&mut stage), stage.game.render_stats().draws), (0, 0));
}

#[test]
fn the_resolution_follows_the_size_on_screen_within_the_budget() {
    let mut stage = Stage::new();
    let surface = stage.put_up(ahead(), page(text("0").name("Count")));
    let mut offscreen = with_gpu(|gpu| Offscreen::new(gpu).unwrap());
    let mut width_from = |stage: &mut Stage, z: f32| {
        stage.turn_to(Vec3::Z * z, Vec3::NEG_Z);
        stage.frame();
        with_gpu(|_| offscreen.render(&mut stage.game.ui).unwrap());
        offscreen
            .renderer_mut()
            .surfaces()
            .texture(surface)
            .map(|texture| (texture.width(), texture.mip_level_count()))
    };
    assert_eq!(width_from(&mut stage, 0.0), Some((400, 9)));
    assert_eq!(width_from(&mut stage, -2.25), Some((1600, 11)));
    assert_eq!(stage.game.ui.counts().layouts, 0);
    assert_eq!(
        width_from(&mut stage, 30.0),
        Some((1600, 11)),
        "a still surface is not drawn again to save room"
    );
    stage.game.set_text("Count", "1");
    assert_eq!(width_from(&mut stage, 30.0), Some((200, 8)));

    stage.game.ui.set_surface_budget(500_000);
    assert_eq!(width_from(&mut stage, -2.25), Some((800, 10)));
    stage.put_up(ahead().anchor(Vec3::NEG_Z * 8.0), page(text("Other")));
    assert_eq!(width_from(&mut stage, -5.0), None, "what is out of view gives way");
    with_gpu(|_| drop(offscreen));
}

#[test]
fn the_game_takes_the_texture_of_a_surface_that_no_camera_sees() {
    let mut stage = Stage::new();
    let screen = ahead().anchor(Vec3::Z).drawn_by_game(true).fixed_resolution(0.5);
    let surface = stage.put_up(screen, stack().background(RED));
    let picture = with_gpu(|gpu| {
        let (mut offscreen, mut other) = (Offscreen::new(gpu).unwrap(), Ui::new());
        offscreen.render_frame(stage.game.ui.render_frame(&mut RenderFeed::new())).unwrap();
        let texture = offscreen.renderer_mut().surfaces().texture(surface).unwrap();
        assert_eq!((texture.width(), texture.height()), (200, 150));
        other.player(ONE).open(Layer::GAME, stack().background(ImageBrush::from_texture(texture).unwrap()));
        Offscreen::new(gpu).unwrap().render(&mut other).unwrap()
    });
    assert_eq!(picture.pixel(640, 360), Some([255, 0, 0, 255]));
}

#[test]
fn effects_lists_and_cursors_are_drawn_on_the_surface() {
    let mut stage = Stage::new();
    let stripes =
        (0..20).map(|index| block("", 20.0, 300.0).background(Color::hex([0x27405F, 0xB4622D][index % 2])));
    let glass = column()
        .anchor(Anchor::TOP)
        .margin(20.0)
        .padding(16.0)
        .corner_radius(12.0)
        .backdrop_filter(Filter::NONE.blur(8.0));
    let glass =
        glass.background(Color::BLACK.with_alpha(0.3)).child(dropdown(["Oak", "Ash", "Yew"], 0).width(200.0));
    let screen =
        Screen::new(stack().children((row().anchor(Anchor::FILL).extend(stripes), glass))).cursor(true);
    let surface = stage.put_up(ahead().width(5.5).facing(Vec3::new(0.5, 0.1, 1.0), Vec3::Y), screen);
    stage.game.ui.player(ONE).engage(surface);
    stage.game.press(Key::Enter);
    stage.game.finish_animations();
    assert_snapshot("world_surface_effects", &stage.game.render());
    stage.game.assert_no_diagnostics();
}

#[test]
fn a_host_that_never_draws_its_surfaces_is_told() {
    let mut stage = Stage::new();
    stage.put_up(ahead(), terminal_page());
    with_gpu(|gpu| {
        let mut renderer =
            Renderer::new(&gpu.device, &gpu.queue, wgpu::TextureFormat::Rgba8UnormSrgb).unwrap();
        for _ in 0..2 {
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            renderer.prepare(&gpu.device, &gpu.queue, &mut encoder, &mut stage.game.ui);
            gpu.queue.submit([encoder.finish()]);
        }
    });
    assert_eq!(stage.game.diagnostics().iter().map(|it| it.code).collect::<Vec<_>>(), [Code::NotShown]);
}
