//! Which passes have run, why, and for how long.

use std::time::{Duration, Instant};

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
            fn span(self, widgets: usize) -> tracing::Span {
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
    /// Works out styles.
    Style = "style",
    /// Lets lists and the like see to their children.
    Arrange = "arrange",
    /// Measures and places widgets, and shapes their text.
    Layout = "layout",
    /// Finds focus a place after controls have come or gone.
    Focus = "focus",
    /// Asks widgets for their shapes.
    Paint = "paint",
    /// Brings the display list up to date.
    Compose = "compose",
    /// Places popups and markers.
    World = "world",
    /// Uploads to the GPU.
    Prepare = "prepare",
}

/// What one pass did in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassReport {
    /// Which it is.
    pub pass: Pass,
    /// How many widgets were waiting for it.
    pub queued: u32,
    /// The first of those. For layout it is the nearest boundary around what changed.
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
        (report.queued, report.cause) =
            (report.queued.saturating_add(queued as u32), report.cause.or(queue.next().copied()));
        Timer { pass, _span: pass.span(queued).entered(), start: self.is_timed.then(Instant::now) }
    }

    #[inline]
    pub fn stop(&mut self, timer: Timer) {
        if let (Some(start), Some(report)) = (timer.start, &mut self.passes[timer.pass as usize]) {
            *report.time.get_or_insert_default() += start.elapsed();
        }
    }
}
