//! Trees that float over all screens and outside every clip, such as a dropdown's list.

use glam::Vec2;

use super::{Element, Event, EventCx, IntoElement, Pin, Reply, Tree, Widget, WidgetId};
use crate::{
    geometry::{Direction, Rect},
    input::PlayerId,
    opaque::opaque_debug,
    style::{Anchor, HitTest, Style},
};

/// A tree that a widget shows beside itself, with [`EventCx::show_overlay`].
///
/// It keeps inside the viewport, its top `margin` away from the widget. Focus stays where it is, and events that it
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
    /// With its top left corner here, in UI units.
    At(Vec2),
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

    pub(crate) fn free(content: Element, at: Vec2) -> Self {
        Self { content, place: Place::At(at), is_modal: false }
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
        let frame = self.add_root(frame.child(Element::new(Board).anchor(Anchor::FILL)).erase(), None);
        let (sheet, over) = (self.nodes[frame].sheet, &self.roots[self.nodes[owner].sheet]);
        self.set_viewport(sheet, over.viewport, over.scale);
        self.roots[sheet].owner = Some(owner);
        self.dress_overlay(frame, owner);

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

    /// Gives an overlay what it would inherit if it were its owner's child.
    pub(crate) fn dress_overlay(&mut self, frame: WidgetId, owner: WidgetId) {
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
pub(crate) fn corner_beside(owner: Rect, side: Direction, size: Vec2, gap: f32, room: Rect) -> Vec2 {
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
