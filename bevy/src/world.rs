//! Bevy's entities and cameras, for world selection, popups, markers and surfaces.

use bevy::{
    camera::{CameraUpdateSystems, NormalizedRenderTarget, RenderTarget, Viewport},
    ecs::system::SystemParam,
    prelude::*,
    window::PrimaryWindow,
};
use proscenium::{PlayerId, Sight, Ui, WorldFrame, WorldId, WorldSource, glam};

use crate::{UiMut, UiSystems};

/// Makes a camera that of a player. Its viewport then follows their part of a split screen.
///
/// While no camera has one, the first that draws to the primary window is player one's, and keeps its viewport.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerCamera(pub PlayerId);

/// Says whether something in the world lies across a line of sight, as a physics engine's ray cast does. Without this
/// resource nothing does.
#[derive(Resource, Clone, Copy)]
pub struct LineOfSight(pub fn(&World, Sight) -> bool);

/// Turns a value of Bevy's into the UI's. Bevy has another version of glam.
pub trait ToUi {
    /// The UI's type for it.
    type Output;

    /// The same value in that type.
    fn to_ui(self) -> Self::Output;
}

impl ToUi for Entity {
    type Output = WorldId;

    fn to_ui(self) -> WorldId {
        WorldId(self.to_bits())
    }
}

impl ToUi for Vec2 {
    type Output = glam::Vec2;

    fn to_ui(self) -> glam::Vec2 {
        self.to_array().into()
    }
}

impl ToUi for Vec3 {
    type Output = glam::Vec3;

    fn to_ui(self) -> glam::Vec3 {
        self.to_array().into()
    }
}

/// The entity that an id was made from, as for the target in a `WorldEvent`.
pub fn entity_of(id: WorldId) -> Option<Entity> {
    Entity::try_from_bits(id.0)
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<WindowCameras>().add_systems(
        PostUpdate,
        (
            fit_viewports.before(CameraUpdateSystems),
            (find_cameras, update_world).chain().in_set(UiSystems::World),
        ),
    );
}

/// The active cameras that draw to the primary window.
#[derive(Resource, Clone, Default)]
pub(crate) struct WindowCameras {
    pub of_players: Vec<(Entity, PlayerId)>,
    /// The UI is drawn after this one.
    pub last: Option<Entity>,
}

#[derive(SystemParam)]
struct Cameras<'w, 's> {
    all: Query<'w, 's, (Entity, &'static Camera, &'static RenderTarget)>,
    owners: Query<'w, 's, (Entity, &'static PlayerCamera)>,
    primary: Query<'w, 's, Entity, With<PrimaryWindow>>,
}

fn find_cameras(cameras: Cameras, mut found: ResMut<WindowCameras>) {
    let primary = cameras.primary.single().ok();
    let is_in_window = |target: &RenderTarget| matches!(target.normalize(primary), Some(NormalizedRenderTarget::Window(window)) if Some(window.entity()) == primary);
    let mut active: Vec<_> =
        cameras.all.iter().filter(|(_, camera, target)| camera.is_active && is_in_window(target)).collect();
    active.sort_by_key(|(_, camera, _)| camera.order);
    found.last = active.last().map(|(entity, ..)| *entity);
    found.of_players = if cameras.owners.is_empty() {
        Vec::from_iter(active.first().map(|(entity, ..)| (*entity, PlayerId::ONE)))
    } else {
        let is_active = |entity: Entity| cameras.all.get(entity).is_ok_and(|(_, camera, _)| camera.is_active);
        cameras
            .owners
            .iter()
            .filter(|(entity, _)| is_active(*entity))
            .map(|(entity, owner)| (entity, owner.0))
            .collect()
    };
}

fn fit_viewports(mut ui: UiMut, mut cameras: Query<(&mut Camera, &RenderTarget, &PlayerCamera)>) {
    for (mut camera, target, PlayerCamera(player)) in &mut cameras {
        let (rect, has_joined) =
            (ui.player(*player).viewport(), ui.players().any(|joined| joined == *player));
        // A camera that draws to a picture, as for pixel art, keeps that picture's size.
        if !has_joined || rect.is_empty() || !matches!(target, RenderTarget::Window(_)) {
            continue;
        }
        let [physical_position, physical_size] =
            [rect.min, rect.size()].map(|it| Vec2::from_array(it.into()).round().as_uvec2());
        let is_whole = physical_size.to_array() == ui.size().to_array();
        camera.viewport = (!is_whole).then(|| Viewport { physical_position, physical_size, ..default() });
    }
}

struct Entities<'a>(&'a World);

impl WorldSource for Entities<'_> {
    fn position(&self, id: WorldId) -> Option<glam::Vec3> {
        Some(self.0.get::<GlobalTransform>(entity_of(id)?)?.translation().to_ui())
    }

    fn transform(&self, id: WorldId) -> Option<glam::Affine3A> {
        Some(glam::Affine3A::from_cols_array(
            &self.0.get::<GlobalTransform>(entity_of(id)?)?.affine().to_cols_array(),
        ))
    }

    fn is_blocked(&self, sight: Sight) -> bool {
        self.0.get_resource::<LineOfSight>().is_some_and(|LineOfSight(is_blocked)| is_blocked(self.0, sight))
    }
}

fn camera_of(world: &World, entity: Entity) -> Option<proscenium::Camera> {
    let (camera, place) = (world.get::<Camera>(entity)?, world.get::<GlobalTransform>(entity)?);
    let view_projection = camera.clip_from_view() * place.to_matrix().inverse();
    let view_projection = glam::Mat4::from_cols_array(&view_projection.to_cols_array());
    Some(proscenium::Camera::new(view_projection, place.translation().to_ui(), glam::Vec3::Y))
}

fn update_world(world: &mut World) {
    let Some(mut ui) = world.remove_non_send::<Ui>() else { return };
    let entities = Entities(world);
    // Popups stand still while the game's time does.
    let mut frame = WorldFrame::new(world.resource::<Time<Virtual>>().delta_secs()).source(&entities);
    for &(entity, player) in &world.resource::<WindowCameras>().of_players {
        if let Some(camera) = camera_of(world, entity) {
            frame = frame.camera(player, camera);
        }
    }
    ui.update_world(frame);
    world.insert_non_send(ui);
}
