//! Running bindings.

use std::collections::BTreeMap;

use super::{
    BindingTarget, DataBinding, Surroundings, convert,
    easing::Easer,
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
    style::{Changes, Condition, STYLE_PROPERTIES, Subject, Value},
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
                Reader::Binding(index) => _ = self.run_binding(id, index, &env),
                Reader::Loop(index) if is_built => _ = self.run_loop(id, index, &env, has_new_theme),
                Reader::Loop(_) => {}
            }
        }
        self.classes.live_blocks.get_mut(id)?.seen = env;
        self.note_easing(id);
        Some(())
    }

    fn run_binding(&mut self, id: LiveBlockId, index: usize, env: &Env) -> Option<()> {
        let live_block = self.classes.live_blocks.get_mut(id)?;
        let block = live_block.block.clone();
        let (binding, clock) = (&block.bindings[index], self.tree.timers.clock);
        let widget = self.tree.get(live_block.widgets[binding.part])?;
        let mut easer =
            Easer::new(&mut live_block.eased, index, clock, self.tree.nodes[widget.id()].skips_transitions);
        let data =
            binding.expr.evaluate_eased(env, widget.theme(), &mut |to, seconds| easer.ease(to, seconds));
        let widget = widget.id();
        self.tree.stats.counts.bindings += 1;
        self.apply(widget, binding, &data);
        Some(())
    }

    /// Has a live block's bindings run again in each update for as long as they are easing.
    fn note_easing(&mut self, id: LiveBlockId) {
        if self
            .classes
            .live_blocks
            .get(id)
            .is_some_and(|block| block.eased.iter().any(|value| value.is_moving))
        {
            self.classes.easing.insert(id);
            self.tree.animations.eases_data = true;
        }
    }

    /// Runs the bindings whose values are on their way.
    pub fn advance_eased_values(&mut self) {
        self.tree.animations.eases_data = false;
        for id in std::mem::take(&mut self.classes.easing) {
            let Some(live_block) = self.classes.live_blocks.get(id) else { continue };
            let env = live_block.seen.clone();
            let mut bindings: Vec<_> =
                live_block.eased.iter().filter(|value| value.is_moving).map(|value| value.binding).collect();
            bindings.dedup();
            for index in bindings {
                self.run_binding(id, index, &env);
            }
            self.note_easing(id);
        }
    }

    pub(super) fn apply(&mut self, widget: WidgetId, binding: &DataBinding, data: &Data) {
        let images = std::mem::take(&mut self.tree.resources.images);
        let names = UiNames { images: &images, players: self.players };
        let outcome = unwind::catch(|| match &binding.target {
            BindingTarget::Property(name, condition) => {
                self.set_property(widget, name, condition, data, binding.default.as_ref(), &names)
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
            let name = self.tree.name_for_diagnostics(widget);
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
        condition: &Condition,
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
            if !condition.is_always() {
                let value = (!data.is_none() || default.is_some()).then_some(value);
                node.own_style.fill_rule(condition, Subject::Own(own.info().name), value);
                self.tree.invalidate(widget, Changes::STYLE);
                return Ok(());
            }
            self.tree.lift_overrides(widget);
            let node = &mut self.tree.nodes[widget];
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
            match value.clone().and_then(|it| key.declare(it)).filter(|_| condition.is_always()) {
                Some(declaration) => self.tree.declare(widget, declaration),
                None => {
                    if condition.is_always() {
                        node.own_style.forget(*key);
                    } else {
                        node.own_style.fill_rule(condition, Subject::Style(*key), value);
                    }
                    self.tree.invalidate(widget, Changes::STYLE);
                }
            }
        } else {
            return self.set_prop(widget, name, data);
        }
        Ok(())
    }
}
