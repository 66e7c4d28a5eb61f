//! Drawing. Each frame of the UI goes to Bevy's render world, which may be a frame behind on a thread of its own.

use bevy::{
    core_pipeline::{Core2d, Core2dSystems, Core3d, Core3dSystems, upscaling::upscaling},
    prelude::*,
    render::{
        ExtractSchedule, MainWorld, Render, RenderApp, RenderSystems,
        camera::ExtractedCamera,
        renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery},
        sync_world::MainEntity,
        view::{ViewDepthStencilTexture, ViewTarget},
    },
};
use proscenium::{RenderFeed, RenderFrame, RenderTarget, Renderer, wgpu};

use crate::{
    UiMut, UiSystems,
    world::{PlayersView, WindowCameras},
};

pub(crate) fn plugin(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    render_app
        .init_resource::<NextFrame>()
        .init_resource::<WindowCameras>()
        .init_resource::<Drawer>()
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, prepare.in_set(RenderSystems::PrepareBindGroups))
        .add_systems(
            Core2d,
            (
                draw_surfaces
                    .after(Core2dSystems::MainPass)
                    .before(Core2dSystems::EarlyPostProcess)
                    .before(Core2dSystems::PostProcess),
                draw.after(upscaling),
            ),
        )
        .add_systems(
            Core3d,
            (
                draw_surfaces
                    .after(Core3dSystems::MainPass)
                    .before(Core3dSystems::EarlyPostProcess)
                    .before(Core3dSystems::PostProcess),
                draw.after(upscaling),
            ),
        );
    app.init_resource::<NextFrame>().add_systems(PostUpdate, take_frame.in_set(UiSystems::Output));
}

/// The frame that the renderer has not had yet. Both worlds have one of these.
#[derive(Resource, Default)]
struct NextFrame(Option<RenderFrame>);

#[derive(Resource, Default)]
struct Drawer(Option<Made>);

/// A renderer, with what it was made for.
struct Made {
    renderer: Renderer,
    device: wgpu::Device,
    format: wgpu::TextureFormat,
}

fn take_frame(mut ui: UiMut, mut feed: Local<RenderFeed>, mut next: ResMut<NextFrame>) {
    // A frame that was never extracted may go: the renderer then asks for a complete one.
    next.0 = Some(ui.render_frame(&mut feed));
}

fn extract(mut main: ResMut<MainWorld>, mut next: ResMut<NextFrame>, mut cameras: ResMut<WindowCameras>) {
    next.0 = main.resource_mut::<NextFrame>().0.take();
    cameras.clone_from(main.resource());
}

/// Takes in the frame, and brings the surfaces' textures up to date before any camera draws.
fn prepare(
    views: Query<(&MainEntity, &ViewTarget)>,
    cameras: Res<WindowCameras>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    mut next: ResMut<NextFrame>,
    mut drawer: ResMut<Drawer>,
) -> Result {
    let device = device.wgpu_device();
    let last = views.iter().find(|(entity, _)| Some(entity.id()) == cameras.last);
    if let Some(format) = last.and_then(|(_, target)| target.out_texture_view_format())
        && drawer.0.as_ref().is_none_or(|made| made.device != *device || made.format != format)
    {
        drawer.0 =
            Some(Made { renderer: Renderer::new(device, &queue, format)?, device: device.clone(), format });
    }
    let Some(Made { renderer, .. }) = drawer.0.as_mut().filter(|made| made.device == *device) else {
        return Ok(());
    };
    if let Some(frame) = next.0.take() {
        // A renderer that refuses a frame has asked for a complete one, which comes next.
        _ = renderer.receive(frame);
    }
    if !cameras.of_players.is_empty() {
        let mut encoder = device.create_command_encoder(&default());
        renderer.upload_surfaces(device, &queue, &mut encoder);
        queue.submit([encoder.finish()]);
    }
    Ok(())
}

/// Draws the surfaces into a player's scene, against its depth and before its bloom and tone mapping.
fn draw_surfaces(
    view: ViewQuery<(&MainEntity, &ExtractedCamera, &ViewTarget, &ViewDepthStencilTexture, &Msaa)>,
    cameras: Res<WindowCameras>,
    drawer: Res<Drawer>,
    mut context: RenderContext,
) {
    let (entity, camera, target, depth, msaa) = view.into_inner();
    let Some(&PlayersView { player, viewport, .. }) =
        cameras.of_players.iter().find(|view| view.camera == entity.id())
    else {
        return;
    };
    let Some(surfaces) =
        drawer.0.as_ref().map(|made| made.renderer.surfaces()).filter(|it| it.are_seen_by(player))
    else {
        return;
    };
    let mut pass = context.command_encoder().begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("proscenium surfaces"),
        color_attachments: &[Some(target.get_color_attachment())],
        depth_stencil_attachment: Some(depth.get_attachment(wgpu::StoreOp::Store)),
        ..default()
    });
    if let Some(own) = &camera.viewport {
        let (corner, size) = (own.physical_position, own.physical_size);
        pass.set_viewport(
            viewport.min.x,
            viewport.min.y,
            viewport.width(),
            viewport.height(),
            own.depth.start,
            own.depth.end,
        );
        pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
    }
    let scene = RenderTarget::new(target.main_texture_format())
        .samples(msaa.samples())
        .depth(depth.texture().format());
    surfaces.draw(&mut pass, scene, player);
}

/// Draws the UI straight on the window, after its last camera. So no camera's viewport, samples or tone mapping touch it.
fn draw(
    view: ViewQuery<(&MainEntity, &ViewTarget)>,
    cameras: Res<WindowCameras>,
    queue: Res<RenderQueue>,
    mut drawer: ResMut<Drawer>,
    mut context: RenderContext,
) {
    let (entity, target) = view.into_inner();
    let Some(Made { renderer, device, .. }) = drawer.0.as_mut().filter(|_| cameras.last == Some(entity.id()))
    else {
        return;
    };
    let Some(window) = target.out_texture_color_attachment(None) else { return };
    if let Err(error) = renderer.lend_scene(target.main_texture()) {
        warn_once!("the UI cannot blur what is behind it: {error}");
    }
    renderer.upload(device, &queue, context.command_encoder());
    renderer.draw(&mut context.command_encoder().begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("proscenium"),
        color_attachments: &[Some(window)],
        ..default()
    }));
}
