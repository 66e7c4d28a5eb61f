//! One local player's view of the subsystem.

use glam::Vec2;

use super::Suspension;
use crate::{
    geometry::Rect,
    input::{Action, Bindings, InputMethod, InputState, Key, OnConflict, PadId, Perform, PlayerId},
    opaque::opaque_debug,
    screen::{Layer, LoadId, Loading, Screen, ScreenClass, ScreenId, Subsystem},
    tree::WidgetId,
};

/// One player's screens, viewport and devices, from [`Ui::player`](crate::Ui::player). Opening, taking or setting
/// anything makes them join if they never have. One who has [left](crate::Ui::leave) comes back only by
/// [joining](crate::Ui::join) or taking a device, and until then a screen that is opened for them closes at once.
///
/// ```
/// # use proscenium::prelude::*;
/// let mut ui = Ui::new();
/// let shop = ui.player(PlayerId::TWO).open(Layer::GAME_MENU, button("Buy"));
/// assert_eq!(ui.player(PlayerId::TWO).active_screen(), Some(shop));
/// assert!(ui.player(PlayerId::ONE).gameplay_allowed());
/// ```
pub struct Player<'a> {
    pub(crate) subsystem: &'a mut Subsystem,
    pub(crate) id: PlayerId,
}

opaque_debug!(Player<'_> { id });

impl Subsystem {
    pub fn player(&mut self, id: PlayerId) -> Player<'_> {
        Player { subsystem: self, id }
    }
}

/// Screens.
impl Player<'_> {
    fn joined(&mut self) -> &mut Subsystem {
        self.subsystem.state_or_join(self.id);
        self.subsystem
    }

    /// Opens a screen on this layer, or with `None` on its own. Its widgets can be found and edited at once.
    ///
    /// A tree deeper than [`MAX_DEPTH`](crate::MAX_DEPTH) is replaced by a message that says so.
    pub fn open(&mut self, layer: impl Into<Option<Layer>>, screen: impl Into<Screen>) -> ScreenId {
        let id = self.id;
        self.joined().open(id, layer.into(), screen.into())
    }

    /// Does the work of a screen's first frame now, as while a level loads, and shows nothing. Its text is shaped, a pooled
    /// class keeps the instance, and the next `Renderer::prepare` makes its glyphs, paths, small images and materials.
    ///
    /// The screen's controller is not called and no message is sent. A `ClassController` in it is constructed and destructed.
    pub fn warm_up(&mut self, screen: impl Into<Screen>) {
        self.subsystem.warm_up(self.id, screen.into());
    }

    /// Opens a screen once a future has loaded it, and reports through [`Notice::Load`](crate::Notice::Load).
    pub fn open_async(&mut self, layer: impl Into<Option<Layer>>, loading: Loading) -> LoadId {
        let id = self.id;
        self.joined().open_async(id, layer.into(), loading)
    }

    /// Closes the screen of this class, or if none is open, opens one and returns it.
    pub fn toggle(&mut self, layer: impl Into<Option<Layer>>, class: &ScreenClass) -> Option<ScreenId> {
        let Some(open) = self.find(class) else { return Some(self.open(layer, class)) };
        self.subsystem.close(open);
        None
    }

    /// The newest open screen of this class that is theirs or shared.
    pub fn find(&self, class: &ScreenClass) -> Option<ScreenId> {
        let mut open =
            self.subsystem.screens.iter().filter(|screen| screen.concerns(self.id) && !screen.closing);
        open.rfind(|screen| screen.class.as_ref() == Some(class)).map(|screen| screen.id)
    }

    /// Puts a tree on their viewport, outside the layers, until [`Ui::remove_from_viewport`](crate::Ui::remove_from_viewport)
    /// or until they leave. Nothing closes it: not Cancel, `close`, `close_all` or a level clean-up.
    ///
    /// With a controller it is adopted: it competes for input from its own layer, and gets every hook. Without one it
    /// is passive.
    pub fn add_to_viewport(&mut self, z_order: i32, screen: impl Into<Screen>) -> ScreenId {
        let id = self.id;
        self.joined().add_to_viewport(id, z_order, screen.into())
    }

    /// Closes every screen that they opened on one layer, and calls off the loads that name it.
    pub fn close_layer(&mut self, layer: Layer) {
        self.subsystem.cancel_loads(|load| load.player == self.id && load.layer == Some(layer));
        self.subsystem.close_where(|it| it.player == self.id && it.config.layer == layer && it.is_owned());
    }

    /// Closes every screen that they opened, and calls off their loads.
    pub fn close_all(&mut self) {
        self.subsystem.cancel_loads(|load| load.player == self.id);
        self.subsystem.close_where(|screen| screen.player == self.id && screen.is_owned());
    }

    /// The screen that has their input, if any.
    pub fn active_screen(&self) -> Option<ScreenId> {
        self.subsystem.active_id(self.id)
    }

    /// The control that has focus on the active screen.
    pub fn focused(&self) -> Option<WidgetId> {
        self.subsystem.focused(self.id)
    }

    /// Where their cursor is on its way to the selection, in the active screen's UI units. `None` while it is hidden.
    pub fn cursor_position(&self) -> Option<Vec2> {
        self.subsystem.state(self.id)?.cursor.position()
    }
}

/// The viewport.
impl Player<'_> {
    /// Their part of the window, in device pixels. Draw their camera there.
    pub fn viewport(&self) -> Rect {
        self.subsystem.viewport(self.id)
    }

    /// Gives them a part of the game's area, in fractions of it from 0 to 1. With `None`, or a part that is empty,
    /// [`Ui::set_split`](crate::Ui::set_split) decides.
    pub fn set_viewport(&mut self, share: impl Into<Option<Rect>>) -> &mut Self {
        let share = share.into().map(|share| share.tamed().intersection(Rect::from_size(Vec2::ONE)));
        self.subsystem.state_or_join(self.id).viewport = share.filter(|share| !share.is_empty());
        self.subsystem.place_screens();
        self
    }

    /// Makes their own screens this many times as large as [`Ui::set_scaling`](crate::Ui::set_scaling) does.
    pub fn set_scale(&mut self, scale: f32) -> &mut Self {
        self.subsystem.state_or_join(self.id).scale = scale;
        self.subsystem.place_screens();
        self
    }
}

/// Devices and input.
impl Player<'_> {
    /// Their pads.
    pub fn pads(&self) -> impl Iterator<Item = PadId> {
        self.subsystem.devices.pads_of(self.id)
    }

    /// Makes a connected pad theirs.
    pub fn take_pad(&mut self, pad: PadId) -> &mut Self {
        // First, so that joining does not hand them a spare one too.
        self.subsystem.give_pad(pad, self.id);
        self.subsystem.join(self.id);
        let family = self.subsystem.devices.pad_mut(pad).map(|pad| pad.info.family);
        family.into_iter().for_each(|family| self.subsystem.note_method(self.id, InputMethod::Pad(family)));
        self
    }

    /// Makes their pads nobody's, as on going back to the title.
    pub fn free_pads(&mut self) -> &mut Self {
        self.pads().collect::<Vec<_>>().into_iter().for_each(|pad| self.subsystem.free_pad(pad));
        self
    }

    /// Makes single keys theirs, for two players on one keyboard. Bind actions to them too.
    pub fn take_keys(&mut self, keys: impl IntoIterator<Item = Key>) -> &mut Self {
        self.subsystem.join(self.id);
        self.subsystem.give_keys(keys, self.id);
        self
    }

    /// Makes the mouse theirs, and all keys that nobody took singly.
    pub fn take_keyboard(&mut self) -> &mut Self {
        self.subsystem.join(self.id);
        self.subsystem.give_desk(self.id);
        self
    }

    /// Whether the game should act on their input, for a game that polls it.
    pub fn gameplay_allowed(&self) -> bool {
        self.subsystem.gameplay_allowed(self.id)
    }

    /// What they last used.
    pub fn input_method(&self) -> InputMethod {
        self.subsystem.state(self.id).map(|state| state.method).unwrap_or_default()
    }

    /// Shows the prompts of one device until they use another, as for a game that starts on a console.
    pub fn set_input_method(&mut self, method: InputMethod) {
        self.subsystem.note_method(self.id, method);
    }

    /// All that prompts and action bars show for them.
    pub fn input(&self) -> InputState {
        self.subsystem.input_state(self.id)
    }

    /// Holds their input back until the token is dropped. The inspector shows the reason.
    pub fn suspend_input(&mut self, reason: impl Into<String>) -> Suspension {
        self.subsystem.suspend_input(self.id, reason.into())
    }

    /// Whether a token holds their input back, or the window's input is elsewhere.
    pub fn is_suspended(&self) -> bool {
        self.subsystem.is_suspended(self.id)
    }

    /// Acts as if they had tapped an action, in the next update. A gameplay action that no screen takes comes back as
    /// an [`ActionEvent`](crate::ActionEvent).
    pub fn perform(&mut self, action: Action) {
        self.subsystem.actions.requests.push((self.id, Perform::Tap(action)));
    }

    /// Which inputs stand for which actions.
    pub fn bindings(&self) -> &Bindings {
        let state =
            self.subsystem.players.iter().chain(&self.subsystem.departed).find(|state| state.id == self.id);
        state.map_or(&self.subsystem.settings.bindings, |state| &state.bindings)
    }

    /// The same, to change or load.
    pub fn bindings_mut(&mut self) -> &mut Bindings {
        self.subsystem.publisher.stale = true;
        &mut self.subsystem.state_or_join(self.id).bindings
    }

    /// Binds an action to the next key or button that they press, whatever it is, and reports through
    /// [`Notice::Rebound`](crate::Notice::Rebound). What is already held does not count.
    pub fn start_rebinding(&mut self, action: Action, on_conflict: OnConflict) {
        let id = self.id;
        self.joined().start_rebinding(id, action, on_conflict);
    }

    /// Stops waiting for that press.
    pub fn cancel_rebinding(&mut self) {
        self.subsystem.cancel_rebinding(self.id);
    }

    /// The action that is waiting for a press.
    pub fn rebinding(&self) -> Option<Action> {
        self.subsystem.state(self.id)?.capture.as_ref().map(|capture| capture.action)
    }

    /// Replaces all the text of the field that they are typing in, and ends that, as a console's keyboard does when it
    /// closes. If it was dismissed, [`perform`](Self::perform) Cancel.
    pub fn submit_text(&mut self, text: &str) {
        self.subsystem.type_text(crate::tree::Event::TextSubmitted(text), self.id);
    }
}
