//! The owner of it all, and the only thing that a game needs to hold.

use std::{any::Any, fs, path::Path, time::Duration};

use glam::UVec2;

use crate::{
    error::{Error, Result},
    input::{Bindings, InputEvent, KeyRepeat, PlayerId, Response},
    screen::{CursorMode, Player, Scaling, ScreenId, Subsystem},
    style::{Changes, Level, Theme},
    text::Font,
    tree::{Edit, FrameCounts, Handle, Message, Target, View, WidgetType},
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
/// use proscenium::prelude::*;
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
    pub(crate) subsystem: Subsystem,
    counts: FrameCounts,
}

impl Ui {
    /// A UI with one player and no screens, for a window of 1280×720 until it is told otherwise.
    pub fn new() -> Self {
        Self { subsystem: Subsystem::new(), counts: FrameCounts::default() }
    }

    /// Hands over one raw event, and says at once whether the game may have it.
    pub fn handle(&mut self, event: &InputEvent) -> Response {
        self.subsystem.handle(event)
    }

    /// Lets a frame's time pass, and brings style, layout, focus and the picture up to date.
    pub fn update(&mut self, frame: impl Into<Frame>) {
        self.subsystem.advance(frame.into().dt);
        let tree = &mut self.subsystem.tree;
        self.counts = FrameCounts {
            shapings: std::mem::take(&mut tree.fonts.shapings),
            ..std::mem::take(&mut tree.counts)
        };
    }

    /// Whether something is moving or has changed, so that another frame should follow without waiting for input.
    pub fn needs_frame(&self) -> bool {
        self.subsystem.needs_frame()
    }

    /// Takes the waiting messages of one type, oldest first. The UI can be changed while they are read.
    ///
    /// At most 4,096 wait; after that the oldest is dropped with a warning.
    pub fn drain<M: Any>(&mut self) -> impl Iterator<Item = M> + use<M> {
        self.drain_messages().map(|message| message.value)
    }

    /// As [`drain`](Self::drain), with the player and the widget that each came from.
    pub fn drain_messages<M: Any>(&mut self) -> impl Iterator<Item = Message<M>> + use<M> {
        self.subsystem.messages.drain().into_iter()
    }

    /// One player's screens.
    pub fn player(&mut self, player: PlayerId) -> Player<'_> {
        self.subsystem.player(player)
    }

    /// Closes a screen, if it is still open.
    pub fn close(&mut self, screen: ScreenId) {
        self.subsystem.close(screen);
    }

    /// Whether a screen is still open.
    pub fn is_open(&self, screen: ScreenId) -> bool {
        self.subsystem.is_open(screen)
    }

    /// The screen that a widget is on.
    pub fn screen_of(&self, widget: impl Target) -> Option<ScreenId> {
        self.subsystem.screen_of(widget.id())
    }

    /// The screens that are drawn, back to front.
    pub fn visible_screens(&self) -> impl DoubleEndedIterator<Item = ScreenId> {
        let tree = &self.subsystem.tree;
        tree.display.order.iter().filter_map(|&sheet| self.subsystem.screen_of(tree.roots[sheet].frame))
    }

    /// The first widget with this name, in tree order, within a screen or another widget. `dyn Widget` takes any type.
    pub fn find<W: WidgetType + ?Sized>(&self, within: impl Target, name: &str) -> Result<Handle<W>> {
        self.subsystem.tree.find(within, name)
    }

    /// Reads a widget. `None` if it is gone.
    pub fn get<T: Target>(&self, target: T) -> Option<View<'_, T::Widget>> {
        self.subsystem.tree.get(target)
    }

    /// Changes a widget. An error if it is gone.
    #[inline]
    pub fn edit<T: Target>(&mut self, target: T) -> Result<Edit<'_, T::Widget>> {
        self.subsystem.tree.edit(target)
    }

    /// The size of what is drawn to, in device pixels. The winit bridge keeps this up to date.
    ///
    /// An empty size, as of a minimised window, is passed over, so nothing is lost.
    pub fn resize(&mut self, width: u32, height: u32) {
        self.subsystem.resize(UVec2::new(width, height));
    }

    /// The size of what is drawn to, in device pixels.
    pub fn size(&self) -> UVec2 {
        self.subsystem.window.size
    }

    /// The display's device pixels to a logical one. The winit bridge keeps this up to date.
    pub fn set_scale_factor(&mut self, scale_factor: f32) {
        self.subsystem.window.scale_factor = scale_factor;
        self.subsystem.place_screens();
    }

    /// How large a UI unit is.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.subsystem.window.scaling = scaling;
        self.subsystem.place_screens();
    }

    /// The theme.
    pub fn theme(&self) -> &Theme {
        &self.subsystem.tree.theme
    }

    /// Changes the theme of every screen.
    pub fn set_theme(&mut self, theme: Theme) {
        self.subsystem.tree.set_theme(theme);
    }

    /// Adds the faces of a TrueType or OpenType font, and returns its family for `.font(..)`. They also stand in for
    /// letters that other fonts lack.
    pub fn add_font(&mut self, bytes: impl Into<Vec<u8>>) -> Result<Font> {
        let font = self.subsystem.tree.fonts.add(bytes.into())?;
        self.subsystem.tree.invalidate_all(Changes::from(Level::Layout) | Changes::PARENT_LAYOUT);
        Ok(font)
    }

    /// As [`add_font`](Self::add_font), from a file.
    pub fn load_font(&mut self, path: impl AsRef<Path>) -> Result<Font> {
        let path = path.as_ref();
        self.add_font(fs::read(path).map_err(Error::io(path))?).map_err(|error| error.in_file(path))
    }

    /// Which inputs stand for which actions.
    pub fn bindings_mut(&mut self) -> &mut Bindings {
        &mut self.subsystem.bindings
    }

    /// How a held direction repeats.
    pub fn set_key_repeat(&mut self, repeat: KeyRepeat) {
        self.subsystem.key_repeat = repeat;
    }

    /// What the mouse's cursor does while no screen is active. A game with mouse-look captures it.
    pub fn set_game_cursor(&mut self, mode: CursorMode) {
        self.subsystem.game_cursor = mode;
    }

    /// What the mouse's cursor should do now. The winit bridge applies this.
    pub fn cursor_mode(&self) -> CursorMode {
        self.subsystem.cursor_mode()
    }

    /// The work that was done up to and in the last update, since the one before.
    pub fn counts(&self) -> FrameCounts {
        self.counts
    }
}

impl Default for Ui {
    fn default() -> Self {
        Self::new()
    }
}
