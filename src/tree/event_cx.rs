//! What a widget is lent while it hears an event.

use std::{any::Any, time::Duration};

use glam::Vec2;

use super::{
    Alarm, EventOrigin, InputContext, Node, Payload, Sent, Signal, Tree, View, WidgetId,
    dispatch::{Deferred, Effects},
};
use crate::{
    geometry::Rect,
    input::{Action, Cause, CueKind, InputState, Key, KeyStyle, Modifiers, PlayerId},
    opaque::opaque_debug,
    style::{Computed, Level, Look, State},
    text::{TextBlock, TextLayout, TextStyle},
};

/// What a widget can read and do while it answers an event, in [`Widget::event`](super::Widget::event).
pub struct EventCx<'a> {
    pub(super) tree: &'a mut Tree,
    pub(super) input: &'a mut InputContext,
    pub(super) outbox: &'a mut Vec<Sent>,
    pub(super) effects: &'a mut Effects,
    pub(super) origin: EventOrigin,
    pub(super) id: WidgetId,
    /// The widget that the event has come to: this one, or the parent that it overhears.
    pub(super) host: WidgetId,
    pub(super) target: WidgetId,
    pub(super) player: PlayerId,
    /// Whether the event has been mirrored for it.
    pub(super) is_mirrored: bool,
}

opaque_debug!(EventCx<'_> { id });

impl EventCx<'_> {
    /// The widget that is hearing the event.
    pub fn id(&self) -> WidgetId {
        self.id
    }

    /// The widget that the event was meant for: this one, or a descendant that passed it.
    pub fn target(&self) -> WidgetId {
        self.target
    }

    /// The target and its ancestors, up to but without this widget.
    pub fn path_from_target(&self) -> impl Iterator<Item = View<'_>> {
        self.tree.ancestry(self.target).take_while(|&id| id != self.host).filter_map(|id| self.tree.get(id))
    }

    /// Whose input or screen it is.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// What brought the event about.
    pub fn cause(&self) -> Cause {
        self.origin.cause
    }

    /// The action that is being performed, as when that has just moved focus here.
    pub fn action(&self) -> Option<Action> {
        self.origin.action
    }

    /// Whether the event's action is the repeat of a held direction.
    pub fn is_repeat(&self) -> bool {
        self.origin.is_repeat
    }

    /// Whether the event comes from something that moves without steps, such as a touchpad, a stick or the cursor that a stick moves.
    pub fn is_continuous(&self) -> bool {
        self.origin.is_continuous
    }

    /// The modifier keys that were down at the last press, or move of the mouse or its wheel.
    pub fn modifiers(&self) -> Modifiers {
        self.input.modifiers
    }

    /// Whose habits the keys follow, which says what a shortcut is.
    pub fn key_style(&self) -> KeyStyle {
        self.input.key_style
    }

    /// The Latin letter that a key types, or on a keyboard with none there, that it would in the US. Shortcuts go by this.
    pub fn letter_of(&self, key: Key) -> Option<char> {
        let typed = self.input(self.player).and_then(|input| input.bindings.legend(key).parse::<char>().ok());
        let in_the_us = || format!("{key:?}").strip_prefix("Key")?.parse().ok();
        typed.filter(char::is_ascii).or_else(in_the_us).map(|it| it.to_ascii_lowercase())
    }

    /// The time on the UI's clock.
    pub fn now(&self) -> Duration {
        self.tree.timers.clock.now
    }

    /// Whether the player wants as little movement as can be.
    pub fn reduced_motion(&self) -> bool {
        self.tree.timers.clock.reduced_motion
    }

    /// Every widget, to read. This one shows only its style and place there.
    pub fn tree(&self) -> &Tree {
        self.tree
    }

    /// The theme's style for one of the widget's parts, in the widget's state.
    pub fn part(&self, look: Look) -> Computed {
        self.part_in(look, self.state())
    }

    /// The theme's style for a part of the widget, such as a thumb, as it would be in this state.
    pub fn part_in(&self, look: Look, state: State) -> Computed {
        self.tree.resources.theme.part(look, self.style(), state)
    }

    /// Sets text in a box of this size, to learn where its letters are.
    pub fn lay_out_text(&mut self, style: &TextStyle, text: &mut TextBlock, size: Vec2) -> TextLayout {
        text.place(&mut self.tree.resources.typesetter, style, size)
    }

    /// A player's device, bindings and live actions. `None` if they have not joined.
    pub fn input(&self, player: PlayerId) -> Option<&InputState> {
        self.input.states.get(&player)
    }

    /// The game's own pictures of keys and buttons. A widget hears [`Event::InputChanged`](super::Event::InputChanged) when they change.
    pub fn prompt_art(&self) -> &super::PromptArt {
        &self.input.prompt_art
    }

    /// What the player wants the time of every hold multiplied by.
    pub fn hold_scale(&self) -> f32 {
        self.input.hold_scale
    }

    /// Whether another screen lies over this widget's and has its player's input.
    pub fn is_overlaid(&self) -> bool {
        self.tree.roots[self.node().root].is_overlaid
    }

    /// The widget's style.
    pub fn style(&self) -> &Computed {
        &self.node().style
    }

    /// The widget's state.
    pub fn state(&self) -> State {
        self.node().state
    }

    /// The widget's size, padding included.
    pub fn size(&self) -> Vec2 {
        self.node().size
    }

    /// The widget's box without its padding.
    pub fn content_rect(&self) -> Rect {
        Rect::from_size(self.size()).inset(if self.is_mirrored {
            self.style().padding
        } else {
            self.style().shown_padding()
        })
    }

    /// How far its content is scrolled.
    pub fn scroll_offset(&self) -> Vec2 {
        self.node().scroll
    }

    /// How far its content can be scrolled.
    pub fn max_scroll_offset(&self) -> Vec2 {
        self.node().max_scroll
    }

    /// Scrolls its content to this offset, as far as it goes.
    pub fn set_scroll_offset(&mut self, offset: Vec2) {
        self.tree.set_scroll(self.id, offset.min(self.node().max_scroll));
    }

    /// Says that the widget has changed itself, and what that costs.
    pub fn invalidate(&mut self, level: Level) {
        self.tree.invalidate(self.id, level.into());
    }

    /// Sends the game the message that it connected to a signal, if any.
    pub fn emit<T>(&mut self, signal: &Signal<T>, value: T) {
        self.outbox.extend(signal.payloads(value).map(|payload| payload.sent_by(self.player, Some(self.id))));
    }

    /// Sends the game a message.
    pub fn send(&mut self, message: impl Any + Send) {
        self.outbox.push(Payload::new(message).sent_by(self.player, Some(self.id)));
    }

    /// Gives the game a cue for a sound or a rumble, in place of the one that a click has.
    pub fn cue(&mut self, kind: CueKind) {
        self.silence();
        self.send(kind);
    }

    /// Keeps a click from giving a cue, since nothing has come of it.
    pub fn silence(&mut self) {
        self.effects.is_silenced = true;
    }

    /// Moves the screen's focus to this widget, by the next drawn frame.
    pub fn request_focus(&mut self) {
        self.tree.requests.focus.push((self.id, Some(self.player)));
    }

    /// Asks for an [`Event::Tick`](super::Event::Tick) in the next update.
    pub fn request_tick(&mut self) {
        self.input.fresh.note_timer(self.tree, self.id);
        self.tree.timers.ticking.insert(self.id);
    }

    /// Asks for one when the clock gets to this time, and lets the host sleep until then. Of several times only the
    /// first is kept, so ask again after a tick that comes too soon.
    pub fn request_tick_at(&mut self, time: Duration) {
        self.input.fresh.note_timer(self.tree, self.id);
        let alarm = self.tree.timers.alarms.entry((self.id, Alarm::Tick)).or_insert(time);
        *alarm = time.min(*alarm);
    }

    /// Changes the tree once the event has been dispatched. The widget may even remove itself.
    pub fn defer(&mut self, change: impl FnOnce(&mut Tree) + Send + 'static) {
        self.effects.deferred.push(Deferred::Edit(Box::new(change)));
    }

    pub(super) fn node(&self) -> &Node {
        &self.tree.nodes[self.id]
    }
}
