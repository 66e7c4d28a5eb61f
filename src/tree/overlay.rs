//! Trees that float over all screens and outside every clip, such as a dropdown's list.

use glam::Vec2;

use super::{Element, Event, EventCx, IntoElement, Pin, Reply, Tree, Widget, WidgetId};
use crate::{
    geometry::{Direction, Rect},
    input::PlayerId,
    opaque::opaque_debug,
    style::{Anchor, Computed, HitTest, Length, Style, percent},
};

/// Between an overlay and the viewport's edges, in UI units.
const EDGE_GAP: f32 = 6.0;

/// A tree that a widget shows beside itself, with [`EventCx::show_overlay`].
///
/// It has the scale of its widget, and keeps inside the viewport, its top `margin` away from the widget. If it scrolls, it
/// is no higher than the room above or below. Focus stays where it is, and events that it
/// passes go on to the widget. It closes by itself when the widget is hidden or moves, or its screen loses input.
#[must_use]
pub struct Overlay {
    content: Element,
    place: Place,
    is_modal: bool,
}

opaque_debug!(Overlay);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Beside(Direction),
    /// With its top left corner here, in its screen's UI units, and this many times as large as those.
    At {
        corner: Vec2,
        scale: f32,
    },
}

impl Overlay {
    /// On this side, or on the other if there is more room. The pointer goes through it.
    pub fn new(content: impl IntoElement, side: Direction) -> Self {
        Self { content: content.into_element().erase(), place: Place::Beside(side), is_modal: false }
    }

    /// Gives it the pointer. A press outside it only closes it. It follows its widget when that moves.
    pub fn modal(self) -> Self {
        Self { is_modal: true, ..self }
    }

    pub(crate) fn free(content: Element, corner: Vec2, scale: f32) -> Self {
        Self { content, place: Place::At { corner, scale }, is_modal: false }
    }
}

pub(crate) struct OpenOverlay {
    pub content: WidgetId,
    pub frame: WidgetId,
    pub owner: WidgetId,
    pub player: PlayerId,
    pub place: Place,
    pub is_modal: bool,
    /// Where its owner was when it was last placed.
    pub beside: Option<Rect>,
    /// A press came down outside it.
    pub is_dismissed: bool,
}

/// The frame around an overlay. It keeps the pointer from what lies behind.
struct Shield;

impl Widget for Shield {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if matches!(event, Event::PointerDown(_)) && cx.target == cx.id {
            cx.tree.overlays.iter_mut().filter(|it| it.frame == cx.id).for_each(|it| it.is_dismissed = true);
            cx.tree.dirty.roots = true;
        }
        match event {
            Event::PointerDown(_) | Event::PointerMoved(_) | Event::DragStarted(_) | Event::Wheel(_) => {
                Reply::Take
            }
            _ => Reply::Pass,
        }
    }
}

/// Holds an overlay's content, at the depth where a screen's tree starts.
struct Board;

impl Widget for Board {}

impl EventCx<'_> {
    /// Shows an overlay, and returns the root of its tree. One that is too deep is left empty.
    pub fn show_overlay(&mut self, overlay: Overlay) -> WidgetId {
        self.tree.show_overlay(self.id, self.player, overlay)
    }

    /// Closes an overlay once the event has been dispatched.
    pub fn close_overlay(&mut self, overlay: WidgetId) {
        self.defer(move |tree| tree.close_overlay(overlay));
    }
}

impl Tree {
    pub(crate) fn show_overlay(&mut self, owner: WidgetId, player: PlayerId, overlay: Overlay) -> WidgetId {
        let Overlay { content, place, is_modal } = overlay;
        let frame = Element::new(Shield).hit_test(if is_modal { HitTest::Block } else { HitTest::PassAll });
        let board = Element::new(Board).anchor(Anchor::TOP_LEFT).size(percent(100.0), percent(100.0));
        let frame = self.add_root(frame.child(board).erase(), None);
        self.roots[self.nodes[frame].root].owner = Some(owner);
        self.fit_overlay(frame, owner, place);

        let content = if self.check_limits(&content).is_ok() { content } else { Element::new(Board).erase() };
        let content = content.with_defaults(|_| Style::new().anchor(Anchor::TOP_LEFT));
        let content = self.add_pinned(self.nodes[frame].children[0], content);
        // Shown from the start, so that what it holds can be scrolled to.
        self.set_pin(content, Pin::new(Vec2::ZERO, 1.0, 1.0));
        self.overlays.push(OpenOverlay {
            content,
            frame,
            owner,
            player,
            place,
            is_modal,
            beside: None,
            is_dismissed: false,
        });
        content
    }

    /// How many times as large as its screen's units a widget is drawn, leaving out what its own state does to it.
    pub(crate) fn resting_scale(&self, id: WidgetId) -> f32 {
        let (node, mut own) = (&self.nodes[id], Computed::default());
        node.own_style.apply_always(&mut own);
        let around = node.parent.map_or(1.0, |parent| self.transform_to(parent, None).matrix2.determinant());
        let scale = (around * own.scale.0.element_product()).abs().sqrt();
        // A turn leaves a rounding error, which would take text off the pixel grid.
        if scale.is_normal() && (scale - 1.0).abs() > 1e-3 { scale.clamp(0.05, 20.0) } else { 1.0 }
    }

    /// Puts an overlay's content in its place, at the size that layout has given it.
    pub(crate) fn place_overlay(&mut self, index: usize) {
        let OpenOverlay { frame, content, owner, place, .. } = self.overlays[index];
        self.fit_overlay(frame, owner, place);
        let node = &self.nodes[content];
        let corner = match place {
            Place::At { corner, scale } => corner / scale,
            Place::Beside(side) => {
                let (beside, room) = self.overlay_surroundings(frame, owner);
                corner_beside(beside, side, node.size, node.style.margin.top, room)
            }
        };
        self.set_pin(content, Pin::new(corner - node.position, 1.0, 1.0));
    }

    /// The box of an overlay's owner, and the part of the viewport that the overlay may use, both in the overlay's units.
    fn overlay_surroundings(&self, frame: WidgetId, owner: WidgetId) -> (Rect, Rect) {
        let root = &self.roots[self.nodes[frame].root];
        let to_units = root.transform().inverse();
        let beside =
            Rect::from_size(self.nodes[owner].size).transform(&(to_units * self.transform_to_device(owner)));
        (beside, root.viewport.intersection(self.resources.safe_area).transform(&to_units).inflate(-EDGE_GAP))
    }

    /// Gives an overlay the scale and all else that it would inherit if it were its owner's child, and the room that there is.
    fn fit_overlay(&mut self, frame: WidgetId, owner: WidgetId, place: Place) {
        let scale = match place {
            Place::At { scale, .. } => scale,
            Place::Beside(_) => self.resting_scale(owner),
        };
        let over = &self.roots[self.nodes[owner].root];
        self.set_viewport(self.nodes[frame].root, over.viewport, over.scale * scale);
        let (beside, room) = self.overlay_surroundings(frame, owner);
        let highest = match place {
            Place::Beside(side) if side.is_vertical() => {
                // Beside something that fills the screen it has to overlap.
                (beside.min.y - room.min.y).max(room.max.y - beside.max.y).max(room.height() * 0.25).into()
            }
            _ => Length::Auto,
        };
        if let Ok(mut board) = self.edit(self.nodes[frame].children[0]) {
            board.set_max_height(highest);
        }
        let style = self.nodes[owner].style.clone();
        if let Ok(mut frame) = self.edit(frame) {
            frame.set_theme(style.theme.clone()).set_font(style.font.clone());
            frame.set_language(style.language).set_reading_direction(style.reading_direction);
        }
    }

    pub(crate) fn close_overlay(&mut self, content: WidgetId) {
        if let Some(index) = self.overlays.iter().position(|it| it.content == content) {
            let frame = self.overlays.remove(index).frame;
            self.remove_root(frame);
            self.dirty.roots = true;
        }
    }
}

/// Where the top left corner of something goes, to lie on one side of `owner` and inside `room`.
fn corner_beside(owner: Rect, side: Direction, size: Vec2, gap: f32, room: Rect) -> Vec2 {
    let axis = usize::from(side.is_vertical());
    let (before, after) = (owner.min[axis] - room.min[axis], room.max[axis] - owner.max[axis]);
    let (wanted, other) = if side.vector()[axis] > 0.0 { (after, before) } else { (before, after) };
    let flips = wanted < size[axis] + gap && other > wanted;
    let mut corner = owner.center() - size * 0.5;
    corner[axis] = match (side.vector()[axis] > 0.0) != flips {
        true => owner.max[axis] + gap,
        false => owner.min[axis] - gap - size[axis],
    };
    corner.min(room.max - size).max(room.min)
}
