//! The selection mode that picks among things in the world by where they show.

use std::{any::Any, collections::BTreeMap};

use glam::{Vec2, Vec3};
use rustc_hash::FxHashSet;

use super::candidates::{Candidates, Entities, Locations};
use crate::{
    coordinator::Screen,
    geometry::Direction,
    input::{CueKind, PlayerId},
    locale::Phrase,
    opaque::opaque_debug,
    projection::{SurfaceId, WorldId, WorldView},
    screens::PreferredTarget,
    selection::{Navigation, Recovery, SelectionCx, SelectionMode},
    surfaces::Engage,
    tree::{Reply, Signal, Tree, WidgetId},
    widgets::stack,
};

/// A step across the direction costs this many times its length on top of the distance.
const SIDEWAYS_WEIGHT: f32 = 2.0;
/// Points in one row differ by a rounding error, which must not put one of them above the others. In UI units.
const LEVEL: f32 = 0.01;

/// What a [`WorldSelection`] tells its screen's controller and the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WorldEvent {
    /// The selection started on this candidate, or moved to it.
    Selected(WorldId),
    /// Nothing is selected any more. Closing the screen does not send this.
    Cleared,
    /// The player confirmed this candidate, or clicked it.
    Confirmed(WorldId),
}

/// Selects among entities, locations or surfaces by where they show in the player's viewport.
///
/// Give it to [`Screen::selection_mode`], or open it as a screen with no widgets. It sees the world in each
/// [`Ui::update_world`](crate::Ui::update_world), and starts on the screen's preferred target or the first in view.
///
/// ```
/// # use proscenium::{WorldId, WorldSelection, glam::Vec3, prelude::*};
/// let enemies = WorldSelection::entities([WorldId(7), WorldId(9)]).offset(Vec3::Y);
/// Ui::new().player(PlayerId::ONE).open(Layer::GAME_MENU, enemies);
/// ```
pub struct WorldSelection {
    candidates: Box<dyn Candidates>,
    /// Whether the candidates' ids are those of surfaces.
    is_among_surfaces: bool,
    offset: Vec3,
    reach: f32,
    sees_through_walls: bool,
    names: Option<Box<dyn Fn(WorldId) -> Phrase + Send>>,
    signal: Signal<WorldEvent>,
    seats: BTreeMap<PlayerId, Seat>,
    /// The list has changed since the seats' spots were checked against it.
    is_replaced: bool,
    /// Kept only for its capacity.
    ids: FxHashSet<WorldId>,
}

opaque_debug!(WorldSelection);

/// A usable candidate, and where it was last drawn.
#[derive(Clone, Copy)]
struct Projected {
    id: WorldId,
    at: Vec2,
    /// Half the size of its box, if it is more than a point.
    half_size: Vec2,
}

/// One player's selection.
#[derive(Default)]
struct Seat {
    /// Where the candidates show, in the list's order.
    projected: Vec<Projected>,
    /// What the game was last told is selected.
    selected: Option<WorldId>,
    /// The index of the selection among the candidates that show. `None` while it waits to see the world again.
    index: Option<usize>,
    /// Where the selection last was, for when it goes.
    place: Option<Vec2>,
    /// What the game asked for since the world was last seen.
    wanted: Option<WorldId>,
}

impl Seat {
    fn spot(&self) -> Option<Projected> {
        self.index.map(|index| self.projected[index])
    }

    /// Forgets where things are, and keeps the selection.
    fn look_away(&mut self) {
        self.projected.clear();
        self.index = None;
    }

    /// A press for a selection that waits to see the world must not fall through to the game.
    fn unanswered(&self) -> Reply {
        if self.selected.is_some() { Reply::Take } else { Reply::Pass }
    }

    fn index_of(&self, id: WorldId) -> Option<usize> {
        self.projected.iter().position(|spot| spot.id == id)
    }

    /// The first of the spots with the lowest score.
    fn best(&self, score: impl Fn(&Projected) -> Option<f32>) -> Option<usize> {
        let scored =
            self.projected.iter().enumerate().filter_map(|(index, spot)| Some((index, score(spot)?)));
        scored.min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(index, _)| index)
    }

    fn nearest(&self, point: Vec2, reach: f32) -> Option<usize> {
        self.best(|spot| {
            let outside = ((point - spot.at).abs() - spot.half_size).max(Vec2::ZERO);
            (outside.length() <= reach).then(|| spot.at.distance(point))
        })
    }

    fn toward(&self, from: Vec2, direction: Direction) -> Option<usize> {
        self.best(|spot| {
            let (step, forward) = (spot.at - from, direction.vector());
            (step.dot(forward) > LEVEL)
                .then(|| step.length() + SIDEWAYS_WEIGHT * step.perp_dot(forward).abs())
        })
    }

    fn select(&mut self, cx: &mut SelectionCx, signal: &Signal<WorldEvent>, index: Option<usize>) {
        self.index = index;
        let spot = self.spot();
        self.place = spot.map(|spot| spot.at).or(self.place);
        let selected = spot.map(|spot| spot.id);
        if std::mem::replace(&mut self.selected, selected) != selected {
            cx.emit(signal, selected.map_or(WorldEvent::Cleared, WorldEvent::Selected));
        }
    }
}

impl WorldSelection {
    /// Among entities, which move and may vanish. The frame's source says where they are.
    pub fn entities(entities: impl IntoIterator<Item = WorldId>) -> Self {
        Self::new(Entities(entities.into_iter().collect()))
    }

    /// A selection among fixed points in the world.
    pub fn locations(locations: impl IntoIterator<Item = (WorldId, Vec3)>) -> Self {
        Self::new(Locations(locations.into_iter().collect()))
    }

    /// Among those of some surfaces that are within reach, and that the player could engage. Confirming one engages it, and
    /// the selection resumes when they leave. Each event's id converts into a [`SurfaceId`].
    pub fn surfaces(surfaces: impl IntoIterator<Item = SurfaceId>) -> Self {
        Self { is_among_surfaces: true, ..Self::entities(surfaces.into_iter().map(WorldId::from)) }
    }

    /// Among a list of the game's own.
    pub fn new(candidates: impl Candidates) -> Self {
        Self {
            candidates: Box::new(candidates),
            is_among_surfaces: false,
            offset: Vec3::ZERO,
            reach: 24.0,
            sees_through_walls: false,
            names: None,
            signal: Signal::new(|event| event),
            seats: BTreeMap::new(),
            is_replaced: false,
            ids: FxHashSet::default(),
        }
    }

    /// Aims this far from the position of each entity or location, as at the chest of one that stands on its origin.
    #[must_use]
    pub fn offset(self, offset: Vec3) -> Self {
        Self { offset, ..self }
    }

    /// How near the pointer must come to a candidate, in UI units. The default is 24.
    #[must_use]
    pub fn pointer_reach(self, reach: f32) -> Self {
        Self { reach, ..self }
    }

    /// Whether it also picks what [`WorldSource::is_blocked`](crate::WorldSource::is_blocked) says is out of sight, as on a map. By
    /// default it does not.
    #[must_use]
    pub fn through_walls(self, sees_through_walls: bool) -> Self {
        Self { sees_through_walls, ..self }
    }

    /// What narration calls each candidate when it is selected.
    #[must_use]
    pub fn names<P: Into<Phrase>>(self, name_of: impl Fn(WorldId) -> P + Send + 'static) -> Self {
        Self { names: Some(Box::new(move |id| name_of(id).into())), ..self }
    }

    /// Sends what `make` returns in place of each [`WorldEvent`]. An enum's variant with one field will do.
    #[must_use]
    pub fn map<M: Any + Send>(self, make: impl Fn(WorldEvent) -> M + Send + 'static) -> Self {
        Self { signal: Signal::new(make), ..self }
    }

    /// What a player has selected.
    pub fn selected(&self, player: PlayerId) -> Option<WorldId> {
        self.seats.get(&player)?.selected
    }

    /// Moves a player's selection to a candidate in the next frame, if that is in view then.
    pub fn select(&mut self, player: PlayerId, candidate: WorldId) {
        self.seats.entry(player).or_default().wanted = Some(candidate);
    }

    /// Replaces the list with entities. The selection stays if its id is among them.
    pub fn set_entities(&mut self, entities: impl IntoIterator<Item = WorldId>) {
        self.set_candidates(Entities(entities.into_iter().collect()));
    }

    /// Replaces the list with fixed points. The selection stays if its id is among them.
    pub fn set_locations(&mut self, locations: impl IntoIterator<Item = (WorldId, Vec3)>) {
        self.set_candidates(Locations(locations.into_iter().collect()));
    }

    /// Replaces the list with surfaces. The selection stays if it is among them.
    pub fn set_surfaces(&mut self, surfaces: impl IntoIterator<Item = SurfaceId>) {
        self.set_entities(surfaces.into_iter().map(WorldId::from));
        self.is_among_surfaces = true;
    }

    /// Replaces the list with one of the game's own. The selection stays if its id is in it.
    pub fn set_candidates(&mut self, candidates: impl Candidates) {
        self.candidates = Box::new(candidates);
        self.is_among_surfaces = false;
        self.is_replaced = true;
    }
}

impl SelectionMode for WorldSelection {
    /// Until the world is seen again, input must not reach what has left the list.
    fn restore(&mut self, _: &mut SelectionCx) {
        if std::mem::take(&mut self.is_replaced) {
            self.ids.clear();
            self.ids.extend((0..self.candidates.count()).map(|index| self.candidates.id(index)));
            for seat in self.seats.values_mut() {
                seat.projected.retain(|spot| self.ids.contains(&spot.id));
                seat.index = seat.selected.and_then(|id| seat.index_of(id));
            }
        }
    }

    fn observe_world(&mut self, cx: &mut SelectionCx, view: &WorldView) {
        let seat = self.seats.entry(cx.player()).or_default();
        let before = seat.spot();
        seat.look_away();
        if !view.can_see() {
            return;
        }
        self.ids.clear();
        seat.projected.extend((0..self.candidates.count()).filter_map(|index| {
            let id = Some(self.candidates.id(index)).filter(|&id| self.ids.insert(id))?;
            if self.is_among_surfaces {
                let mut near =
                    view.surfaces.iter().filter(|near| self.sees_through_walls || !near.is_blocked);
                let bounds = near.find(|near| near.id == id.into())?.bounds;
                return Some(Projected { id, at: bounds.center(), half_size: bounds.size() * 0.5 });
            }
            let point = self.candidates.position(index, view.source())? + self.offset;
            let at = view.project(point).filter(|&at| view.viewport().contains(at))?;
            let is_hidden = !self.sees_through_walls && view.is_blocked(point, self.candidates.entity(index));
            (!is_hidden).then_some(Projected { id, at, half_size: Vec2::ZERO })
        }));

        if let Some(wanted) =
            seat.wanted.take().filter(|&id| Some(id) != seat.selected).and_then(|id| seat.index_of(id))
        {
            return seat.select(cx, &self.signal, Some(wanted));
        }
        let kept = seat.selected.and_then(|id| seat.index_of(id));
        if let (Some(before), Some(kept)) = (before, kept) {
            cx.carry_cursor(seat.projected[kept].at - before.at);
            return seat.select(cx, &self.signal, Some(kept));
        }
        let preferred = || match cx.preferred_target()? {
            &PreferredTarget::Key(key) => seat.index_of(WorldId(key)),
            _ => None,
        };
        let found = (kept.zip(Some(Recovery::Kept)))
            .or_else(|| seat.nearest(seat.place?, f32::INFINITY).zip(Some(Recovery::Nearest)))
            .or_else(|| preferred().zip(Some(Recovery::Preferred)))
            .or_else(|| (!seat.projected.is_empty()).then_some((0, Recovery::First)));
        cx.recovered(found.map_or(Recovery::Nothing, |(_, recovery)| recovery));
        seat.select(cx, &self.signal, found.map(|(index, _)| index));
    }

    fn is_in_world(&self) -> bool {
        true
    }

    fn has_selection(&self, player: PlayerId) -> bool {
        self.selected(player).is_some()
    }

    fn cursor_position(&self, player: PlayerId) -> Option<Vec2> {
        Some(self.seats.get(&player)?.spot()?.at)
    }

    /// The world goes on meanwhile, so the spots would be stale when the screen resumes.
    fn suspend(&mut self, cx: &mut SelectionCx) {
        self.seats.entry(cx.player()).or_default().look_away();
    }

    fn clear(&mut self, cx: &mut SelectionCx) {
        if let Some(mut seat) = self.seats.remove(&cx.player()) {
            seat.select(cx, &self.signal, None);
        }
    }

    fn navigate(&mut self, cx: &mut SelectionCx, navigation: Navigation) -> Reply {
        let seat = self.seats.entry(cx.player()).or_default();
        let (Some(from), count) = (seat.index, seat.projected.len()) else { return seat.unanswered() };
        let to = match navigation {
            Navigation::Toward(direction) => seat.toward(seat.projected[from].at, direction).unwrap_or(from),
            Navigation::Next => (from + 1) % count,
            Navigation::Previous => (from + count - 1) % count,
        };
        cx.cue(if to == from { CueKind::Blocked } else { CueKind::FocusMoved });
        seat.select(cx, &self.signal, Some(to));
        Reply::Take
    }

    fn observe_pointer(&mut self, cx: &mut SelectionCx, position: Vec2, _: Option<WidgetId>) {
        let seat = self.seats.entry(cx.player()).or_default();
        if let Some(nearest) = seat.nearest(position, self.reach).filter(|&index| seat.index != Some(index)) {
            cx.cue(CueKind::FocusMoved);
            seat.select(cx, &self.signal, Some(nearest));
        }
    }

    fn click(&mut self, cx: &mut SelectionCx, position: Vec2) -> Reply {
        let seat = self.seats.entry(cx.player()).or_default();
        let Some(nearest) = seat.nearest(position, self.reach) else { return Reply::Pass };
        seat.select(cx, &self.signal, Some(nearest));
        self.confirm(cx)
    }

    fn confirm(&mut self, cx: &mut SelectionCx) -> Reply {
        let seat = self.seats.entry(cx.player()).or_default();
        let Some(spot) = seat.spot() else { return seat.unanswered() };
        cx.emit(&self.signal, WorldEvent::Confirmed(spot.id));
        if self.is_among_surfaces {
            cx.send(Engage(spot.id.into()));
        }
        Reply::Take
    }

    fn spoken_name(&self, player: PlayerId) -> Option<Phrase> {
        Some(self.names.as_ref()?(self.selected(player)?))
    }

    fn describe(&self, _: &Tree, player: PlayerId) -> Option<String> {
        self.selected(player).map(|id| id.to_string())
    }
}

impl From<WorldSelection> for Screen {
    fn from(selection: WorldSelection) -> Self {
        Self::new(stack().name("WorldSelection")).selection_mode(selection)
    }
}
