//! A change of one property over time.

use std::{any::Any, collections::BTreeMap, f32::consts::TAU};

use super::{
    AnimatedProperty, Edit, Signal, Timeline, Tree, WidgetId, WidgetType,
    blend::Blend,
    timeline::{Keyframe, Playing},
};
use crate::{
    error::{Error, Result},
    geometry::sanitize,
    style::{Changes, Ease, PropertyInfo, Value},
};

/// The properties that move a widget, and that reduced motion holds still.
const MOVING: [&str; 6] = ["translation", "scale", "rotation", "rotation_x", "rotation_y", "skew"];

/// Takes any property in a widget's table to a new value, on the UI's clock. Start it with [`Edit::animate`].
///
/// The property is a constant, whose values the compiler checks, or a name.
/// A value that has nothing in between, such as text, changes at the end.
///
/// ```
/// # use proscenium::{prelude::*, Ease, Spring, Tween};
/// # let mut ui = Ui::new();
/// # let hud = ui.player(PlayerId::ONE).open(Layer::GAME, text("100").name("Score"));
/// let score = ui.find::<Text>(hud, "Score")?;
/// ui.edit(score)?.animate(Tween::new(Style::SCALE, 1.0, 0.3).from(1.4).ease(Ease::OutBack))?;
/// ui.edit(score)?.animate(Tween::spring("rotation", 15.0, Spring::new(0.4, 0.3)))?;
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "a tween does nothing until it is given to `animate`"]
pub struct Tween<T = Value> {
    property: String,
    from: Option<Value>,
    to: Value,
    curve: Curve,
    delay: f32,
    on_finish: Signal,
    to_value: fn(T) -> Value,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Curve {
    Timed { seconds: f32, ease: Ease },
    Spring(Spring),
}

/// How a spring moves. One that interrupts another animation starts with the velocity of that animation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    /// How fast it swings, in radians a second.
    frequency: f32,
    /// 1 is critical.
    damping: f32,
}

impl Spring {
    /// A spring that arrives in about this many seconds. A `bounce` of 0 never overshoots, and 0.9 rings long.
    pub fn new(seconds: f32, bounce: f32) -> Self {
        // Just under critical, so that one formula serves.
        Self {
            frequency: TAU / sanitize(seconds).max(0.01),
            damping: 1.0 - sanitize(bounce).clamp(1e-3, 0.95),
        }
    }

    /// After this long it is within a ten-thousandth of its way.
    pub(crate) fn seconds(self) -> f32 {
        12.0 / (self.frequency * self.damping)
    }

    /// What is left at this time of a start one unit away, and of a start at one unit a second.
    pub(crate) fn remains(self, time: f32) -> (f32, f32) {
        let (decay, ringing) =
            (self.frequency * self.damping, self.frequency * (1.0 - self.damping.powi(2)).sqrt());
        let ((sin, cos), envelope) = ((ringing * time).sin_cos(), (-decay * time).exp());
        (envelope * (cos + decay / ringing * sin), envelope * sin / ringing)
    }
}

impl Default for Spring {
    /// Quick, with a hint of overshoot.
    fn default() -> Self {
        Self::new(0.35, 0.2)
    }
}

impl<T> Tween<T> {
    /// Takes a property to a value in this many seconds. It starts from the property's present value, so that
    /// interrupting another animation makes no jump.
    pub fn new<P: AnimatedProperty<T>>(property: P, to: impl Into<T>, seconds: f32) -> Self {
        let curve = Curve::Timed { seconds: sanitize(seconds).max(0.0), ease: Ease::OutCubic };
        Self {
            property: property.into_name(),
            from: None,
            to: P::to_value(to.into()),
            to_value: P::to_value,
            curve,
            delay: 0.0,
            on_finish: Signal::default(),
        }
    }

    /// Takes a property from its present value to another on a spring.
    pub fn spring(property: impl AnimatedProperty<T>, to: impl Into<T>, spring: Spring) -> Self {
        Self { curve: Curve::Spring(spring), ..Self::new(property, to, 0.0) }
    }

    /// Starts from this value, which the property takes at once.
    pub fn from(self, from: impl Into<T>) -> Self {
        Self { from: Some((self.to_value)(from.into())), ..self }
    }

    /// Waits before it starts.
    pub fn delay(self, seconds: f32) -> Self {
        Self { delay: sanitize(seconds).max(0.0), ..self }
    }

    /// The curve, unless it is on a spring. The default is `OutCubic`.
    pub fn ease(mut self, new: Ease) -> Self {
        if let Curve::Timed { ease, .. } = &mut self.curve {
            *ease = new;
        }
        self
    }

    /// Sends a message when it has run to its end, and not if it is stopped or replaced.
    pub fn on_finish(self, message: impl Any + Clone + Send) -> Self {
        Self { on_finish: Signal::message(message), ..self }
    }
}

pub(crate) type Tweens = BTreeMap<(WidgetId, &'static str), Running>;

/// Everything that is being animated.
#[derive(Default)]
pub(crate) struct Animations {
    /// The tweens and the tracks of timelines, by widget and property.
    pub tweens: Tweens,
    /// The timelines that have cues still to come, by the widgets that play them.
    pub timelines: BTreeMap<WidgetId, Vec<Playing>>,
    pub timelines_started: u64,
    /// The widgets that are in a state transition.
    pub blends: BTreeMap<WidgetId, Blend>,
    /// The widgets that have `skips_transitions`.
    pub skipping_transitions: Vec<WidgetId>,
    pub glides: super::glide::Glides,
    pub scroll_lags: super::scroll_lag::ScrollLags,
    pub leaving: Vec<super::presence::Leaving>,
    /// The staggers of containers that had no child to play them on yet, such as a loop whose data is still to come.
    pub waiting_staggers: BTreeMap<WidgetId, super::timeline::Stagger>,
    /// Whether any binding is easing a value.
    pub eases_data: bool,
}

impl Animations {
    /// Whether anything but a tween or a timeline is on its way.
    pub fn has_transitions(&self) -> bool {
        self.eases_data
            || !(self.blends.is_empty()
                && self.glides.is_at_rest()
                && self.leaving.is_empty()
                && self.scroll_lags.is_empty())
    }
}

/// The animation of one property of one widget.
pub(crate) struct Running {
    pub widget: WidgetId,
    pub property: PropertyInfo,
    pub target: AnimationTarget,
    /// Seconds since it started. It is below 0 during a delay.
    pub clock: f64,
    /// The value where it starts, once that is known.
    pub from: Option<Value>,
    /// The previous sample of the animation that this one interrupted, from which its velocity is estimated.
    pub momentum: Option<Sample>,
    /// The previous sample of this animation, for one that may interrupt it.
    pub trail: Option<Sample>,
    pub on_finish: Signal,
}

/// The value that a property had one frame ago, and the length of that frame in seconds.
pub(crate) struct Sample {
    pub value: Value,
    pub dt: f32,
}

/// Where an animation takes its property.
pub(crate) enum AnimationTarget {
    To(Value, Curve),
    /// One track of a timeline, with its values as the property holds them.
    Keys(Timeline, Vec<Keyframe>),
}

impl Running {
    pub fn is_endless(&self) -> bool {
        matches!(&self.target, AnimationTarget::Keys(timeline, _) if timeline.is_endless())
    }
}

/// A value as a property would hold it.
pub(super) fn admitted(property: PropertyInfo, value: Value) -> Result<Value> {
    let wrong = || Error::WrongValue { name: property.name, expected: property.kind.to_string() };
    property.kind.admit(value).ok_or_else(wrong)
}

impl<W: WidgetType + ?Sized> Edit<'_, W> {
    /// Starts a tween, in place of any other animation of that property. Until it ends it overrules the setter.
    pub fn animate<T>(&mut self, tween: Tween<T>) -> Result<&mut Self> {
        let (widget, property) = (self.id, self.property_info(&tween.property)?);
        let Tween { from, to, curve, delay, on_finish, .. } = tween;
        let (to, from) = (admitted(property, to)?, from.map(|it| admitted(property, it)).transpose()?);
        if let Some(from) = from.clone()
            && !self.tree.holds_still(property)
        {
            self.set_property(property.name, from)?;
        }
        let interrupted = self.tree.animations.tweens.remove(&(widget, property.name));
        // A colour cannot go past its ends, as working with a speed needs.
        let has_speed = !matches!(
            to,
            Value::Color(_) | Value::Brush(_) | Value::Shadow(_) | Value::Filter(_) | Value::Mask(_)
        );
        let momentum = interrupted.and_then(|old| old.trail.or(old.momentum));
        let momentum = momentum.filter(|_| has_speed && from.is_none() && delay == 0.0);
        let (target, clock) = (AnimationTarget::To(to, curve), -f64::from(delay));
        self.tree.start(Running { widget, property, target, clock, from, momentum, trail: None, on_finish });
        Ok(self)
    }

    /// Stops the animation of a property, if there is one, where it is.
    pub fn stop_animating(&mut self, property: &str) -> &mut Self {
        if let Ok(property) = self.property_info(property) {
            self.tree.animations.tweens.remove(&(self.id, property.name));
            self.tree.note_motion(self.id);
        }
        self
    }
}

impl Tree {
    pub(crate) fn holds_still(&self, property: PropertyInfo) -> bool {
        self.timers.clock.reduced_motion && MOVING.contains(&property.name)
    }

    pub(super) fn is_animated(&self, id: WidgetId, property: PropertyInfo) -> bool {
        self.animations.tweens.contains_key(&(id, property.name))
            || self.animations.blends.get(&id).is_some_and(|it| it.changes(property))
    }

    pub(super) fn start(&mut self, running: Running) {
        let widget = running.widget;
        self.animations.tweens.insert((widget, running.property.name), running);
        self.note_motion(widget);
    }

    /// Makes a widget glide for as long as an animation moves it.
    pub(crate) fn note_motion(&mut self, id: WidgetId) {
        let is_animated = !self.timers.clock.reduced_motion
            && MOVING.into_iter().any(|name| self.animations.tweens.contains_key(&(id, name)));
        let moving = is_animated
            || self.animations.glides.is_moving(id)
            || self.animations.blends.get(&id).is_some_and(|blend| blend.moves());
        if let Some(node) = self.nodes.get_mut(id)
            && std::mem::replace(&mut node.in_motion, moving) != moving
        {
            self.invalidate(id, Changes::COMPOSE);
        }
    }
}
