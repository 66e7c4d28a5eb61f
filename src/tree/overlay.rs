//! Trees that float over all screens and outside every clip, such as a dropdown's list.

use crate::transform::Transform;
use glam::Vec2;
use std::{collections::BTreeMap, time::Duration};

use super::{
    Element, Event, EventCx, IntoElement, Node, Pin, Reply, Tree, Widget, WidgetId, dispatch::Deferred,
};
use crate::{
    geometry::{Direction, Rect, sanitize},
    input::PlayerId,
    opaque::opaque_debug,
    projection::SurfaceId,
    style::{Align, Anchor, Changes, HitTest, Length, Scroll, Style, percent},
};

/// Between an overlay and the viewport's edges, in UI units.
const EDGE_GAP: f32 = 6.0;
/// Long enough for the pointer to cross the gap between two widgets.
const HAND_OVER: Duration = Duration::from_millis(300);

/// A tree that a widget shows beside itself, with [`EventCx::show_overlay`].
///
/// It has the scale of its widget, and keeps inside the viewport, its top `margin` away from the widget. If it scrolls, it
/// is no higher than the room above or below. Focus stays where it is, and events that it
/// passes go on to the widget. It closes by itself when the widget is hidden or moves, or its screen loses input.
#[must_use]
pub struct Overlay {
    /// It has none if the widget that shows it floats, and is itself the content.
    content: Option<Element>,
    place: Place,
    input: OverlayInput,
}

opaque_debug!(Overlay);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Beside(Beside),
    /// With its top left corner here, in its screen's UI units, and this many times as large as those.
    At {
        corner: Vec2,
        scale: f32,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Beside {
    side: Direction,
    align: Align,
    /// A point in the owner that stands for its box.
    point: Option<Vec2>,
}

/// How much of its player's input an overlay takes.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum OverlayInput {
    None,
    Pointer,
    PointerAndFocus,
}

impl Overlay {
    /// On this side, or on the other if there is more room. The pointer goes through it.
    pub fn new(content: impl IntoElement, side: Direction) -> Self {
        Self { content: Some(content.into_element().erase()), ..Self::floating(side) }
    }

    /// Shows a widget that [floats](Widget::floats) itself, beside its parent. It goes back there when the overlay closes.
    pub fn floating(side: Direction) -> Self {
        Self {
            content: None,
            place: Place::Beside(Beside { side, align: Align::Center, point: None }),
            input: OverlayInput::None,
        }
    }

    /// Lines it up with the start or the end of that side, and not with the middle.
    pub fn align(self, align: Align) -> Self {
        self.with_place(|beside| Beside { align, ..beside })
    }

    /// Puts it beside a point in the widget, such as the pointer's, and not beside the widget's box.
    pub fn at(self, point: Vec2) -> Self {
        self.with_place(|beside| Beside { point: Some(point.map(sanitize)), ..beside })
    }

    /// Gives it the pointer. A press outside it only closes it. It follows its widget when that moves.
    pub fn modal(self) -> Self {
        Self { input: OverlayInput::Pointer, ..self }
    }

    /// Makes it [`modal`](Self::modal), and keeps its player's focus inside it until it closes. Events that it passes end there, and
    /// its screen's bindings sleep. One that opens from another leaves the pointer free to go back to that.
    pub fn focused(self) -> Self {
        Self { input: OverlayInput::PointerAndFocus, ..self }
    }

    fn with_place(mut self, change: impl FnOnce(Beside) -> Beside) -> Self {
        if let Place::Beside(beside) = self.place {
            self.place = Place::Beside(change(beside));
        }
        self
    }

    pub(crate) fn free(content: Element, corner: Vec2, scale: f32) -> Self {
        Self { content: Some(content), place: Place::At { corner, scale }, input: OverlayInput::None }
    }
}

pub(crate) struct OpenOverlay {
    pub content: WidgetId,
    pub frame: WidgetId,
    pub owner: WidgetId,
    /// What it is about, which for a menu may lie anywhere in its owner. It closes when that goes.
    pub subject: WidgetId,
    pub player: PlayerId,
    pub place: Place,
    pub is_modal: bool,
    pub takes_focus: bool,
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
        if matches!(event, Event::PointerDownWithin(_)) {
            let (tree, top) = (&*cx.tree, cx.tree.top_of(cx.target));
            let inner: Vec<_> = cx
                .input
                .overlays
                .open
                .iter()
                .filter(|overlay| overlay.takes_focus && tree.top_of(overlay.owner) == top)
                .map(|overlay| overlay.frame)
                .collect();
            cx.input.overlays.dismiss(cx.tree, |overlay| inner.contains(&overlay.frame));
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
        let content = self.input.overlays.show(self.tree, self.id, self.player, overlay);
        let is_about_target = self.is_overheard();
        let open =
            self.input.overlays.open.iter_mut().find(|open| open.content == content && open.takes_focus);
        if let Some(open) = open.filter(|_| is_about_target) {
            open.subject = self.target;
        }
        content
    }

    /// Closes an overlay once the event has been dispatched.
    pub fn close_overlay(&mut self, overlay: WidgetId) {
        self.effects.deferred.push(Deferred::CloseOverlay(overlay));
    }

    /// Closes an overlay that the next widget may want to follow at once with its own, as a tooltip does when focus moves on.
    pub fn hand_over_overlay(&mut self, overlay: WidgetId) {
        self.input.overlays.handed_over.insert(self.player, self.now());
        self.close_overlay(overlay);
    }

    /// Whether a widget has handed an overlay of this player's over a moment ago.
    pub fn is_handed_overlay(&self) -> bool {
        self.input.overlays.handed_over.get(&self.player).is_some_and(|&then| self.now() <= then + HAND_OVER)
    }
}

/// The overlays that are open, oldest first.
#[derive(Default)]
pub(crate) struct Overlays {
    open: Vec<OpenOverlay>,
    /// When each player last had an overlay handed over.
    handed_over: BTreeMap<PlayerId, Duration>,
}

impl Overlays {
    pub fn all(&self) -> &[OpenOverlay] {
        &self.open
    }

    /// The newest of a player's overlays that keeps the pointer from what lies behind it.
    pub fn modal(&self, player: PlayerId) -> Option<&OpenOverlay> {
        self.open.iter().rfind(|overlay| overlay.is_modal && overlay.player == player)
    }

    /// The overlays that keep focus inside them, oldest first, but for those that are about to close.
    pub fn focus_takers<'a>(&'a self, tree: &'a Tree) -> impl DoubleEndedIterator<Item = &'a OpenOverlay> {
        self.open.iter().filter(|overlay| {
            overlay.takes_focus
                && !overlay.is_dismissed
                && tree.is_shown(overlay.owner)
                && tree.is_shown(overlay.content)
        })
    }

    /// The overlay that has a player's focus on the screen with this frame.
    pub fn with_focus<'a>(
        &'a self,
        tree: &'a Tree,
        screen: WidgetId,
        player: PlayerId,
    ) -> Option<&'a OpenOverlay> {
        self.focus_takers(tree)
            .rfind(|overlay| overlay.player == player && tree.frame_of(overlay.owner) == Some(screen))
    }

    /// Whether this is the frame of an overlay that takes focus.
    pub(super) fn has_focus_in(&self, frame: WidgetId) -> bool {
        self.open.iter().any(|overlay| overlay.frame == frame && overlay.takes_focus)
    }

    /// Opens an overlay, and returns the root of its content.
    pub(super) fn show(
        &mut self,
        tree: &mut Tree,
        widget: WidgetId,
        player: PlayerId,
        overlay: Overlay,
    ) -> WidgetId {
        let Overlay { content, place, input } = overlay;
        if content.is_none() && !tree.nodes[widget].is_parked() {
            return widget;
        }
        let owner = if content.is_none() { tree.host_of(widget) } else { widget };
        let (is_modal, takes_focus) =
            (input >= OverlayInput::Pointer, input == OverlayInput::PointerAndFocus);
        let hit_test = match input {
            OverlayInput::None => HitTest::PassAll,
            OverlayInput::PointerAndFocus if tree.top_of(owner).is_some_and(|top| self.has_focus_in(top)) => {
                HitTest::Pass
            }
            _ => HitTest::Block,
        };
        let frame = Element::new(Shield).hit_test(hit_test);
        let board = Element::new(Board)
            .anchor(Anchor::TOP_LEFT)
            .size(percent(100.0), percent(100.0))
            .hit_test(HitTest::Pass);
        let frame = tree.add_root(frame.child(board).erase(), None);
        tree.roots[tree.nodes[frame].root].owner = Some(owner);
        fit(tree, frame, owner, place);
        let board = tree.nodes[frame].children[0];
        let content = match content {
            Some(content) => {
                let content =
                    if tree.check_limits(&content).is_ok() { content } else { Element::new(Board).erase() };
                tree.add_pinned(board, content.with_defaults(|_| Style::new().anchor(Anchor::TOP_LEFT)))
            }
            None => {
                tree.reparent(widget, board, 0).expect("an overlay's content lies at the least depth");
                tree.nodes[widget].pin = Some(Pin::HIDDEN);
                tree.invalidate(widget, Changes::LAYOUT);
                widget
            }
        };
        // Shown from the start, so that what it holds can be scrolled to.
        tree.set_pin(content, Pin::new(Vec2::ZERO, 1.0, 1.0));
        self.open.push(OpenOverlay {
            content,
            frame,
            owner,
            subject: owner,
            player,
            place,
            is_modal,
            takes_focus,
            beside: None,
            is_dismissed: false,
        });
        content
    }

    /// Puts an overlay's content in its place, at the size that layout has given it.
    pub fn place(&mut self, tree: &mut Tree, index: usize) {
        let overlay = &mut self.open[index];
        let OpenOverlay { frame, content, owner, place, .. } = *overlay;
        overlay.beside.get_or_insert(tree.screen_rect(owner));
        fit(tree, frame, owner, place);
        let node = &tree.nodes[content];
        let corner = match place {
            Place::At { corner, scale } => corner / scale,
            Place::Beside(beside) => {
                let (around, room) = surroundings(tree, frame, owner, beside.point);
                corner_beside(around, beside, node, room)
            }
        };
        tree.set_pin(content, Pin::new(corner - node.position, 1.0, 1.0));
    }

    /// Gives an overlay another place, which the overlay pass then moves it to.
    pub fn move_to(&mut self, tree: &mut Tree, content: WidgetId, place: Place) {
        if let Some(overlay) = self.open.iter_mut().find(|overlay| overlay.content == content)
            && std::mem::replace(&mut overlay.place, place) != place
        {
            tree.note_change();
        }
    }

    /// Has the overlay pass close some overlays, and tell their owners.
    pub fn dismiss(&mut self, tree: &mut Tree, is_chosen: impl Fn(&OpenOverlay) -> bool) {
        for overlay in self.open.iter_mut().filter(|overlay| is_chosen(overlay)) {
            overlay.is_dismissed = true;
            tree.note_change();
        }
    }

    /// Has the overlay pass close the overlays on a surface.
    pub fn dismiss_on(&mut self, tree: &mut Tree, surface: SurfaceId) {
        for overlay in self.open.iter_mut() {
            if tree.surface_of(overlay.frame) == Some(surface) {
                overlay.is_dismissed = true;
                tree.note_change();
            }
        }
    }

    pub fn close(&mut self, tree: &mut Tree, content: WidgetId) {
        if let Some(index) = self.open.iter().position(|overlay| overlay.content == content) {
            let OpenOverlay { frame, owner, .. } = self.open.remove(index);
            if tree.nodes.get(content).is_some_and(|node| node.floats) && tree.host_of(content) == owner {
                // With its owner gone it has nowhere to go back to, and goes with the overlay.
                _ = tree.reparent(content, owner, usize::MAX);
            }

            tree.remove_root(frame);
        }
    }
}

/// The box of an overlay's owner, and the part of the viewport that the overlay may use, both in the overlay's units.
fn surroundings(tree: &Tree, frame: WidgetId, owner: WidgetId, point: Option<Vec2>) -> (Rect, Rect) {
    let root = &tree.roots[tree.nodes[frame].root];
    let to_units = root.transform().inverse();
    let beside = (Transform::from(to_units) * tree.transform_to_device(owner))
        .bounds(point.map_or(Rect::from_size(tree.nodes[owner].size), |point| Rect::at(point, Vec2::ZERO)));
    (beside, root.viewport.intersection(tree.safe_area_of(root)).transform(&to_units).inflate(-EDGE_GAP))
}

/// Gives an overlay the scale and all else that it would inherit if it were its owner's child, and the room that there is.
fn fit(tree: &mut Tree, frame: WidgetId, owner: WidgetId, place: Place) {
    let scale = match place {
        Place::At { scale, .. } => scale,
        // A board's zoom does not count, or a tooltip on a map might be too small to read.
        Place::Beside(_) => tree.resting_scale(
            tree.ancestry(owner)
                .filter(|&id| tree.nodes[id].style.scroll == Scroll::Both)
                .last()
                .unwrap_or(owner),
        ),
    };
    let over = &tree.roots[tree.nodes[owner].root];
    let (root, surface) = (tree.nodes[frame].root, over.surface);
    tree.set_viewport(root, over.viewport, over.scale * scale);
    tree.set_surface(root, surface);
    let highest = match place {
        Place::Beside(Beside { side, point, .. }) if side.is_vertical() => {
            let (beside, room) = surroundings(tree, frame, owner, point);
            // Beside something that fills the screen it has to overlap.
            (beside.min.y - room.min.y).max(room.max.y - beside.max.y).max(room.height() * 0.25).into()
        }
        Place::Beside(_) => surroundings(tree, frame, owner, None).1.height().into(),
        Place::At { .. } => Length::Auto,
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
fn corner_beside(owner: Rect, Beside { side, align, .. }: Beside, content: &Node, room: Rect) -> Vec2 {
    let (size, gap) = (content.size, content.style.margin.top);
    let axis = usize::from(side.is_vertical());
    let (before, after) = (owner.min[axis] - room.min[axis], room.max[axis] - owner.max[axis]);
    let (wanted, other) = if side.vector()[axis] > 0.0 { (after, before) } else { (before, after) };
    let flips = wanted < size[axis] + gap && other > wanted;
    let (along_start, along_end) = (owner.min, owner.max - size);
    let mut corner = match align {
        Align::Start | Align::End if side.is_vertical() => {
            if (align == Align::Start) != content.style.is_mirrored() { along_start } else { along_end }
        }
        // The first line of its content lies level with the owner, as a submenu's does.
        Align::Start => along_start - content.style.padding.top,
        Align::End => along_end + content.style.padding.bottom,
        _ => owner.center() - size * 0.5,
    };
    corner[axis] = match (side.vector()[axis] > 0.0) != flips {
        true => owner.max[axis] + gap,
        false => owner.min[axis] - gap - size[axis],
    };
    corner.min(room.max - size).max(room.min)
}
