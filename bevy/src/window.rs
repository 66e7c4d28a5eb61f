//! The primary window: the UI takes its size, and sets its cursor and its IME.

use bevy::{
    prelude::*,
    window::{CursorGrabMode, CursorIcon, CursorOptions, PrimaryWindow, RequestRedraw, SystemCursorIcon},
};
use proscenium::{CursorMode, CursorShape, WidgetId};

use crate::{UiMut, UiSystems, input::TakeInput};

pub(crate) fn plugin(app: &mut App) {
    // A game's first screens are laid out for the right size.
    app.init_resource::<WindowSize>()
        .add_systems(PreStartup, follow_size)
        .add_systems(TakeInput, follow_size.before(crate::input::hand_over))
        .add_systems(PostUpdate, (apply_cursor, apply_ime, keep_awake).in_set(UiSystems::Output));
}

/// What the UI has last been told.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) struct WindowSize {
    pixels: UVec2,
    scale_factor: f32,
}

pub(crate) fn follow_size(
    mut ui: UiMut,
    window: Single<&Window, With<PrimaryWindow>>,
    mut known: ResMut<WindowSize>,
) {
    let size = WindowSize { pixels: window.physical_size(), scale_factor: window.scale_factor() };
    if known.set_if_neq(size) {
        ui.resize(size.pixels.x, size.pixels.y);
        ui.set_scale_factor(size.scale_factor);
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Cursor {
    mode: CursorMode,
    shape: CursorShape,
    /// A grab can fail or lapse while the window is in the background, so it is asked for again on its return.
    has_focus: bool,
}

fn apply_cursor(
    ui: UiMut,
    window: Single<(Entity, &Window, &mut CursorOptions), With<PrimaryWindow>>,
    mut applied: Local<Option<Cursor>>,
    mut commands: Commands,
) {
    let (entity, window, mut options) = window.into_inner();
    let cursor = Cursor { mode: ui.cursor_mode(), shape: ui.cursor_shape(), has_focus: window.focused };
    if applied.replace(cursor) == Some(cursor) {
        return;
    }
    let is_captured = cursor.mode == CursorMode::Captured && cursor.has_focus;
    options.visible = cursor.mode == CursorMode::Shown;
    options.grab_mode = if is_captured { CursorGrabMode::Locked } else { CursorGrabMode::None };
    commands.entity(entity).insert(CursorIcon::System(match cursor.shape {
        CursorShape::Hand => SystemCursorIcon::Pointer,
        CursorShape::Text => SystemCursorIcon::Text,
        CursorShape::Crosshair => SystemCursorIcon::Crosshair,
        CursorShape::Forbidden => SystemCursorIcon::NotAllowed,
        CursorShape::Grab => SystemCursorIcon::Grab,
        CursorShape::Grabbing => SystemCursorIcon::Grabbing,
        CursorShape::ResizeHorizontal => SystemCursorIcon::EwResize,
        CursorShape::ResizeVertical => SystemCursorIcon::NsResize,
        CursorShape::ResizeRising => SystemCursorIcon::NeswResize,
        CursorShape::ResizeFalling => SystemCursorIcon::NwseResize,
        _ => SystemCursorIcon::Default,
    }));
}

fn apply_ime(
    ui: UiMut,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut served: Local<Option<WidgetId>>,
) {
    // Each field starts the IME afresh, so that is off for one frame between two of them.
    let input =
        ui.text_input().filter(|input| input.wants_ime && served.is_none_or(|widget| widget == input.widget));
    let widget = input.map(|input| input.widget);
    if std::mem::replace(&mut *served, widget) != widget {
        window.ime_enabled = widget.is_some();
    }
    let position = input.map(|input| Vec2::new(input.caret.min.x, input.caret.max.y) / window.scale_factor());
    if let Some(position) = position.filter(|position| *position != window.ime_position) {
        window.ime_position = position;
    }
}

/// An app that runs only when there is input must also run while the UI moves or waits for a time.
fn keep_awake(ui: UiMut, mut redraws: MessageWriter<RequestRedraw>) {
    if ui.next_frame_in().is_some() {
        redraws.write(RequestRedraw);
    }
}
