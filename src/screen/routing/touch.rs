//! Fingers. Each is a pointer with an owner of its own.

use glam::Vec2;

use super::{pointer::PointerState, presses::Owner};
use crate::{
    input::{Finger, InputMethod, MouseButton, PlayerId, TouchPhase},
    screen::{Notice, Subsystem},
};

const MOST_FINGERS: usize = 32;

impl Subsystem {
    pub(super) fn touch(&mut self, finger: Finger, phase: TouchPhase, position: Vec2) -> Owner {
        let known = self.pointer_of(finger);
        if phase == TouchPhase::Started {
            // The end of an earlier touch with this id was lost, or so many were that the oldest must go.
            if let Some(lost) = known.or((self.pointers.all.len() > MOST_FINGERS).then_some(1)) {
                self.take_finger_from_game(lost);
                self.lift(lost);
            }
            return self.touch_down(finger, position);
        }
        let Some(pointer) = known else {
            return self.finger_player(finger, position).map_or(Owner::Ui, |it| self.unclaimed(it));
        };
        let state = &mut self.pointers.all[pointer];
        let (owner, before) = (state.owner, state.position.unwrap_or_default());
        if position.is_finite() && position != before && phase != TouchPhase::Cancelled {
            state.position = Some(position);
            self.move_grip(pointer, position - before);
        }
        if phase == TouchPhase::Ended {
            self.release_grip(pointer, MouseButton::Left);
        }
        if phase != TouchPhase::Moved {
            self.lift(pointer);
        }
        owner
    }

    fn touch_down(&mut self, finger: Finger, position: Vec2) -> Owner {
        let (player, pointer) = (self.finger_player(finger, position), self.pointers.all.len());
        // Even a finger that is nobody's is kept, so that the game does not get the rest of it.
        self.pointers.all.push(PointerState::new(Some(finger), player.unwrap_or(PlayerId::ONE)));
        let Some(player) = player.filter(|_| position.is_finite() && self.window.area().contains(position))
        else {
            return Owner::Ui;
        };
        self.pointers.all[pointer].position = Some(position);
        self.tree.fresh_input.has_press = true;
        self.set_away(false);
        self.note_method(player, InputMethod::Touch);
        self.drop_hover(player);

        let hit = self.hit(pointer);
        self.pointers.all[pointer].touched = hit;
        self.point_at(pointer, hit);
        let owner = match hit {
            _ if self.click_selection(pointer, hit) => Owner::Ui,
            Some(hit) => {
                self.press_widget(pointer, hit, MouseButton::Left);
                Owner::Ui
            }
            None => {
                self.end_typing(player);
                self.unclaimed(player)
            }
        };
        self.pointers.all[pointer].owner = owner;
        self.release_unusable_widgets();
        owner
    }

    /// What a finger would come down on.
    pub fn under_finger_at(&mut self, position: Vec2) -> Option<crate::tree::WidgetId> {
        let finger = Finger(u64::MAX);
        let mut state = PointerState::new(Some(finger), self.finger_player(finger, position)?);
        state.position = Some(position);
        self.pointers.all.push(state);
        let hit = self.hit(self.pointers.all.len() - 1);
        self.pointers.all.pop();
        hit
    }

    fn lift(&mut self, pointer: usize) {
        self.release_pointer(pointer, &|_, _, _| true);
        let PointerState { touched, player, .. } = self.pointers.all.remove(pointer);
        touched.and_then(|widget| self.dispatch(widget, crate::tree::Event::HoverEnded, player));
    }

    fn pointer_of(&self, finger: Finger) -> Option<usize> {
        self.pointers.all.iter().position(|pointer| pointer.finger == Some(finger))
    }

    /// A finger is the player's in whose viewport it came down, or the driver's of a screen that covers that.
    pub(super) fn finger_player(&self, finger: Finger, position: Vec2) -> Option<PlayerId> {
        if let Some(pointer) = self.pointer_of(finger) {
            return Some(self.pointers.all[pointer].player);
        }
        let mut players = self.devices.desk().into_iter().chain(self.players.iter().map(|player| player.id));
        let player =
            players.find(|&player| self.viewport(player).contains(position)).or(self.devices.desk())?;
        Some(self.top(player).filter(|screen| !screen.seats(player)).map_or(player, |screen| screen.player))
    }

    pub(super) fn take_fingers_from_game(&mut self, player: PlayerId) {
        for pointer in 0..self.pointers.all.len() {
            if self.pointers.all[pointer].player == player {
                self.take_finger_from_game(pointer);
            }
        }
    }

    fn take_finger_from_game(&mut self, pointer: usize) {
        let state = &mut self.pointers.all[pointer];
        if let (Some(finger), Owner::Game) = (state.finger, std::mem::replace(&mut state.owner, Owner::Ui)) {
            let player = state.player;
            self.notify(Notice::LetGoFinger(finger), player);
        }
    }
}
