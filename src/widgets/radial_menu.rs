//! The radial menu.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{
    choice::{Choice, Kind, choice, single_out},
    marks::around,
};
use crate::{
    description::{Assist, Description, Role},
    geometry::{Corners, Direction},
    input::{CueKind, Input},
    style::{Anchor, Level, Look, State},
    tree::{
        AnyProperty, Children, Edit, Element, Event, EventCx, Interaction, IntoElement, PaintCx, Reply,
        Signal, View, Widget,
    },
};
use crate::{properties, signals};

/// The ring's inner radius, as a share of its outer one.
const HOLE: f32 = 0.42;
/// Between two sectors, in degrees.
const GAP: f32 = 1.2;

/// Items in a ring, clockwise from the top. Either stick or the pointer points at one, directions step round, and a
/// click or Confirm chooses it. For a wheel that is held open, read [`highlighted`](Self::highlighted) on the release.
#[derive(Debug)]
pub struct RadialMenu {
    count: usize,
    highlighted: Option<usize>,
    on_select: Signal<usize>,
    on_highlight: Signal<usize>,
    /// Whether the pointer's click, if one is coming, is on no sector.
    has_missed: bool,
}

/// A ring of these items. One that is not `enabled` cannot be chosen.
///
/// ```
/// # use proscenium::prelude::*;
/// struct Equip(usize);
///
/// let wheel = radial_menu(["Sword", "Bow", "Bomb", "Rope"]).hub("Weapons").on_select(Equip);
/// ```
pub fn radial_menu(items: impl IntoIterator<Item = impl Children>) -> Element<RadialMenu> {
    let (sectors, (on_select, on_highlight)) = (items.into_iter().map(sector), Default::default());
    let menu = RadialMenu { count: 0, highlighted: Some(0), on_select, on_highlight, has_missed: false };
    // It goes clockwise in every language.
    Element::new(menu).reading_direction(crate::locale::ReadingDirection::LeftToRight).extend(sectors)
}

pub(crate) fn sector(content: impl Children) -> Element {
    choice(Kind::Sector, State::empty(), content).anchor(Anchor::CENTER).erase()
}

fn toward(index: usize, count: usize) -> Vec2 {
    Vec2::from_angle(TAU * index as f32 / count as f32).rotate(Vec2::NEG_Y)
}

properties!(RadialMenu {
    /// The item that Confirm would choose. Setting it sends no message.
    HIGHLIGHTED, highlighted(impl Into<Option<usize>>), set_highlighted: Option<usize> = highlighted, Paint;
});

signals!(RadialMenu {
    /// Sends what `make` returns each time that a player chooses an item.
    on_select(usize);
    /// Sends what `make` returns each time that a player points at another.
    on_highlight(usize);
});

impl Element<RadialMenu> {
    /// What shows in its middle.
    pub fn hub(self, content: impl IntoElement) -> Self {
        self.child(content.into_element().anchor(Anchor::CENTER))
    }
}

impl RadialMenu {
    /// The item that Confirm would choose.
    pub fn highlighted(&self) -> Option<usize> {
        self.highlighted.filter(|&index| index < self.count)
    }

    fn highlight(&mut self, cx: &mut EventCx, index: usize) {
        if self.highlighted.replace(index) != Some(index) {
            cx.invalidate(Level::Paint);
            cx.cue(CueKind::FocusMoved);
            cx.emit(&self.on_highlight, index);
        }
    }

    fn point(&mut self, cx: &mut EventCx, from_middle: Vec2) {
        let turn = Vec2::NEG_Y.angle_to(from_middle).rem_euclid(TAU) / TAU;
        self.highlight(cx, (turn * self.count as f32).round() as usize % self.count);
    }

    /// Goes to the neighbour that lies further that way. With none, focus may leave.
    fn step(&mut self, cx: &mut EventCx, direction: Direction) -> Reply {
        let Some(from) = self.highlighted() else {
            self.point(cx, direction.vector());
            return Reply::Take;
        };
        let gain = |to: usize| (toward(to, self.count) - toward(from, self.count)).dot(direction.vector());
        let (next, previous) = ((from + 1) % self.count, (from + self.count - 1) % self.count);
        match if gain(previous) > gain(next) + 1e-4 { previous } else { next } {
            to if gain(to) > 1e-4 => self.highlight(cx, to),
            _ => return Reply::Pass,
        }
        Reply::Take
    }

    fn choose(&mut self, cx: &mut EventCx) {
        let is_enabled = |item: View| item.children().all(|it| !it.state().contains(State::DISABLED));
        let item = |index| cx.tree().get(cx.id())?.children().nth(index);
        match self.highlighted().filter(|&index| item(index).is_some_and(is_enabled)) {
            _ if self.has_missed && cx.action().is_none() => cx.silence(),
            Some(index) => cx.emit(&self.on_select, index),
            None => cx.cue(CueKind::Blocked),
        }
    }
}

impl Widget for RadialMenu {
    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::RADIAL_MENU)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn describe(&self, this: View, description: &mut Description) {
        let spoken = |index| this.children().nth(index).map(|it| it.spoken_text()).unwrap_or_default();
        description.role = Some(Role::Picker);
        description.name = spoken(self.count);
        description.value = self.highlighted().map(spoken).unwrap_or_default();
        description.position = self.highlighted().map(|index| (index, self.count));
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let sectors: Vec<_> =
            this.view().children().filter_map(|it| Some(it.downcast::<Choice>()?.id())).collect();
        if std::mem::replace(&mut self.count, sectors.len()) != sectors.len() {
            this.invalidate(Level::Paint);
        }
        for (index, &sector) in sectors.iter().enumerate() {
            let point = Vec2::splat(0.5) + toward(index, self.count) * (1.0 + HOLE) * 0.25;
            _ = this
                .other(sector)
                .map(|mut it| _ = it.set_anchor(Anchor { min: point, max: point, ..Anchor::CENTER }));
        }
        single_out(this, &sectors, self.highlighted(), State::HIGHLIGHTED);
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let ring = around(cx.size() * 0.5, Vec2::splat(cx.size().min_element()));
        let (sweep, gap) =
            (360.0 / self.count as f32, if self.count > 1 { GAP.min(90.0 / self.count as f32) } else { 0.0 });
        for index in 0..self.count {
            let part = cx.part_in(
                Look::RADIAL_SECTOR,
                cx.state() | State::HIGHLIGHTED.only_if(self.highlighted == Some(index)),
            );
            cx.set_radial_fill(sweep * (index as f32 - 0.5) + gap * 0.5, (sweep - gap) / 360.0);
            cx.border(ring, Corners::ROUND, (ring.width() * 0.5 * (1.0 - HOLE)).round(), part.color);
            cx.border(ring, Corners::ROUND, part.border_width, part.border_color);
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        match *event {
            Event::Click => self.choose(cx),
            _ if self.count == 0 => return Reply::Pass,
            Event::Assist(Assist::Step(steps)) => {
                let to = self.highlighted().map_or(0, |from| from as isize + isize::from(steps));
                self.highlight(cx, to.rem_euclid(self.count as isize) as usize);
            }
            Event::Stick(_, tilt) if tilt.length() > 0.25 => self.point(cx, tilt),
            // A stick points, and must not also step.
            Event::Stick(..) => {}
            Event::Input(Input::Pad(button), _) if button.as_stick().is_some() => {}
            Event::Action(action) => {
                return action.direction().map_or(Reply::Pass, |direction| self.step(cx, direction));
            }
            Event::PointerDown(it) | Event::PointerMoved(it) => {
                let from_middle = it.position - cx.size() * 0.5;
                self.has_missed = from_middle.length() < cx.size().min_element() * 0.5 * HOLE;
                if !self.has_missed {
                    self.point(cx, from_middle);
                }
            }
            _ => return Reply::Pass,
        }
        Reply::Take
    }
}
