//! The widgets that can be heard: those of the active screens and of surfaces within reach, and statuses on any screen.

use std::{collections::BTreeSet, ops::Range};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    coordinator::Coordinator,
    description::{Description, Role},
    input::PlayerId,
    locale::Language,
    style::State,
    tree::{Interaction, Node, View, WidgetId},
};

pub(super) struct OutlineItem {
    pub widget: WidgetId,
    /// Its index. The top ones have none.
    pub parent: Option<usize>,
    pub player: PlayerId,
    pub role: Role,
    pub description: Description,
}

/// It is kept between frames. While the same widgets can be heard, only those that have changed are described again.
#[derive(Default)]
pub(crate) struct Outline {
    /// Each parent comes before its children.
    pub(super) items: Vec<OutlineItem>,
    /// The items that may have changed since the screen reader was last told, or `None` if they are all new.
    pub(super) news: Option<BTreeSet<usize>>,
    sources: Sources,
    visits: FxHashMap<WidgetId, Visit>,
}

/// The widgets that an outline is made from.
#[derive(Default, PartialEq)]
struct Sources {
    /// From the back to the front.
    tops: Vec<Top>,
    /// The root of the game's tree on each screen that is heard whole.
    screens: Vec<WidgetId>,
    modal_overlays: Vec<WidgetId>,
    language: Option<Language>,
}

#[derive(Clone, Copy, PartialEq)]
enum Top {
    /// A screen that is active, or is on a surface that a player could point at.
    Screen { frame: WidgetId, player: PlayerId },
    /// A status on any other screen.
    Status { widget: WidgetId, player: PlayerId },
}

#[derive(Clone, Copy)]
struct Place {
    parent: Option<usize>,
    player: PlayerId,
    /// Whether the texts here are the name of something around them.
    is_absorbed: bool,
}

/// What came of looking at one widget.
#[derive(Clone)]
struct Visit {
    place: Place,
    /// The items for it and its descendants.
    items: Range<usize>,
}

impl Sources {
    fn of(coordinator: &Coordinator) -> Self {
        let tree = &coordinator.tree;
        let (mut screens, mut tops) = (Vec::new(), Vec::new());
        for screen in coordinator.screens.shown(tree) {
            let (frame, player) = (screen.id.0, screen.player);
            if coordinator.view().reading_player(screen).is_some() {
                screens.push(screen.content(tree));
                tops.push(Top::Screen { frame, player });
            } else if screen.config.surface.is_none() {
                let is_status = |&id: &WidgetId| tree.nodes[id].style.accessible_role == Some(Role::Status);
                tops.extend(
                    tree.subtree_where(frame, is_heard)
                        .filter(is_status)
                        .map(|widget| Top::Status { widget, player }),
                );
            }
        }
        let modal = coordinator.input.overlays.all().iter().filter(|overlay| overlay.is_modal);
        Self {
            tops,
            screens,
            modal_overlays: modal.map(|overlay| overlay.content).collect(),
            language: Some(tree.resources.language),
        }
    }
}

fn is_heard(node: &Node) -> bool {
    node.is_visible() && node.style.accessible_role != Some(Role::Hidden)
}

/// Keeping up.
impl Outline {
    /// Describes what has changed since the last call.
    pub(super) fn catch_up(&mut self, coordinator: &mut Coordinator) {
        let changed = coordinator.tree.dirty.undescribed.replace(FxHashSet::default());
        let sources = Sources::of(coordinator);
        let mut described = 0;
        let is_patched = sources == self.sources
            && changed.is_some_and(|changed| self.patch(coordinator, &changed, &mut described));
        if !is_patched {
            let mut describer = Describer {
                coordinator,
                screens: &sources.screens,
                first: 0,
                items: Vec::new(),
                visits: FxHashMap::default(),
            };
            for &top in &sources.tops {
                describer.add_top(top);
            }
            let Describer { items, visits, .. } = describer;
            described += items.len();
            *self = Self { items, news: None, sources, visits };
        }
        self.name_screens();
        coordinator.tree.stats.counts.descriptions += described as u32;
    }

    /// Describes some widgets again. Returns `false` if that changes which items there are, and the outline is then of no use.
    fn patch(
        &mut self,
        coordinator: &Coordinator,
        changed: &FxHashSet<WidgetId>,
        described: &mut usize,
    ) -> bool {
        let tree = &coordinator.tree;
        let starts: FxHashSet<_> =
            changed.iter().filter_map(|&widget| self.start_for(coordinator, widget)).collect();
        let mut around = FxHashSet::default();
        for &start in starts
            .iter()
            .filter(|&&start| !tree.event_path(start).skip(1).any(|outer| starts.contains(&outer)))
        {
            let Visit { place, items: old } = self.visits[&start].clone();
            let mut describer = Describer {
                coordinator,
                screens: &self.sources.screens,
                first: old.start,
                items: Vec::new(),
                visits: FxHashMap::default(),
            };
            describer.add(start, place);
            let Describer { items, visits, .. } = describer;
            *described += items.len();
            let is_alike = |(new, old): (&OutlineItem, &OutlineItem)| {
                (new.widget, new.role, new.parent) == (old.widget, old.role, old.parent)
            };
            if items.len() != old.len()
                || !items.iter().zip(&self.items[old.clone()]).all(is_alike)
                || self.visits.len() > 2 * tree.nodes.len()
            {
                return false;
            }
            for (index, item) in old.zip(items) {
                self.replace(index, item.description);
            }
            self.visits.extend(visits);
            around.extend(std::iter::successors(place.parent, |&index| self.items[index].parent));
        }

        // What is around a widget may speak of it, as a pane of text does. Statuses on other screens are few.
        let statuses = self.sources.tops.iter().filter_map(|top| match top {
            Top::Status { widget, .. } => self.index_of(*widget),
            Top::Screen { .. } => None,
        });
        around.extend(statuses);
        *described += around.len();
        for index in around {
            let OutlineItem { widget, role, .. } = self.items[index];
            let Some(view) = tree.get(widget) else { return false };
            let description = describe(view, self.visits[&widget].place, &self.sources.screens);
            if description.role != Some(role) {
                return false;
            } else if description != self.items[index].description || role == Role::Status {
                self.replace(index, description);
            }
        }
        true
    }

    /// The widget from which to describe again for a change to this one: the outermost that takes its name from it.
    fn start_for(&self, coordinator: &Coordinator, widget: WidgetId) -> Option<WidgetId> {
        let tree = &coordinator.tree;
        let is_heard_whole = |frame| {
            self.sources
                .tops
                .iter()
                .any(|top| matches!(*top, Top::Screen { frame: heard, .. } if heard == frame))
        };
        if !is_heard_whole(tree.frame_of(widget)?) {
            return None;
        }
        // A widget that is new or hidden has not been visited. The frame of an overlay never is, though it places the content.
        let is_in_overlay = tree.roots[tree.nodes[widget].root].owner.is_some();
        if !(is_in_overlay || self.visits.contains_key(&widget)) {
            return None;
        }
        let start = tree
            .event_path(widget)
            .find(|id| self.visits.get(id).is_some_and(|visit| !visit.place.is_absorbed))?;
        // A label's row names its control, and what becomes of that decides whether the label is heard on its own.
        let rows = tree.ancestry(start).filter(|&id| tree.nodes[id].interaction == Interaction::Label);
        rows.last().filter(|row| self.visits.contains_key(row)).or(Some(start))
    }

    fn replace(&mut self, index: usize, description: Description) {
        let item = &mut self.items[index];
        if let Some(news) = &mut self.news {
            news.insert(index);
            // A parent tells how many its children are.
            if item.description.position != description.position {
                news.extend(item.parent);
            }
        }
        item.description = description;
    }

    /// Gives each screen that has no name that of its first heading.
    fn name_screens(&mut self) {
        for index in
            self.sources.screens.iter().filter_map(|&screen| self.index_of(screen)).collect::<Vec<_>>()
        {
            if self.items[index].description.name.is_empty() {
                let heading = self
                    .inside(index)
                    .find(|item| item.role == Role::Heading && item.description.level.is_none());
                self.items[index].description.name =
                    heading.map(|item| item.description.name.clone()).unwrap_or_default();
            }
        }
    }
}

/// Reading.
impl Outline {
    pub(super) fn index_of(&self, widget: WidgetId) -> Option<usize> {
        self.visits.get(&widget)?.items.clone().next().filter(|&index| self.items[index].widget == widget)
    }

    /// The indices of the items directly inside one, or with `None` of those at the top.
    pub(super) fn children(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        let inside = parent.map_or(0..self.items.len(), |parent| {
            parent + 1..self.visits[&self.items[parent].widget].items.end
        });
        inside.filter(move |&index| self.items[index].parent == parent)
    }

    /// The entries inside one, in order.
    pub(super) fn inside(&self, index: usize) -> impl Iterator<Item = &OutlineItem> {
        self.items[index + 1..]
            .iter()
            .take_while(move |entry| entry.parent.is_some_and(|parent| parent >= index))
    }

    /// Where a player is: on the highlighted option of an open list, on their focus, or else on their screen.
    pub(super) fn focus(&self, coordinator: &Coordinator, player: PlayerId) -> Option<&OutlineItem> {
        let index = coordinator
            .view()
            .focused(player)
            .and_then(|it| self.index_of(it))
            .or_else(|| self.index_of(coordinator.active_content(player)?))?;
        let is_highlighted = |entry: &&OutlineItem| {
            entry.role == Role::Option
                && coordinator.tree.nodes[entry.widget].state.contains(State::HIGHLIGHTED)
        };
        self.inside(index).find(is_highlighted).or(self.items.get(index))
    }
}

/// What a widget says where it is.
fn describe(view: View, place: Place, screens: &[WidgetId]) -> Description {
    let is_silent =
        place.is_absorbed && !(view.tree.nodes[view.id()].is_control() || view.is_named_by_its_row());
    let mut description = if is_silent { Description::default() } else { view.description() };
    description.role = description.role.or(screens.contains(&view.id()).then_some(Role::Group));
    description
}

/// Makes the items of some widgets and their descendants.
struct Describer<'a> {
    coordinator: &'a Coordinator,
    screens: &'a [WidgetId],
    /// The index that the first item has in the outline.
    first: usize,
    items: Vec<OutlineItem>,
    visits: FxHashMap<WidgetId, Visit>,
}

impl Describer<'_> {
    fn add_top(&mut self, top: Top) {
        match top {
            Top::Screen { frame, player } => {
                self.add(frame, Place { parent: None, player, is_absorbed: false })
            }
            Top::Status { widget, player } => {
                let Some(view) = self.coordinator.tree.get(widget) else { return };
                let (place, index) = (Place { parent: None, player, is_absorbed: false }, self.items.len());
                self.items.push(OutlineItem {
                    widget,
                    parent: None,
                    player,
                    role: Role::Status,
                    description: view.description(),
                });
                self.visits.insert(widget, Visit { place, items: index..index + 1 });
            }
        }
    }

    fn add(&mut self, widget: WidgetId, place: Place) {
        let start = self.first + self.items.len();
        self.add_if_heard(widget, place);
        self.visits.insert(widget, Visit { place, items: start..self.first + self.items.len() });
    }

    fn add_if_heard(&mut self, widget: WidgetId, mut place: Place) {
        let Coordinator { tree, input, .. } = self.coordinator;
        let (Some(node), Some(view)) =
            (tree.nodes.get(widget).filter(|node| is_heard(node)), tree.get(widget))
        else {
            return;
        };
        let description = describe(view, place, self.screens);
        let role = description.role;
        if let Some(role) = role {
            if role == Role::Hidden {
                return;
            }
            let parent = place.parent.replace(self.first + self.items.len());
            self.items.push(OutlineItem { widget, parent, player: place.player, role, description });
        }
        let names_a_control =
            node.interaction == Interaction::Label && view.subtree().any(|part| part.is_named_by_its_row());
        place.is_absorbed |= role.is_some_and(Role::is_named_by_content)
            || node.interaction == Interaction::Control
            || names_a_control;
        for &child in node.children.iter() {
            self.add(child, place);
        }
        for list in input.overlays.all().iter().filter(|overlay| overlay.is_modal && overlay.owner == widget)
        {
            self.add(list.content, Place { is_absorbed: false, ..place });
        }
    }
}
