//! Running bindings.

use std::collections::BTreeMap;

use super::{
    BindingTarget, DataBinding, Surroundings, convert,
    expr::Env,
    instance::put,
    readers::Reader,
    runtime::{ClassCx, LiveBlockId},
};
use crate::{
    data::Data,
    input::Action,
    locale::Phrase,
    name::Name,
    paint::ImageBrush,
    players::Players,
    style::{Changes, STYLE_PROPERTIES, State, Value},
    tree::WidgetId,
    unwind,
};

/// The images and actions that a running UI knows by name.
struct UiNames<'a> {
    images: &'a BTreeMap<String, ImageBrush>,
    players: &'a Players,
}

impl Surroundings for UiNames<'_> {
    fn image(&self, name: &str) -> Option<ImageBrush> {
        self.images.get(name).cloned()
    }

    fn action(&self, name: &str) -> Option<Action> {
        crate::name::find(self.players.actions(), name, |action| action.name())
    }
}

impl ClassCx<'_> {
    /// Runs those of a live block's bindings and loops that read something new, or the first time all.
    pub(super) fn update(&mut self, id: LiveBlockId, env: Env, has_new_theme: bool) -> Option<()> {
        let live_block = self.classes.live_blocks.get_mut(id)?;
        let (block, is_built) = (live_block.block.clone(), live_block.is_built);
        let due = match std::mem::replace(&mut live_block.has_run, true) {
            true => block.readers.concerned(&live_block.seen, &env, has_new_theme),
            false => (0..block.bindings.len())
                .map(Reader::Binding)
                .chain((0..block.loops.len()).map(Reader::Loop))
                .collect(),
        };
        for reader in due {
            match reader {
                Reader::Binding(index) => {
                    let (binding, live_block) = (&block.bindings[index], self.classes.live_blocks.get(id)?);
                    let Some(widget) = self.tree.get(live_block.widgets[binding.part]) else { continue };
                    let (widget, data) = (widget.id(), binding.expr.evaluate(&env, widget.theme()));
                    self.tree.stats.counts.bindings += 1;
                    self.apply(widget, binding, &data);
                }
                Reader::Loop(index) if is_built => _ = self.run_loop(id, index, &env, has_new_theme),
                Reader::Loop(_) => {}
            }
        }
        self.classes.live_blocks.get_mut(id)?.seen = env;
        Some(())
    }

    pub(super) fn apply(&mut self, widget: WidgetId, binding: &DataBinding, data: &Data) {
        let images = std::mem::take(&mut self.tree.resources.images);
        let names = UiNames { images: &images, players: self.players };
        let outcome = unwind::catch(|| match &binding.target {
            BindingTarget::Property(name, state) => {
                self.set_property(widget, name, *state, data, binding.default.as_ref(), &names)
            }
            BindingTarget::Prop(name, default) => {
                self.set_prop(widget, name, if *data == Data::default() { default } else { data })
            }
            BindingTarget::Call(call) => {
                self.tree.edit(widget).map_or(Ok(()), |mut edit| call(&mut edit, data, &names))
            }
        });
        self.tree.resources.images = images;
        if let Err(fault) = outcome.resume() {
            let name = self.tree.get(widget).and_then(|it| it.path()).unwrap_or_else(|| "a widget".into());
            self.tree.resources.typesetter.report(crate::text::Missing::Binding(format!("{name}: {fault}")));
        }
    }

    fn set_prop(&mut self, widget: WidgetId, name: &Name, data: &Data) -> Result<(), String> {
        put(self.tree, widget, std::slice::from_ref(name), data.clone())
            .map_err(|_| format!("there is no property {name}"))
    }

    fn set_property(
        &mut self,
        widget: WidgetId,
        name: &Name,
        state: State,
        data: &Data,
        default: Option<&Value>,
        names: &UiNames,
    ) -> Result<(), String> {
        let Some(node) = self.tree.nodes.get_mut(widget) else { return Ok(()) };
        let value = |kind| match data.is_none() {
            true => Ok(default.cloned()),
            false => convert(data, kind, names).map(Some).map_err(|expected| match data.as_str() {
                Some(text) => {
                    format!("{name} takes {expected}, and not {:?}", &text[..text.floor_char_boundary(60)])
                }
                None => format!("{name} takes {expected}"),
            }),
        };
        let is_it = |known: &str| known == name.as_str() || name.is(known);
        if let Some(own) = node.widget.properties().iter().find(|it| is_it(it.info().name)) {
            let value = match (value(own.info().kind)?, own.info().name) {
                // Only a message is markup.
                (Some(Value::Phrase(words)), "markup") if !data.is_none() && data.as_value().is_none() => {
                    Phrase::from("{ $text }").arg("text", words).into()
                }
                (value, _) => value.unwrap_or(Value::None),
            };
            // Rust's `None` empties a property that can be empty.
            let emptied = (data.0 == crate::data::DataValue::Null)
                .then(|| own.write(&mut *node.widget, Value::None))
                .flatten();
            if emptied.or_else(|| own.write(&mut *node.widget, value)) == Some(true) {
                self.tree.invalidate_widget(widget, own.info().level);
            }
        } else if let Some((key, info)) = STYLE_PROPERTIES
            .iter()
            .find(|it| it.1.name == name.as_str())
            .or_else(|| STYLE_PROPERTIES.iter().find(|it| is_it(it.1.name)))
        {
            let value = value(info.kind)?;
            match value.clone().and_then(|it| key.declare(it)).filter(|_| state.is_empty()) {
                Some(declaration) => self.tree.declare(widget, declaration),
                None => {
                    node.own_style.unset(state, *key);
                    value.and_then(|it| node.own_style.set(state, *key, it));
                    self.tree.invalidate(widget, Changes::STYLE);
                }
            }
        } else {
            return self.set_prop(widget, name, data);
        }
        Ok(())
    }
}
