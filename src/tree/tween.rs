//! A change of one property over time.

use std::any::Any;

use super::{Edit, Signal, WidgetId, WidgetType};
use crate::{
    error::{Error, Result},
    geometry::tame,
    style::{Ease, PropertyInfo, Value},
};

/// Takes any property in a widget's table to a new value, on the UI's clock. Start it with [`Edit::animate`].
///
/// A value that has nothing in between, such as text, changes at the end.
///
/// ```
/// # use proscenium::{prelude::*, Ease, Tween};
/// # let mut ui = Ui::new();
/// # let hud = ui.player(PlayerId::ONE).open(Layer::GAME, text("100").name("Score"));
/// let score = ui.find::<Text>(hud, "Score")?;
/// ui.edit(score)?.animate(Tween::new("scale", 1.0, 0.3).from(1.4).ease(Ease::OutBack))?;
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "a tween does nothing until it is given to `animate`"]
pub struct Tween {
    property: String,
    pub(crate) from: Option<Value>,
    pub(crate) to: Value,
    pub(crate) seconds: f32,
    pub(crate) delay: f32,
    pub(crate) ease: Ease,
    pub(crate) on_finish: Signal,
}

impl Tween {
    /// From the property's present value, so that interrupting another tween makes no jump.
    pub fn new(property: impl Into<String>, to: impl Into<Value>, seconds: f32) -> Self {
        let (property, to, seconds) = (property.into(), to.into(), tame(seconds).max(0.0));
        Self {
            property,
            from: None,
            to,
            seconds,
            delay: 0.0,
            ease: Ease::OutCubic,
            on_finish: Signal::default(),
        }
    }

    /// Starts from this value, which the property takes at once.
    pub fn from(self, from: impl Into<Value>) -> Self {
        Self { from: Some(from.into()), ..self }
    }

    /// Waits before it starts.
    pub fn delay(self, seconds: f32) -> Self {
        Self { delay: tame(seconds).max(0.0), ..self }
    }

    /// The curve. The default is `OutCubic`.
    pub fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Sends a message when it has run to its end, and not if it is stopped or replaced.
    pub fn on_finish(self, message: impl Any + Clone + Send) -> Self {
        Self { on_finish: Signal::message(message), ..self }
    }
}

/// A tween that has been started.
pub(crate) struct Running {
    pub widget: WidgetId,
    pub property: PropertyInfo,
    pub tween: Tween,
    pub elapsed: f32,
}

impl<W: WidgetType + ?Sized> Edit<'_, W> {
    /// Starts a tween, in place of any other on that property. Until it ends it overrules the property's setter.
    pub fn animate(&mut self, mut tween: Tween) -> Result<&mut Self> {
        let property = self.property_info(&tween.property)?;
        let checked = |value: Value| {
            let expected = || Error::WrongValue { name: property.name, expected: property.kind.to_string() };
            property.kind.admit(value).ok_or_else(expected)
        };
        (tween.to, tween.from) = (checked(tween.to)?, tween.from.map(checked).transpose()?);
        if let Some(from) = tween.from.clone() {
            self.set_property(property.name, from)?;
        }
        self.tree
            .tweens
            .insert((self.id, property.name), Running { widget: self.id, property, tween, elapsed: 0.0 });
        Ok(self)
    }

    /// Stops the tween on a property, if there is one, where it is.
    pub fn stop_animating(&mut self, property: &str) -> &mut Self {
        if let Ok(property) = self.property_info(property) {
            self.tree.tweens.remove(&(self.id, property.name));
            self.tree.note_motion(self.id);
        }
        self
    }
}

impl super::Tree {
    /// Makes a widget glide for as long as a tween moves it.
    pub(crate) fn note_motion(&mut self, id: WidgetId) {
        let moving = ["translation", "scale", "rotation"]
            .into_iter()
            .any(|name| self.tweens.contains_key(&(id, name)));
        if let Some(node) = self.nodes.get_mut(id)
            && std::mem::replace(&mut node.in_motion, moving) != moving
        {
            self.invalidate(id, crate::style::Changes::COMPOSE);
        }
    }
}
