//! What the designer's widgets ask for.

use proscenium::{
    ButtonState, Ease, Input, Looping, Modifiers, MouseButton, Value,
    markup::{KeyId, NodeId, Place, Suggestion},
    prelude::*,
    widget::{Behavior, Event, EventCx},
};

use super::{presets::Preset, selection::Flag};

/// One type, so that they stay in order.
#[derive(Clone)]
pub enum Command {
    Select(NodeId),
    /// Adds a node to the selection, or takes it out.
    SelectToo(NodeId),
    SelectSiblings,
    SelectLine(usize),
    /// Calls a gesture off, or else selects the parent.
    Escape,
    Toggle(NodeId, Flag),
    /// Opens the file of the selected instance.
    Enter,
    /// Returns to the file that the present one was entered from.
    Leave,
    StartRenaming,
    /// A kind of node, into or after the selection.
    Add(String),
    /// Gives the selected node an asset, or adds a node that shows it.
    UseAsset(Suggestion),
    Put(DragPayload, Place),
    Arrange(Arrangement),
    Undo,
    Redo,
    /// A field's text has been changed.
    Typed,
    /// An edit of a field has ended.
    Commit(NodeId, Field, String),
    Change(NodeId, ValueChange),
    /// Shows a value without writing it.
    Try(NodeId, &'static str, Value),
    StopTrying,
    /// Opens the picker of a property, beside the widget that has asked.
    OpenPicker(String, WidgetId),
    /// Opens the list of styles.
    OpenStyles(WidgetId),
    ClosePicker,
    /// Has edits go to a style, or with `None` to the node itself.
    EditStyle(Option<String>),
    /// Has edits go to a `when`, or with `None` to the plain lines.
    EditState(Option<String>),
    Animate(Animation),
    FoldSection(String),
    FilterDetails(String),
    FilterPalette(String),
    /// Turns from the palette to the assets, or back.
    ShowAssets(bool),
    Choose(Preset, usize),
    /// Zooms by this factor, or to fit.
    Zoom(Option<f32>),
    TogglePlay,
    ToggleAudit,
    /// On the canvas, at this device pixel.
    Point(Vec2, Touch),
}

/// What is done to the selected nodes as a whole.
#[derive(Clone, Copy)]
pub enum Arrangement {
    /// Among their siblings, or with Left and Right out of their parent and into the sibling above.
    Shift(Direction),
    Nudge(Vec2),
    /// Lines up along an axis the points that lie at this share of each node's length.
    Align {
        axis: usize,
        share: f32,
    },
    /// Makes the gaps along an axis equal.
    Distribute {
        axis: usize,
    },
    Duplicate,
    Delete,
    Copy,
    Cut,
    Paste,
}

/// A change to the lines of one node. The first text of each is a property or an event.
#[derive(Clone)]
pub enum ValueChange {
    /// To a value as it would be typed.
    Set(String, String),
    /// To a value as a file has it.
    SetSource(String, String),
    /// To a gradient whose CSS has this start, or with `None` to a flat colour. It keeps the colours that it has.
    Reshape(String, Option<&'static str>),
    Reset(String),
    Bind {
        property: String,
        expression: String,
        writes_back: bool,
    },
    /// Makes a resource with this name of a property's value, and has the property use it.
    SaveResource(String, String),
    /// Gives a property a key with its present value, or removes the one that it has.
    ToggleKey(String),
    RemoveRoute(String, String),
    Wear(String),
    TakeOff(String),
    /// Makes a style with this name of the node's own look.
    ExtractStyle(String),
}

/// What the timeline's panel asks for.
#[derive(Clone)]
pub enum Animation {
    TogglePanel,
    Open(String),
    Add(String),
    Remove,
    /// Moves the playhead to this time.
    Scrub(f32),
    TogglePlay,
    SetDuration(String),
    SetLooping(Looping),
    /// Has the timeline's node play it through this property, or no longer.
    ToggleRole(&'static str),
    SelectKey(KeyId),
    MoveKey(KeyId, f32),
    /// Gives the track with this index a key at the playhead.
    AddKey(usize),
    SetEase(Ease),
    RemoveKey,
}

#[derive(Clone)]
pub enum Field {
    Id,
    Property(String),
    /// For this event.
    NewRoute(String),
}

/// What is dragged from the palette, the assets or the hierarchy.
#[derive(Clone)]
pub enum DragPayload {
    Kind(String),
    Asset(Suggestion),
    /// With the rest of the selection, if it is a part of that.
    Node(NodeId),
}

#[derive(Clone)]
pub enum Touch {
    Down(MouseButton, Modifiers),
    DoubleClick,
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
        matches!(self, Self::Point(_, Touch::Moved(_) | Touch::Over(_)) | Self::Animate(Animation::Scrub(_)))
    }
}

/// It hears the keys that no field has taken.
pub enum Shortcuts {
    All,
    /// Only those that undo and redo.
    OfHistory,
}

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
            _ if matches!(self, Self::OfHistory) => return Reply::Pass,
            (_, Some('a')) => Command::SelectSiblings,
            (_, Some('c')) => Command::Arrange(Arrangement::Copy),
            (_, Some('x')) => Command::Arrange(Arrangement::Cut),
            (_, Some('v')) => Command::Arrange(Arrangement::Paste),
            (_, Some('d')) => Command::Arrange(Arrangement::Duplicate),
            (Key::Digit0, _) if is_command => Command::Zoom(None),
            (Key::Enter, _) if is_command => Command::Enter,
            (Key::Backspace, _) if is_command => Command::Leave,
            (Key::ArrowUp, _) if is_command => Command::Arrange(Arrangement::Shift(Direction::Up)),
            (Key::ArrowDown, _) if is_command => Command::Arrange(Arrangement::Shift(Direction::Down)),
            (Key::ArrowLeft, _) if is_command => Command::Arrange(Arrangement::Shift(Direction::Left)),
            (Key::ArrowRight, _) if is_command => Command::Arrange(Arrangement::Shift(Direction::Right)),
            (Key::Delete, _) => Command::Arrange(Arrangement::Delete),
            (Key::F2, _) => Command::StartRenaming,
            (Key::Escape, _) => Command::Escape,
            _ => return Reply::Pass,
        });
        Reply::Take
    }
}
