//! Tabs, and the box that shows one child at a time.

use super::{
    choice::{Kind, announce, choice, index_of_target, single_out},
    column, prompt,
    properties::documented,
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
}

/// A box that shows the child with this index, or if there are not that many its last.
pub fn switcher(selected: usize) -> Element<Switcher> {
    Element::new(Switcher { selected, ..Switcher::default() })
}

properties!(Switcher {
    /// The child that shows. If focus was in the last one, it goes to this one's first control.
    SELECTED, selected(usize), set_selected: usize = selected, Paint;
});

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
        let is_switch = std::mem::replace(&mut self.shown, due).is_some_and(|old| Some(old) != due);
        for id in pages {
            let Ok(mut page) = this.other(id) else { continue };
            page.set_shown(Some(id) == due);
            if is_switch && Some(id) == due {
                if has_focus {
                    page.focus_unless_asked();
                }
                if let Some(error) = self.entrance.as_ref().and_then(|timeline| page.play(timeline).err()) {
                    page.view().warn(Code::NotShown, format!("a page's entrance cannot be played: {error}"));
                }
            }
        }
    }
}

/// A row of tabs over their pages. A click or tap picks one, and Next tab and Previous tab go round from anywhere on
/// the screen, so the tabs themselves take no focus.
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
    let bar = column()
        .look(Look::TAB_BAR)
        .accessible_role(Role::TabList)
        .children(steps(Some([Action::PREVIOUS_TAB, Action::NEXT_TAB])));
    Element::new(Tabs { selected: 0, count: 0, takes_focus: false, on_change: Signal::default() })
        .children((bar, switcher(0).grow(1.0)))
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
        let mut index = 0;
        let this = self.with(|tabs| (index, tabs.count) = (tabs.count, tabs.count + 1));
        let tab = choice(Kind::Tab, State::empty(), label);
        this.within(0, |bar| bar.child_at(index + 1, tab))
            .within(1, |pages| pages.child(column().grow(1.0).children(content)))
    }

    /// The actions that turn to the page before and the next, as for tabs inside tabs. With `None` the tabs take focus
    /// instead, and Confirm picks one.
    pub fn turned_by(self, actions: impl Into<Option<[Action; 2]>>) -> Self {
        let (actions, mut count) = (actions.into(), 0);
        let this = self.with(|tabs| (tabs.takes_focus, count) = (actions.is_none(), tabs.count));
        let [before, after] = steps(actions);
        this.within(0, |bar| bar.within(0, |_| before.erase()).within(count + 1, |_| after.erase()))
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

    /// The page that a click on a tab or a step leads to. Steps pass over tabs that are disabled or hidden.
    /// Has a tab for each page that brings its own title.
    fn follow_titles(&mut self, this: &mut Edit) -> Option<()> {
        let (view, title) = (this.view(), |page: View| Some(page.downcast::<Page>()?.title.clone()));
        let titles: Vec<_> = view.children().nth(1)?.children().map(title).collect::<Option<_>>()?;
        let bar = view.children().next()?.id();
        let mut bar = this.other(bar).ok()?;
        let tabs = bar.children();
        for &it in tabs.iter().take(self.count + 1).skip(titles.len() + 1) {
            _ = bar.other(it).map(Edit::remove);
        }
        for (index, title) in titles.iter().enumerate() {
            match tabs.get(index + 1).filter(|_| index < self.count) {
                Some(&tab) => {
                    let label = *bar.other(tab).ok()?.children().first()?;
                    bar.other(label).ok()?.set_property("text", title.clone()).ok()?;
                }
                None => _ = bar.insert(index + 1, choice(Kind::Tab, State::empty(), title.clone())).ok()?,
            }
        }
        self.count = titles.len();
        Some(())
    }

    fn clicked(&self, cx: &EventCx) -> Option<usize> {
        let Some(step) = cx.tree().get(cx.target())?.downcast::<Step>() else {
            return index_of_target(cx, cx.id(), 2);
        };
        let bar = step.parent().filter(|bar| bar.parent().is_some_and(|it| it.id() == cx.id()))?;
        let is_usable = |tab: View| tab.is_shown() && !tab.state().contains(State::DISABLED);
        let way = if bar.style().is_mirrored() { -step.0 } else { step.0 };
        let mut others = (1..=self.count).map(|by| {
            (self.selected() as isize + by as isize * way).rem_euclid(self.count as isize) as usize
        });
        others.find(|index| bar.children().nth(index + 1).is_some_and(is_usable))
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
        let tabs: Vec<_> = view.children().take(1).flat_map(|bar| bar.children()).map(|it| it.id()).collect();
        let pages = view.children().find_map(|it| it.downcast::<Switcher>()).map(|it| it.handle());
        for &tab in tabs.iter().skip(1).take(self.count) {
            _ = this.other(tab).map(|mut tab| _ = tab.set_focusable(self.takes_focus));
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
