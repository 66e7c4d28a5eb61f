//! Writing a node's values and routes.

use super::{Detail, Editor, Node, NodeId, details::full_name, literal, refusal::refuse};
use crate::{
    error::Result,
    markup::{
        dream,
        ir::Setting,
        registry::pascal_case,
        syntax::{
            Patch,
            ast::{Extent, Member},
            is_name,
        },
    },
    name::Name,
    style::{State, Value},
};

/// Values and routes.
impl Editor {
    /// Writes what was typed into a property's field. For a property that takes text, that is the text itself, and is
    /// quoted here. Otherwise it is one value as a file has it, and a pair may leave out its brackets.
    ///
    /// `"Screen.Layer"` is a field of an attachment, and `"Focused.Scale"` a line in a `when`.
    pub fn set(&mut self, node: NodeId, property: &str, typed: &str) -> Result<()> {
        self.write(node, &[(property, typed)], |detail, typed| {
            let name = detail.map_or("", |it| it.name.rsplit('.').next().unwrap_or_default());
            literal::from_typed(name, detail.and_then(|it| it.kind), typed)
        })
    }

    /// Writes one value exactly as a file has it, such as `@Greeting` for a text.
    pub fn set_source(&mut self, node: NodeId, property: &str, source: &str) -> Result<()> {
        self.write(node, &[(property, source)], |_, source| {
            literal::parse("=", source.trim()).map(|_| source.trim().into())
        })
    }

    /// Writes several values as one step, as for the end of a drag.
    pub fn set_values(&mut self, node: NodeId, values: &[(&str, Value)]) -> Result<()> {
        self.write(node, values, |_, value| source_of(value))
    }

    /// Removes the node's own lines for a property, which then has the value of its styles or the theme.
    pub fn reset(&mut self, node: NodeId, property: &str) -> Result<()> {
        let (node, details, name) = (self.editable(node)?, self.details(node), Name::from(property));
        if let Some(lock) = details.iter().find(|it| name.is(&it.name)).and_then(|it| it.lock.as_ref()) {
            return refuse(lock);
        }
        let mut patch = self.patch()?;
        for setting in self.own_settings(node).filter(|it| name.is(&full_name(it))) {
            self.remove_line(&mut patch, node, setting)?;
        }
        self.commit(patch.finish(), Vec::new()).map(drop)
    }

    /// Has an event lead to one more target, such as `Buy(3)`, `emit Closed` or `Screen.Close`.
    pub fn add_route(&mut self, node: NodeId, event: &str, target: &str) -> Result<()> {
        let (node, target, mut patch) = (self.editable(node)?, target.trim(), self.patch()?);
        if !is_name(event) || literal::parse("->", target).is_err() {
            return refuse(
                "a route leads from an event to a handler's name, as in `Quit`, `Buy(3)` or `Screen.Close`",
            );
        }
        patch.add_lines(
            self.extent_for_lines(node)?,
            end_of_lines(node, self),
            &[format!("{event} -> {target}")],
        );
        self.commit(patch.finish(), Vec::new()).map(drop)
    }

    /// Removes one of the node's own routes.
    pub fn remove_route(&mut self, node: NodeId, event: &str, target: &str) -> Result<()> {
        let (node, document, mut patch) = (self.editable(node)?, self.document()?, self.patch()?);
        let leads_there = |it: &Setting| {
            it.line.as_ref().is_some_and(|it| literal::to_typed(None, &it.value, document) == target)
        };
        let Some(route) =
            self.own_settings(node).filter(|it| it.is_route() && it.name.is(event) && leads_there(it)).last()
        else {
            return refuse(format!("the node itself has no route from `{event}` to `{target}`"));
        };
        self.remove_line(&mut patch, node, route)?;
        self.commit(patch.finish(), Vec::new()).map(drop)
    }

    fn write<T>(
        &mut self,
        node: NodeId,
        values: &[(&str, T)],
        to_source: impl Fn(Option<&Detail>, &T) -> Result<String>,
    ) -> Result<()> {
        let (node, details, mut patch) = (self.editable(node)?, self.details(node), self.patch()?);
        let (extent, mut new_lines) = (self.extent_for_lines(node)?, Vec::new());
        for (index, (property, value)) in values.iter().enumerate() {
            let name = Name::from(*property);
            if values[index + 1..].iter().any(|it| name.is(it.0)) {
                continue;
            }
            let (header, leaf) = self.split(property);
            let detail = details.iter().find(|it| name.is(&it.name));
            if let Some(lock) = detail.and_then(|it| it.lock.as_ref()) {
                return refuse(lock);
            } else if !leaf.split('.').all(is_name) {
                return refuse(format!("`{}` is not the name of a property", property.escape_debug()));
            }
            let is_in_state = header.as_ref().is_some_and(|it| it.starts_with("when"));
            let detail =
                detail.or_else(|| details.iter().find(|it| is_in_state && Name::from(leaf).is(&it.name)));
            let source = to_source(detail, value)?;
            if let Some(line) = self
                .own_settings(node)
                .filter(|it| name.is(&full_name(it)))
                .last()
                .and_then(|it| it.line.as_ref())
            {
                patch.replace(line.value.span, source);
                continue;
            }
            let line = format!("{} = {source}", detail.map_or(leaf, |it| self.split(&it.name).1));
            match header.map(|header| (block_for(node, &header), header)) {
                Some((Some((block, after)), _)) => patch.add_lines(block, after, &[line]),
                Some((None, header)) if header == "@slot" => new_lines.push(format!("{header} {line}")),
                Some((None, header)) => new_lines.push(format!("{header} {{ {line} }}")),
                None => new_lines.push(line),
            }
        }
        if !new_lines.is_empty() {
            patch.add_lines(extent, end_of_lines(node, self), &new_lines);
        }
        self.commit(patch.finish(), Vec::new()).map(drop)
    }

    /// The start of the statement that a property's line stands in, if there is one, and its name there.
    fn split<'p>(&self, property: &'p str) -> (Option<String>, &'p str) {
        let Some((first, rest)) = property.split_once('.') else { return (None, property) };
        // The state of an ancestor is written `Card:Focused` here, since a dot starts the property.
        let state = |word: &str| {
            let (ancestor, word) =
                word.split_once(':').map_or((String::new(), word), |(id, word)| (format!("{id}."), word));
            State::all()
                .iter_names()
                .find(|it| Name::from(word).is(it.0))
                .map(|it| ancestor + &pascal_case(&it.0.to_lowercase()))
        };
        let attachments = self.library.registry.attachments.keys().map(Name::as_str);
        let header = match first.split("&&").map(state).collect::<Option<Vec<_>>>() {
            _ if first == "slot" => Some("@slot".into()),
            Some(states) => Some(format!("when {}", states.join(" && "))),
            None => attachments
                .chain(dream::attachment_names())
                .find(|it| Name::from(first).is(it))
                .map(|it| format!("+ {it}")),
        };
        header.map_or((None, property), |header| (Some(header), rest))
    }

    fn extent_for_lines(&self, node: &Node) -> Result<Extent> {
        node.extent
            .filter(|_| node.role.is_widget())
            .map_or_else(|| refuse("only a widget has properties and events"), Ok)
    }

    fn own_settings<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Setting> {
        self.facts(node).into_iter().flat_map(|it| &it.settings).filter(|it| node.member_with(it).is_some())
    }

    fn remove_line(&self, patch: &mut Patch, node: &Node, setting: &Setting) -> Result<()> {
        let Some(span) = setting.line.as_ref().and_then(|it| it.span) else {
            return refuse(format!(
                "`{}` is a column of a table, so each row needs a value",
                setting.written()
            ));
        };
        let document = self.document()?;
        let holds_no_more = |it: &Extent| {
            it.block.is_some_and(|it| {
                document.source(it)[1..]
                    .trim_start()
                    .strip_prefix(document.source(span))
                    .is_some_and(|it| it.trim() == "}")
            })
        };
        patch.remove(match node.member_with(setting) {
            // An empty container of DreamGUI's still arranges children.
            Some(Member::Attach(name, ..))
                if !self.library.registry.attachments.contains_key(&Name::from(&*name.text)) =>
            {
                span
            }
            Some(Member::Attach(.., extent) | Member::When(.., extent)) if holds_no_more(extent) => {
                extent.span
            }
            _ => span,
        });
        Ok(())
    }
}

pub(super) fn source_of(value: &Value) -> Result<String> {
    let Some(typed) = value.to_typed() else { return refuse("such a value cannot be written into a file") };
    Ok(if matches!(value, Value::Text(_) | Value::Phrase(_) | Value::Language(_)) {
        literal::quoted(&typed)
    } else {
        typed
    })
}

/// The node's block with such a header, and where its last line ends.
fn block_for(node: &Node, header: &str) -> Option<(Extent, Option<u32>)> {
    node.lines.iter().rev().find_map(|member| {
        let (written, lines, extent) = match member {
            Member::Attach(name, lines, extent) => (format!("+ {}", name.text), lines, extent),
            Member::When(states, lines, extent) => (
                format!("when {}", states.iter().map(|it| &*it.text).collect::<Vec<_>>().join(" && ")),
                lines,
                extent,
            ),
            _ => return None,
        };
        Name::from(header)
            .is(&written)
            .then(|| (*extent, lines.last().and_then(|it| it.span).map(|it| it.end)))
    })
}

/// The end of the last of a node's lines that stand before its children.
fn end_of_lines(node: &Node, editor: &Editor) -> Option<u32> {
    let inside = editor.version.outline.subtree(node)[1..].iter().filter_map(|it| it.extent);
    let first_child = inside.map(|it| it.span.start).min().unwrap_or(u32::MAX);
    let ends = node.lines.iter().filter_map(|member| match member {
        Member::Line(line) => line.span,
        Member::Attach(.., extent) | Member::When(.., extent) => Some(extent.span),
        _ => None,
    });
    ends.map(|it| it.end).filter(|&end| end <= first_child).max()
}
