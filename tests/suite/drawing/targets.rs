//! The renderer in a host's own pass.

use proscenium::{
    Hdr, Path, RenderTarget, Renderer,
    prelude::*,
    testing::with_gpu,
    wgpu::{self, TextureFormat, TextureUsages},
};

use crate::common::*;

/// At this width a row of any format is aligned for copying.
const SIDE: u32 = 64;

/// The red channel of each pixel as it is stored, from 0 to 1, after drawing over black.
fn reds(target: RenderTarget, tree: Element<Panel>) -> Vec<f32> {
    reds_with(target, tree, |_| {})
}

fn reds_with(target: RenderTarget, tree: Element<Panel>, set_up: impl FnOnce(&mut Renderer)) -> Vec<f32> {
    let mut ui = Ui::new();
    ui.resize(SIDE, SIDE);
    ui.player(PlayerId::ONE).open(Layer::GAME, tree.anchor(Anchor::FILL));
    with_gpu(|gpu| {
        let (device, pixel_bytes) = (&gpu.device, target.format.block_copy_size(None).unwrap());
        let texture = |format, sample_count, usage| {
            device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: usage | TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            })
        };
        let attachment =
            |format| texture(format, target.samples, TextureUsages::empty()).create_view(&Default::default());
        let resolved = texture(target.format, 1, TextureUsages::COPY_SRC);
        let (view, depth) = (resolved.create_view(&Default::default()), target.depth.map(attachment));
        let multisampled = (target.samples > 1).then(|| attachment(target.format));

        let mut renderer = Renderer::new(device, &gpu.queue, target).unwrap();
        set_up(&mut renderer);
        let mut encoder = device.create_command_encoder(&Default::default());
        renderer.prepare(device, &gpu.queue, &mut encoder, &mut ui);
        renderer.draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: multisampled.as_ref().unwrap_or(&view),
                depth_slice: None,
                resolve_target: multisampled.as_ref().map(|_| &view),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            // Cleared to the near plane, so that any depth test would hide the UI.
            depth_stencil_attachment: depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        }));

        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let size = (SIDE * SIDE * pixel_bytes).into();
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(SIDE * pixel_bytes), ..Default::default() };
        encoder.copy_texture_to_buffer(
            resolved.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            resolved.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();

        let red = |pixel: &[u8]| match target.format {
            TextureFormat::Rgba16Float => half::f16::from_le_bytes([pixel[0], pixel[1]]).to_f32(),
            _ => f32::from(pixel[0]) / 255.0,
        };
        buffer.get_mapped_range(..).unwrap().chunks(pixel_bytes as usize).map(red).collect()
    })
}

const FORMATS: [TextureFormat; 3] =
    [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb, TextureFormat::Rgba16Float];

#[test]
fn opaque_colours_are_exact_and_blending_follows_the_target() {
    let grey = Color::hex(0x808080);
    // Grey is 0.216 in linear light, and half of white is 188 in sRGB.
    let expected = [(128.0 / 255.0, 128.0 / 255.0), (128.0 / 255.0, 188.0 / 255.0), (0.216, 0.5)];
    for (format, (opaque, half_white)) in FORMATS.into_iter().zip(expected) {
        let brightest = |tree| reds(format.into(), tree).into_iter().fold(0.0, f32::max);
        let letter = || text("H").font_size(40.0).color(grey).margin(4.0);
        let greys = [
            column().background(grey),
            column().background(picture(2, 2, |_, _| grey.to_bytes())),
            column().child(letter()),
            column().child(letter().rotation(3.0)),
        ];
        for (index, tree) in greys.into_iter().enumerate() {
            assert!((brightest(tree) - opaque).abs() < 0.003, "{format:?}, primitive {index}");
        }
        assert!(
            (brightest(column().background(Color::WHITE.with_alpha(0.5))) - half_white).abs() < 0.005,
            "{format:?}"
        );
    }
}

#[test]
fn a_white_icon_on_white_has_no_fringe() {
    let icon = picture(16, 16, |x, y| if x.abs_diff(8) + y.abs_diff(8) < 7 { [255; 4] } else { [0; 4] });
    for (format, side) in FORMATS.into_iter().flat_map(|format| [(format, 5.0), (format, 53.0)]) {
        let tree = column().background(Color::WHITE).child(image(icon.clone()).size(side, side));
        assert!(reds(format.into(), tree).into_iter().all(|red| red > 0.99), "{format:?} at {side}");
    }
}

#[test]
fn a_multisampled_pass_with_depth_gives_the_same_picture() {
    let tree = || {
        let wedge = path(Path::polygon([(0.0, 0.0), (50.0, 7.0), (9.0, 20.0)])).align_self(Align::Start);
        column().padding(6.0).children((
            text("Text"),
            wedge,
            block("", 30.0, 9.0).background(Color::WHITE).rotation(9.0),
        ))
    };
    let plain = RenderTarget::new(TextureFormat::Rgba8Unorm);
    let (single, multi) =
        (reds(plain, tree()), reds(plain.samples(4).depth(TextureFormat::Depth32Float), tree()));
    assert!(single.iter().zip(&multi).all(|(a, b)| (a - b).abs() < 0.01));
    let mut levels: Vec<_> =
        single[SIDE as usize * 30..SIDE as usize * 48].iter().map(|red| (red * 255.0) as u8).collect();
    levels.sort_unstable();
    levels.dedup();
    assert!(levels.len() > 30, "the path is antialiased with one sample");
}

#[test]
fn white_has_the_level_that_the_host_sets_on_an_hdr_target() {
    let (scrgb, pq) = (
        RenderTarget::new(TextureFormat::Rgba16Float).hdr(Hdr::ScRgb),
        RenderTarget::new(TextureFormat::Rgba8Unorm).hdr(Hdr::Pq),
    );
    // The quantizer gives 58% for 203 nits, and 75% for 1,000.
    for (target, nits, expected) in
        [(scrgb, Some(400.0), 5.0), (pq, None, 0.5807), (pq, Some(1000.0), 0.7518)]
    {
        let white = || block("", 30.0, 30.0).background(Color::WHITE);
        let trees = [
            column().child(white()),
            column().child(text("H").font_size(40.0).color(Color::WHITE)),
            column().opacity(0.999).child(white().child(white())),
        ];
        for (index, tree) in trees.into_iter().enumerate() {
            let reds = reds_with(target, tree, |renderer| {
                nits.into_iter().for_each(|nits| renderer.set_white_level(nits))
            });
            let brightest = reds.into_iter().fold(0.0, f32::max);
            assert!((brightest / expected - 1.0).abs() < 0.01, "{target:?}, tree {index}: {brightest}");
        }
    }
}

#[test]
fn a_second_prepare_before_the_submit_destroys_nothing_that_the_first_pass_uses() {
    let mut ui = Ui::new();
    ui.resize(512, 512);
    let screen = ui.player(PlayerId::ONE).open(Layer::GAME, text("Few").name("Words").width(500.0));
    let words = ui.find::<Text>(screen, "Words").unwrap();
    let picture = with_gpu(|gpu| {
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, TextureFormat::Rgba8Unorm).unwrap();
        let mut empty = Ui::new();
        empty.resize(512, 512);
        let draw_twice = |canvas: &mut proscenium::Canvas| {
            canvas.draw_ui(&mut renderer, &mut ui);
            ui.edit(words).unwrap().set_text("Many more words. ".repeat(40));
            canvas.draw_ui(&mut renderer, &mut ui);
            assert!(renderer.stats().still_glyphs > 500);
        };
        proscenium::Offscreen::new(gpu).unwrap().render_over(&mut empty, draw_twice)
    });
    assert!(picture.unwrap().as_bytes().chunks(4).any(|pixel| pixel[0] > 200), "no text was drawn");
}
