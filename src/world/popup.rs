//! Popups before they are shown, and their classes.

use std::{fmt, sync::Arc};

use super::UNDER_ALL;
use crate::{
    class::Class,
    color::Color,
    error::Result,
    geometry::sanitize,
    locale::Phrase,
    projection::WorldAnchor,
    style::Look,
    tree::{IntoElement, Target, Tree, Widget, WidgetId},
    widgets::text,
};

/// Names a popup, and where a widget is expected, the root of its tree. Once the popup has ended it names nothing, nor
/// does any handle into that tree, even when another popup has the same widgets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PopupId(pub(crate) WidgetId);

impl Target for PopupId {
    type Widget = dyn Widget;

    fn id(self) -> WidgetId {
        self.0
    }
}

/// Which time a popup ages by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clock {
    /// The time of the [`WorldFrame`](crate::WorldFrame), so a pause freezes it.
    #[default]
    Game,
    /// The time of [`Ui::update`](crate::Ui::update), which goes on during a pause.
    Ui,
}

/// What the hook of [`PopupClass::on_start`] is told.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PopupStart<'a> {
    /// The popup, to find its parts in.
    pub popup: PopupId,
    /// Its text, if it was given any.
    pub text: Option<&'a Phrase>,
    /// Its colour, if it was given one.
    pub color: Option<Color>,
}

type StartHook = dyn Fn(&mut Tree, PopupStart) -> Result<()> + Send + Sync;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub lifetime: f32,
    pub rise_speed: f32,
    pub fade_in: f32,
    pub fade_out: f32,
    pub pop_scale: f32,
    pub pop_time: f32,
    pub max_distance: f32,
    pub hide_when_blocked: bool,
    pub max_active: usize,
    pub stack_height: f32,
    pub z_order: i32,
    pub clock: Clock,
}

/// How popups of one kind look and behave. Lengths are in world units, and the defaults assume metres.
///
/// Each player has a pool for each id. A tree from the pool is as its last popup left it, apart from the style of its
/// root.
///
/// ```
/// # use proscenium::{prelude::*, PopupClass};
/// let damage = PopupClass::text("Damage").pop_scale(1.6).max_active(12);
/// let loot = PopupClass::new("Loot", || panel().padding(8.0).child(text(""))).lifetime(3.0);
/// ```
#[derive(Clone)]
#[must_use]
pub struct PopupClass {
    pub(super) tree: Class,
    pub(super) rules: Rules,
    pub(super) on_start: Option<Arc<StartHook>>,
}

impl PopupClass {
    /// The limit on [`max_active`](Self::max_active).
    pub const MAX_ACTIVE: usize = 10_000;

    /// Popups of the tree that `build` makes. Its first text shows a popup's text, and its root takes the colour.
    ///
    /// The middle of its bottom edge lies on the point, unless its `anchor` names another.
    pub fn new<E: IntoElement>(
        id: impl Into<Arc<str>>,
        build: impl Fn() -> E + Send + Sync + 'static,
    ) -> Self {
        Class::new(id, build).into()
    }

    /// Plain floating text, in the theme's [`Look::POPUP`].
    pub fn text(id: impl Into<Arc<str>>) -> Self {
        Self::new(id, || text("").look(Look::POPUP))
    }

    /// Puts each popup's text and colour into its tree, in place of the usual way, and may start tweens. An error is
    /// logged.
    pub fn on_start(
        self,
        hook: impl Fn(&mut Tree, PopupStart) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { on_start: Some(Arc::new(hook)), ..self }
    }

    /// How long one lives. The default is 1.2 seconds.
    pub fn lifetime(mut self, seconds: f32) -> Self {
        self.rules.lifetime = sanitize(seconds);
        self
    }

    /// How far one rises in a second, along the camera's `up`. The default is 0.45.
    pub fn rise_speed(mut self, speed: f32) -> Self {
        self.rules.rise_speed = sanitize(speed);
        self
    }

    /// How long one takes to appear. The default is 0.1 seconds.
    pub fn fade_in(mut self, seconds: f32) -> Self {
        self.rules.fade_in = sanitize(seconds);
        self
    }

    /// How long before its end one starts to fade. The default is 0.4 seconds.
    pub fn fade_out(mut self, seconds: f32) -> Self {
        self.rules.fade_out = sanitize(seconds);
        self
    }

    /// The size at which one starts, before it eases to 1. The default is 1.
    pub fn pop_scale(mut self, scale: f32) -> Self {
        self.rules.pop_scale = sanitize(scale).max(0.0);
        self
    }

    /// How long that takes. The default is 0.2 seconds.
    pub fn pop_time(mut self, seconds: f32) -> Self {
        self.rules.pop_time = sanitize(seconds);
        self
    }

    /// How far from the eye one still shows. The default is 30, and `f32::INFINITY` is no limit.
    pub fn max_distance(mut self, distance: f32) -> Self {
        self.rules.max_distance = distance;
        self
    }

    /// Whether a popup hides while the source says that its line of sight is blocked. By default it does.
    pub fn hide_when_blocked(mut self, hides: bool) -> Self {
        self.rules.hide_when_blocked = hides;
        self
    }

    /// How many live at once for each player, from 1 to [`MAX_ACTIVE`](Self::MAX_ACTIVE). The default is 4.
    pub fn max_active(mut self, count: usize) -> Self {
        self.rules.max_active = count.clamp(1, Self::MAX_ACTIVE);
        self
    }

    /// How much higher one starts for each popup that its entity already has. The default is 0.3.
    pub fn stack_height(mut self, height: f32) -> Self {
        self.rules.stack_height = sanitize(height);
        self
    }

    /// Draws the popups over the layers whose height is below this. By default they are under every layer.
    pub fn z_order(mut self, z_order: i32) -> Self {
        self.rules.z_order = z_order;
        self
    }

    /// Which time they age by. The default is the game's.
    pub fn clock(mut self, clock: Clock) -> Self {
        self.rules.clock = clock;
        self
    }
}

impl From<Class> for PopupClass {
    fn from(tree: Class) -> Self {
        let rules = Rules {
            lifetime: 1.2,
            rise_speed: 0.45,
            fade_in: 0.1,
            fade_out: 0.4,
            pop_scale: 1.0,
            pop_time: 0.2,
            max_distance: 30.0,
            hide_when_blocked: true,
            max_active: 4,
            stack_height: 0.3,
            z_order: UNDER_ALL,
            clock: Clock::Game,
        };
        Self { tree, rules, on_start: None }
    }
}

impl fmt::Debug for PopupClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PopupClass({:?}, {:?})", self.tree.id(), self.rules)
    }
}

/// One popup, for [`Ui::show_popup`](crate::Ui::show_popup).
#[derive(Clone, Debug)]
#[must_use = "a popup shows nothing until it is given to `show_popup`"]
pub struct Popup<'a> {
    pub(super) class: &'a PopupClass,
    pub(super) anchor: WorldAnchor,
    pub(super) text: Option<Phrase>,
    pub(super) color: Option<Color>,
}

impl<'a> Popup<'a> {
    /// A popup of this class, over a point or an entity.
    pub fn new(class: &'a PopupClass, anchor: impl Into<WorldAnchor>) -> Self {
        Self { class, anchor: anchor.into(), text: None, color: None }
    }

    /// Its words, in place of the class's own.
    pub fn text(self, text: impl Into<Phrase>) -> Self {
        Self { text: Some(text.into()), ..self }
    }

    /// Its colour, in place of the class's own.
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }
}
