//! One local player's handle to the UI.

use glam::Vec2;

use super::{Coordinator, Loading, Screen, ScreenClass, ScreenCx, surfaces, warm_up};
use crate::{
    geometry::Rect,
    input::{
        Action, Bindings, InputMethod, InputState, Key, OnConflict, PadFamily, PadId, Perform, PlayerId,
        Rebind, Stick,
    },
    notice::LoadId,
    opaque::opaque_debug,
    players::Suspension,
    projection::SurfaceId,
    routing::{
        Crosshair, Prompts, crosshair,
        surfaces::{pointed_control, pointed_surface},
    },
    screens::{Layer, ScreenId},
    tree::{Event, WidgetId},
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
    coordinator: &'a mut Coordinator,
    id: PlayerId,
}

opaque_debug!(Player<'_> { id });

impl<'a> Player<'a> {
    pub(crate) fn new(coordinator: &'a mut Coordinator, id: PlayerId) -> Self {
        Self { coordinator, id }
    }
}

/// Screens.
impl Player<'_> {
    /// The core, once they have joined if they never had.
    fn joined(&mut self) -> &mut Coordinator {
        self.coordinator.join_if_new(self.id);
        self.coordinator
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
        self.coordinator.warm_ups.push((self.id, screen.into()));
        warm_up::run_waiting(self.coordinator);
    }

    /// Opens a screen once a future has loaded it, and reports through [`Notice::Load`](crate::Notice::Load).
    pub fn open_async(&mut self, layer: impl Into<Option<Layer>>, loading: Loading) -> LoadId {
        let id = self.id;
        let coordinator = self.joined();
        let suspension =
            loading.suspends_input.then(|| coordinator.suspend_input(id, "loading a screen".into()));
        coordinator.loads.start(id, layer.into(), loading, suspension)
    }

    /// Closes the screen of this class, or if none is open, opens one and returns it.
    pub fn toggle(&mut self, layer: impl Into<Option<Layer>>, class: &ScreenClass) -> Option<ScreenId> {
        let Some(open) = self.find(class) else { return Some(self.open(layer, class)) };
        self.coordinator.close(open);
        None
    }

    /// The newest open screen of this class that is theirs or shared.
    pub fn find(&self, class: &ScreenClass) -> Option<ScreenId> {
        let mut screens = self.coordinator.screens.all().iter();
        screens
            .rfind(|screen| {
                screen.concerns(self.id) && screen.config.surface.is_none() && class.has_open(screen)
            })
            .map(|screen| screen.id)
    }

    /// An open screen as its controller has it, to find and edit its widgets. `None` if it has closed.
    pub fn screen(&mut self, screen: ScreenId) -> Option<ScreenCx<'_>> {
        ScreenCx::of_open(self.coordinator, screen)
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
        self.coordinator.cancel_loads(|load| load.player == self.id && load.layer == Some(layer));
        self.coordinator.close_where(|screen| screen.is_opened_by(self.id) && screen.config.layer == layer);
    }

    /// Closes every screen that they opened, calls off their loads, and has them leave any surface.
    pub fn close_all(&mut self) {
        self.disengage();
        self.coordinator.cancel_loads(|load| load.player == self.id);
        self.coordinator.close_where(|screen| screen.is_opened_by(self.id));
    }

    /// The screen that has their input, if any.
    pub fn active_screen(&self) -> Option<ScreenId> {
        self.coordinator.screens.active_id(self.id)
    }

    /// The control that has focus on the active screen.
    pub fn focused(&self) -> Option<WidgetId> {
        self.coordinator.view().focused(self.id)
    }

    /// Where their cursor is on its way to the selection, in the active screen's UI units. `None` while it is hidden.
    pub fn cursor_position(&self) -> Option<Vec2> {
        self.coordinator.selections.cursor_position(self.id)
    }
}

/// Surfaces in the world.
impl Player<'_> {
    /// Has them use a surface: its screen becomes their active one, with focus, prompts and Cancel, until they leave it. A menu on
    /// their viewport still comes first.
    ///
    /// Returns `false`, and changes nothing, if the surface is gone, is another player's, or has no interactive screen. How far
    /// away it is does not count.
    pub fn engage(&mut self, surface: SurfaceId) -> bool {
        let id = self.id;
        surfaces::engage(self.joined(), surface, id)
    }

    /// Has them leave the surface that they have engaged, as Cancel does on its first menu.
    pub fn disengage(&mut self) {
        surfaces::disengage(self.coordinator, self.id);
    }

    /// The surface that they have engaged.
    pub fn engaged_surface(&self) -> Option<SurfaceId> {
        self.coordinator.screens.surfaces().engaged_by(self.id)
    }

    /// A surface that they can see and reach and could engage, as for showing a prompt to use it. It is the one that they point at,
    /// or else the one whose middle is nearest to their camera.
    pub fn nearest_surface(&self) -> Option<SurfaceId> {
        let Coordinator { screens, tree, .. } = &*self.coordinator;
        let reached = screens
            .surfaces()
            .iter()
            .filter_map(|(id, surface)| Some((id, surface.distance_if_reached(self.id)?)));
        let usable = reached.filter(|&(id, _)| screens.can_engage(tree, id, self.id));
        let pointed = self.pointed_surface().filter(|&id| screens.can_engage(tree, id, self.id));
        pointed.or_else(|| usable.min_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(id, _)| id))
    }

    /// The surface on which their crosshair or their mouse is over a widget, as for lowering a weapon.
    pub fn pointed_surface(&self) -> Option<SurfaceId> {
        pointed_surface(&self.coordinator.router, self.coordinator.view(), self.id)
    }

    /// The control on a surface that their crosshair or their mouse is over, as for showing a prompt to press it.
    pub fn pointed_control(&self) -> Option<WidgetId> {
        pointed_control(&self.coordinator.router, self.coordinator.view(), self.id)
    }

    /// Gives them a crosshair that points at surfaces during play, or with `None` takes it away. The game draws it.
    pub fn set_crosshair(&mut self, crosshair: impl Into<Option<Crosshair>>) -> &mut Self {
        let (id, crosshair) = (self.id, crosshair.into());
        self.joined().route(|router, cx| crosshair::set(router, cx, crosshair, id));
        self
    }
}

/// The viewport.
impl Player<'_> {
    /// Their part of the window, in device pixels. Draw their camera there.
    pub fn viewport(&self) -> Rect {
        self.coordinator.players.viewport(self.id)
    }

    /// Gives them a part of the game's area, in fractions of it from 0 to 1. With `None`, or a part that is empty,
    /// [`Ui::set_split`](crate::Ui::set_split) decides.
    pub fn set_viewport(&mut self, share: impl Into<Option<Rect>>) -> &mut Self {
        let share = share.into().map(|share| share.sanitized().intersection(Rect::from_size(Vec2::ONE)));
        let id = self.id;
        self.joined().players.set_viewport(id, share.filter(|share| !share.is_empty()));
        self.coordinator.place_roots();
        self
    }

    /// Makes their own screens this many times as large as [`Ui::set_scaling`](crate::Ui::set_scaling) does.
    pub fn set_scale(&mut self, scale: f32) -> &mut Self {
        let id = self.id;
        self.joined().players.set_scale(id, scale);
        self.coordinator.place_roots();
        self
    }
}

/// Devices and input.
impl Player<'_> {
    /// The pads that belong to this player.
    pub fn pads(&self) -> impl Iterator<Item = PadId> {
        self.coordinator.players.pads_of(self.id)
    }

    /// Makes a connected pad theirs.
    pub fn take_pad(&mut self, pad: PadId) -> &mut Self {
        // The pad comes first, so that joining does not hand them a spare one too.
        self.coordinator.route(|router, cx| router.give_pad(cx, pad, self.id));
        self.coordinator.join(self.id);
        if let Some(pad) = self.coordinator.players.pad(pad) {
            self.set_input_method(InputMethod::Pad(pad.info.family));
        }
        self
    }

    /// Makes their pads nobody's, as on going back to the title.
    pub fn free_pads(&mut self) -> &mut Self {
        for pad in self.pads().collect::<Vec<_>>() {
            self.coordinator.route(|router, cx| router.free_pad(cx, pad));
        }
        self
    }

    /// Makes single keys theirs, for two players on one keyboard. Bind actions to them too.
    pub fn take_keys(&mut self, keys: impl IntoIterator<Item = Key>) -> &mut Self {
        self.coordinator.join(self.id);
        for key in keys {
            self.coordinator.route(|router, cx| router.give_key(cx, key, self.id));
        }
        self
    }

    /// Makes the mouse theirs, and all keys that nobody took singly.
    pub fn take_keyboard(&mut self) -> &mut Self {
        self.coordinator.join(self.id);
        self.coordinator.route(|router, cx| router.give_keyboard_mouse(cx, self.id));
        self
    }

    /// Whether the game should act on their input, for a game that polls it.
    pub fn gameplay_allowed(&self) -> bool {
        self.coordinator.view().gameplay_allowed(self.id)
    }

    /// What they last used. For a pad, it has the family that their prompts show.
    pub fn input_method(&self) -> InputMethod {
        self.coordinator.players.shown_method(self.id)
    }

    /// Shows the prompts of one device until they use another, as for a game that starts on a console.
    pub fn set_input_method(&mut self, method: InputMethod) {
        self.coordinator.players.set_method(self.id, method);
    }

    /// Has their prompts show this family's symbols for any pad, or with `None` each pad's own. Steam and some adapters make
    /// every pad seem to be an Xbox one.
    pub fn set_prompt_family(&mut self, family: impl Into<Option<PadFamily>>) -> &mut Self {
        let id = self.id;
        self.joined().players.set_prompt_family(id, family.into());
        self
    }

    /// All that prompts and action bars show for this player.
    pub fn input(&self) -> InputState {
        Prompts::input_state(&self.coordinator.router, self.coordinator.view(), self.id)
    }

    /// Holds their input back until the token is dropped. The inspector shows the reason.
    pub fn suspend_input(&mut self, reason: impl Into<String>) -> Suspension {
        self.coordinator.suspend_input(self.id, reason.into())
    }

    /// Whether a token holds their input back, or the window's input is elsewhere.
    pub fn is_suspended(&self) -> bool {
        self.coordinator.players.is_suspended(self.id)
    }

    /// Acts as if they had tapped an action, in the next update. A gameplay action that no screen takes comes back as
    /// an [`ActionEvent`](crate::ActionEvent).
    pub fn perform(&mut self, action: Action) {
        self.coordinator.requests.actions.push((self.id, Perform::Tap(action)));
    }

    /// Which inputs stand for which actions.
    pub fn bindings(&self) -> &Bindings {
        self.coordinator.players.bindings(self.id).unwrap_or(&self.coordinator.settings.bindings)
    }

    /// The player's bindings, for changing or loading.
    pub fn bindings_mut(&mut self) -> &mut Bindings {
        let id = self.id;
        self.joined().players.bindings_mut(id).expect("a player has joined or left")
    }

    /// Binds an action to the next key or button that they press, whatever it is, and reports through
    /// [`Notice::Rebound`](crate::Notice::Rebound). What is already held does not count.
    pub fn start_rebinding(&mut self, action: Action, on_conflict: OnConflict) {
        let id = self.id;
        self.joined().rebind(Rebind::Start(action, on_conflict), id);
    }

    /// Does what the message would if one of their widgets sent it: waits for a slot's chord, clears one or resets some.
    pub fn rebind(&mut self, rebind: Rebind) {
        let id = self.id;
        self.joined().rebind(rebind, id);
    }

    /// Stops waiting for that press.
    pub fn cancel_rebinding(&mut self) {
        self.coordinator.route(|router, cx| router.rebindings_mut().cancel(cx, self.id));
    }

    /// The action that is waiting for a press.
    pub fn rebinding(&self) -> Option<Action> {
        self.coordinator.router.rebindings().action(self.id)
    }

    /// Replaces all the text of the field that this player is typing in, and ends the typing, as a console's keyboard does
    /// when it closes. If the keyboard was dismissed, [`perform`](Self::perform) Cancel.
    pub fn submit_text(&mut self, text: &str) {
        self.coordinator
            .route(|router, cx| router.typing_mut().send(cx, Event::TextSubmitted(text), self.id));
    }
}

/// The game's share of their input.
impl Player<'_> {
    /// Whether they hold a gameplay action down, by a press that the UI left to the game. A stick counts as pushed one way
    /// at a time, so walking wants [`stick`](Self::stick).
    pub fn is_holding(&self, action: Action) -> bool {
        self.coordinator.router.is_held_for_game(self.coordinator.view(), action, self.id)
    }

    /// How far they push a stick, from −1 to 1 with right and up positive, and with no dead zone. It is 0 unless
    /// gameplay is allowed.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        if !self.gameplay_allowed() {
            return Vec2::ZERO;
        }
        let tilts = self.coordinator.players.pads_acting_for(self.id).map(|pad| pad.axes.tilt(stick));
        (tilts.sum::<Vec2>() * Vec2::new(1.0, -1.0)).clamp(Vec2::NEG_ONE, Vec2::ONE)
    }
}
