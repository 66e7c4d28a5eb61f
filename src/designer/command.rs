//! What the designer's widgets ask for.

use proscenium::{
    ButtonState, Input, Modifiers, MouseButton, Value,
    markup::{NodeId, Place},
    prelude::*,
    widget::{Behavior, Event, EventCx},
};

use super::presets::Preset;

/// One type, so that they stay in order.
#[derive(Clone)]
pub enum Command {
    Select(NodeId),
    SelectLine(usize),
    /// Calls a gesture off, or else selects the parent.
    Escape,
    StartRenaming,
    /// A kind of node, into or after the selection.
    Add(String),
    Put(DragPayload, Place),
    /// Among its siblings, or with Left and Right out of its parent and into the sibling above.
    Shift(Direction),
    Nudge(Vec2),
    Duplicate,
    Delete,
    Undo,
    Redo,
    /// A field's text has been changed.
    Typed,
    /// An edit of a field has ended.
    Commit(NodeId, Field, String),
    Set(NodeId, String, String),
    /// Shows a value without writing it.
    Try(NodeId, &'static str, Value),
    StopTrying,
    Reset(NodeId, String),
    RemoveRoute(NodeId, String, String),
    FoldSection(String),
    FilterDetails(String),
    FilterPalette(String),
    Choose(Preset, usize),
    /// Zooms by this factor, or to fit.
    Zoom(Option<f32>),
    TogglePlay,
    ToggleAudit,
    /// On the canvas, at this device pixel.
    Point(Vec2, Touch),
}

#[derive(Clone)]
pub enum Field {
    Id,
    Property(String),
    /// For this event.
    NewRoute(String),
}

/// What is dragged from the palette or the hierarchy.
#[derive(Clone)]
pub enum DragPayload {
    Kind(String),
    Node(NodeId),
}

#[derive(Clone)]
pub enum Touch {
    Down(MouseButton),
    Moved(Modifiers),
    Up,
    /// The press has ended with no release.
    Lost,
    /// The pointer is no longer over the canvas.
    Left,
    /// The wheel has turned by this many UI units.
    Wheel(f32),
    Over(DragPayload),
    Drop(DragPayload),
}

impl Command {
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Point(_, Touch::Moved(_) | Touch::Over(_)))
    }
}

/// It hears the keys that no field has taken.
pub struct Shortcuts;

impl Behavior for Shortcuts {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let Event::Input(Input::Key(key), ButtonState::Pressed) = *event else { return Reply::Pass };
        let is_command = cx.key_style().is_shortcut(cx.modifiers());
        let is_editing = cx.tree().get(cx.target()).is_some_and(|it| it.state().contains(State::EDITING));
        cx.send(match (key, cx.letter_of(key).filter(|_| is_command)) {
            _ if is_editing => return Reply::Pass,
            (_, Some('z')) if cx.modifiers().contains(Modifiers::SHIFT) => Command::Redo,
            (_, Some('z')) => Command::Undo,
            (_, Some('y')) => Command::Redo,
            (_, Some('d')) => Command::Duplicate,
            (Key::Digit0, _) if is_command => Command::Zoom(None),
            (Key::ArrowUp, _) if is_command => Command::Shift(Direction::Up),
            (Key::ArrowDown, _) if is_command => Command::Shift(Direction::Down),
            (Key::ArrowLeft, _) if is_command => Command::Shift(Direction::Left),
            (Key::ArrowRight, _) if is_command => Command::Shift(Direction::Right),
            (Key::Delete, _) => Command::Delete,
            (Key::F2, _) => Command::StartRenaming,
            (Key::Escape, _) => Command::Escape,
            _ => return Reply::Pass,
        });
        Reply::Take
    }
}
