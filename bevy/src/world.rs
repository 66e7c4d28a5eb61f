//! Bevy's entities and cameras, for world selection, popups, markers and surfaces.

use bevy::{
    camera::{CameraUpdateSystems, NormalizedRenderTarget, RenderTarget, Viewport},
    prelude::*,
    window::PrimaryWindow,
};
use proscenium::{PlayerId, Sight, Ui, WorldFrame, WorldId, WorldSource, glam};

use crate::{UiMut, UiSystems};

/// Makes a camera that of a player. Its viewport then follows their part of a split screen.
///
/// It is off while they have not joined. While no camera is player one's, the first other that draws to the primary window is, and
/// keeps its viewport.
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
            (crate::window::follow_size, fit_viewports).chain().before(CameraUpdateSystems),
            (find_cameras, update_world).chain().in_set(UiSystems::World),
        ),
    );
}

/// The active cameras that draw to the primary window.
#[derive(Resource, Clone, Default)]
pub(crate) struct WindowCameras {
    pub of_players: Vec<PlayersView>,
    /// The UI is drawn after this one.
    pub last: Option<Entity>,
}

#[derive(Clone, Copy)]
pub(crate) struct PlayersView {
    pub camera: Entity,
    pub player: PlayerId,
    /// The player's part of the window, in pixels. Their camera may draw to only a part of that.
    pub viewport: Rect,
}

fn viewport_of(ui: &mut Ui, player: PlayerId) -> Rect {
    let viewport = ui.player(player).viewport();
    Rect::new(viewport.min.x, viewport.min.y, viewport.max.x, viewport.max.y)
}

fn draws_to(target: &RenderTarget, primary: Option<Entity>) -> bool {
    matches!(target.normalize(primary), Some(NormalizedRenderTarget::Window(window)) if Some(window.entity()) == primary)
}

fn find_cameras(
    mut ui: UiMut,
    cameras: Query<(Entity, &Camera, &RenderTarget, Option<&PlayerCamera>)>,
    primary: Query<Entity, With<PrimaryWindow>>,
    mut found: ResMut<WindowCameras>,
) {
    let mut active: Vec<_> = cameras.iter().filter(|(_, camera, ..)| camera.is_active).collect();
    active.sort_by_key(|(_, camera, ..)| camera.order);
    let mut in_window = active.iter().filter(|(_, _, target, _)| draws_to(target, primary.single().ok()));
    found.last = in_window.clone().next_back().map(|(entity, ..)| *entity);

    let mut owned: Vec<_> =
        active.iter().filter_map(|(entity, .., owner)| Some((*entity, (*owner)?.0))).collect();
    if owned.iter().all(|(_, player)| *player != PlayerId::ONE) {
        owned.extend(
            in_window.find(|(.., owner)| owner.is_none()).map(|(entity, ..)| (*entity, PlayerId::ONE)),
        );
    }
    found.of_players = owned
        .into_iter()
        .map(|(camera, player)| PlayersView { camera, player, viewport: viewport_of(&mut ui, player) })
        .collect();
}

/// Marks a camera that is off because its player has not joined.
#[derive(Component)]
struct WaitsForPlayer;

fn fit_viewports(
    mut ui: UiMut,
    mut cameras: Query<(Entity, &mut Camera, &RenderTarget, &PlayerCamera)>,
    waiting: Query<(), With<WaitsForPlayer>>,
    primary: Query<Entity, With<PrimaryWindow>>,
    mut commands: Commands,
) {
    for (entity, mut camera, target, &PlayerCamera(player)) in &mut cameras {
        let has_joined = ui.players().any(|joined| joined == player);
        if !has_joined && camera.is_active {
            camera.is_active = false;
            commands.entity(entity).insert(WaitsForPlayer);
        } else if has_joined && waiting.contains(entity) {
            camera.is_active = true;
            commands.entity(entity).remove::<WaitsForPlayer>();
        }
        // A camera that draws to a picture, as for pixel art, keeps that picture's size.
        if draws_to(target, primary.single().ok()) {
            let rect = viewport_of(&mut ui, player).as_urect();
            let is_part = has_joined && !rect.is_empty() && rect.size().to_array() != ui.size().to_array();
            camera.viewport = is_part.then(|| Viewport {
                physical_position: rect.min,
                physical_size: rect.size(),
                ..default()
            });
        }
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

/// From a camera's clip space to that of its player's viewport, of which it may fill only a part.
fn to_players_clip(camera: &Camera, whole: Rect) -> Mat4 {
    let Some(part) = camera.viewport.as_ref().and(camera.physical_viewport_rect()).map(|part| part.as_rect())
    else {
        return Mat4::IDENTITY;
    };
    let shift = (part.center() - whole.center()) / whole.half_size() * Vec2::new(1.0, -1.0);
    Mat4::from_translation(shift.extend(0.0)) * Mat4::from_scale((part.size() / whole.size()).extend(1.0))
}

fn camera_of(world: &World, view: PlayersView) -> Option<proscenium::Camera> {
    let (camera, place) = (world.get::<Camera>(view.camera)?, world.get::<GlobalTransform>(view.camera)?);
    let to_clip = camera.clip_from_view() * place.to_matrix().inverse();
    let matrix =
        glam::Mat4::from_cols_array(&(to_players_clip(camera, view.viewport) * to_clip).to_cols_array());
    let with_eye = |eye: Vec3| proscenium::Camera::new(matrix, eye.to_ui(), glam::Vec3::Y);
    // A 2D camera stands in the midst of what it sees. Its near plane is at a depth of 1.
    Some(match world.get::<Camera2d>(view.camera) {
        Some(_) => with_eye(to_clip.inverse().project_point3(Vec3::Z)).ignoring_distance(),
        None => with_eye(place.translation()),
    })
}

fn update_world(world: &mut World) {
    let Some(mut ui) = world.remove_non_send::<Ui>() else { return };
    let entities = Entities(world);
    // Popups stand still while the game's time does.
    let mut frame = WorldFrame::new(world.resource::<Time<Virtual>>().delta_secs()).source(&entities);
    for &view in &world.resource::<WindowCameras>().of_players {
        if let Some(camera) = camera_of(world, view) {
            frame = frame.camera(view.player, camera);
        }
    }
    ui.update_world(frame);
    world.insert_non_send(ui);
}
