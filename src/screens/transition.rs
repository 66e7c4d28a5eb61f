//! How screens come and go.

use glam::Vec2;

use super::OpenScreen;
use crate::{
    geometry::Direction,
    style::Ease,
    tree::{Target, Tree},
};

const SLIDE_DISTANCE: f32 = 64.0;
const ZOOM_FROM: f32 = 0.9;
/// A transition holds input back, so a mistaken length must not do so for good.
const LONGEST: f32 = 60.0;

/// How a screen comes when it opens or is uncovered. It goes the same way backwards. Each kind also fades.
///
/// Until it has arrived only directions and Cancel act on it, and while one is leaving only directions act.
///
/// ```
/// # use proscenium::prelude::*;
/// let mut ui = Ui::new();
/// ui.set_layer(Layer::MODAL, ui.layer(Layer::MODAL).transition(Transition::zoom(0.15)));
/// let drawer = Screen::new(panel()).transition(Transition::slide(Direction::Up, 0.2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Transition {
    seconds: f32,
    ease: Ease,
    offset: Vec2,
    scale: f32,
}

impl Transition {
    /// No transition: the screen comes and goes at once.
    pub const NONE: Self = Self::fade(0.0);

    /// Fades in, over at most 60 seconds.
    pub const fn fade(seconds: f32) -> Self {
        Self { seconds: seconds.max(0.0).min(LONGEST), ease: Ease::OutCubic, offset: Vec2::ZERO, scale: 1.0 }
    }

    /// Moves a short way in this direction to its place.
    pub fn slide(direction: Direction, seconds: f32) -> Self {
        Self { offset: direction.vector() * -SLIDE_DISTANCE, ..Self::fade(seconds) }
    }

    /// Grows to its size.
    pub const fn zoom(seconds: f32) -> Self {
        Self { scale: ZOOM_FROM, ..Self::fade(seconds) }
    }

    /// The curve. The default is `OutCubic`.
    pub const fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }
}

impl OpenScreen {
    pub fn is_in_transition(&self) -> bool {
        self.presence != f32::from(self.showing)
    }

    /// Moves the screen on towards being shown or hidden, as its transition says.
    pub(super) fn move_presence(&mut self, tree: &mut Tree, seconds: f32) {
        let mut transition = self.config.transition.unwrap_or(self.layer_config.transition);
        if tree.timers.clock.reduced_motion {
            transition.offset = Vec2::ZERO;
            transition.scale = 1.0;
        }
        let (goal, step) = (f32::from(self.showing), seconds / transition.seconds);
        // Frame times seldom add up to a round number.
        let arrives = transition.seconds == 0.0 || (goal - self.presence).abs() <= step * 1.001;
        let was_partial = self.presence.fract() != 0.0;
        self.presence = if arrives { goal } else { self.presence + step.copysign(goal - self.presence) };
        if transition.seconds == 0.0 && !was_partial {
            return;
        }

        let amount = transition.ease.at(self.presence);
        if let Ok(mut frame) = tree.edit(self.id.id()) {
            frame.set_opacity(amount);
        }
        if let Ok(mut mover) = tree.edit(self.mover) {
            mover.set_translation(transition.offset * (1.0 - amount));
            mover.set_scale(1.0 + (transition.scale - 1.0) * (1.0 - amount));
            mover.set_glide(!arrives && (transition.offset != Vec2::ZERO || transition.scale != 1.0));
        }
    }
}
