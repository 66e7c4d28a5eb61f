//! The widgets that can be heard: those of the active screens, and statuses on any.

use crate::{
    coordinator::Coordinator,
    description::{Description, Role},
    input::PlayerId,
    style::State,
    tree::{Interaction, Node, WidgetId},
};

pub(super) struct OutlineItem {
    pub widget: WidgetId,
    /// Its index. The top ones have none.
    pub parent: Option<usize>,
    pub player: PlayerId,
    pub role: Role,
    pub description: Description,
}

/// Each parent comes before its children.
pub(super) struct Outline(pub Vec<OutlineItem>);

#[derive(Clone, Copy)]
struct Place {
    parent: Option<usize>,
    player: PlayerId,
    /// Whether the texts here are the name of something around them.
    is_absorbed: bool,
}

impl Outline {
    pub fn of(coordinator: &mut Coordinator) -> Self {
        let (mut outline, tree) = (Self(Vec::new()), &coordinator.tree);
        let active: Vec<_> =
            coordinator.players.ids().into_iter().filter_map(|it| coordinator.active_content(it)).collect();
        for screen in coordinator.screens.shown(tree) {
            let (frame, player) = (screen.id.0, screen.player);
            let place = Place { parent: None, player, is_absorbed: false };
            if active.iter().any(|&content| tree.frame_of(content) == Some(frame)) {
                outline.add(coordinator, frame, place, &active);
                continue;
            }
            let is_status = |&id: &WidgetId| tree.nodes[id].style.accessible_role == Some(Role::Status);
            let is_heard =
                |node: &Node| node.is_visible() && node.style.accessible_role != Some(Role::Hidden);
            for status in tree.subtree_where(frame, is_heard).filter(is_status) {
                outline.0.extend(tree.get(status).map(|it| OutlineItem {
                    widget: status,
                    parent: None,
                    player,
                    role: Role::Status,
                    description: it.description(),
                }));
            }
        }
        coordinator.tree.stats.counts.descriptions += outline.0.len() as u32;
        outline
    }

    pub fn index_of(&self, widget: WidgetId) -> Option<usize> {
        self.0.iter().position(|entry| entry.widget == widget)
    }

    /// The entries inside one, in order.
    pub fn inside(&self, index: usize) -> impl Iterator<Item = &OutlineItem> {
        self.0[index + 1..].iter().take_while(move |entry| entry.parent.is_some_and(|parent| parent >= index))
    }

    /// Where a player is: on the highlighted option of an open list, on their focus, or else on their screen.
    pub fn focus(&self, coordinator: &Coordinator, player: PlayerId) -> Option<&OutlineItem> {
        let index = coordinator
            .view()
            .focused(player)
            .and_then(|it| self.index_of(it))
            .or_else(|| self.index_of(coordinator.active_content(player)?))?;
        let is_highlighted = |entry: &&OutlineItem| {
            entry.role == Role::Option
                && coordinator.tree.nodes[entry.widget].state.contains(State::HIGHLIGHTED)
        };
        self.inside(index).find(is_highlighted).or(self.0.get(index))
    }

    fn add(&mut self, coordinator: &Coordinator, widget: WidgetId, mut place: Place, screens: &[WidgetId]) {
        let tree = &coordinator.tree;
        let (node, Some(view)) = (&tree.nodes[widget], tree.get(widget)) else { return };
        if !node.is_visible() || node.style.accessible_role == Some(Role::Hidden) {
            return;
        }
        let is_screen = screens.contains(&widget);
        let mut description = if place.is_absorbed && !(node.is_control() || view.is_named_by_its_row()) {
            Description::default()
        } else {
            view.description()
        };
        description.role = description.role.or(is_screen.then_some(Role::Group));
        let (role, index) = (description.role, self.0.len());
        if let Some(role) = role {
            if role == Role::Hidden {
                return;
            }
            self.0.push(OutlineItem {
                widget,
                parent: place.parent,
                player: place.player,
                role,
                description,
            });
            place.parent = Some(index);
        }
        let names_a_control =
            node.interaction == Interaction::Label && view.subtree().any(|it| it.is_named_by_its_row());
        place.is_absorbed |= role.is_some_and(Role::is_named_by_content)
            || node.interaction == Interaction::Control
            || names_a_control;
        for &child in node.children.iter() {
            self.add(coordinator, child, place, screens);
        }
        for list in coordinator
            .input
            .overlays
            .all()
            .iter()
            .filter(|it| it.is_modal && it.owner == widget && tree.nodes.contains_key(it.content))
        {
            self.add(coordinator, list.content, Place { is_absorbed: false, ..place }, screens);
        }
        if is_screen && self.0[index].description.name.is_empty() {
            let heading =
                self.inside(index).find(|it| it.role == Role::Heading).map(|it| it.description.name.clone());
            self.0[index].description.name = heading.unwrap_or_default();
        }
    }
}
