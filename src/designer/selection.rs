//! Which nodes are selected, locked and hidden, and which of their lines are being edited.

use std::collections::{HashMap, HashSet};

use proscenium::{
    State,
    markup::{EditTarget, Editor, NodeId},
};

/// The states that can be chosen, each with the word for it in a `when`.
pub const STATES: [(&str, State); 13] = [
    ("Hovered", State::HOVERED),
    ("Focused", State::FOCUSED),
    ("Pressed", State::PRESSED),
    ("Disabled", State::DISABLED),
    ("Checked", State::CHECKED),
    ("Selected", State::SELECTED),
    ("FocusWithin", State::FOCUS_WITHIN),
    ("Editing", State::EDITING),
    ("Highlighted", State::HIGHLIGHTED),
    ("Marked", State::MARKED),
    ("Dragged", State::DRAGGED),
    ("DropTarget", State::DROP_TARGET),
    ("DropRefused", State::DROP_REFUSED),
];

#[derive(Clone, Default)]
pub struct Selection {
    /// In the order in which they were chosen. The panels show the last.
    pub nodes: Vec<NodeId>,
    /// The nodes that were copied or pasted last.
    pub copied: Vec<NodeId>,
    /// The style whose lines are edited, in place of the node's own.
    pub style: Option<String>,
    /// The `when` whose lines are edited, such as `Focused` or `Control:Focused`.
    pub state: Option<String>,
    /// The timeline whose keys are edited, and where its playhead is.
    pub playhead: Option<Playhead>,
    /// What has been locked or hidden in each file, by its path. No file is told of these.
    flags: HashMap<String, HashSet<(NodeId, Flag)>>,
}

#[derive(Clone, PartialEq)]
pub struct Playhead {
    pub timeline: String,
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flag {
    /// The canvas neither selects nor moves it.
    Locked,
    /// The canvas does not show it.
    Hidden,
}

impl Selection {
    pub fn primary(&self) -> Option<NodeId> {
        self.nodes.last().copied()
    }

    /// Where a value that is typed for a node goes.
    pub fn target(&self, node: NodeId) -> EditTarget {
        match &self.style {
            Some(style) if self.playhead.is_none() => self.own_target(node).in_style(style),
            _ => self.own_target(node),
        }
    }

    /// Where a drag's values go, which is never a style that others share.
    pub fn own_target(&self, node: NodeId) -> EditTarget {
        match (&self.playhead, &self.state) {
            (Some(Playhead { timeline, seconds }), _) => EditTarget::from(node).at_key(timeline, *seconds),
            (None, Some(state)) => EditTarget::from(node).in_state(state),
            (None, None) => node.into(),
        }
    }

    /// Drops what the file no longer has. If that is all of the nodes, the root is selected.
    pub fn follow(&mut self, editor: &Editor) {
        let had_nodes = !self.nodes.is_empty();
        self.nodes.retain(|&node| editor.node(node).is_some());
        if had_nodes && self.nodes.is_empty() {
            self.nodes.extend(editor.nodes().first().map(|root| root.id));
        }
        let worn = self.primary().and_then(|node| editor.node(node)).map_or(&[][..], |node| &node.styles);
        self.style.take_if(|style| !worn.contains(style));
        // A file with errors may only have lost the timeline for a moment.
        if editor.check_writable().is_ok() {
            self.playhead.take_if(|playhead| {
                editor.timelines().iter().all(|timeline| timeline.name != playhead.timeline)
            });
        }
    }

    pub fn has(&self, editor: &Editor, node: NodeId, flag: Flag) -> bool {
        self.flags.get(editor.path()).is_some_and(|flags| flags.contains(&(node, flag)))
    }

    /// Whether a node or one around it has a flag.
    pub fn inherits(&self, editor: &Editor, node: NodeId, flag: Flag) -> bool {
        std::iter::successors(Some(node), |&node| editor.node(node)?.parent)
            .any(|node| self.has(editor, node, flag))
    }

    pub fn toggle(&mut self, editor: &Editor, node: NodeId, flag: Flag) {
        let flags = self.flags.entry(editor.path().into()).or_default();
        if !flags.remove(&(node, flag)) {
            flags.insert((node, flag));
        }
    }

    /// A node has got another id.
    pub fn rename(&mut self, editor: &Editor, old: NodeId, new: NodeId) {
        for flag in [Flag::Locked, Flag::Hidden] {
            if self.has(editor, old, flag) {
                self.toggle(editor, old, flag);
                self.toggle(editor, new, flag);
            }
        }
    }
}
