//! The dropdown.

use glam::Vec2;

use super::action_words::Word;
use super::{
    choice::announce,
    dropdown_list,
    marks::{Mark, ends_and_middle},
    properties::{documented, phrases},
};
use crate::{
    description::{Description, Role},
    geometry::{Direction, Rect},
    input::ActionUse,
    input::{Action, ButtonState, CueKind, Input, Key, PlayerId},
    locale::Phrase,
    style::{Level, Look, State},
    text::TextBlock,
    tree::{
        AnyProperty, Edit, Element, Event, EventCx, Interaction, Overlay, PaintCx, Property, Reply, Signal,
        View, Widget, WidgetId,
    },
};
use crate::{properties, signals};

/// Shows one of its options, and on a click or Confirm a list of them all, over every screen.
///
/// While that is open, Up and Down move in it, Confirm chooses, and Cancel or a click outside only closes it.
#[derive(Debug, Default)]
pub struct Dropdown {
    options: Vec<Phrase>,
    selected: Option<usize>,
    placeholder: Phrase,
    visible_options: u32,
    on_change: Signal<usize>,
    shown: TextBlock,
    open: Option<Open>,
}

#[derive(Debug)]
struct Open {
    list: WidgetId,
    player: PlayerId,
    highlighted: usize,
    /// The options that the list was made from. There is at least one.
    options: Vec<Phrase>,
}

/// A dropdown. With no options it does not open.
///
/// ```
/// # use proscenium::prelude::*;
/// enum Video { Resolution(usize) }
///
/// let resolution = dropdown(["1280 × 720", "1920 × 1080"], 1).on_change(Video::Resolution);
/// ```
pub fn dropdown(
    options: impl IntoIterator<Item = impl Into<Phrase>>,
    selected: impl Into<Option<usize>>,
) -> Element<Dropdown> {
    Element::new(Dropdown {
        options: phrases(options),
        selected: selected.into(),
        visible_options: 6,
        ..Dropdown::default()
    })
}

properties!(Dropdown, also OPTIONS {
    /// The chosen option, counted from 0. Setting it sends no message.
    SELECTED, selected(impl Into<Option<usize>>), set_selected: Option<usize> = selected, Paint;
    /// What shows while none is chosen.
    PLACEHOLDER, placeholder(impl Into<Phrase>), set_placeholder: Phrase = placeholder, Paint;
    /// How many options show before the list scrolls. The default is 6.
    VISIBLE_OPTIONS, visible_options(u32), set_visible_options: u32 = visible_options, Paint;
});

signals!(Dropdown {
    /// Sends what `make` returns each time that a player chooses another option.
    on_change(usize);
});

impl Edit<'_, Dropdown> {
    /// Replaces its options. If they differ, an open list closes.
    pub fn set_options(&mut self, options: impl IntoIterator<Item = impl Into<Phrase>>) -> &mut Self {
        self.set(Dropdown::OPTIONS, phrases(options))
    }
}

impl Dropdown {
    documented! {
        /// The options to choose from.
        pub const OPTIONS: Property<Self, Vec<Phrase>> =
            Property::new("options", Level::Paint, |it| &it.options, |it| &mut it.options);
    }

    /// The chosen option, if it has that many.
    pub fn selected(&self) -> Option<usize> {
        self.selected.filter(|&index| index < self.options.len())
    }

    /// Whether its list shows.
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Whether the open list shows options that have since been replaced.
    fn has_stale_list(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.options != self.options)
    }

    fn words(&self) -> &Phrase {
        self.selected().map_or(&self.placeholder, |index| &self.options[index])
    }

    fn show_list(&mut self, cx: &mut EventCx) {
        if self.options.is_empty() {
            return cx.cue(CueKind::Blocked);
        }
        let list = dropdown_list::build(cx, &self.options, self.selected, self.visible_options.max(1));
        let list = cx.show_overlay(Overlay::new(list, Direction::Down).modal());
        self.open = Some(Open { list, player: cx.player(), highlighted: 0, options: self.options.clone() });
        self.highlight(cx, self.selected().unwrap_or(0), true);
    }

    fn close(&mut self, cx: &mut EventCx) {
        if let Some(open) = self.open.take() {
            cx.close_overlay(open.list);
        }
    }

    fn highlight(&mut self, cx: &mut EventCx, index: usize, reveals: bool) {
        let Some(open) = &mut self.open else { return };
        let (list, before) = (open.list, std::mem::replace(&mut open.highlighted, index));
        cx.defer(move |tree| dropdown_list::highlight(tree, list, before, index, reveals));
    }

    fn choose(&mut self, cx: &mut EventCx, index: usize) {
        self.close(cx);
        if self.selected.replace(index) != Some(index) {
            announce(cx, &self.on_change, index);
        }
    }

    fn while_open(&mut self, cx: &mut EventCx, event: &Event, list: WidgetId, at: usize) -> Reply {
        let page = self.visible_options as isize;
        let steps = match *event {
            Event::Action(Action::UP) => -1,
            Event::Action(Action::DOWN) => 1,
            Event::Action(Action::LEFT | Action::RIGHT) => 0,
            Event::Input(Input::Key(Key::PageUp), ButtonState::Pressed) | Event::Action(Action::PAGE_UP) => {
                -page
            }
            Event::Input(Input::Key(Key::PageDown), ButtonState::Pressed)
            | Event::Action(Action::PAGE_DOWN) => page,
            Event::Input(Input::Key(Key::Home), ButtonState::Pressed) => isize::MIN,
            Event::Input(Input::Key(Key::End), ButtonState::Pressed) => isize::MAX,
            _ => {
                match (*event, dropdown_list::target(cx, list)) {
                    (Event::Action(Action::CONFIRM), _) => self.choose(cx, at),
                    (Event::ChildClicked, Some(index)) => self.choose(cx, index),
                    (Event::HoverStarted, Some(index)) => self.highlight(cx, index, false),
                    (Event::Action(Action::CANCEL) | Event::OverlayClosed(_) | Event::Click, _) => {
                        self.close(cx)
                    }
                    (Event::Action(_) | Event::FocusLost, _) => {
                        self.close(cx);
                        return Reply::Pass;
                    }
                    _ => return Reply::Pass,
                }
                return Reply::Take;
            }
        };
        let to = at.saturating_add_signed(steps).min(self.options.len() - 1);
        cx.cue(if to == at { CueKind::Blocked } else { CueKind::FocusMoved });
        self.highlight(cx, to, true);
        Reply::Take
    }
}

impl Widget for Dropdown {
    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::DROPDOWN)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }

    fn state(&self) -> State {
        State::EDITING.only_if(self.is_open())
    }

    fn label(&self) -> Option<&str> {
        Some(self.shown.as_str())
    }

    fn describe(&self, _this: View, description: &mut Description) {
        description.role = Some(Role::Dropdown);
        description.value = self.shown.as_str().to_owned();
        description.is_expanded = Some(self.is_open());
    }

    fn recycle(&mut self, old: &mut dyn Widget) -> bool {
        let same = old
            .downcast_mut::<Self>()
            .filter(|old| (old.words(), old.selected()) == (self.words(), self.selected()));
        same.map(|old| std::mem::swap(&mut self.shown, &mut old.shown)).is_some()
    }

    fn mirrors(&self) -> bool {
        true
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        // The list is closed by the next event, and a tick is one.
        if self.has_stale_list() {
            this.request_tick();
        }
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let arrow = cx.part(Look::STEPPER);
        let [_, end, _] = ends_and_middle(cx.size(), arrow.fixed_size().x);
        (if self.is_open() { Mark::Up } else { Mark::Down }).paint(cx, end.center(), 24.0, arrow.color);

        let color =
            if self.selected().is_some() { cx.style().color } else { cx.part(Look::PLACEHOLDER).color };
        if !self.shown.says(&self.words()) {
            self.shown = self.words().into();
        }
        let content = cx.content_rect();
        cx.text(&mut self.shown, Rect { max: Vec2::new(end.min.x, content.max.y), ..content }, color);
    }

    fn action_use(&self, action: Action) -> ActionUse {
        Word::Open.to_start(action, self.is_open())
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if self.has_stale_list() {
            self.close(cx);
        }
        match &self.open {
            Some(open) if open.player == cx.player() => {
                return self.while_open(cx, event, open.list, open.highlighted);
            }
            Some(_) if *event == Event::Click => cx.cue(CueKind::Blocked),
            None if *event == Event::Click => self.show_list(cx),
            _ => return Reply::Pass,
        }
        Reply::Take
    }
}
