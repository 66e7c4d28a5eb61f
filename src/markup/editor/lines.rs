//! Adds, changes and removes the lines of one block.

use super::{
    refusal::refuse,
    target::{LineBlock, full_name},
};
use crate::{
    error::Result,
    markup::{
        dream,
        ir::Setting,
        registry::{Registry, state_names},
        syntax::{
            Patch,
            ast::{Extent, Member, Operator, Span},
            is_name,
            lexer::Kind,
        },
    },
    name::{self, Name},
    style::State,
};

/// A value or a binding that is to be written.
pub struct NewLine {
    /// The property, with its state or attachment, as in `Focused.Scale`.
    pub name: String,
    pub operator: &'static str,
    pub value: String,
}

/// The start of the statement that a property's line stands in, if there is one, and its name there.
pub fn split<'p>(registry: &Registry, property: &'p str) -> (Option<String>, &'p str) {
    let Some((first, rest)) = property.split_once('.') else { return (None, property) };
    // The state of an ancestor is written `Card:Focused` here, since a dot starts the property.
    let state = |word: &str| {
        let (ancestor, word) =
            word.split_once(':').map_or((String::new(), word), |(id, word)| (format!("{id}."), word));
        state_names(State::all()).find(|known| name::same(known, word)).map(|known| ancestor + &known)
    };
    let mut attachments = registry.attachments.keys().map(Name::as_str).chain(dream::attachment_names());
    let header = match first.split("&&").map(state).collect::<Option<Vec<_>>>() {
        _ if first == "slot" => Some("@slot".into()),
        Some(states) => Some(format!("when {}", states.join(" && "))),
        None => attachments.find(|known| name::same(known, first)).map(|known| format!("+ {known}")),
    };
    header.map_or((None, property), |header| (Some(header), rest))
}

/// A value takes the place of the block's last line for its property, and a binding that of its last binding.
pub fn write(registry: &Registry, patch: &mut Patch, block: &LineBlock, new_lines: &[NewLine]) -> Result<()> {
    // The lines that no inner block is there for yet, each with the start of the statement that it needs.
    let mut additions = Vec::<(Option<String>, String)>::new();
    for NewLine { name, operator, value } in new_lines {
        let (header, leaf) = split(registry, name);
        if !leaf.split('.').all(is_name) {
            return refuse(format!("`{}` is not the name of a property", name.escape_debug()));
        }
        let text = format!("{leaf} {operator} {value}");
        let last = block.settings().rfind(|setting| name::same(&full_name(setting), name));
        let inner = last.and_then(|setting| block.member_with(setting)).and_then(inner_block);
        match last.and_then(|setting| setting.line.as_ref()) {
            Some(line) if *operator == "=" => patch.replace(line.value.span, value),
            Some(line) if line.operator != Operator::Assign => patch.replace(
                Span { start: line.name.span.end, ..line.value.span },
                format!(" {operator} {value}"),
            ),
            Some(line) if let Some(span) = line.span.filter(|_| inner.is_some() || header.is_none()) => {
                patch.add_lines(inner.unwrap_or(block.extent), Some(span.end), &[text])
            }
            _ => match header.as_ref().and_then(|header| find_inner_block(block, header)) {
                Some((inner, after)) => patch.add_lines(inner, after, &[text]),
                None => additions.push((header, text)),
            },
        }
    }
    let statement = |lines: &[(Option<String>, String)]| {
        let texts: Vec<_> = lines.iter().map(|(_, text)| text.as_str()).collect();
        match lines[0].0.as_deref() {
            None => texts[0].to_owned(),
            Some("@slot") if texts.len() == 1 => format!("@slot {}", texts[0]),
            Some(header) => format!("{header} {{ {} }}", texts.join("  ")),
        }
    };
    let statements: Vec<_> =
        additions.chunk_by(|one, next| one.0.is_some() && one.0 == next.0).map(statement).collect();
    if !statements.is_empty() {
        patch.add_lines(block.extent, block.end_of_lines(), &statements);
    }
    Ok(())
}

/// Removes the lines of some settings. A `when` or an attachment goes with its last line.
pub fn remove(
    registry: &Registry,
    patch: &mut Patch,
    block: &LineBlock,
    settings: &[&Setting],
) -> Result<()> {
    let line_span = |setting: &Setting| setting.line.as_ref().and_then(|line| line.span);
    let removed: Vec<_> = settings.iter().filter_map(|setting| line_span(setting)).collect();
    let is_emptied = |inner: Span| {
        let mut tokens =
            block.source.document.tokens.iter().skip_while(|token| token.span.start <= inner.start);
        let stays = tokens
            .find(|token| token.kind != Kind::Space && !removed.iter().any(|line| line.encloses(token.span)));
        stays.is_some_and(|token| token.span.end == inner.end)
    };
    let mut spans = Vec::new();
    for setting in settings {
        let Some(span) = line_span(setting) else {
            return refuse(format!(
                "`{}` is a column of a table, so each row needs a value",
                setting.written()
            ));
        };
        spans.push(match block.member_with(setting) {
            // An empty container of DreamGUI's still arranges children.
            Some(Member::Attach(name, ..))
                if !registry.attachments.contains_key(&Name::from(&*name.text)) =>
            {
                span
            }
            Some(Member::Attach(.., inner) | Member::When(.., inner))
                if inner.block.is_some_and(is_emptied) =>
            {
                inner.span
            }
            _ => span,
        });
    }
    spans.dedup();
    patch.remove_all(&spans);
    Ok(())
}

fn inner_block(member: &Member) -> Option<Extent> {
    match member {
        Member::Attach(.., extent) | Member::When(.., extent) => Some(*extent),
        _ => None,
    }
}

/// The last inner block with such a header, and where its last line ends.
fn find_inner_block(block: &LineBlock, header: &str) -> Option<(Extent, Option<u32>)> {
    block.members.iter().rev().find_map(|member| {
        let (written, lines, extent) = match member {
            Member::Attach(name, lines, extent) => (format!("+ {}", name.text), lines, extent),
            Member::When(states, lines, extent) => {
                let states: Vec<_> = states.iter().map(|state| &*state.text).collect();
                (format!("when {}", states.join(" && ")), lines, extent)
            }
            _ => return None,
        };
        name::same(header, &written)
            .then(|| (*extent, lines.last().and_then(|line| line.span).map(|span| span.end)))
    })
}
