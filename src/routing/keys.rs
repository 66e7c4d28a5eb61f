//! Keys and buttons: from a press to the actions that it stands for, and their repeats.

use std::{collections::BTreeMap, time::Duration};

use smallvec::SmallVec;

use super::{Command, InputRouter, Outcome, Owner, PressId, RoutingCx, crosshair, stick_pointer};
use crate::{
    input::{
        Action, ButtonState, Chord, Input, InputMethod, Key, KeyRepeat, Modifiers, PlayerId, Repeater,
        Response,
    },
    notice::Notice,
    screens::ScreenId,
    tree::Event,
};

/// A press that no widget has taken, with the actions that it stands for.
pub(crate) struct ActionOffer {
    pub press: FreshPress,
    pub actions: SmallVec<[Action; 4]>,
}

/// A press that has no owner yet.
#[derive(Clone, Copy)]
pub(crate) struct FreshPress {
    pub id: PressId,
    pub player: PlayerId,
    /// Whether a mouse button went down over a widget, which keeps the press from the game.
    pub(super) is_over_widget: bool,
    /// Whether the game still holds this button, since the release of its last press was lost.
    pub(super) is_held_by_game: bool,
}

impl FreshPress {
    pub(super) fn new(id: PressId, player: PlayerId) -> Self {
        Self { id, player, is_over_widget: false, is_held_by_game: false }
    }
}

/// A held direction. A newer one replaces it for good.
pub(super) struct Repeat {
    pub press: PressId,
    pub screen: ScreenId,
    action: Action,
    repeater: Repeater,
}

pub(super) type Repeats = BTreeMap<PlayerId, Repeat>;

/// The repeats of a held direction that have fallen due in one update.
pub(crate) struct DueRepeats {
    pub press: PressId,
    pub screen: ScreenId,
    pub action: Action,
    pub count: u32,
}

impl InputRouter {
    pub(super) fn key_down(&mut self, cx: &mut RoutingCx, key: Key, player: PlayerId) -> Outcome<'static> {
        let press = FreshPress::new(PressId::keyboard_mouse(key), player);
        let typed_in = cx.input.typed_in(player);
        if let Some(owner) = self.presses.owner(press.id).filter(|owner| *owner != Owner::Forgotten) {
            // This is the system's auto-repeat. Only typing has it: directions repeat on our own clock.
            let typed_in = typed_in.filter(|&widget| owner == Owner::Listener(widget));
            self.typing.set_text_spent(typed_in.is_none());
            cx.input.modifiers = self.presses.modifiers(player);
            if let Some(widget) = typed_in {
                cx.dispatch(widget, Event::Input(key.into(), ButtonState::Pressed), player);
            }
            return owner.into();
        }
        cx.players.set_method(player, InputMethod::MouseAndKeyboard);
        let chord = Chord::new(self.presses.modifiers(player), key);
        let owner = if cx.settings.release_chord.is_some_and(|release| release.accepts(chord)) {
            self.set_away(cx, !cx.players.is_away());
            Some(Owner::Ui)
        } else {
            self.find_owner(cx, press)
        };
        self.typing.set_text_spent(typed_in.is_none_or(|widget| owner != Some(Owner::Listener(widget))));
        self.begin_or_offer(cx, press, owner)
    }

    pub(super) fn key_up(&mut self, cx: &mut RoutingCx, key: Key) -> Response {
        self.typing.set_text_spent(false);
        self.end_press(cx, PressId::keyboard_mouse(key))
    }

    /// Notes a key that went down in another window. It counts as a modifier, and presses nothing.
    pub(super) fn key_already_down(&mut self, key: Key, player: PlayerId) -> Response {
        let press = PressId::keyboard_mouse(key);
        if self.presses.owner(press).is_none_or(|owner| owner == Owner::Forgotten) {
            self.presses.begin(press, player, Owner::Ui, None);
        }
        Response::CONSUMED
    }

    /// Whether a key is down, and is not the game's.
    #[cfg(feature = "winit")]
    pub fn ui_holds(&self, key: Key) -> bool {
        self.presses
            .owner(PressId::keyboard_mouse(key))
            .is_some_and(|owner| !matches!(owner, Owner::Game | Owner::Forgotten))
    }

    /// Offers a press to those who come before its actions: a rebinding, a tool's key, a crosshair, and the focused widget.
    pub(super) fn find_owner(&mut self, cx: &mut RoutingCx, press: FreshPress) -> Option<Owner> {
        let (player, input) = (press.player, press.id.input);
        cx.input.count_press(player);
        let chord = self.presses.chord(press.id, player);
        cx.input.modifiers = chord.modifiers.keys();
        let leaves_mouse = !matches!(input, Input::Mouse(_)) && Modifiers::of(input).is_empty();
        if leaves_mouse && cx.players.mouse_player() == Some(player) {
            self.pointers.is_mouse_in_use = false;
        }
        if cx.players.is_away()
            || self.rebindings.press(cx, chord, player)
            || self.bindings.press_fixed(cx, chord, player)
            || cx.players.is_suspended(player)
            || crosshair::press_button(self, cx, press.id, player)
        {
            return Some(Owner::Ui);
        }
        if cx.screens.is_between_screens(player) {
            return None;
        }
        let target = cx.view().key_target(cx.screens.selecting_on(player)?, player);
        cx.dispatch(target, Event::Input(input, ButtonState::Pressed), player).map(Owner::Listener)
    }

    /// Gives a press to its owner. If it has none yet, its actions are offered to the screens.
    pub(super) fn begin_or_offer(
        &mut self,
        cx: &mut RoutingCx,
        press: FreshPress,
        owner: Option<Owner>,
    ) -> Outcome<'static> {
        if let Some(owner) = owner {
            return self.begin_press(cx, press, owner).into();
        }
        let Some(bindings) = cx.players.bindings(press.player) else {
            return self.begin_press(cx, press, Owner::Ui).into();
        };
        let chord = self.presses.chord(press.id, press.player);
        let mut actions: SmallVec<_> = bindings.actions(chord).collect();
        let is_shortcut =
            matches!(chord.input, Input::Key(_)) && !(chord.modifiers - Modifiers::SHIFT).is_empty();
        if is_shortcut && cx.input.typed_in(press.player).is_some() {
            // Ctrl+E is no E for the next tab, and no key of the game's.
            actions.retain(|action| bindings.chords(*action).any(|known| known == chord));
            if actions.is_empty() {
                return self.begin_press(cx, press, Owner::Ui).into();
            }
        }
        cx.commands.push(Command::OfferActions(ActionOffer { press, actions }));
        Outcome::Offered(press.id)
    }

    /// Gives a press to its owner until the release.
    pub fn begin_press(&mut self, cx: &mut RoutingCx, press: FreshPress, mut owner: Owner) -> Response {
        if press.is_over_widget && owner == Owner::Game {
            owner = Owner::Ui;
        }
        if press.is_held_by_game && owner != Owner::Game {
            cx.notify(Notice::LetGo(press.id.input), press.player);
        }
        cx.input.fresh.has_press = true;
        self.presses.begin(press.id, press.player, owner, cx.players.bindings(press.player));
        // The press may have closed or covered the very widget that holds it.
        self.release_unusable_widgets(cx);
        owner.response()
    }

    /// Ends a press. One that began before the UI was listening is the game's.
    pub(super) fn end_press(&mut self, cx: &mut RoutingCx, id: PressId) -> Response {
        let Some(press) = self.presses.end(id) else { return Response::IGNORED };
        self.end_repeats(cx, |_, repeat| repeat.press == id);
        stick_pointer::release_button(self, cx, id);
        crosshair::release_button(self, cx, id);
        super::release::let_go_of_widget(cx, &press);
        self.rebindings.release(cx, id.input, press.player);
        self.bindings.release_holds(cx, press.player, |hold| hold.press == Some(id));
        press.owner.response()
    }
}

/// Repeats.
impl InputRouter {
    /// Repeats an action on a screen for as long as its press is held.
    pub fn start_repeat(&mut self, press: PressId, action: Action, screen: ScreenId, player: PlayerId) {
        self.repeats.insert(player, Repeat { press, screen, action, repeater: Repeater::default() });
    }

    /// Stops some players' repeats, and tells their focused widgets that the actions have been let go.
    pub(super) fn end_repeats(&mut self, cx: &mut RoutingCx, is_chosen: impl Fn(PlayerId, &Repeat) -> bool) {
        for (player, repeat) in self.repeats.extract_if(.., |&player, repeat| is_chosen(player, repeat)) {
            if let Some(focused) =
                cx.selections.mode(repeat.screen).and_then(|mode| mode.selected_widget(player))
            {
                cx.dispatch(focused, Event::ActionReleased(repeat.action), player);
            }
        }
    }

    pub fn is_repeating(&self, player: PlayerId) -> bool {
        self.repeats.contains_key(&player)
    }

    /// Lets time pass for the direction that a player holds, if they hold one.
    pub fn advance_repeat(&mut self, dt: Duration, pace: KeyRepeat, player: PlayerId) -> Option<DueRepeats> {
        let Repeat { press, screen, action, repeater } = self.repeats.get_mut(&player)?;
        Some(DueRepeats {
            press: *press,
            screen: *screen,
            action: *action,
            count: repeater.advance(dt, pace),
        })
    }
}
