//! Reading and writing a node's values, bindings and routes.

use super::{
    Detail, EditTarget, Editor, NodeId,
    details::{self, EventDetail},
    lines::{self, NewLine},
    literal,
    open_file::Change,
    refusal::refuse,
    target::{Moment, block_of, full_name},
    tracks,
};
use crate::{
    error::Result,
    markup::{
        ir::Setting,
        syntax::{Patch, ast::Operator, is_name},
    },
    name,
    style::Value,
};

/// Values, bindings and routes.
impl Editor {
    /// Every property that a node has, section by section. For a state or a key, these are the properties that can change
    /// there, with the values that are written there.
    pub fn details(&self, target: impl Into<EditTarget>) -> Vec<Detail> {
        details::details(self, &target.into())
    }

    /// Every event that a node has, its type's own first.
    pub fn events(&self, node: NodeId) -> Vec<EventDetail> {
        details::events(self, node)
    }

    /// Writes what was typed into a property's field. For a property that takes text, that is the text itself, and is
    /// quoted here. Otherwise it is one value as a file has it, and a pair may leave out its brackets.
    ///
    /// `"Screen.Layer"` is a field of an attachment, and `"Focused.Scale"` a line in a `when`.
    pub fn set(&mut self, target: impl Into<EditTarget>, property: &str, typed: &str) -> Result<()> {
        self.write(&target.into(), &[(property, typed)], |detail, typed| {
            literal::from_typed(detail.map_or("", Detail::leaf), detail.and_then(|detail| detail.kind), typed)
        })
    }

    /// Writes one value exactly as a file has it, such as `@Greeting` for a text.
    pub fn set_source(&mut self, target: impl Into<EditTarget>, property: &str, source: &str) -> Result<()> {
        self.write(&target.into(), &[(property, source.trim())], |_, &source| {
            literal::parse("=", source).map(|_| source.into())
        })
    }

    /// Writes several values as one step, as for the end of a drag.
    pub fn set_values(&mut self, target: impl Into<EditTarget>, values: &[(&str, Value)]) -> Result<()> {
        self.write(&target.into(), values, |_, value| literal::source_of(value))
    }

    /// Removes the node's own lines for a property, which then has the value of its styles or the theme. At a time of a
    /// timeline it removes the key.
    pub fn reset(&mut self, target: impl Into<EditTarget>, property: &str) -> Result<()> {
        let target = target.into();
        if let Moment::Key { timeline, seconds } = &target.moment {
            return tracks::remove_key(self, timeline, target.node, property, *seconds);
        }
        let details = self.details(target.clone());
        match details
            .iter()
            .find(|detail| name::same(&detail.name, property))
            .and_then(|detail| detail.lock.as_ref())
        {
            Some(lock) => refuse(lock),
            None => self.remove_lines(&target, property, |_| true),
        }
    }

    /// Binds a property to an expression, such as `Health / MaxHealth`, in place of any binding that it has. A value that it
    /// has stays, for as long as the expression has none.
    pub fn bind(&mut self, target: impl Into<EditTarget>, property: &str, expression: &str) -> Result<()> {
        self.write_binding(&target.into(), property, "<-", expression.trim())
    }

    /// Binds a property to a path of data, which the player's changes are written back to.
    pub fn bind_both_ways(
        &mut self,
        target: impl Into<EditTarget>,
        property: &str,
        path: &str,
    ) -> Result<()> {
        self.write_binding(&target.into(), property, "<->", path.trim())
    }

    /// Removes a property's binding. Any value that it had before holds again.
    pub fn unbind(&mut self, target: impl Into<EditTarget>, property: &str) -> Result<()> {
        let is_binding =
            |setting: &Setting| setting.line.as_ref().is_some_and(|line| line.operator != Operator::Assign);
        self.remove_lines(&target.into(), property, is_binding)
    }

    /// Has an event lead to one more target, such as `Buy(3)`, `emit Closed` or `Screen.Close`.
    pub fn add_route(&mut self, node: NodeId, event: &str, target: &str) -> Result<()> {
        self.check_writable()?;
        let (block, target, mut patch) = (block_of(self, &node.into())?, target.trim(), self.patch()?);
        if !is_name(event) || literal::parse("->", target).is_err() {
            return refuse(
                "a route leads from an event to a handler's name, as in `Quit`, `Buy(3)` or `Screen.Close`",
            );
        }
        patch.add_lines(block.extent, block.end_of_lines(), &[format!("{event} -> {target}")]);
        self.commit([self.change(patch)?]).map(drop)
    }

    /// Removes one of the node's own routes.
    pub fn remove_route(&mut self, node: NodeId, event: &str, target: &str) -> Result<()> {
        self.check_writable()?;
        let (block, document, mut patch) = (block_of(self, &node.into())?, self.document()?, self.patch()?);
        let is_it = |setting: &&Setting| {
            let leads_to = setting.line.as_ref().map(|line| literal::to_typed(None, &line.value, document));
            setting.is_route() && setting.name.is(event) && leads_to.as_deref() == Some(target)
        };
        let Some(route) = block.settings().rfind(is_it) else {
            return refuse(format!("the node itself has no route from `{event}` to `{target}`"));
        };
        lines::remove(&self.library.registry, &mut patch, &block, &[route])?;
        self.commit([self.change(patch)?]).map(drop)
    }

    fn write<T>(
        &mut self,
        target: &EditTarget,
        values: &[(&str, T)],
        to_source: impl Fn(Option<&Detail>, &T) -> Result<String>,
    ) -> Result<()> {
        self.check_writable()?;
        let (registry, details) = (&self.library.registry, self.details(target.clone()));
        let mut new_lines = Vec::<NewLine>::new();
        for (property, value) in values {
            let detail = details.iter().find(|detail| name::same(&detail.name, property));
            if let Some(lock) = detail.and_then(|detail| detail.lock.as_ref()) {
                return refuse(lock);
            }
            // A line in a `when` takes what the plain property does.
            let (header, leaf) = lines::split(registry, property);
            let is_in_state = header.is_some_and(|header| header.starts_with("when"));
            let plain = details.iter().find(|detail| is_in_state && name::same(&detail.name, leaf));
            let spelt = match (detail, plain) {
                (Some(detail), _) => detail.name.clone(),
                (None, Some(plain)) => [&property[..property.len() - leaf.len()], &plain.name].concat(),
                (None, None) => (*property).into(),
            };
            let name = target.full_name(&spelt);
            new_lines.retain(|earlier| !name::same(&earlier.name, &name));
            new_lines.push(NewLine { name, operator: "=", value: to_source(detail.or(plain), value)? });
        }
        if let Moment::Key { timeline, seconds } = &target.moment {
            return self
                .group(|editor| tracks::set_keys(editor, timeline, target.node, *seconds, &new_lines));
        }
        self.write_lines(target, &new_lines)
    }

    fn write_binding(
        &mut self,
        target: &EditTarget,
        property: &str,
        operator: &'static str,
        source: &str,
    ) -> Result<()> {
        self.check_writable()?;
        if let Moment::Key { .. } = target.moment {
            return refuse("a key takes a value, and cannot be bound");
        }
        literal::parse(operator, source)?;
        self.write_lines(
            target,
            &[NewLine { name: target.full_name(property), operator, value: source.into() }],
        )
    }

    fn write_lines(&mut self, target: &EditTarget, new_lines: &[NewLine]) -> Result<()> {
        let block = block_of(self, target)?;
        let mut patch = Patch::new(&block.source.document);
        lines::write(&self.library.registry, &mut patch, &block, new_lines)?;
        self.commit([Change::of(block.source, patch)]).map(drop)
    }

    fn remove_lines(
        &mut self,
        target: &EditTarget,
        property: &str,
        is_meant: impl Fn(&Setting) -> bool,
    ) -> Result<()> {
        self.check_writable()?;
        let (block, name) = (block_of(self, target)?, target.full_name(property));
        let settings: Vec<_> = block
            .settings()
            .filter(|setting| name::same(&full_name(setting), &name) && is_meant(setting))
            .collect();
        let mut patch = Patch::new(&block.source.document);
        lines::remove(&self.library.registry, &mut patch, &block, &settings)?;
        self.commit([Change::of(block.source, patch)]).map(drop)
    }
}
