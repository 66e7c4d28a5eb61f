//! Which lines an edit of a node's values goes to.

use std::sync::Arc;

use super::{Editor, Node, NodeId, refusal::refuse};
use crate::{
    error::Result,
    markup::{
        ir::{NodeFacts, Place, Setting, SourceFile},
        registry::state_names,
        syntax::ast::{Extent, Line, Member},
    },
    name,
};

/// A node, and which of its lines [`Editor::details`] shows and [`Editor::set`] writes. A bare [`NodeId`] stands for the
/// node's own lines.
///
/// ```
/// # use proscenium::{Assets, markup::{EditTarget, Editor, Library}};
/// # let folder = tempfile::tempdir().unwrap();
/// # proscenium::write_text(folder.path().join("pause.dui"), "style Big { }  Button Resume : Big")?;
/// let mut editor = Editor::open(Library::new(Assets::folder(folder.path())), "pause.dui")?;
/// let resume = EditTarget::from(editor.find("Resume")?);
/// editor.set(resume.in_style("Big").in_state("Focused"), "Scale", "1.1")?;
/// # Ok::<(), proscenium::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct EditTarget {
    pub(super) node: NodeId,
    pub(super) style: Option<String>,
    pub(super) moment: Moment,
}

/// When a value holds.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Moment {
    Always,
    State(String),
    Key { timeline: String, seconds: f32 },
}

impl From<NodeId> for EditTarget {
    fn from(node: NodeId) -> Self {
        Self { node, style: None, moment: Moment::Always }
    }
}

impl EditTarget {
    /// The lines of a style that the node wears, in whichever file that is.
    pub fn in_style(self, style: &str) -> Self {
        Self { style: Some(style.into()), ..self }
    }

    /// The lines in a `when`, such as `Focused`, `Focused&&Pressed` or `Card:Focused`.
    pub fn in_state(self, state: &str) -> Self {
        Self { moment: Moment::State(state.into()), ..self }
    }

    /// The node's keys at one time of one of the file's timelines, in place of any style or state.
    pub fn at_key(self, timeline: &str, seconds: f32) -> Self {
        Self { style: None, moment: Moment::Key { timeline: timeline.into(), seconds }, ..self }
    }

    /// A property's name with the state that it is set in, as in `Focused.Scale`.
    pub(super) fn full_name(&self, property: &str) -> String {
        match &self.moment {
            Moment::State(state) => format!("{state}.{property}"),
            Moment::Always | Moment::Key { .. } => property.into(),
        }
    }
}

/// The block of a node, or of a style that it wears.
pub(super) struct LineBlock<'a> {
    pub source: &'a Arc<SourceFile>,
    pub extent: Extent,
    pub members: &'a [Member],
    pub facts: &'a NodeFacts,
    /// Where its first child starts, which new lines stay above.
    first_child: u32,
}

impl<'a> LineBlock<'a> {
    /// The member that is or holds a setting's line, if that is in this block.
    pub fn member_with(&self, setting: &Setting) -> Option<&'a Member> {
        let is_it = |line: &Arc<Line>| setting.line.as_ref().is_some_and(|own| Arc::ptr_eq(own, line));
        self.members.iter().find(|member| match member {
            Member::Line(line) | Member::SlotLine(line) => is_it(line),
            Member::Attach(_, lines, _) | Member::When(_, lines, _) => lines.iter().any(is_it),
            _ => false,
        })
    }

    /// The node's settings that are written in this block.
    pub fn settings(&self) -> impl DoubleEndedIterator<Item = &'a Setting> {
        self.facts.settings.iter().filter(|setting| self.member_with(setting).is_some())
    }

    /// The end of the last of its lines that stand before its children.
    pub fn end_of_lines(&self) -> Option<u32> {
        let spans = self.members.iter().filter_map(|member| match member {
            Member::Line(line) => line.span,
            Member::Attach(.., extent) | Member::When(.., extent) => Some(extent.span),
            _ => None,
        });
        spans.map(|span| span.end).filter(|&end| end <= self.first_child).max()
    }
}

/// The block that holds a target's lines.
pub(super) fn block_of<'a>(editor: &'a Editor, target: &EditTarget) -> Result<LineBlock<'a>> {
    let Some(node) = editor.node(target.node) else { return refuse("the node is no longer in the file") };
    let own = own_block(editor, node)?;
    let Some(style) = &target.style else { return Ok(own) };
    let scope = editor.version.scope().and_then(|scope| scope.enter(style));
    let defined = scope.and_then(|(scope, key)| name::look_up(&scope.styles, &key));
    let Some((source, index)) = defined.filter(|_| node.styles.iter().any(|worn| name::same(worn, style)))
    else {
        return refuse(format!("the node does not wear a style `{style}`"));
    };
    let style = &source.document.file.styles[*index];
    Ok(LineBlock { source, extent: style.extent, members: &style.members, first_child: u32::MAX, ..own })
}

pub(super) fn own_block<'a>(editor: &'a Editor, node: &'a Node) -> Result<LineBlock<'a>> {
    let Some((extent, facts)) = node.extent.zip(editor.facts(node)) else {
        return refuse("only a widget has properties and events");
    };
    let inside = editor.version.outline.subtree(node)[1..].iter().filter_map(|inner| inner.extent);
    let first_child = inside.map(|extent| extent.span.start).min().unwrap_or(u32::MAX);
    Ok(LineBlock { source: editor.source()?, extent, members: &node.lines, facts, first_child })
}

/// A setting's name with the block that it stands in, as in `Screen.Layer`.
pub(super) fn full_name(setting: &Setting) -> String {
    let ancestors = setting.condition.ancestors.iter();
    let of_ancestors = ancestors
        .flat_map(|ancestor| state_names(ancestor.state).map(|state| format!("{}:{state}", ancestor.name)));
    let states: Vec<_> = of_ancestors.chain(state_names(setting.condition.own)).collect();
    match &setting.place {
        Place::Slot => format!("slot.{}", setting.written()),
        Place::Attached(name) => format!("{name}.{}", setting.written()),
        Place::Own if states.is_empty() => setting.written().into(),
        Place::Own => format!("{}.{}", states.join("&&"), setting.written()),
    }
}
