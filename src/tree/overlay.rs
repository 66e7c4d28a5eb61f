//! Trees that float over all screens and outside every clip, such as a dropdown's list.

use crate::transform::Transform;
use glam::Vec2;

use super::{Element, Event, EventCx, IntoElement, Pin, Reply, Tree, Widget, WidgetId, dispatch::Deferred};
use crate::{
    geometry::{Direction, Rect},
    input::PlayerId,
    opaque::opaque_debug,
    style::{Anchor, HitTest, Length, Style, percent},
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
            cx.input.overlays.dismiss(cx.tree, |overlay| overlay.frame == cx.id);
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
        self.input.overlays.show(self.tree, self.id, self.player, overlay)
    }

    /// Closes an overlay once the event has been dispatched.
    pub fn close_overlay(&mut self, overlay: WidgetId) {
        self.effects.deferred.push(Deferred::CloseOverlay(overlay));
    }
}

/// The overlays that are open, oldest first.
#[derive(Default)]
pub(crate) struct Overlays(Vec<OpenOverlay>);

impl Overlays {
    pub fn all(&self) -> &[OpenOverlay] {
        &self.0
    }

    /// The newest of a player's overlays that keeps the pointer from what lies behind it.
    pub fn modal(&self, player: PlayerId) -> Option<&OpenOverlay> {
        self.0.iter().rfind(|overlay| overlay.is_modal && overlay.player == player)
    }

    /// Opens an overlay, and returns the root of its content.
    pub(super) fn show(
        &mut self,
        tree: &mut Tree,
        owner: WidgetId,
        player: PlayerId,
        overlay: Overlay,
    ) -> WidgetId {
        let Overlay { content, place, is_modal } = overlay;
        let frame = Element::new(Shield).hit_test(if is_modal { HitTest::Block } else { HitTest::PassAll });
        let board = Element::new(Board).anchor(Anchor::TOP_LEFT).size(percent(100.0), percent(100.0));
        let frame = tree.add_root(frame.child(board).erase(), None);
        tree.roots[tree.nodes[frame].root].owner = Some(owner);
        fit(tree, frame, owner, place);
        let content = if tree.check_limits(&content).is_ok() { content } else { Element::new(Board).erase() };
        let content = content.with_defaults(|_| Style::new().anchor(Anchor::TOP_LEFT));
        let content = tree.add_pinned(tree.nodes[frame].children[0], content);
        // Shown from the start, so that what it holds can be scrolled to.
        tree.set_pin(content, Pin::new(Vec2::ZERO, 1.0, 1.0));
        self.0.push(OpenOverlay {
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

    /// Puts an overlay's content in its place, at the size that layout has given it.
    pub fn place(&mut self, tree: &mut Tree, index: usize) {
        let overlay = &mut self.0[index];
        let OpenOverlay { frame, content, owner, place, .. } = *overlay;
        overlay.beside.get_or_insert(tree.screen_rect(owner));
        fit(tree, frame, owner, place);
        let node = &tree.nodes[content];
        let corner = match place {
            Place::At { corner, scale } => corner / scale,
            Place::Beside(side) => {
                let (beside, room) = surroundings(tree, frame, owner);
                corner_beside(beside, side, node.size, node.style.margin.top, room)
            }
        };
        tree.set_pin(content, Pin::new(corner - node.position, 1.0, 1.0));
    }

    /// Gives an overlay another place, which the overlay pass then moves it to.
    pub fn move_to(&mut self, tree: &mut Tree, content: WidgetId, place: Place) {
        if let Some(overlay) = self.0.iter_mut().find(|overlay| overlay.content == content)
            && std::mem::replace(&mut overlay.place, place) != place
        {
            tree.note_change();
        }
    }

    /// Has the overlay pass close some overlays, and tell their owners.
    pub fn dismiss(&mut self, tree: &mut Tree, is_chosen: impl Fn(&OpenOverlay) -> bool) {
        for overlay in self.0.iter_mut().filter(|overlay| is_chosen(overlay)) {
            overlay.is_dismissed = true;
            tree.note_change();
        }
    }

    pub fn close(&mut self, tree: &mut Tree, content: WidgetId) {
        if let Some(index) = self.0.iter().position(|overlay| overlay.content == content) {
            tree.remove_root(self.0.remove(index).frame);
        }
    }
}

/// The box of an overlay's owner, and the part of the viewport that the overlay may use, both in the overlay's units.
fn surroundings(tree: &Tree, frame: WidgetId, owner: WidgetId) -> (Rect, Rect) {
    let root = &tree.roots[tree.nodes[frame].root];
    let to_units = root.transform().inverse();
    let beside = (Transform::from(to_units) * tree.transform_to_device(owner))
        .bounds(Rect::from_size(tree.nodes[owner].size));
    (beside, root.viewport.intersection(tree.resources.safe_area).transform(&to_units).inflate(-EDGE_GAP))
}

/// Gives an overlay the scale and all else that it would inherit if it were its owner's child, and the room that there is.
fn fit(tree: &mut Tree, frame: WidgetId, owner: WidgetId, place: Place) {
    let scale = match place {
        Place::At { scale, .. } => scale,
        Place::Beside(_) => tree.resting_scale(owner),
    };
    let over = &tree.roots[tree.nodes[owner].root];
    tree.set_viewport(tree.nodes[frame].root, over.viewport, over.scale * scale);
    let (beside, room) = surroundings(tree, frame, owner);
    let highest = match place {
        Place::Beside(side) if side.is_vertical() => {
            // Beside something that fills the screen it has to overlap.
            (beside.min.y - room.min.y).max(room.max.y - beside.max.y).max(room.height() * 0.25).into()
        }
        _ => Length::Auto,
    };
    if let Ok(mut board) = tree.edit(tree.nodes[frame].children[0]) {
        board.set_max_height(highest);
    }
    let style = tree.nodes[owner].style.clone();
    if let Ok(mut frame) = tree.edit(frame) {
        frame.set_theme(style.theme.clone()).set_font(style.font.clone());
        frame.set_language(style.language).set_reading_direction(style.reading_direction);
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
