//! Popovers, and the menus that are made of them.

use std::time::Duration;

use glam::Vec2;

use super::{MenuItem, scrolling::Scrolling};
use crate::{
    description::{Description, Role},
    geometry::Direction,
    input::{Action, CueKind},
    locale::{Phrase, tr},
    style::{Align, Anchor, Level, Look, Scroll, Visibility},
    tree::{
        ActionBinding, AnyProperty, Children, Edit, Element, Event, EventCx, Gesture, Interaction, Keyframes,
        Overlay, PaintCx, Reply, Signal, Timeline, View, Widget, WidgetId,
    },
};
use crate::{properties, signals};

const FADE_SECONDS: f32 = 0.1;
/// How long the pointer rests on an item before submenus follow it. It can cross other items on its way into one.
const SUBMENU_DELAY: Duration = Duration::from_millis(250);

/// What opens a [`Popover`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpensOn {
    /// A click, a tap or Confirm on its parent, which must be a control.
    #[default]
    Click,
    /// The right button, a finger's long press or [`Action::CONTEXT_MENU`], on its parent or inside that.
    Context,
    /// Only its `open` property.
    Code,
}

crate::word_values!(OpensOn: Click Context Code;);

/// Any tree that opens beside its parent or the pointer, over everything else and inside the screen.
///
/// Focus stays in it until Cancel or a press outside closes it, and then goes back. Closed, it takes no room in its parent.
#[derive(Debug)]
pub struct Popover {
    is_open: bool,
    opens_on: OpensOn,
    side: Direction,
    side_align: Align,
    at_pointer: bool,
    hint: Phrase,
    on_change: Signal<bool>,
    role: Role,
    /// Whether it is in its overlay.
    is_showing: bool,
    /// The hint that the action bar has been given.
    bound_hint: Option<Phrase>,
    /// Where the latest press came down in its parent.
    pressed_at: Option<Vec2>,
    hovered: Option<HoveredItem>,
    scrolling: Scrolling,
}

/// One of a menu's items that the pointer is on, and when submenus are to follow it.
#[derive(Clone, Copy, Debug)]
struct HoveredItem {
    id: WidgetId,
    due: Duration,
    /// Whether other submenus have been closed, so that its own can open.
    has_focus: bool,
}

/// A popover, to add as a child of the widget that it belongs to.
///
/// ```
/// # use proscenium::prelude::*;
/// let filter = button("Filter").child(popover((checkbox("Weapons", true), checkbox("Armour", true))));
/// ```
pub fn popover(content: impl Children) -> Element<Popover> {
    let popover = Popover {
        is_open: false,
        opens_on: OpensOn::Click,
        side: Direction::Down,
        side_align: Align::Center,
        at_pointer: false,
        hint: tr("proscenium-options").or("Options"),
        on_change: Signal::default(),
        role: Role::Dialog,
        is_showing: false,
        bound_hint: None,
        pressed_at: None,
        hovered: None,
        scrolling: Scrolling::default(),
    };
    Element::new(popover)
        .anchor(Anchor::TOP_LEFT)
        .scroll(Scroll::Vertical)
        .enter_animation(&fade_in())
        .children(content)
}

/// What cannot be seen at all takes no pointer, and a popover must from its first frame.
fn fade_in() -> Timeline {
    Timeline::new().track(Keyframes::new("opacity").key(0.0, 0.2).key(FADE_SECONDS, 1.0))
}

/// A popover of [`menu_item`](super::menu_item)s that opens on [`OpensOn::Context`], at the pointer. In an item it is a submenu.
///
/// ```
/// # use proscenium::prelude::*;
/// #[derive(Clone)]
/// enum Bag { Equip, Drop(u32) }
///
/// let amounts = context_menu([1, 10].map(|count| menu_item(count.to_string()).on_click(Bag::Drop(count))));
/// let sword = button("Sword").child(context_menu((menu_item("Equip").on_click(Bag::Equip), menu_item("Drop").child(amounts))));
/// ```
pub fn context_menu(items: impl Children) -> Element<Popover> {
    popover(items)
        .with(|menu| menu.role = Role::Menu)
        .look(Look::MENU)
        .opens_on(OpensOn::Context)
        .side_align(Align::Start)
        .at_pointer(true)
}

properties!(Popover {
    /// Whether it shows. Setting it sends no message.
    OPEN, open(bool), set_open: bool = is_open, Paint;
    /// What opens it.
    OPENS_ON, opens_on(OpensOn), set_opens_on: OpensOn = opens_on, Paint;
    /// The side of its parent that it shows on, if there is room.
    SIDE, side(Direction), set_side: Direction = side, Paint;
    /// Whether it lines up with the start, the middle or the end of that side.
    SIDE_ALIGN, side_align(Align), set_side_align: Align = side_align, Paint;
    /// Whether it shows at the pointer when that opens it, and not beside its parent.
    AT_POINTER, at_pointer(bool), set_at_pointer: bool = at_pointer, Paint;
    /// What the action bar calls the action that opens a context menu.
    HINT, hint(impl Into<Phrase>), set_hint: Phrase = hint, Paint;
});

signals!(Popover {
    /// Sends what `make` returns each time that a player opens or closes it, or it closes with its parent.
    on_change(bool);
});

impl Popover {
    /// Whether it shows.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    fn show(&mut self, cx: &mut EventCx, point: Option<Vec2>) {
        let mut side = if is_submenu(cx) { Direction::Right } else { self.side };
        if cx.style().is_mirrored() {
            side = side.mirrored();
        }
        let overlay = Overlay::floating(side).align(self.side_align).focused();
        cx.show_overlay(match point {
            Some(point) => overlay.at(point),
            None => overlay,
        });
        cx.set_scroll_offset(Vec2::ZERO);
        self.is_showing = true;
    }

    fn hide(&mut self, cx: &mut EventCx) {
        cx.close_overlay(cx.id());
        self.is_showing = false;
        self.hovered = None;
    }

    fn announce(&mut self, cx: &mut EventCx, is_open: bool) {
        if std::mem::replace(&mut self.is_open, is_open) != is_open {
            cx.invalidate(Level::Paint);
            cx.emit(&self.on_change, is_open);
        }
    }

    fn close(&mut self, cx: &mut EventCx) {
        self.hide(cx);
        self.announce(cx, false);
    }

    /// Answers one of its parent's events.
    fn overhear(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let is_submenu = is_submenu(cx);
        let inward = if cx.style().is_mirrored() { Action::LEFT } else { Action::RIGHT };
        let opens = match (*event, self.opens_on) {
            (Event::PointerDownWithin(pointer), _) => {
                self.pressed_at = Some(pointer.position);
                false
            }
            (_, OpensOn::Code) => false,
            _ if is_submenu => *event == Event::Click || *event == Event::Action(inward),
            (Event::Click, OpensOn::Click) => true,
            (Event::LongPress(pointer), OpensOn::Context) => pointer.is_touch,
            (_, OpensOn::Context) => Gesture::of(event) == Some(Gesture::RightClick),
            _ => false,
        };
        let has_content = || {
            cx.tree()
                .get(cx.id())
                .is_some_and(|this| this.children().any(|it| it.style().visibility == Visibility::Visible))
        };
        if !opens || self.is_showing || !has_content() {
            return Reply::Pass;
        }
        let is_by_pointer = cx.action().is_none() && !matches!(event, Event::Action(_));
        let pressed_at = self.pressed_at.take().filter(|_| is_by_pointer && self.at_pointer && !is_submenu);
        self.show(cx, pressed_at.or_else(|| middle_of_target(cx)));
        self.announce(cx, true);
        if !is_by_pointer {
            // Focus may have been scrolled out of view.
            let target = cx.target();
            cx.defer(move |tree| _ = tree.edit(target).map(|mut it| _ = it.scroll_into_view()));
        }
        if *event == Event::Click && !is_submenu {
            // The click is still its parent's.
            return Reply::Pass;
        }
        cx.cue(CueKind::Confirmed);
        Reply::Take
    }

    /// Gives the item under the pointer focus, which closes other submenus, and in the next update opens its own.
    fn follow_pointer(&mut self, cx: &mut EventCx) {
        let Some(item) = self.hovered else { return };
        if item.due > cx.now() {
            return cx.request_tick_at(item.due);
        }
        let submenu = cx
            .tree()
            .get(item.id)
            .and_then(MenuItem::submenu)
            .map(|submenu| (submenu.handle(), submenu.is_open));
        self.hovered = None;
        match submenu {
            Some((_, true)) => {}
            Some((submenu, false)) if item.has_focus => {
                cx.defer(move |tree| _ = tree.edit(submenu).map(|mut it| _ = it.set_open(true)))
            }
            _ => {
                self.hovered = submenu.map(|_| HoveredItem { has_focus: true, ..item });
                let player = cx.player();
                cx.defer(move |tree| _ = tree.edit(item.id).map(|mut it| _ = it.focus_for(player)));
                cx.request_tick();
            }
        }
    }
}

/// Whether the popover that hears an event belongs to a menu's item.
fn is_submenu(cx: &EventCx) -> bool {
    cx.tree()
        .get(cx.id())
        .and_then(|this| this.host())
        .is_some_and(|host| host.downcast::<MenuItem>().is_some())
}

/// The middle of the event's target in the units of the popover's parent, if the target is only a part of that.
fn middle_of_target(cx: &EventCx) -> Option<Vec2> {
    let (target, host) = (cx.path_from_target().next()?, cx.tree().get(cx.id())?.host()?);
    Some(
        ((target.rect().center() - host.rect().min) / host.rect().size()).clamp(Vec2::ZERO, Vec2::ONE)
            * host.size(),
    )
}

impl Widget for Popover {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn look(&self) -> Option<Look> {
        Some(Look::POPOVER)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Area
    }

    fn floats(&self) -> bool {
        true
    }

    fn describe(&self, _this: View, description: &mut Description) {
        description.role = Some(self.role);
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        if self.is_open != self.is_showing {
            this.wake();
        }
        let is_submenu = this.view().host().is_some_and(|host| host.downcast::<MenuItem>().is_some());
        let hint = (self.opens_on == OpensOn::Context && !is_submenu && !self.is_open).then_some(&self.hint);
        if hint != self.bound_hint.as_ref() {
            self.bound_hint = hint.cloned();
            match hint {
                Some(hint) => {
                    this.bind_action(ActionBinding::new(Action::CONTEXT_MENU, hint).while_focused())
                }
                None => this.unbind_action(Action::CONTEXT_MENU),
            };
        }
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn paint_over(&mut self, cx: &mut PaintCx) {
        self.scrolling.paint_widget_bars(cx);
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if cx.is_overheard() {
            return self.overhear(cx, event);
        }
        let is_from_item =
            cx.tree().get(cx.target()).is_some_and(|target| target.downcast::<MenuItem>().is_some());
        match *event {
            Event::Woken if self.is_open && !self.is_showing => self.show(cx, None),
            Event::Woken if !self.is_open && self.is_showing => self.hide(cx),
            Event::OverlayClosed(overlay) if overlay == cx.id() => {
                self.is_showing = false;
                self.hovered = None;
                self.announce(cx, false);
            }
            Event::Action(Action::CANCEL) => self.close(cx),
            Event::Action(Action::CONTEXT_MENU) if self.opens_on == OpensOn::Context => self.close(cx),
            Event::Action(Action::LEFT) if is_submenu(cx) => self.close(cx),
            Event::ChildClicked if is_from_item => {
                self.close(cx);
                // The menus that it has opened from close too.
                return if is_submenu(cx) { Reply::Pass } else { Reply::Take };
            }
            Event::ChildClicked => {}
            Event::HoverStarted | Event::HoverEnded => {
                let due = cx.now() + SUBMENU_DELAY;
                self.hovered = (is_from_item && *event == Event::HoverStarted).then_some(HoveredItem {
                    id: cx.target(),
                    due,
                    has_focus: false,
                });
                self.follow_pointer(cx);
            }
            Event::Tick(_) => {
                self.follow_pointer(cx);
                return self.scrolling.scroll_widget(cx, event);
            }
            _ => return self.scrolling.scroll_widget(cx, event),
        }
        Reply::Take
    }
}
