//! Tabs, and the box that shows one child at a time.

use rustc_hash::FxHashMap;

use super::{
    choice::{Choice, Kind, announce, choice, index_of_target, single_out},
    column, prompt,
    properties::documented,
    tab_strip::{Strip, strip},
};
use crate::{
    description::Role,
    diagnostic::Code,
    input::Action,
    locale::Phrase,
    style::{Level, Look, State, Visibility},
    tree::{
        ActionBinding, AnyProperty, Children, Edit, Element, Event, EventCx, Interaction, Property, Reply,
        Signal, Timeline, View, Widget, WidgetId,
    },
};
use crate::{properties, signals};

/// Shows one of its children. The others keep their state, and take no room.
#[derive(Debug, Default)]
pub struct Switcher {
    selected: usize,
    shown: Option<WidgetId>,
    count: usize,
    entrance: Option<Timeline>,
    remembers_focus: bool,
    /// The control that had focus when each child was last left.
    remembered: FxHashMap<WidgetId, WidgetId>,
}

/// A box that shows the child with this index, or if there are not that many its last.
pub fn switcher(selected: usize) -> Element<Switcher> {
    Element::new(Switcher { selected, ..Switcher::default() })
}

properties!(Switcher {
    /// The child that shows. If focus was in the last one, it goes to this one's first control.
    SELECTED, selected(usize), set_selected: usize = selected, Paint;
    /// Whether focus goes back to the control that it was last on in that child, as in the pages of tabs.
    REMEMBERS_FOCUS, remembers_focus(bool), set_remembers_focus: bool = remembers_focus, Paint;
});

impl Switcher {
    /// Notes where focus is in the page that is left, and returns where it should go in the next.
    fn switch_focus(&mut self, this: View, from: WidgetId, to: WidgetId) -> WidgetId {
        let page = |id| this.children().find(|page| page.id() == id);
        self.remembered.retain(|&id, _| page(id).is_some());
        let focused =
            page(from).and_then(|page| page.subtree().find(|part| part.state().contains(State::FOCUSED)));
        self.remembered.extend(focused.filter(|_| self.remembers_focus).map(|control| (from, control.id())));
        let control =
            self.remembered.get(&to).and_then(|&id| page(to)?.subtree().find(|part| part.id() == id));
        let is_usable = |control: &View| {
            let mut within_page =
                [*control].into_iter().chain(control.ancestors()).take_while(|it| it.id() != to);
            !control.state().contains(State::DISABLED)
                && within_page.all(|it| it.style().visibility == Visibility::Visible)
        };
        control.filter(is_usable).map_or(to, |control| control.id())
    }
}

impl Element<Switcher> {
    /// What each child plays when it is switched to.
    pub fn entrance(self, timeline: &Timeline) -> Self {
        self.with(|switcher| switcher.entrance = Some(timeline.clone()))
    }
}

impl Edit<'_, Switcher> {
    /// Changes what plays on a page when it is switched to.
    pub fn set_entrance(&mut self, timeline: Option<Timeline>) -> &mut Self {
        self.update(Level::Paint, |switcher| switcher.entrance = timeline)
    }
}

impl Widget for Switcher {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        let (pages, has_focus) = (this.children(), this.view().state().contains(State::FOCUS_WITHIN));
        let due = pages.get(self.selected).or(pages.last()).copied();
        if std::mem::replace(&mut self.count, pages.len()) != pages.len() {
            tell_tabs(this, 0);
        }
        let left = std::mem::replace(&mut self.shown, due).filter(|&old| Some(old) != due);
        if let Some((from, to)) = left.zip(due).filter(|_| has_focus) {
            let control = self.switch_focus(this.view(), from, to);
            _ = this.other(control).map(|mut control| _ = control.focus_unless_asked());
        }
        for id in pages {
            let Ok(mut page) = this.other(id) else { continue };
            page.set_shown(Some(id) == due);
            let entrance = self.entrance.as_ref().filter(|_| left.is_some() && Some(id) == due);
            if let Some(error) = entrance.and_then(|timeline| page.play(timeline).err()) {
                page.view().warn(Code::NotShown, format!("a page's entrance cannot be played: {error}"));
            }
        }
    }
}

/// A row of tabs over their pages. A click or tap picks one, and Next tab and Previous tab go round from anywhere on
/// the screen, so the tabs themselves take no focus. Tabs that do not fit scroll, and each page remembers its focus.
#[derive(Debug)]
pub struct Tabs {
    selected: usize,
    count: usize,
    takes_focus: bool,
    on_change: Signal<usize>,
}

/// Tabs with no pages yet.
///
/// ```
/// # use proscenium::prelude::*;
/// let settings = tabs()
///     .page("Video", labelled("V-Sync", toggle(true)))
///     .page("Audio", labelled("Music", slider(0.0..=1.0, 0.8)));
/// ```
pub fn tabs() -> Element<Tabs> {
    let [before, after] = steps(Some([Action::PREVIOUS_TAB, Action::NEXT_TAB]));
    let bar = column().look(Look::TAB_BAR).children((before, strip(), after));
    Element::new(Tabs { selected: 0, count: 0, takes_focus: false, on_change: Signal::default() })
        .children((bar, switcher(0).remembers_focus(true).grow(1.0)))
}

fn tab(label: impl Children) -> Element<Choice> {
    choice(Kind::Tab, State::empty(), label).shrink(0.0)
}

/// The part of the bar that holds the tabs.
fn strip_of(tabs: View) -> Option<View<Strip>> {
    tabs.children().next()?.children().find_map(|child| child.downcast())
}

/// What lies at the two ends of the row.
fn steps(actions: Option<[Action; 2]>) -> [Element<Step>; 2] {
    [0, 1].map(|end| {
        let step = Element::new(Step(end as isize * 2 - 1)).focusable(false).accessible_role(Role::Hidden);
        match actions.map(|actions| actions[end]) {
            Some(action) => {
                step.padding(4.0).bind_action(ActionBinding::unlisted(action)).child(prompt(action))
            }
            None => step.visibility(Visibility::Collapsed),
        }
    })
}

properties!(Tabs {
    /// The page that shows, counted from 0. Setting it sends no message.
    SELECTED, selected(usize), set_selected: usize = selected, Paint;
});

signals!(Tabs {
    /// Sends what `make` returns each time that a player turns to another page.
    on_change(usize);
});

impl Element<Tabs> {
    /// Adds a tab, and its page, which is a column of this content.
    pub fn page(self, label: impl Children, content: impl Children) -> Self {
        self.with(|tabs| tabs.count += 1)
            .within(0, |bar| bar.within(1, |strip| strip.child(tab(label))))
            .within(1, |pages| pages.child(column().grow(1.0).children(content)))
    }

    /// The actions that turn to the page before and the next, as for tabs inside tabs. With `None` the tabs take focus
    /// instead, and Confirm picks one.
    pub fn turned_by(self, actions: impl Into<Option<[Action; 2]>>) -> Self {
        let actions = actions.into();
        let this = self.with(|tabs| tabs.takes_focus = actions.is_none());
        let [before, after] = steps(actions);
        this.within(0, |bar| bar.within(0, |_| before.erase()).within(2, |_| after.erase()))
    }

    /// What each page plays when it is turned to.
    pub fn entrance(self, timeline: &Timeline) -> Self {
        self.within(1, |pages| {
            pages.downcast::<Switcher>().map_or_else(|other| other, |it| it.entrance(timeline).erase())
        })
    }
}

impl Tabs {
    /// The page that shows.
    pub fn selected(&self) -> usize {
        self.selected.min(self.count.saturating_sub(1))
    }

    /// Has a tab for each page that brings its own title.
    fn follow_titles(&mut self, this: &mut Edit) -> Option<()> {
        let (view, title) = (this.view(), |page: View| Some(page.downcast::<Page>()?.title.clone()));
        let titles: Vec<_> = view.children().nth(1)?.children().map(title).collect::<Option<_>>()?;
        let strip = strip_of(view)?.id();
        let mut strip = this.other(strip).ok()?;
        let tabs = strip.children();
        for &it in tabs.iter().skip(titles.len()) {
            _ = strip.other(it).map(Edit::remove);
        }
        for (index, title) in titles.iter().enumerate() {
            match tabs.get(index) {
                Some(&tab) => {
                    let label = *strip.other(tab).ok()?.children().first()?;
                    strip.other(label).ok()?.set_property("text", title.clone()).ok()?;
                }
                None => _ = strip.append(tab(title.clone())).ok()?,
            }
        }
        self.count = titles.len();
        Some(())
    }

    /// The page that a click on a tab or a step leads to. Steps pass over tabs that are disabled or hidden.
    fn clicked(&self, cx: &EventCx) -> Option<usize> {
        let Some(step) = cx.tree().get(cx.target())?.downcast::<Step>() else {
            return index_of_target(cx, cx.id(), 3);
        };
        let bar = step.parent().filter(|bar| bar.parent().is_some_and(|it| it.id() == cx.id()))?;
        let is_usable = |tab: View| tab.is_shown() && !tab.state().contains(State::DISABLED);
        let way = if bar.style().is_mirrored() { -step.0 } else { step.0 };
        let mut others = (1..=self.count).map(|by| {
            (self.selected() as isize + by as isize * way).rem_euclid(self.count as isize) as usize
        });
        let strip = bar.children().nth(1)?;
        others.find(|&index| strip.children().nth(index).is_some_and(is_usable))
    }
}

impl Widget for Tabs {
    fn signals(&self) -> &'static [&'static dyn crate::tree::AnySignal] {
        Self::SIGNALS
    }

    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::TABS)
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        self.follow_titles(this);
        let view = this.view();
        let tabs: Vec<_> =
            strip_of(view).into_iter().flat_map(|strip| strip.children()).map(|it| it.id()).collect();
        let strip = strip_of(view).map(|strip| strip.handle());
        let pages = view.children().find_map(|it| it.downcast::<Switcher>()).map(|it| it.handle());
        for &tab in &tabs {
            _ = this.other(tab).map(|mut tab| _ = tab.set_focusable(self.takes_focus));
        }
        if let Some(Ok(mut strip)) = strip.map(|strip| this.other(strip)) {
            Strip::show(&mut strip, self.selected());
        }
        keep_steps_on_their_sides(this);
        single_out(this, &tabs, Some(self.selected()), State::CHECKED);
        if let Some(Ok(mut pages)) = pages.map(|pages| this.other(pages)) {
            pages.set_selected(self.selected());
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let Some(index) = (*event == Event::ChildClicked).then(|| self.clicked(cx)).flatten() else {
            return Reply::Pass;
        };
        if index != self.selected() {
            self.selected = index;
            announce(cx, &self.on_change, index);
        }
        Reply::Take
    }
}

/// The left shoulder button stays on the left, and goes left, also when the tabs run from the right.
fn keep_steps_on_their_sides(this: &mut Edit) -> Option<()> {
    let view = this.view();
    let bar = view.children().next()?;
    let (first, last) = (bar.children().next()?.downcast::<Step>()?, bar.children().next_back()?.id());
    let (is_wrong, first, bar) = ((first.0 > 0) != bar.style().is_mirrored(), first.id(), bar.id());
    if is_wrong {
        this.other(bar).ok()?.sort_children_by_key(|id| i8::from(id == first) - i8::from(id == last));
    }
    Some(())
}

/// The prompt at one end of the row, which turns this many pages to the right.
struct Step(isize);

impl Widget for Step {
    fn stands_for(&self) -> Option<Action> {
        Some(if self.0 < 0 { Action::PREVIOUS_TAB } else { Action::NEXT_TAB })
    }

    fn interaction(&self) -> Interaction {
        Interaction::Control
    }
}

/// A page that brings the words for its tab, as those in `.dui` files do.
#[derive(Default)]
pub(crate) struct Page {
    title: Phrase,
    told: Option<Phrase>,
}

impl Page {
    documented! {
        /// What its tab says.
        const TITLE: Property<Self, Phrase> = Property::new("title", Level::Paint, |it| &it.title, |it| &mut it.title);
    }
}

impl Widget for Page {
    fn properties(&self) -> &'static [&'static dyn AnyProperty] {
        &[&Self::TITLE]
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        if self.told.replace(self.title.clone()).as_ref() != Some(&self.title) {
            tell_tabs(this, 1);
        }
    }
}

fn tell_tabs(this: &mut Edit, levels_between: usize) {
    let tabs =
        this.view().ancestors().nth(levels_between).and_then(|it| it.downcast::<Tabs>()).map(|it| it.id());
    if let Some(mut tabs) = tabs.and_then(|tabs| this.other(tabs).ok()) {
        _ = tabs.invalidate(Level::Paint);
    }
}
