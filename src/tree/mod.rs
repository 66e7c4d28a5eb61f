//! The arena of widgets, and what widgets and games reach it through.

mod action_binding;
mod arena;
mod attachment;
mod blend;
mod clock;
mod describe;
mod dirty;
mod dispatch;
mod drag;
mod edit;
mod element;
mod event;
mod event_cx;
mod extension_point;
mod handle;
mod instantiate;
mod measure_cx;
mod message;
mod message_queue;
mod node;
mod overlay;
mod paint_cx;
mod pin;
mod profile;
mod property;
mod query;
mod refit;
mod report;
mod restyle;
mod scope;
mod signal;
mod structure;
mod timeline;
mod tween;
mod typing;
mod view;
mod widget;
mod wording;

use std::{collections::BTreeMap, time::Duration};

use slotmap::SecondaryMap;

pub use action_binding::ActionBinding;
pub(crate) use action_binding::{Lifetime, Trigger};
pub(crate) use arena::Arena;
pub use arena::WidgetId;
pub(crate) use attachment::{Attachment, PendingAttachment};
pub use clock::Eased;
pub(crate) use clock::{Alarm, Clock, FreshInput};
pub use drag::Drag;
pub(crate) use drag::{Carried, Carrier};
pub use edit::Edit;
pub use element::{Children, Element, IntoElement};
pub use event::{Event, Pointer, Reply};
pub use event_cx::EventCx;
pub use extension_point::{ExtensionContext, ExtensionPoint, Tag};
pub(crate) use handle::short_type_name;
pub use handle::{Handle, Target, WidgetType};
pub(crate) use instantiate::Retired;
pub use measure_cx::MeasureCx;
pub(crate) use message::{ClassEvent, Payload, Sent};
pub use message::{CloseScreen, Message};
pub(crate) use message_queue::{MessageQueue, Retention};
pub(crate) use node::{Entry, Node, Part, Root};
pub use overlay::Overlay;
pub(crate) use overlay::Place;
pub use paint_cx::PaintCx;
pub(crate) use pin::Pin;
pub(crate) use profile::Profile;
pub use profile::{Pass, PassReport};
pub use property::{AnyProperty, Property};
pub(crate) use scope::Standing;
pub use signal::{AnySignal, NamedSignal, Signal, SignalValue};
pub use timeline::{Keyframes, Looping, Timeline};
pub(crate) use tween::{Course, Curve, Running};
pub use tween::{Spring, Tween};
pub use view::View;
pub use widget::{Behavior, Interaction, Offer, Room, Widget};

use crate::{
    diagnostic::Diagnostics,
    error::{Error, Result},
    geometry::Rect,
    input::KeyStyle,
    input::{Clipboard, InputState, PlayerId},
    locale::Language,
    opaque::opaque_debug,
    paint::{DisplayList, ImageBrush, SheetId},
    style::Theme,
    text::Typesetter,
};

/// The most levels that a screen's tree may have.
pub const MAX_DEPTH: usize = 128;
/// The most widgets that a UI may have.
pub const MAX_WIDGETS: usize = 1_000_000;
/// The levels that a screen puts around its tree, which do not count towards that.
pub(crate) const FRAME_LEVELS: usize = 2;

/// How much work the passes did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameCounts {
    /// Widgets whose style was worked out.
    pub restyles: u32,
    /// Times that a widget was measured or laid out.
    pub layouts: u32,
    /// Texts that were shaped or broken into lines.
    pub shapings: u32,
    /// Widgets that were painted.
    pub paints: u32,
    /// Widgets that were placed on screen.
    pub composes: u32,
    /// Widgets that were described for a screen reader or narration.
    pub descriptions: u32,
    /// Bindings that ran.
    pub bindings: u32,
}

type Deferred = Box<dyn FnOnce(&mut Tree) + Send>;

/// Every widget of every screen. A game reaches it through [`Ui`](crate::Ui), and a widget through
/// [`EventCx::defer`].
pub struct Tree {
    pub(crate) nodes: Arena,
    pub(crate) roots: SecondaryMap<SheetId, Root>,
    pub(crate) dirty: dirty::Queues,
    recent_styles: restyle::RecentStyles,
    pub(crate) display: DisplayList,
    pub(crate) typesetter: Typesetter,
    pub(crate) diagnostics: Diagnostics,
    pub(crate) theme: Theme,
    pub(crate) language: Language,
    /// For rich text and classes, by name.
    pub(crate) images: BTreeMap<String, ImageBrush>,
    /// What widgets have sent during the present dispatch.
    pub(crate) outbox: Vec<Sent>,
    pub(crate) deferred: Vec<Deferred>,
    /// Widgets that asked for focus, and whose if they said, to be given it once they have a place.
    pub(crate) focus_requests: Vec<(WidgetId, Option<PlayerId>)>,
    /// Widgets that asked to be scrolled into view, likewise.
    pub(crate) reveal_requests: Vec<WidgetId>,
    pub(crate) ticking: Vec<WidgetId>,
    pub(crate) clock: Clock,
    pub(crate) fresh_input: FreshInput,
    pub(crate) alarms: BTreeMap<(WidgetId, Alarm), Duration>,
    pub(crate) blends: BTreeMap<WidgetId, blend::Blend>,
    /// The widgets that have `skips_transitions`.
    skipping_transitions: Vec<WidgetId>,
    pub(crate) timelines: Vec<timeline::Playing>,
    /// By widget and property.
    pub(crate) tweens: BTreeMap<(WidgetId, &'static str), Running>,
    /// What new widgets have brought for the floors above, such as action bindings. Those take it from here.
    pub(crate) attachments: Vec<PendingAttachment>,
    pub(crate) instances: scope::InstanceNews,
    pub(crate) inputs: BTreeMap<PlayerId, InputState>,
    pub(crate) origin: event_cx::Origin,
    /// Back to front.
    pub(crate) overlays: Vec<overlay::OpenOverlay>,
    pub(crate) typing: BTreeMap<PlayerId, typing::Typing>,
    pub(crate) drags: BTreeMap<PlayerId, Carried>,
    pub(crate) clipboard: Box<dyn Clipboard>,
    pub(crate) key_style: KeyStyle,
    /// In device pixels.
    pub(crate) safe_area: Rect,
    pub(crate) counts: FrameCounts,
    pub(crate) profile: Profile,
    /// How often children have been sorted, as a list's are when its rows stand for other items.
    pub(crate) reorders: u64,
    /// Goes up each time that the passes have had work.
    pub(crate) revision: u64,
    /// How many updates there have been.
    pub(crate) frame: u64,
}

opaque_debug!(Tree);

impl Tree {
    pub(crate) fn new() -> Self {
        let diagnostics = Diagnostics::default();
        Self {
            nodes: Arena::default(),
            roots: SecondaryMap::default(),
            dirty: dirty::Queues::default(),
            recent_styles: restyle::RecentStyles::default(),
            display: DisplayList::default(),
            typesetter: Typesetter::new(diagnostics.clone()),
            diagnostics,
            theme: Theme::default(),
            language: Language::ENGLISH,
            images: BTreeMap::new(),
            outbox: Vec::new(),
            deferred: Vec::new(),
            focus_requests: Vec::new(),
            reveal_requests: Vec::new(),
            ticking: Vec::new(),
            clock: Clock::default(),
            fresh_input: FreshInput::default(),
            alarms: BTreeMap::new(),
            blends: BTreeMap::new(),
            skipping_transitions: Vec::new(),
            timelines: Vec::new(),
            origin: event_cx::Origin::default(),
            overlays: Vec::new(),
            typing: BTreeMap::new(),
            drags: BTreeMap::new(),
            clipboard: Box::new(String::new()),
            key_style: KeyStyle::NATIVE,
            safe_area: Rect { min: glam::Vec2::NEG_INFINITY, max: glam::Vec2::INFINITY },
            tweens: BTreeMap::new(),
            attachments: Vec::new(),
            instances: scope::InstanceNews::default(),
            inputs: BTreeMap::new(),
            counts: FrameCounts::default(),
            profile: Profile::default(),
            reorders: 0,
            revision: 0,
            frame: 0,
        }
    }

    /// Reads a widget. `None` if it is gone.
    pub fn get<T: Target>(&self, target: T) -> Option<View<'_, T::Widget>> {
        View::new(self, target.id())
    }

    /// Changes a widget. An error if it is gone.
    #[inline]
    pub fn edit<T: Target>(&mut self, target: T) -> Result<Edit<'_, T::Widget>> {
        Edit::new(self, target.id()).ok_or(Error::StaleHandle)
    }
}
