//! The owner of it all, and the only thing that a game needs to hold.

mod access;
mod classes;
mod conflicts;
mod cursor;
mod input;
mod keyboards;
mod recording;
#[cfg(feature = "render")]
mod rendering;
mod screens;
mod subtitles;
mod surfaces;
mod text;
mod window;
mod world;

use std::{any::Any, time::Duration};

pub use cursor::CursorImage;
use rustc_hash::FxHashMap;

use crate::{
    access::{Narrator, Outline, ReaderTree},
    coordinator::Coordinator,
    diagnostic::Diagnostic,
    error::Result,
    inspection::{Inspection, WidgetReport},
    opaque::opaque_debug,
    script::Step,
    style::{Changes, CursorShape, Theme},
    subtitles::Subtitles,
    tree::{Edit, FrameCounts, Handle, Message, Profile, Target, View, WidgetType},
    world::{Markers, Popups},
};

/// What the game tells the UI about one frame.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    dt: Duration,
}

impl Frame {
    /// A frame that came this many seconds after the last, by the real clock: menus go on while the game is paused.
    /// A negative or NaN time counts as 0.
    pub fn new(seconds: f32) -> Self {
        Duration::try_from_secs_f32(seconds.clamp(0.0, 1.0e9)).unwrap_or_default().into()
    }
}

impl From<Duration> for Frame {
    fn from(dt: Duration) -> Self {
        Self { dt }
    }
}

/// Every screen and widget of every local player.
///
/// It opens no window, reads no clock and touches no GPU. Feed it events and time, and drain what it has to say.
///
/// ```
/// use proscenium::{ButtonState, InputEvent, prelude::*};
///
/// #[derive(Clone, Debug, PartialEq)]
/// enum Pause { Resume, Quit }
///
/// let mut ui = Ui::new();
/// let menu = panel().children((
///     text("Paused").look(Look::TITLE).name("Title"),
///     button("Resume").on_click(Pause::Resume),
///     button("Quit").on_click(Pause::Quit),
/// ));
/// let pause = ui.player(PlayerId::ONE).open(Layer::MENU, menu);
/// let title = ui.find::<Text>(pause, "Title")?;
/// ui.edit(title)?.set_text("Game paused");
///
/// assert!(ui.handle(&InputEvent::Key(Key::Enter, ButtonState::Pressed)).consumed);
/// ui.update(Frame::new(1.0 / 60.0));
/// assert_eq!(ui.drain::<Pause>().next(), Some(Pause::Resume));
/// # Ok::<(), proscenium::Error>(())
/// ```
pub struct Ui {
    pub(crate) coordinator: Coordinator,
    popups: Popups,
    markers: Markers,
    subtitles: Subtitles,
    keyboards: keyboards::Keyboards,
    /// How many dialogs about a key that is in use have yet to be answered.
    open_conflicts: usize,
    counts: FrameCounts,
    profile: Profile,
    outline: Outline,
    reader: ReaderTree,
    narrator: Option<Narrator>,
    pub(crate) recording: Option<recording::Recording>,
    reload_errors: Option<crate::screens::ScreenId>,
    cursor_images: FxHashMap<CursorShape, CursorImage>,
}

opaque_debug!(Ui { counts });

impl Ui {
    /// A UI with one player and no screens, for a window of 1280×720 until it is told otherwise.
    pub fn new() -> Self {
        Self {
            coordinator: Coordinator::new(),
            popups: Popups::default(),
            markers: Markers::default(),
            subtitles: Subtitles::default(),
            keyboards: Default::default(),
            open_conflicts: 0,
            counts: FrameCounts::default(),
            profile: Profile::default(),
            outline: Outline::default(),
            reader: ReaderTree::default(),
            narrator: None,
            recording: None,
            reload_errors: None,
            cursor_images: FxHashMap::default(),
        }
    }

    /// Lets a frame's time pass, and brings style, layout, focus and the picture up to date.
    ///
    /// Pass the real time, even after a sleep. A key or button that has gone down since the last update counts as held for
    /// at most a thirtieth of a second of it.
    pub fn update(&mut self, frame: impl Into<Frame>) {
        let Frame { dt } = frame.into();
        self.record(|| Step::Frame(dt));
        self.popups.let_ui_time_pass(dt);
        self.attend_to_requests();
        self.subtitles.update(&mut self.coordinator, dt);
        self.coordinator.update(dt);
        self.update_keyboards();
        if let Some(narrator) = &mut self.narrator {
            narrator.catch_up(&mut self.coordinator, &mut self.outline);
        }
        let tree = &mut self.coordinator.tree;
        self.profile.passes = std::mem::take(&mut tree.stats.profile.passes);
        self.counts = FrameCounts {
            shapings: std::mem::take(&mut tree.resources.typesetter.shapings),
            ..std::mem::take(&mut tree.stats.counts)
        };
    }

    /// How long the host may sleep, if no input comes, before the UI needs another update and picture: 0 while
    /// something moves, longer until a caret blinks or a tooltip is due, and `None` for as long as it likes.
    pub fn next_frame_in(&self) -> Option<Duration> {
        let has_news = self.narrator.as_ref().is_some_and(|narrator| narrator.is_behind(&self.coordinator));
        if self.popups.needs_frame()
            || self.keyboards.needs_frame()
            || has_news
            || self.coordinator.composer.costs.is_behind()
        {
            Some(Duration::ZERO)
        } else {
            self.coordinator.next_frame_in().into_iter().chain(self.subtitles.next_change_in()).min()
        }
    }

    /// Does what has been asked for that the core cannot do by itself.
    #[inline]
    fn attend_to_requests(&mut self) {
        self.deliver_keystrokes();
        self.attend_to_conflicts();
    }

    /// Whether the UI needs any further frame without input, for a host that sets no timers.
    pub fn needs_frame(&self) -> bool {
        self.next_frame_in().is_some()
    }

    /// Whether the player has asked for as little movement as can be.
    pub fn reduced_motion(&self) -> bool {
        self.coordinator.tree.timers.clock.reduced_motion
    }

    /// With `true`, screens only fade, controls and the cursor change at once, flicks and animated materials stop, and
    /// animations of `translation`, `scale` and `rotation` are at their ends from the start. Messages keep their times.
    pub fn set_reduced_motion(&mut self, reduced: bool) {
        let tree = &mut self.coordinator.tree;
        if std::mem::replace(&mut tree.timers.clock.reduced_motion, reduced) != reduced {
            tree.advance_blends(true);
            tree.invalidate_all(Changes::PAINT);
            tree.animations
                .tweens
                .keys()
                .map(|(id, _)| *id)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|id| tree.note_motion(id));
        }
    }

    /// Takes the waiting messages of one type, oldest first. The UI can be changed while they are read.
    ///
    /// Each type has a queue of its own, so the game may drain each at its own pace. At most 4,096 of one type wait; after
    /// that the oldest is dropped, and a [diagnostic](Self::drain_diagnostics) names the type.
    pub fn drain<M: Any>(&mut self) -> impl Iterator<Item = M> + use<M> {
        self.drain_messages().map(|message| message.value)
    }

    /// Takes the messages of one type as [`drain`](Self::drain) does, each with the player and the widget that it came from.
    pub fn drain_messages<M: Any>(&mut self) -> impl Iterator<Item = Message<M>> + use<M> {
        self.coordinator.messages.drain().into_iter()
    }

    /// Takes the mistakes that the UI has found since the last call, oldest first: a name that nothing has, a value with no
    /// effect, a limit that was reached. Each has also gone to `tracing` or `log`, or to standard error if the program
    /// uses neither.
    ///
    /// The last 256 are kept, and one that is among them is not reported again.
    pub fn drain_diagnostics(&mut self) -> impl Iterator<Item = Diagnostic> + use<> {
        self.coordinator.tree.diagnostics.drain().into_iter()
    }

    /// Forgets every diagnostic, so that a mistake that is made again is reported again. A tool calls this before it shows
    /// a screen anew.
    pub fn clear_diagnostics(&mut self) {
        self.coordinator.tree.diagnostics.clear();
        self.coordinator.tree.resources.typesetter.forget_reports();
    }

    /// Adds a diagnostic of the game's own, which then goes wherever the UI's do.
    pub fn report(&self, diagnostic: Diagnostic) {
        self.coordinator.tree.diagnostics.report(diagnostic);
    }

    /// The first widget with this name, in tree order, within a screen or another widget. `dyn Widget` takes any type.
    /// `"Audio.Heading"` is the `Heading` in the instance `Audio`.
    pub fn find<W: WidgetType + ?Sized>(&self, within: impl Target, name: &str) -> Result<Handle<W>> {
        self.coordinator.tree.find(within, name)
    }

    /// Reads a widget. `None` if it is gone.
    pub fn get<T: Target>(&self, target: T) -> Option<View<'_, T::Widget>> {
        self.coordinator.tree.get(target)
    }

    /// Changes a widget. An error if it is gone.
    #[inline]
    pub fn edit<T: Target>(&mut self, target: T) -> Result<Edit<'_, T::Widget>> {
        self.coordinator.tree.edit(target)
    }

    /// The theme that the UI wears.
    pub fn theme(&self) -> &Theme {
        &self.coordinator.tree.resources.theme
    }

    /// Changes the theme of every screen.
    pub fn set_theme(&mut self, theme: Theme) {
        self.coordinator.tree.set_theme(theme);
    }

    /// The work that was done up to and in the last update, since the one before.
    pub fn counts(&self) -> FrameCounts {
        self.counts
    }

    /// Whether [`inspect`](Self::inspect) has the time of each pass. Only then does the UI read a clock.
    pub fn set_timing(&mut self, is_timed: bool) {
        self.coordinator.tree.stats.profile.is_timed = is_timed;
    }

    /// Leaves the work that `change` causes out of [`counts`](Self::counts), for a tool that shows them.
    pub fn without_counting<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        self.coordinator.settle();
        let tree = &self.coordinator.tree;
        let before = (tree.stats.counts, tree.resources.typesetter.shapings, tree.stats.profile.passes);
        let result = change(self);
        self.coordinator.settle();
        let tree = &mut self.coordinator.tree;
        (tree.stats.counts, tree.resources.typesetter.shapings, tree.stats.profile.passes) = before;
        result
    }

    /// The state of every player and screen, and the last frame's counts, as plain data.
    pub fn inspect(&self) -> Inspection {
        Inspection::new(&self.coordinator, self.counts, self.profile.passes.into_iter().flatten().collect())
    }

    /// A screen's or widget's tree with its rectangles and properties, in tree order.
    pub fn inspect_widgets(&self, within: impl Target) -> impl Iterator<Item = WidgetReport> {
        self.get(within.id())
            .into_iter()
            .flat_map(|within| within.subtree().map(move |view| WidgetReport::new(view, within)))
    }
}

impl Default for Ui {
    fn default() -> Self {
        Self::new()
    }
}
