//! Plays the part of a player and of the host.

use std::{any::Any, time::Duration};

use glam::Vec2;

use crate::{
    coordinator::Screen,
    diagnostic::Diagnostic,
    input::KeyStyle,
    input::{
        ButtonState, Chord, Input, InputEvent, Key, Modifiers, MouseButton, PadId, PlayerId, Response,
        WheelDelta,
    },
    opaque::opaque_debug,
    screens::{Layer, OpenScreen, ScreenId},
    tree::{View, WidgetId},
    ui::Ui,
    widgets::Labelled,
};

/// The length of one of the harness's frames.
pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// A [`Ui`] with a player to work it. It sends the same events that a window would.
///
/// Its clock only moves in [`wait`](Self::wait) and [`frame`](Self::frame). After each input it updates the UI with no
/// time passing. A method that cannot do what it is asked panics, and says what is on screen.
///
/// ```
/// # use proscenium::{prelude::*, testing::Harness};
/// let mut game = Harness::new(800, 600);
/// game.open(Layer::MENU, panel().children((button("Play"), button("Quit"))));
/// game.press(PadButton::DPadDown);
/// assert_eq!(game.focused(), Some("Quit"));
/// ```
pub struct Harness {
    /// The UI, for anything that the harness has no method for.
    pub ui: Ui,
    unconsumed: Vec<InputEvent>,
    #[cfg(feature = "render")]
    pub(super) offscreen: Option<crate::render::Offscreen>,
}

opaque_debug!(Harness { ui });

impl Harness {
    /// An empty UI of this size in pixels.
    pub fn new(width: u32, height: u32) -> Self {
        let mut ui = Ui::new();
        ui.resize(width, height);
        Self::with_ui(ui)
    }

    /// A UI that the game has set up. Its keys follow [`KeyStyle::Pc`], so that a test does the same on every system.
    pub fn with_ui(mut ui: Ui) -> Self {
        ui.set_key_style(KeyStyle::Pc);
        let mut harness = Self {
            ui,
            unconsumed: Vec::new(),
            #[cfg(feature = "render")]
            offscreen: None,
        };
        harness.settle();
        harness
    }

    /// Opens a screen for the first player.
    pub fn open(&mut self, layer: Layer, screen: impl Into<Screen>) -> ScreenId {
        let screen = self.ui.player(PlayerId::ONE).open(layer, screen);
        self.settle();
        screen
    }

    /// Brings the UI up to date with edits, with no time passing.
    pub fn settle(&mut self) {
        self.ui.coordinator.settle();
    }

    /// Runs one frame of a sixtieth of a second.
    pub fn frame(&mut self) {
        self.ui.update(FRAME);
    }

    /// Runs frames until this many seconds have passed.
    pub fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds / FRAME.as_secs_f32()).round() as u32 {
            self.frame();
        }
    }

    /// Runs frames until transitions, tweens and timelines have ended, for up to an hour. It does not wait for those that
    /// loop, and for a minute at most for a widget that keeps asking for frames.
    pub fn finish_animations(&mut self) {
        finish_animations(&mut self.ui);
    }

    /// Sends any event.
    pub fn send(&mut self, event: InputEvent) -> Response {
        let response = self.ui.handle(&event);
        if !response.consumed {
            self.unconsumed.push(event);
        }
        self.settle();
        response
    }

    /// Presses a key or button and keeps it down. A pad's button is that of pad 0; see [`pad`](Self::pad) for others.
    pub fn hold(&mut self, input: impl Into<Input>) -> Response {
        self.send(input_event(input.into(), ButtonState::Pressed))
    }

    /// Lets go of a key or button.
    pub fn release(&mut self, input: impl Into<Input>) -> Response {
        self.send(input_event(input.into(), ButtonState::Released))
    }

    /// Presses and lets go of a key or button, with any modifiers. Returns the answer to the press.
    pub fn press(&mut self, chord: impl Into<Chord>) -> Response {
        let Chord { modifiers, input } = chord.into();
        let keys = [Key::ShiftLeft, Key::ControlLeft, Key::AltLeft, Key::SuperLeft];
        let held = keys.into_iter().filter(|&key| modifiers.contains(Modifiers::of(key.into())));
        for key in held.clone() {
            _ = self.hold(key);
        }
        let response = self.hold(input);
        self.release(input);
        for key in held {
            _ = self.release(key);
        }
        response
    }

    /// Moves the pointer to a device pixel.
    pub fn move_pointer(&mut self, position: impl Into<Vec2>) -> Response {
        self.send(InputEvent::PointerMoved(position.into()))
    }

    /// Moves the pointer to a device pixel and clicks there. Returns the answer to the press.
    pub fn click_at(&mut self, position: impl Into<Vec2>) -> Response {
        self.move_pointer(position);
        self.press(MouseButton::Left)
    }

    /// Moves the pointer to the middle of the widget with this name or label, scrolling it into view first.
    #[track_caller]
    pub fn hover(&mut self, name_or_label: &str) -> Response {
        let middle = self.reveal(name_or_label);
        self.send(InputEvent::PointerEntered(middle + 0.25));
        self.move_pointer(middle)
    }

    /// Clicks the widget with this name or label. Panics if the pointer cannot get to it, as when it is behind a
    /// dialog.
    #[track_caller]
    pub fn click(&mut self, name_or_label: &str) -> Response {
        self.hover(name_or_label);
        self.assert_reached(
            name_or_label,
            self.ui.coordinator.router.under_mouse(self.ui.coordinator.view()),
        );
        self.press(MouseButton::Left)
    }

    /// Scrolls a widget into view, and returns the pixel at its middle.
    #[track_caller]
    pub(super) fn reveal(&mut self, name_or_label: &str) -> Vec2 {
        self.settle();
        let id = self.widget(name_or_label).id();
        self.ui.coordinator.tree.requests.reveal.push(id);
        self.settle();
        self.ui.coordinator.tree.finish_scroll_lags();
        self.settle();
        let widget = self.widget(name_or_label);
        let (tree, surfaces) = (&self.ui.coordinator.tree, self.ui.coordinator.screens.surfaces());
        let Some(surface) = tree.surface_of(id).and_then(|surface| surfaces.get(surface)) else {
            return widget.pixel_rect().center();
        };
        let players = &self.ui.coordinator.players;
        let mut viewers = surface.user.into_iter().chain(players.mouse_player()).chain(players.ids());
        viewers.find_map(|player| surface.pixel_of(widget.device_rect().center(), player)).unwrap_or_else(
            || {
                panic!(
                    "{name_or_label:?} is on a surface that no camera of the last `update_world` sees there"
                )
            },
        )
    }

    #[track_caller]
    pub(super) fn assert_reached(&self, name_or_label: &str, hit: Option<WidgetId>) {
        let (id, coordinator) = (self.widget(name_or_label).id(), &self.ui.coordinator);
        let related = |hit| {
            coordinator.tree.is_within(hit, id)
                || (coordinator.tree.is_within(id, hit) && coordinator.tree.nodes[hit].is_control())
        };
        if !hit.is_some_and(related) {
            let cause = match hit.and_then(|hit| self.ui.get(hit)) {
                _ if !coordinator.tree.is_shown(id) => "it is hidden".into(),
                Some(hit) if self.ui.screen_of(hit.id()) != self.ui.screen_of(id) => {
                    "another screen covers it".into()
                }
                Some(hit) => format!(
                    "the pointer stops at {:?}",
                    hit.name().or(hit.label()).unwrap_or(hit.type_name())
                ),
                None if self.ui.cursor_mode() == crate::routing::CursorMode::Captured => {
                    "the mouse is captured; `tap` it, or turn the camera's crosshair to it".into()
                }
                None if coordinator.tree.surface_of(id).is_some() => {
                    "its surface is out of reach, behind a wall or another player's, or a menu blocks the game"
                        .into()
                }
                None => "it is clipped, is not a control, or is on a screen that takes no input now".into(),
            };
            panic!("{name_or_label:?} cannot be clicked: {cause}");
        }
    }

    /// Presses on one widget, moves to another and lets go there.
    #[track_caller]
    pub fn drag(&mut self, from: &str, to: &str) {
        self.hover(from);
        self.hold(MouseButton::Left);
        self.hover(to);
        self.release(MouseButton::Left);
    }

    /// Types text into the field that is being edited.
    pub fn type_text(&mut self, text: &str) -> Response {
        self.send(InputEvent::Text(text.into()))
    }

    /// Turns the wheel under the pointer. Positive notches go further down the content.
    pub fn scroll(&mut self, notches: f32) -> Response {
        self.send(InputEvent::Wheel(WheelDelta::Lines(Vec2::new(0.0, -notches))))
    }

    /// Takes the waiting messages of one type.
    pub fn drain<M: Any>(&mut self) -> Vec<M> {
        self.ui.drain().collect()
    }

    /// Takes the mistakes that the UI has found since the last call. See [`Ui::drain_diagnostics`].
    pub fn diagnostics(&mut self) -> Vec<Diagnostic> {
        self.settle();
        self.ui.drain_diagnostics().collect()
    }

    /// Panics if the UI has found any mistake that [`diagnostics`](Self::diagnostics) has not taken, and lists them.
    #[track_caller]
    pub fn assert_no_diagnostics(&mut self) {
        let found: Vec<_> = self.diagnostics().iter().map(ToString::to_string).collect();
        assert!(found.is_empty(), "the UI has found mistakes:\n{}", found.join("\n"));
    }

    /// Takes the events that the UI left to the game.
    pub fn game_input(&mut self) -> Vec<InputEvent> {
        std::mem::take(&mut self.unconsumed)
    }

    /// The name, or else the label, of the first player's focused control.
    pub fn focused(&mut self) -> Option<&str> {
        self.focused_by(PlayerId::ONE)
    }

    /// The name of a player's focused control, or else its label or that of its `labelled` row.
    pub fn focused_by(&mut self, player: PlayerId) -> Option<&str> {
        self.settle();
        let focused = self.ui.player(player).focused()?;
        let view = self.ui.get(focused)?;
        let row = || view.ancestors().find(|it| it.downcast::<Labelled>().is_some());
        let row_label = || row()?.subtree().find_map(|it| it.label());
        Some(view.name().or(view.label()).or_else(row_label).unwrap_or_default())
    }

    /// The widget with this name, or else the visible one with this label, on the topmost screen that has one. A
    /// control's label names the control, not the text in it.
    #[track_caller]
    pub fn widget(&self, name_or_label: &str) -> View<'_> {
        match self.try_widget(name_or_label) {
            Some(view) => view,
            None => panic!(
                "no widget has the name or label {name_or_label:?}; the labels on screen are {:?}",
                self.labels()
            ),
        }
    }

    /// Finds a widget as [`widget`](Self::widget) does, but returns `None` if there is none.
    pub fn try_widget(&self, name_or_label: &str) -> Option<View<'_>> {
        let tree = &self.ui.coordinator.tree;
        let found = self.searched_frames().filter_map(|frame| self.ui.get(frame)).find_map(|frame| {
            let in_scope = frame.find::<dyn crate::tree::Widget>(name_or_label).ok();
            let named = in_scope
                .or_else(|| frame.subtree().find(|it| it.name() == Some(name_or_label)))
                .map(|it| it.id());
            named.or_else(|| {
                let is_called_so =
                    |it: &View| it.style().accessible_name.source() == name_or_label && it.is_shown();
                let labelled =
                    self.shown_in(frame.id()).find(|(_, label)| *label == name_or_label).map(|it| it.0);
                let labelled = labelled.or_else(|| Some(frame.subtree().find(is_called_so)?.id()))?;
                Some(tree.ancestry(labelled).find(|&id| tree.nodes[id].is_control()).unwrap_or(labelled))
            })
        });
        self.ui.get(found?)
    }

    /// The labels of all widgets that are not hidden, in drawing order, with those that are scrolled out of view.
    pub fn labels(&self) -> Vec<&str> {
        self.frames().flat_map(|frame| self.shown_in(frame)).map(|(_, label)| label).collect()
    }

    /// The topmost widgets of the screens, popups and markers, back to front.
    fn frames(&self) -> impl DoubleEndedIterator<Item = WidgetId> {
        let tree = &self.ui.coordinator.tree;
        tree.roots.drawing_order.iter().map(|&root_id| tree.roots[root_id].frame)
    }

    /// The frames in which a name is looked for, in order: all that shows from the front to the back, and of the
    /// surfaces that nobody has engaged first those within reach, and last those out of view.
    fn searched_frames(&self) -> impl Iterator<Item = WidgetId> {
        let coordinator = &self.ui.coordinator;
        let on_surfaces = coordinator
            .screens
            .all()
            .iter()
            .rev()
            .filter(|screen| screen.showing && screen.config.surface.is_some());
        let in_use = |&frame: &WidgetId| {
            let screen = coordinator.screens.around(&coordinator.tree, frame);
            screen.is_none_or(|screen| !screen.is_unattended || screen.id.0 != frame)
        };
        let within_reach =
            on_surfaces.clone().filter(|screen| coordinator.view().reading_player(screen).is_some());
        let ids = |screen: &OpenScreen| screen.id.0;
        self.frames()
            .rev()
            .filter(in_use)
            .chain(within_reach.map(ids))
            .chain(self.frames().rev())
            .chain(on_surfaces.map(ids))
    }

    fn shown_in(&self, frame: WidgetId) -> impl Iterator<Item = (WidgetId, &str)> {
        let tree = &self.ui.coordinator.tree;
        tree.subtree_where(frame, |node| node.is_visible() && !node.is_turned_away())
            .filter_map(|id| Some((id, tree.nodes[id].widget.label()?)))
    }
}

fn input_event(input: Input, state: ButtonState) -> InputEvent {
    match input {
        Input::Key(key) => InputEvent::Key(key, state),
        Input::Mouse(button) => InputEvent::Mouse(button, state),
        Input::Wheel(direction) => InputEvent::notch(direction, state),
        Input::Pad(button) => InputEvent::PadButton(PadId(0), button, state),
    }
}

pub(super) fn finish_animations(ui: &mut Ui) {
    run_until_still(ui, |ui, dt| {
        ui.update(dt);
        ui
    });
}

/// `frame` lets time pass, and returns the UI.
pub(super) fn run_until_still<T>(game: &mut T, frame: impl Fn(&mut T, Duration) -> &Ui) {
    let (mut waited, minute) = (Duration::ZERO, Duration::from_secs(60));
    while waited < 60 * minute {
        let step = if waited < minute { FRAME } else { Duration::from_millis(250) };
        let ui = frame(game, step);
        waited += step;
        let (will_end, is_endless) = ui.coordinator.tree.has_animations();
        let is_busy = ui.next_frame_in() == Some(Duration::ZERO) && waited < minute && !is_endless;
        if !(will_end || is_busy || ui.coordinator.screens.has_transitions()) {
            return;
        }
    }
}
