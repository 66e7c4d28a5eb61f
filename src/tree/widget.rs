//! The trait that every widget implements, built in or a game's own.

use std::any::Any;

use glam::Vec2;

use super::{AnyProperty, Edit, Event, EventCx, MeasureCx, PaintCx, Reply, View, handle::short_type_name};
use crate::{
    description::Description,
    input::{Action, ActionUse},
    style::{Look, State},
};

/// What one kind of widget shows and does. Every method has a default.
///
/// Layout, the background, transforms, clipping and focus come with every widget through its style, so a widget
/// only adds what is its own.
///
/// ```
/// use proscenium::{Rect, prelude::*, widget::*};
///
/// struct Meter {
///     level: f32,
/// }
///
/// impl Meter {
///     const LEVEL: Property<Self, f32> = Property::new("level", Level::Paint, |it| &it.level, |it| &mut it.level);
/// }
///
/// impl Widget for Meter {
///     fn properties(&self) -> &'static [&'static dyn AnyProperty] {
///         &[&Self::LEVEL]
///     }
///
///     fn paint(&mut self, cx: &mut PaintCx) {
///         let filled = Rect::from_size(cx.size() * Vec2::new(self.level, 1.0));
///         cx.fill(filled, 4.0, cx.palette().accent);
///     }
/// }
///
/// let mut ui = Ui::new();
/// let hud = ui.player(PlayerId::ONE).open(Layer::GAME, Meter { level: 1.0 }.into_element().size(200.0, 8.0).name("Fuel"));
/// let fuel = ui.find::<Meter>(hud, "Fuel")?;
/// ui.edit(fuel)?.set(Meter::LEVEL, 0.4);
/// # Ok::<(), proscenium::Error>(())
/// ```
pub trait Widget: Any + Send {
    /// Its name in errors and tools.
    fn type_name(&self) -> &'static str {
        short_type_name::<Self>()
    }

    /// The properties that it has beside the style's.
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        &[]
    }

    /// The signals that a class can route.
    fn signals(&self) -> &'static [&'static dyn super::AnySignal] {
        &[]
    }

    /// The theme's style that it wears unless it is given another.
    fn look(&self) -> Option<Look> {
        None
    }

    /// How it takes part in input. This is asked once.
    fn interaction(&self) -> Interaction {
        Interaction::None
    }

    /// Which of `CHECKED`, `EDITING` and `HIGHLIGHTED` it is in. This is asked after each event and each change.
    fn state(&self) -> State {
        State::empty()
    }

    /// How far along it is, from 0 to 1, as a slider's thumb or a bar's fill is. A [`Template`](crate::Template) reads it as `Share`.
    fn share(&self) -> f32 {
        0.0
    }

    /// The words that a player would know it by.
    fn label(&self) -> Option<&str> {
        None
    }

    /// Whether the text in its properties is a password or the like, which the inspector and other tools must not show.
    fn is_secret(&self) -> bool {
        false
    }

    /// Says what it is to a screen reader and narration. It is only asked while one of those listens.
    fn describe(&self, _this: View, _description: &mut Description) {}

    /// Adds to what one of its children has said, as a list gives a row its number.
    fn describe_child(&self, _child: View, _description: &mut Description) {}

    /// The size of its content, without padding. This is only asked of a widget that has no children in its flow.
    fn measure(&mut self, _cx: &mut MeasureCx, _offer: Offer) -> Vec2 {
        Vec2::ZERO
    }

    /// Whether a row or column stretches it across. One that answers `false` keeps its measured size there, unless
    /// its own `align_self` is `Stretch`.
    fn stretches(&self) -> bool {
        true
    }

    /// Whether in a right-to-left layout what it draws is mirrored for it, with pointers and Left and Right. It can then
    /// be written as if for left to right. Paths, pictures and text only change places, and are not turned over.
    fn mirrors(&self) -> bool {
        false
    }

    /// What it does with Confirm or Cancel while it has focus, for the action bar to say.
    fn action_use(&self, _action: Action) -> ActionUse {
        ActionUse::Usual
    }

    /// The action that a click on it performs, if it is only a pointer's way to that, as the entries of an action bar are.
    fn stands_for(&self) -> Option<Action> {
        None
    }

    /// Whether it waits unseen among its parent's children until it shows itself with [`Overlay::floating`](super::Overlay::floating),
    /// as a popover does. It hears its parent's events before the parent does. This is asked once.
    fn floats(&self) -> bool {
        false
    }

    /// Whether it wants [`arrange`](Self::arrange) to be called. This is asked once.
    fn arranges(&self) -> bool {
        false
    }

    /// Brings its children in line with its own fields, size and scrolling, through `this`.
    ///
    /// It is called before the next drawn frame when any of those, its state, its children or their sizes have changed.
    /// Layout follows, and then another call if that changed them again, so it should only set what is due.
    fn arrange(&mut self, _this: &mut Edit) {}

    /// The size of what it scrolls over, padding included, if its children do not tell.
    fn scroll_extent(&self) -> Option<Vec2> {
        None
    }

    /// Draws over its background and under its children. What it draws is kept until something changes.
    fn paint(&mut self, _cx: &mut PaintCx) {}

    /// Draws over its children, outside its own clip and scrolling.
    fn paint_over(&mut self, _cx: &mut PaintCx) {}

    /// Answers an event that is meant for it, or that a descendant has passed.
    fn event(&mut self, _cx: &mut EventCx, _event: &Event) -> Reply {
        Reply::Pass
    }

    /// In a pooled screen, this new widget is taking the place of `old`, which may be of any type. Answer `true` if it
    /// measures and paints just as that did, to save doing so again, and take over any caches.
    fn recycle(&mut self, _old: &mut dyn Widget) -> bool {
        false
    }
}

impl dyn Widget {
    /// The widget, if it is a `W`.
    pub fn downcast_mut<W: Widget>(&mut self) -> Option<&mut W> {
        (self as &mut dyn Any).downcast_mut()
    }
}

/// Gives any widget more to do, as a tooltip or dragging does. [`Element::behavior`](super::Element::behavior) adds one.
pub trait Behavior: Any + Send {
    /// Answers an event before its widget does.
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply;

    /// Adds to what its widget has said of itself.
    fn describe(&self, _this: View, _description: &mut Description) {}
}

/// How a widget takes part in input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interaction {
    /// It is only there to be seen.
    #[default]
    None,
    /// The pointer stops at it, but focus does not.
    Area,
    /// For the pointer it is a part of the one control inside it, as a setting's label is.
    Label,
    /// It can be hovered, focused, pressed and clicked.
    Control,
}

/// The room that a widget is offered while it is measured.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Offer {
    /// The room along X.
    pub width: Room,
    /// The room along Y.
    pub height: Room,
}

/// The room along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Room {
    /// It will be this size, whatever it answers.
    Exactly(f32),
    /// It should fit in this.
    AtMost(f32),
    /// Layout asks how small it can be.
    Least,
    /// Layout asks how large it would like to be.
    Unlimited,
}
