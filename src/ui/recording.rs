//! Keeping what a `Ui` is fed.

use super::Ui;
use crate::{
    diagnostic::Code,
    input::{Action, ButtonState, InputEvent, Key, Keystroke, Modifiers, PlayerId, TextKind},
    script::{Script, Step},
};

/// The keys that move about in a field or leave it. Which others were pressed would give a password away.
const EDITING_KEYS: [Key; 12] = [
    Key::Enter,
    Key::NumpadEnter,
    Key::Escape,
    Key::Tab,
    Key::Backspace,
    Key::Delete,
    Key::Home,
    Key::End,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::ArrowLeft,
    Key::ArrowRight,
];

pub(crate) struct Recording {
    script: Script,
    /// The keys whose presses were left out, so that their releases are too.
    hidden_keys: Vec<Key>,
}

/// Recording.
impl Ui {
    /// Keeps each event, update and change of size from now on, up to [`Script::MAX_STEPS`]. That includes all that is
    /// typed, except that each character of a password is kept as a dot, and its keys not at all.
    pub fn start_recording(&mut self) {
        let window = self.coordinator.players.window();
        let script =
            Script { steps: vec![Step::Resize(window.size), Step::ScaleFactor(window.scale_factor)] };
        self.recording = Some(Recording { script, hidden_keys: Vec::new() });
    }

    /// Ends the recording and returns its script. Played on a game that starts as this one did, the script does the same.
    pub fn stop_recording(&mut self) -> Script {
        self.recording.take().map(|recording| recording.script).unwrap_or_default()
    }

    #[inline]
    pub(super) fn record(&mut self, step: impl FnOnce() -> Step) {
        if let Some(Recording { script: Script { steps }, .. }) = &mut self.recording
            && steps.len() < Script::MAX_STEPS
        {
            steps.push(step());
            if steps.len() == Script::MAX_STEPS {
                let message = format!("the recording ends at its limit of {} steps", Script::MAX_STEPS);
                self.coordinator.tree.diagnostics.warn(Code::OverLimit, message);
            }
        }
    }

    /// Whether an event may tell which key of an on-screen keyboard a password is being typed with.
    fn steers_secret_keyboard(&self, event: &InputEvent) -> bool {
        let steers = match *event {
            // The button that began the edit must come up again.
            InputEvent::PadButton(_, button, ButtonState::Released) => {
                self.player_of(event).is_none_or(|player| {
                    let bindings = self.coordinator.players.bindings(player);
                    bindings.is_none_or(|bindings| {
                        bindings.actions(button).all(|action| action != Action::CONFIRM)
                    })
                })
            }
            InputEvent::PadButton(..)
            | InputEvent::PadAxis(..)
            | InputEvent::Touch(..)
            | InputEvent::PointerMoved(_)
            | InputEvent::Mouse(..) => true,
            _ => false,
        };
        steers && self.player_of(event).is_some_and(|player| self.types_secret_on_screen(player))
    }

    fn types_secret_on_screen(&self, player: PlayerId) -> bool {
        let view = self.coordinator.view();
        view.screen_under_keyboard(player).is_some()
            && view.input.typing.get(&player).is_some_and(|typing| typing.request.kind == TextKind::Password)
    }

    /// The presses that type a password on screen are left out, so what they come to is kept, as a real keyboard's.
    pub(super) fn record_keystroke(&mut self, player: PlayerId, keystroke: &Keystroke) {
        if !self.types_secret_on_screen(player) {
            return;
        }
        let key = match keystroke {
            Keystroke::Text(text) => {
                return self.record(|| Step::Send(InputEvent::Text("•".repeat(text.chars().count()))));
            }
            Keystroke::Backspace => Key::Backspace,
            Keystroke::Left => Key::ArrowLeft,
            Keystroke::Right => Key::ArrowRight,
            Keystroke::Submit => Key::Enter,
            Keystroke::Cancel => Key::Escape,
        };
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.record(|| Step::Send(InputEvent::Key(key, state)));
        }
    }

    /// Records an event that is about to be handled, without what it would tell of a password.
    pub(super) fn record_event(&mut self, event: &InputEvent) {
        if self.recording.is_none() || self.steers_secret_keyboard(event) {
            return;
        }
        let Some(Recording { hidden_keys, .. }) = &mut self.recording else { return };
        let is_secret = self.coordinator.router.is_for_password(self.coordinator.view(), event);
        let dots = |text: &str| "•".repeat(text.chars().count());
        let kept = match *event {
            InputEvent::Key(key, ButtonState::Released) if hidden_keys.contains(&key) => {
                return hidden_keys.retain(|hidden| *hidden != key);
            }
            InputEvent::Key(key, ButtonState::Pressed) | InputEvent::KeyAlreadyDown(key)
                if hidden_keys.contains(&key) =>
            {
                return;
            }
            InputEvent::Key(key, ButtonState::Pressed) | InputEvent::KeyAlreadyDown(key) if is_secret => {
                let held = self.coordinator.router.modifiers_for(self.coordinator.view(), event);
                let is_shortcut = self.coordinator.input.key_style.is_shortcut(held)
                    && Modifiers::of(key.into()).is_empty();
                if !is_shortcut && !EDITING_KEYS.contains(&key) {
                    return hidden_keys.push(key);
                }
                // The modifier keys are left out too, as Shift would tell which letters are capitals.
                if !held.is_empty() {
                    self.record(|| Step::Send(InputEvent::Modifiers(held)));
                    self.record(|| Step::Send(event.clone()));
                    return self.record(|| Step::Send(InputEvent::Modifiers(Modifiers::empty())));
                }
                event.clone()
            }
            InputEvent::KeyLegend(..) | InputEvent::Composition(..) | InputEvent::Modifiers(_)
                if is_secret =>
            {
                return;
            }
            InputEvent::Text(ref text) if is_secret => InputEvent::Text(dots(text)),
            // A screen reader's request may set a password, and no file has a form for one.
            InputEvent::Reader(_) => return,
            _ => event.clone(),
        };
        self.record(|| Step::Send(kept));
    }
}
