//! Opening and closing screens, and cleaning up between levels.

use super::{
    Layer, OpenScreen, Screen, ScreenClass, ScreenId, ScreenOwner, Sharing, Stage, controller::Both,
};
use crate::{
    diagnostic::Code,
    input::PlayerId,
    screen::{Subsystem, WidgetFocus},
    style::{Anchor, Look},
    text::TextBlock,
    tree::{ActionBinding, Element, MeasureCx, Offer, PaintCx, Tree, Widget, WidgetId},
};

/// Hooks that each open more than they close would otherwise fill memory.
const MOST_SCREENS: usize = 1024;

/// The widgets around each screen's tree. They cover the viewport.
pub(crate) struct Frame;

impl Widget for Frame {
    fn recycle(&mut self, old: &mut dyn Widget) -> bool {
        old.downcast_mut::<Self>().is_some()
    }
}

/// Stands in for a tree that cannot be opened, and says why.
struct Refusal(TextBlock);

impl Widget for Refusal {
    fn label(&self) -> Option<&str> {
        Some(self.0.as_str())
    }

    fn measure(&mut self, cx: &mut MeasureCx, offer: Offer) -> glam::Vec2 {
        cx.measure_text(&mut self.0, offer.width)
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        cx.text(&mut self.0, cx.content_rect(), cx.style().color);
    }
}

/// The content, or if it is past a limit, a message that says so.
pub(crate) fn within_limits(tree: &Tree, content: Element) -> Element {
    let Err(error) = tree.check_limits(&content) else { return content };
    let error = format!("This cannot be shown: {error}.");
    tree.diagnostics.warn(Code::OverLimit, &error);
    Element::new(Refusal(error.into())).look(Look::PANEL).erase()
}

impl Subsystem {
    pub fn open(&mut self, player: PlayerId, layer: Option<Layer>, screen: Screen) -> ScreenId {
        let id = self.create(player, layer, screen, ScreenOwner::Subsystem).id;
        self.reconcile();
        id
    }

    pub fn add_to_viewport(&mut self, player: PlayerId, z_order: i32, mut screen: Screen) -> ScreenId {
        // Without a controller it is not adopted, and only lies there.
        if screen.controller.is_none() && screen.built_in_controller.is_none() {
            screen = screen.interactive(false);
        }
        let id = self.create(player, None, screen, ScreenOwner::Game { z_order }).id;
        self.reconcile();
        id
    }

    pub(super) fn add_frame(
        &mut self,
        trees: impl Iterator<Item = Element>,
        bindings: Vec<ActionBinding>,
        has_backdrop: bool,
        class: Option<&ScreenClass>,
    ) -> WidgetId {
        let mover = Element::new(Frame)
            .anchor(Anchor::FILL)
            .extend(trees.map(|it| within_limits(&self.tree, it).placed_on_screen()));
        let look = if has_backdrop { Look::BACKDROP } else { Look::SCREEN };
        let frame =
            bindings.into_iter().fold(Element::new(Frame).look(look).child(mover), Element::bind_action);
        self.tree.add_root(frame.erase(), class.and_then(|class| self.pools.take(class)))
    }

    /// Builds a screen's tree. Its hooks wait for the next reconciling.
    pub fn create(
        &mut self,
        player: PlayerId,
        layer: Option<Layer>,
        screen: Screen,
        owner: ScreenOwner,
    ) -> &mut OpenScreen {
        let is_refused = self.screens.len() >= MOST_SCREENS;
        if is_refused {
            self.tree.diagnostics.warn(
                Code::OverLimit,
                format!("{MOST_SCREENS} screens are open, so further ones close at once"),
            );
        }
        // A screen that cannot open still gets an id and a tree to edit, and closes at once.
        let closing = is_refused || self.state(player).is_none();
        let Screen {
            content,
            beside,
            bindings,
            class,
            mut config,
            controller,
            built_in_controller,
            selection,
            context,
        } = screen;
        let controller = match (controller, built_in_controller) {
            // A game's hook that opens the screen again whenever it closes would never end. A dialog still answers.
            (_, built_in) if closing && self.reconciler.busy => built_in,
            (Some(game), Some(built_in)) => Some(Box::new(Both { game, built_in }) as _),
            (game, built_in) => game.or(built_in),
        };
        config.layer = layer.unwrap_or(config.layer);
        if config.follows_sharing && self.top(player).is_some_and(|it| it.config.sharing != Sharing::Private)
        {
            config.sharing = Sharing::Driver;
        }
        let frame = self.add_frame(
            [content].into_iter().chain(beside),
            bindings,
            config.has_backdrop(),
            class.as_ref(),
        );
        let (index, node) = (self.screens.len(), &self.tree.nodes[frame]);
        self.screens.push(OpenScreen {
            id: ScreenId(frame),
            root: node.root,
            mover: node.children[0],
            player,
            owner,
            class,
            feature: None,
            layer_config: self.layer(config.layer),
            config,
            stage: Stage::New,
            closing,
            covered: false,
            showing: false,
            presence: 0.0,
            controller,
            selection: selection.unwrap_or_else(|| Box::new(WidgetFocus::default())),
            context,
        });
        self.place_screen(index);
        self.run_classes();
        self.fill_points();
        self.reconciler.pending = true;
        &mut self.screens[index]
    }

    pub fn close(&mut self, id: ScreenId) {
        self.close_where(|screen| screen.id == id && screen.is_owned());
    }

    pub fn remove_from_viewport(&mut self, id: ScreenId) {
        self.close_where(|screen| screen.id == id && !screen.is_owned());
    }

    pub fn close_where(&mut self, chosen: impl Fn(&OpenScreen) -> bool) {
        for screen in self.screens.iter_mut().filter(|screen| chosen(screen)) {
            screen.closing = true;
        }
        self.reconcile();
    }

    pub fn is_open(&self, id: ScreenId) -> bool {
        self.screen(id).is_some_and(|screen| !screen.closing)
    }

    pub fn end_level(&mut self) {
        self.cancel_loads(|_| true);
        // Nothing of the old level lingers in a transition.
        self.screens.iter_mut().filter(|screen| screen.is_owned()).for_each(|screen| screen.presence = 0.0);
        self.remove_planes(|_| true);
        self.close_where(OpenScreen::is_owned);
        self.drop_pools();
        self.clean_ups += 1;
    }

    pub fn open_start_screens(&mut self) {
        for player in self.player_ids() {
            self.open_layouts(player, None);
        }
        self.reconcile();
    }
}
