//! The outline as AccessKit's nodes.

use std::collections::BTreeSet;

use accesskit::{
    Action, Live, Node, NodeId, TextPosition, TextSelection, Toggled, TreeId, TreeInfo, TreeUpdate,
};
use rustc_hash::FxHashMap;

use super::outline::{Outline, OutlineItem};
use crate::{
    coordinator::Coordinator,
    description::{Checked, Role},
    text_runs::{TextRun, run_node, text_runs},
    tree::{View, WidgetId},
};

const WINDOW: NodeId = NodeId(0);

type SetText = fn(&mut Node, String);

/// What a screen reader has been told.
#[derive(Default)]
pub(crate) struct ReaderTree {
    revision: Option<u64>,
    nodes: FxHashMap<NodeId, Node>,
    focus: Option<NodeId>,
}

fn id_of(widget: WidgetId) -> NodeId {
    NodeId(widget.to_bits())
}

impl ReaderTree {
    /// The nodes that differ, if any do.
    pub fn catch_up(&mut self, coordinator: &mut Coordinator, outline: &mut Outline) -> Option<TreeUpdate> {
        coordinator.settle();
        let is_first = self.revision.is_none();
        if self.revision.replace(coordinator.tree.dirty.revision) == Some(coordinator.tree.dirty.revision) {
            return None;
        }
        outline.catch_up(coordinator);
        let mut players = coordinator.players.mouse_player().into_iter().chain(coordinator.players.ids());
        let focus =
            players.find_map(|it| outline.focus(coordinator, it)).map_or(WINDOW, |it| id_of(it.widget));

        let nodes = match outline.news.replace(Default::default()).filter(|_| !is_first) {
            Some(news) => self.update(coordinator, outline, news),
            None => self.replace_all(coordinator, outline),
        };
        let tree = is_first.then(|| TreeInfo {
            root: WINDOW,
            toolkit_name: Some("Proscenium".into()),
            toolkit_version: Some(env!("CARGO_PKG_VERSION").into()),
        });
        let has_moved = self.focus.replace(focus) != Some(focus);
        (has_moved || !nodes.is_empty()).then_some(TreeUpdate { nodes, tree, tree_id: TreeId::ROOT, focus })
    }

    /// Makes every node again, and returns those that differ.
    fn replace_all(&mut self, coordinator: &Coordinator, outline: &Outline) -> Vec<(NodeId, Node)> {
        let mut window = Node::new(accesskit::Role::Window);
        window.set_language(coordinator.tree.resources.language.as_str());
        adopt_children(&mut window, outline, None);
        let mut nodes = vec![(WINDOW, window)];
        for index in 0..outline.items.len() {
            add_nodes(&mut nodes, coordinator, outline, index);
        }
        let before = std::mem::replace(&mut self.nodes, nodes.iter().cloned().collect());
        nodes.retain(|(id, node)| before.get(id) != Some(node));
        nodes
    }

    /// Makes the nodes of some items again, and returns those that differ.
    fn update(
        &mut self,
        coordinator: &Coordinator,
        outline: &Outline,
        items: BTreeSet<usize>,
    ) -> Vec<(NodeId, Node)> {
        let mut nodes = Vec::new();
        for index in items {
            add_nodes(&mut nodes, coordinator, outline, index);
        }
        nodes.retain(|(id, node)| {
            let Some(old) = self.nodes.insert(*id, node.clone()) else { return true };
            // A reader forgets the last runs of a field's text when that gets shorter.
            for run in old.children().iter().skip(node.children().len()) {
                self.nodes.remove(run);
            }
            old != *node
        });
        nodes
    }
}

/// Adds the node of an item, and those of its text if it is a field.
fn add_nodes(nodes: &mut Vec<(NodeId, Node)>, coordinator: &Coordinator, outline: &Outline, index: usize) {
    let entry = &outline.items[index];
    let view = coordinator.tree.get(entry.widget).expect("the outline is up to date");
    let mut node = node(entry, view);
    if view.style().language != coordinator.tree.resources.language {
        node.set_language(view.style().language.as_str());
    }
    if let Some((index, _)) = position_in_set(entry) {
        node.set_position_in_set(index);
    }
    adopt_children(&mut node, outline, Some(index));
    let is_field = matches!(entry.role, Role::TextField | Role::TextArea | Role::Password);
    let runs = if is_field { runs_of(entry, &mut node) } else { Vec::new() };
    nodes.push((id_of(entry.widget), node));
    nodes.extend(runs);
}

fn adopt_children(node: &mut Node, outline: &Outline, parent: Option<usize>) {
    for child in outline.children(parent).map(|index| &outline.items[index]) {
        node.push_child(id_of(child.widget));
        if child.role == Role::Option {
            node.set_role(accesskit::Role::ListBox);
        }
        if let Some((_, count)) = position_in_set(child) {
            node.set_size_of_set(count);
        }
    }
}

/// A picker's position is that of its value, among options that have no nodes.
fn position_in_set(entry: &OutlineItem) -> Option<(usize, usize)> {
    entry.description.position.filter(|_| entry.role != Role::Picker)
}

fn node(OutlineItem { role, description: it, .. }: &OutlineItem, view: View) -> Node {
    let (mut node, rect) = (Node::new(their_role(*role)), view.pixel_rect());
    node.set_bounds(accesskit::Rect::new(
        rect.min.x.into(),
        rect.min.y.into(),
        rect.max.x.into(),
        rect.max.y.into(),
    ));
    // AccessKit takes the words of a plain label as its value.
    let (name, value) = if *role == Role::Text { ("", &*it.name) } else { (&*it.name, &*it.value) };
    let texts: [(_, SetText); 4] = [
        (name, Node::set_label),
        (value, Node::set_value),
        (&it.hint, Node::set_description),
        (view.name().unwrap_or_default(), Node::set_author_id),
    ];
    for (text, set) in texts.into_iter().filter(|(text, _)| !text.is_empty()) {
        set(&mut node, text.into());
    }
    if let Some(amount) = it.amount {
        node.set_numeric_value(amount.value.into());
        node.set_min_numeric_value(amount.min.into());
        node.set_max_numeric_value(amount.max.into());
        node.set_numeric_value_step(amount.step.into());
    }
    if let Some(checked) = it.checked {
        node.set_toggled(match checked {
            Checked::Off => Toggled::False,
            Checked::On => Toggled::True,
            Checked::Mixed => Toggled::Mixed,
        })
    }
    if let Some(is_selected) = it.is_selected {
        node.set_selected(is_selected);
    }
    if let Some(is_expanded) = it.is_expanded {
        node.set_expanded(is_expanded);
    }
    if let Some(level) = it.level {
        node.set_level(level);
    }
    let flags: [(_, fn(&mut Node)); 5] = [
        (it.is_disabled, Node::set_disabled),
        (it.is_read_only, Node::set_read_only),
        (*role == Role::Dialog, Node::set_modal),
        (*role == Role::Status, |node| node.set_live(Live::Polite)),
        // AccessKit counts levels from 0.
        (*role == Role::Heading, |node| node.set_level(0)),
    ];
    for (_, set) in flags.into_iter().filter(|(holds, _)| *holds) {
        set(&mut node);
    }

    use Role::*;
    let scrolls = view.max_scroll_offset().cmpgt(glam::Vec2::ZERO);
    let has_menu = view.floaters().any(|floater| floater.description().role == Some(Menu));
    let actions: [(bool, &[Action]); 10] = [
        (has_menu && *role != MenuItem, &[Action::ShowContextMenu]),
        (matches!(role, TextField | TextArea), &[Action::SetTextSelection]),
        (true, &[Action::ScrollIntoView]),
        (view.takes_focus(), &[Action::Focus]),
        (
            matches!(
                role,
                Button
                    | Link
                    | Checkbox
                    | Switch
                    | RadioButton
                    | SpinBox
                    | Picker
                    | Dropdown
                    | Option
                    | Tab
                    | TextField
                    | TextArea
                    | Password
                    | TreeItem
                    | TableRow
                    | ColumnHeader
                    | MenuItem
            ),
            &[Action::Click],
        ),
        (matches!(role, Slider | SpinBox | Picker), &[Action::Increment, Action::Decrement]),
        (
            matches!(role, Slider | SpinBox | TextField | TextArea | Password) && !it.is_read_only,
            &[Action::SetValue],
        ),
        (it.is_expanded.is_some(), &[Action::Expand, Action::Collapse]),
        (scrolls.x, &[Action::ScrollLeft, Action::ScrollRight]),
        (scrolls.y, &[Action::ScrollUp, Action::ScrollDown]),
    ];
    actions
        .into_iter()
        .filter(|(works, _)| *works && !it.is_disabled)
        .flat_map(|(_, all)| all)
        .for_each(|&action| node.add_action(action));
    node
}

/// The children through which a reader follows a field's letters, words, lines and caret.
fn runs_of(entry: &OutlineItem, field: &mut Node) -> Vec<(NodeId, Node)> {
    let (text, id_of_run) = (&entry.description.value, |index| run_node(id_of(entry.widget), index));
    let runs = text_runs(text);
    if let Some(selection) = &entry.description.selection {
        let at = |byte| {
            let index = runs.iter().rposition(|run| run.bytes.start <= byte).unwrap_or(0);
            TextPosition { node: id_of_run(index), character_index: runs[index].character_at(byte) }
        };
        let [start, end] = [selection.start, selection.end].map(at);
        let (anchor, focus) =
            if entry.description.is_selected_backward { (end, start) } else { (start, end) };
        field.set_text_selection(TextSelection { anchor, focus });
    }
    let as_node = |(index, run): (usize, &TextRun)| {
        let mut node = Node::new(accesskit::Role::TextRun);
        node.set_value(&text[run.bytes.clone()]);
        node.set_character_lengths(&*run.lengths);
        node.set_word_starts(&*run.word_starts);
        if index > 0 && !runs[index - 1].ends_line {
            node.set_previous_on_line(id_of_run(index - 1));
        }
        if index + 1 < runs.len() && !run.ends_line {
            node.set_next_on_line(id_of_run(index + 1));
        }
        field.push_child(id_of_run(index));
        (id_of_run(index), node)
    };
    runs.iter().enumerate().map(as_node).collect()
}

fn their_role(role: Role) -> accesskit::Role {
    use accesskit::Role as Theirs;
    match role {
        Role::Hidden | Role::Group => Theirs::Group,
        Role::Dialog => Theirs::Dialog,
        Role::Heading => Theirs::Heading,
        Role::Text => Theirs::Label,
        Role::Status => Theirs::Status,
        Role::Image => Theirs::Image,
        Role::Button => Theirs::Button,
        Role::Link => Theirs::Link,
        Role::Checkbox => Theirs::CheckBox,
        Role::Switch => Theirs::Switch,
        Role::RadioGroup => Theirs::RadioGroup,
        Role::RadioButton => Theirs::RadioButton,
        Role::Slider => Theirs::Slider,
        Role::SpinBox | Role::Picker => Theirs::SpinButton,
        Role::Dropdown => Theirs::ComboBox,
        Role::Option => Theirs::ListBoxOption,
        Role::TextField => Theirs::TextInput,
        Role::TextArea => Theirs::MultilineTextInput,
        Role::Password => Theirs::PasswordInput,
        Role::TabList => Theirs::TabList,
        Role::Tab => Theirs::Tab,
        Role::List => Theirs::List,
        Role::ListItem => Theirs::ListItem,
        Role::ScrollView => Theirs::ScrollView,
        Role::Progress => Theirs::ProgressIndicator,
        Role::Tree => Theirs::Tree,
        Role::TreeItem => Theirs::TreeItem,
        Role::Table => Theirs::Table,
        Role::TableRow => Theirs::Row,
        Role::ColumnHeader => Theirs::ColumnHeader,
        Role::Menu => Theirs::Menu,
        Role::MenuItem => Theirs::MenuItem,
        Role::Tooltip => Theirs::Tooltip,
    }
}
