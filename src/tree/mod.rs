//! The arena of widgets, and what widgets and games reach it through.

mod action_binding;
mod arena;
mod arrange;
mod attachment;
mod blend;
mod child_list;
mod clock;
mod decoration;
mod describe;
mod dirty;
mod dispatch;
mod drag;
mod edit;
mod element;
mod event;
mod event_cx;
mod extension_point;
mod floating;
mod gesture;
mod glide;
mod handle;
mod input_context;
mod instantiate;
mod layout_cache;
mod likeness;
mod macros;
mod measure_cx;
mod message;
mod message_queue;
mod node;
mod overlay;
mod paint_cx;
mod paint_effects;
mod pin;
mod placing;
mod pool;
mod presence;
mod profile;
mod prompt_art;
mod property;
mod query;
mod refit;
mod report;
mod resources;
mod restyle;
mod roots;
mod scope;
mod scroll_lag;
mod signal;
mod structure;
mod timeline;
mod tween;
mod typing;
mod view;
mod watch;
mod widget;
mod wording;

pub use action_binding::ActionBinding;
pub(crate) use action_binding::{Lifetime, Trigger};
pub(crate) use arena::Arena;
pub use arena::WidgetId;
pub(crate) use attachment::{Attachment, PendingAttachment};
pub use clock::Eased;
pub(crate) use clock::{Alarm, Clock, FreshInput};
pub(crate) use decoration::Decoration;
pub(crate) use dispatch::{Dispatched, Dispatcher};
pub(crate) use drag::Carrier;
pub use drag::Drag;
pub use edit::Edit;
pub use element::{Children, Element, IntoElement};
pub use event::{Event, Pointer, Reply};
pub use event_cx::EventCx;
pub use extension_point::{ExtensionContext, ExtensionPoint, Tag};
pub use gesture::Gesture;
pub(crate) use handle::short_type_name;
pub use handle::{Handle, Target, WidgetType};
pub(crate) use input_context::{EventOrigin, InputContext};
pub(crate) use instantiate::Retired;
pub(crate) use layout_cache::{Answer, ColumnCache, LayoutCache, Line, LineBox, LineKind, LineSizes};
pub use measure_cx::MeasureCx;
pub(crate) use message::{ClassEvent, Payload, Sent};
pub use message::{CloseScreen, Message};
pub(crate) use message_queue::{MessageQueue, Retention};
pub(crate) use node::Node;
pub use overlay::Overlay;
pub(crate) use overlay::{OpenOverlay, Place};
pub use paint_cx::PaintCx;
pub(crate) use pin::Pin;
pub(crate) use pool::{ClassId, Pool, PoolKey};
pub(crate) use presence::Presence;
pub(crate) use profile::Profile;
pub use profile::{FrameCounts, Pass, PassReport};
pub use prompt_art::PromptArt;
pub use property::{AnimatedProperty, AnyProperty, Property};
pub(crate) use roots::{Root, RootId, SurfaceSpace};
pub(crate) use scope::ScopeInfo;
pub use signal::{AnySignal, NamedSignal, Signal, SignalValue};
pub use timeline::{Keyframes, Looping, Timeline};
pub(crate) use tween::{AnimationTarget, Curve, Running};
pub use tween::{Spring, Tween};
pub use view::View;
pub use widget::{Behavior, Interaction, Offer, Room, Widget};

use crate::{
    diagnostic::Diagnostics,
    error::{Error, Result},
    opaque::opaque_debug,
};

/// The most levels that a screen's tree may have.
pub const MAX_DEPTH: usize = 128;
/// The most widgets that a UI may have.
pub const MAX_WIDGETS: usize = 1_000_000;
/// The levels that a screen puts around its tree, which do not count towards that.
pub(crate) const FRAME_LEVELS: usize = 2;

/// Every widget of every screen. A game reaches it through [`Ui`](crate::Ui), and a widget through
/// [`EventCx::defer`].
pub struct Tree {
    pub(crate) nodes: Arena,
    pub(crate) roots: roots::Roots,
    pub(crate) dirty: dirty::Queues,
    pub(crate) requests: dirty::Requests,
    pub(crate) animations: tween::Animations,
    pub(crate) timers: clock::Timers,
    pub(crate) resources: resources::Resources,
    pub(crate) diagnostics: Diagnostics,
    pub(crate) stats: profile::Stats,
    recent_styles: restyle::RecentStyles,
    pub(crate) pool: Pool,
}

opaque_debug!(Tree);

impl Tree {
    pub(crate) fn new() -> Self {
        let diagnostics = Diagnostics::default();
        Self {
            nodes: Arena::default(),
            roots: Default::default(),
            dirty: Default::default(),
            requests: Default::default(),
            animations: Default::default(),
            timers: Default::default(),
            resources: resources::Resources::new(diagnostics.clone()),
            diagnostics,
            stats: Default::default(),
            recent_styles: Default::default(),
            pool: Pool::default(),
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
pub(crate) use self::{timeline::keyed, tween::Sample};
