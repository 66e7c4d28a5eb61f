//! Which passes have run, why, and for how long.

use std::time::Duration;

use crate::clock::Instant;

use tracing::span::EnteredSpan;

use super::WidgetId;

macro_rules! passes {
    ($($(#[$doc:meta])* $name:ident = $span:literal,)*) => {
        /// One step of a frame. Each has a `tracing` span at the level `TRACE`, with its name in lower case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Pass {
            $($(#[$doc])* $name,)*
        }

        const PASSES: usize = [$($span),*].len();

        impl Pass {
            pub(crate) fn span(self, widgets: usize) -> tracing::Span {
                match self {
                    $(Self::$name => tracing::trace_span!($span, widgets),)*
                }
            }
        }
    };
}

passes! {
    /// Runs tweens, timelines and state transitions.
    Animate = "animate",
    /// Runs the bindings and loops of classes.
    Bind = "bind",
    /// Hands what new widgets have brought, such as action bindings and entrances, to whoever carries it out.
    Attach = "attach",
    /// Acts on the extensions and features that have been added or dropped.
    Extend = "extend",
    /// Works out styles.
    Style = "style",
    /// Lets lists and the like see to their children.
    Arrange = "arrange",
    /// Measures and places widgets, and shapes their text.
    Layout = "layout",
    /// Works out which screens are active, and calls their controllers.
    Screens = "screens",
    /// Tells new widgets, and the controllers of new instances, that they have their places.
    Construct = "construct",
    /// Finds focus a place after controls have come or gone.
    Focus = "focus",
    /// Tells prompts and action bars what each player's input is like.
    Prompts = "prompts",
    /// Keeps scrollers within their ends, and scrolls widgets into view.
    Scroll = "scroll",
    /// Brings each player's selection and cursor to where the widgets are.
    Selection = "selection",
    /// Ends typing where focus has left, and asks for on-screen keyboards.
    Typing = "typing",
    /// Keeps overlays beside their widgets, and closes those that have lost them.
    Overlay = "overlay",
    /// Asks widgets for their shapes.
    Paint = "paint",
    /// Brings the display list up to date.
    Compose = "compose",
    /// Moves the ghosts of drags, and finds what they are over.
    Drag = "drag",
    /// Moves the hover to what has come under a mouse that is still.
    Hover = "hover",
    /// Tells the game of missing fonts and messages, and lets skipped transitions run again.
    Finish = "finish",
    /// Places popups and markers.
    World = "world",
    /// Uploads to the GPU.
    Prepare = "prepare",
}

impl Pass {
    /// Whether it works through a queue of widgets. Such a pass opens its own span, and has a [`PassReport`].
    pub(crate) fn has_report(self) -> bool {
        use Pass::*;
        matches!(self, Animate | Bind | Style | Arrange | Layout | Focus | Paint | Compose | World | Prepare)
    }
}

/// What one pass did in a frame. Only the passes that work through a queue of widgets have a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassReport {
    /// The pass that the report is on.
    pub pass: Pass,
    /// How many widgets were waiting for it.
    pub queued: u32,
    /// The first widget that was waiting for the pass. For layout it is the nearest boundary around what changed.
    pub cause: Option<WidgetId>,
    /// How long it took on the wall, while [`Ui::set_timing`](crate::Ui::set_timing) is on.
    pub time: Option<Duration>,
}

/// How much work the passes did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameCounts {
    /// Widgets whose style was worked out.
    pub restyles: u32,
    /// Times that a widget was measured or laid out.
    pub layouts: u32,
    /// Texts that were broken into lines or shaped, from a cache or afresh.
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

/// What the passes have done since the last update.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stats {
    pub counts: FrameCounts,
    pub profile: Profile,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Profile {
    pub is_timed: bool,
    pub passes: [Option<PassReport>; PASSES],
}

#[must_use]
pub(crate) struct Timer {
    pass: Pass,
    start: Option<Instant>,
    _span: EnteredSpan,
}

impl Profile {
    #[inline]
    pub fn start<'a>(
        &mut self,
        pass: Pass,
        queue: impl IntoIterator<Item = &'a WidgetId, IntoIter: ExactSizeIterator>,
    ) -> Timer {
        let mut queue = queue.into_iter();
        let (queued, report) = (
            queue.len(),
            self.passes[pass as usize].get_or_insert(PassReport { pass, queued: 0, cause: None, time: None }),
        );
        report.queued = report.queued.saturating_add(queued as u32);
        report.cause = report.cause.or(queue.next().copied());
        Timer { pass, _span: pass.span(queued).entered(), start: self.is_timed.then(Instant::now) }
    }

    #[inline]
    pub fn stop(&mut self, timer: Timer) {
        if let (Some(start), Some(report)) = (timer.start, &mut self.passes[timer.pass as usize]) {
            *report.time.get_or_insert_default() += start.elapsed();
        }
    }
}
