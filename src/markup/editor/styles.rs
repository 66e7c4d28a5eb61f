//! Which styles a node wears, and making new styles and resources.

use super::{Editor, NodeId, NodeRole, literal, refusal::refuse, target::own_block};
use crate::{
    error::Result,
    markup::{
        compile::style_property,
        syntax::{
            Patch,
            ast::{Form, Member, Operator, Span},
            is_name,
            lexer::Role,
        },
    },
    name::Name,
};

/// The properties that say where one node is, which no style should take from it.
const PLACING: [&str; 9] = [
    "Anchor",
    "Offset",
    "GridColumn",
    "GridRow",
    "NeighborUp",
    "NeighborDown",
    "NeighborLeft",
    "NeighborRight",
    "Autofocus",
];

fn check_name(name: &str, what: &str) -> Result<()> {
    if is_name(name) {
        Ok(())
    } else {
        refuse(format!("`{}` cannot be the name of {what}", name.escape_debug()))
    }
}

/// Styles and resources.
impl Editor {
    /// The names of the styles that the file declares or imports.
    pub fn styles(&self) -> Vec<String> {
        super::suggestions::styles(&self.version).into_iter().map(|style| style.source).collect()
    }

    /// Has a node wear these styles, in this order, in place of those that it wears.
    pub fn set_styles(&mut self, node: NodeId, styles: &[&str]) -> Result<()> {
        let mut patch = self.patch()?;
        self.write_styles(&mut patch, node, styles)?;
        self.commit([self.change(patch)?]).map(drop)
    }

    /// Makes a style of a node's own look, and has the node wear it. The values of the properties that every widget has move
    /// there with the node's `when`s, but for those that place it.
    pub fn extract_style(&mut self, node: NodeId, name: &str) -> Result<()> {
        check_name(name, "a style")?;
        let (wearer, mut patch) = (self.editable(node)?, self.patch()?);
        let moves = |member: &Member| match member {
            Member::Line(line) if line.operator == Operator::Assign => {
                let name = Name::from(&*line.name.text);
                let is_look = style_property(&name).is_some() || name.is("Look");
                line.span.filter(|_| is_look && !PLACING.iter().any(|placing| name.is(placing)))
            }
            Member::When(.., extent) => Some(extent.span),
            _ => None,
        };
        let (mut body, mut moved) = (String::new(), Vec::new());
        for span in own_block(self, wearer)?.members.iter().filter_map(moves) {
            let whole = patch.with_comments(span);
            for line in patch.copy(whole, span.start, &[]).text.lines() {
                body += &format!("{}{line}\n", patch.indent_unit());
            }
            moved.push(whole);
        }
        patch.remove_all(&moved);
        patch.add_declaration(&format!("style {name} {{\n{body}}}"));
        let worn: Vec<_> = wearer.styles.iter().map(String::as_str).chain([name]).collect();
        self.write_styles(&mut patch, node, &worn)?;
        self.commit([self.change(patch)?]).map(drop)
    }

    /// Gives a resource a value as a file has it, such as `#FFC04D`. One that the file imports is changed where it is
    /// declared, and one that it does not know is added to it.
    pub fn set_resource(&mut self, name: &str, source: &str) -> Result<()> {
        self.check_writable()?;
        let (source, form) = (source.trim(), literal::parse("=", source.trim())?);
        let scope = self.version.scope().and_then(|scope| scope.enter(name));
        if let Some((file, index)) =
            scope.and_then(|(scope, key)| crate::name::look_up(&scope.resources, &key))
            && let Some((old, _)) = &file.document.file.resources[*index].value
        {
            let mut patch = Patch::new(&file.document);
            patch.replace(old.span, source);
            return self.commit([super::open_file::Change::of(file, patch)]).map(drop);
        }
        check_name(name, "a resource")?;
        let kind = match form {
            Form::Color(_) => "Color",
            Form::Number(_) => "Number",
            Form::Text(_) => "String",
            Form::Path(_) => "Asset",
            Form::List(_) => "Vector2",
            _ => return refuse("a new resource takes a colour, a number, a pair, a path or text"),
        };
        let mut patch = self.patch()?;
        let line = format!("{kind} {name} = {source}");
        match self.document()?.file.resources.last() {
            Some(last) => patch.put_after(last.span, &crate::markup::syntax::Snippet::new(line)),
            None => patch.add_declaration(&format!("resources {{\n{}{line}\n}}", patch.indent_unit())),
        }
        self.commit([self.change(patch)?]).map(drop)
    }

    fn write_styles(&self, patch: &mut Patch, node: NodeId, styles: &[&str]) -> Result<()> {
        let (node, document) = (self.editable(node)?, self.document()?);
        let is_row = node
            .parent
            .and_then(|parent| self.node(parent))
            .is_some_and(|parent| parent.role == NodeRole::Table);
        if !node.role.is_widget() || is_row {
            return refuse("only a widget with a line of its own wears styles");
        }
        styles.iter().flat_map(|style| style.split('.')).try_for_each(|part| check_name(part, "a style"))?;
        let mut end = node.name_span.unwrap_or(node.kind_span).end;
        patch.replace(
            Span { start: end, end },
            styles.iter().flat_map(|style| [" : ", style]).collect::<String>(),
        );
        for &style in &node.style_spans {
            let before = document.tokens_in(Span { start: end, end: style.start });
            let start = before
                .take_while(|token| token.role != Role::StyleColon)
                .last()
                .map_or(end, |token| token.span.end);
            patch.replace(Span { start, ..style }, "");
            end = style.end;
        }
        Ok(())
    }
}
