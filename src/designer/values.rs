//! Writing what the details and the pickers ask for.

use proscenium::{
    Error, Result, Value,
    markup::{Detail, EditTarget, Editor, NodeId, Source},
    prelude::*,
};

use super::{
    Designer,
    color::reshaped,
    command::{Field, ValueChange},
    picker::live_brush,
    selection::{Playhead, Selection},
    shaping::Values,
};

/// How long an animation is whose first track starts at 0.
const USUAL_SECONDS: f32 = 0.4;

impl Designer {
    pub(super) fn commit(&mut self, node: NodeId, field: Field, text: &str) {
        if !std::mem::take(&mut self.details.has_typing) {
            return;
        }
        let is_blank = text.trim().is_empty();
        match field {
            Field::Id
                if self
                    .editor
                    .node(node)
                    .is_some_and(|node| node.name.as_deref().unwrap_or_default() == text) => {}
            Field::Id => {
                let done = "Renamed. Rust code still has the old id, and `proscenium messages` carries translations over";
                if self.edit(done, |editor| Ok(vec![editor.rename(node, text)?]))
                    && let Some(renamed) = self.selection.primary()
                {
                    self.selection.rename(&self.editor, node, renamed);
                    self.show_file();
                }
            }
            Field::NewRoute(_) if is_blank => {}
            Field::NewRoute(event) => {
                _ = self.change("Added the route", |editor| editor.add_route(node, &event, text))
            }
            Field::Property(name) if self.details.shows(node, &name, text) => {}
            Field::Property(name) => {
                match self.details.detail(&name).filter(|detail| detail.source == Source::Binding) {
                    Some(&Detail { writes_back, .. }) if !is_blank => {
                        self.bind(node, &name, text, writes_back)
                    }
                    bound if is_blank && (bound.is_some() || !self.details.takes_words(&name)) => {
                        self.reset(node, &name)
                    }
                    _ => self.set(node, &name, |editor, target| editor.set(target, &name, text)),
                }
            }
        }
    }

    pub(super) fn change_value(&mut self, ui: &mut Ui, node: NodeId, change: ValueChange) {
        self.details.has_typing = false;
        match change {
            ValueChange::Set(name, typed) => {
                self.set(node, &name, |editor, target| editor.set(target, &name, &typed))
            }
            ValueChange::SetSource(name, source) => {
                self.set(node, &name, |editor, target| editor.set_source(target, &name, &source))
            }
            ValueChange::Reshape(name, start) => {
                let Some(detail) = self.details.detail(&name) else { return };
                let typed = reshaped(&live_brush(&self.stage, node, detail), start);
                self.set(node, &name, |editor, target| editor.set(target, &name, &typed));
            }
            ValueChange::Reset(name) => self.reset(node, &name),
            ValueChange::Bind { property, expression, writes_back } => {
                self.bind(node, &property, &expression, writes_back);
                self.close_picker(ui);
            }
            ValueChange::SaveResource(name, resource) => {
                let source = self.resource_source(node, &name, &resource);
                let Some(source) = self.report(source) else { return };
                self.set(node, &name, |editor, target| {
                    editor.set_resource(&resource, &source)?;
                    editor.set_source(target, &name, &format!("@{resource}"))
                });
                self.close_picker(ui);
            }
            ValueChange::ToggleKey(name) => match self.details.detail(&name).map(|detail| &detail.source) {
                Some(Source::Node) => self.reset(node, &name),
                _ => self.key_present_value(node, &name),
            },
            ValueChange::RemoveRoute(event, target) => {
                self.change("Removed the route", |editor| editor.remove_route(node, &event, &target));
            }
            ValueChange::Wear(style) => {
                self.close_picker(ui);
                self.restyle(node, &format!("Added the style {style}"), |worn| {
                    worn.extend((!worn.contains(&style)).then(|| style.clone()))
                });
            }
            ValueChange::TakeOff(style) => {
                self.restyle(node, &format!("Took {style} off"), |worn| worn.retain(|other| *other != style))
            }
            ValueChange::ExtractStyle(style) => {
                self.close_picker(ui);
                if self.change(&format!("Made the style {style}"), |editor| {
                    editor.extract_style(node, style.trim())
                }) {
                    self.selection.style = Some(style.trim().into());
                }
            }
        }
    }

    /// Writes the values of a drag or a nudge, for each of several nodes, as one step.
    pub(super) fn write_values(&mut self, done: &str, mut all: Vec<(NodeId, Values)>) {
        all.retain(|(_, values)| !values.is_empty());
        let writes = all
            .iter()
            .map(|(node, values)| self.write_of(*node, values.iter().map(|(name, _)| *name)))
            .collect();
        self.write_all(done, writes, Selection::own_target, |editor, index, target| {
            editor.set_values(target, &all[index].1)
        });
    }

    /// Gives a property a key at the playhead, with the value that it shows there.
    pub(super) fn key_present_value(&mut self, node: NodeId, name: &str) {
        match self.stage.value_of(node, name) {
            Some(value) => self.write_all(
                &format!("Keyed {name}"),
                vec![self.write_of(node, [name])],
                Selection::target,
                |editor, _, target| editor.set_values(target, &[(name, value.clone())]),
            ),
            None => {
                _ = self
                    .report::<()>(Err(Error::Refused(format!("type a value for {name} to give it a key"))))
            }
        }
    }

    /// Writes one property of each selected node that has it.
    fn set(&mut self, node: NodeId, name: &str, set: impl Fn(&mut Editor, EditTarget) -> Result<()>) {
        let writes =
            self.nodes_with(node, name).into_iter().map(|node| self.write_of(node, [name])).collect();
        self.write_all(&format!("Set {name}"), writes, Selection::target, |editor, _, target| {
            set(editor, target)
        });
    }

    fn reset(&mut self, node: NodeId, name: &str) {
        let targets: Vec<_> =
            self.nodes_with(node, name).into_iter().map(|node| self.selection.target(node)).collect();
        let reset = |editor: &mut Editor, target: EditTarget| {
            let is_bound = editor
                .details(target.clone())
                .iter()
                .any(|detail| detail.name == name && detail.source == Source::Binding);
            if is_bound { editor.unbind(target, name) } else { editor.reset(target, name) }
        };
        self.change(&format!("Reset {name}"), |editor| {
            editor.group(|editor| targets.into_iter().try_for_each(|target| reset(editor, target)))
        });
    }

    fn bind(&mut self, node: NodeId, name: &str, expression: &str, writes_back: bool) {
        let target = self.selection.target(node);
        self.change(&format!("Bound {name}"), |editor| {
            if writes_back {
                editor.bind_both_ways(target, name, expression)
            } else {
                editor.bind(target, name, expression)
            }
        });
    }

    fn restyle(&mut self, node: NodeId, done: &str, change: impl Fn(&mut Vec<String>)) {
        let nodes = self.moved_with(node);
        let restyle = |editor: &mut Editor, node: NodeId| {
            let mut worn = editor.node(node).map(|node| node.styles.clone()).unwrap_or_default();
            change(&mut worn);
            editor.set_styles(node, &worn.iter().map(String::as_str).collect::<Vec<_>>())
        };
        self.change(done, |editor| {
            editor.group(|editor| nodes.into_iter().try_for_each(|node| restyle(editor, node)))
        });
    }

    /// A property's value as a new resource would have it.
    fn resource_source(&self, node: NodeId, name: &str, resource: &str) -> Result<String> {
        let known =
            self.details.detail(name).map(|detail| self.editor.suggest_values(detail)).unwrap_or_default();
        let live = || self.stage.value_of(node, name)?.to_typed();
        match self
            .details
            .detail(name)
            .and_then(|detail| detail.text.clone())
            .filter(|text| !text.starts_with('@'))
            .or_else(live)
        {
            _ if known.iter().any(|known| known.source.eq_ignore_ascii_case(&format!("@{resource}"))) => {
                Err(Error::Refused(format!("there is a resource `{resource}` already")))
            }
            Some(css) if css.contains("-gradient(") => Ok(format!("\"{css}\"")),
            Some(source) => Ok(source),
            None => Err(Error::Refused(format!("{name} has no value to keep"))),
        }
    }

    /// The node that a row belongs to, and the other selected nodes that have its property. A style is written once.
    fn nodes_with(&self, node: NodeId, name: &str) -> Vec<NodeId> {
        let has_it = |other: &NodeId| {
            self.editor.details(self.selection.target(*other)).iter().any(|detail| detail.name == name)
        };
        self.moved_with(node)
            .into_iter()
            .filter(|other| *other == node || (self.selection.style.is_none() && has_it(other)))
            .collect()
    }

    fn write_of<'n>(&self, node: NodeId, properties: impl IntoIterator<Item = &'n str>) -> Write {
        let details = if self.selection.playhead.is_some() {
            self.editor.details(self.selection.target(node))
        } else {
            Vec::new()
        };
        let has_no_track =
            |name: &&str| details.iter().any(|detail| detail.name == *name && detail.source == Source::Unset);
        let at_rest = |name: &str| {
            Some((
                name.into(),
                self.stage.value_in_file(node, name).filter(|value| value.to_typed().is_some())?,
            ))
        };
        Write {
            place: self.editor.nodes().iter().position(|known| known.id == node).unwrap_or_default(),
            new_tracks: properties.into_iter().filter(has_no_track).filter_map(at_rest).collect(),
        }
    }

    /// Makes some writes as one step. `write` gets the index of each, and the target that `target_of` gives for its node.
    fn write_all(
        &mut self,
        done: &str,
        writes: Vec<Write>,
        target_of: fn(&Selection, NodeId) -> EditTarget,
        write: impl Fn(&mut Editor, usize, EditTarget) -> Result<()>,
    ) {
        let selection = self.selection.clone();
        let place_of = |node: &NodeId| self.editor.nodes().iter().position(|known| known.id == *node);
        let selected: Vec<_> = selection.nodes.iter().filter_map(place_of).collect();
        let end = Some(self.timeline.length).filter(|length| *length > 0.0).unwrap_or(USUAL_SECONDS);
        let write_each = |editor: &mut Editor| {
            for (index, Write { place, new_tracks }) in writes.iter().enumerate() {
                write(editor, index, target_of(&selection, editor.nodes()[*place].id))?;
                let Some(Playhead { timeline, seconds }) = selection.playhead.as_ref() else { continue };
                for (name, rest) in new_tracks {
                    let other_end = EditTarget::from(editor.nodes()[*place].id)
                        .at_key(timeline, if *seconds > 0.0 { 0.0 } else { end });
                    editor.set_values(other_end, &[(name, rest.clone())])?;
                }
            }
            Ok(selected.iter().map(|&place| editor.nodes()[place].id).collect())
        };
        self.edit(done, |editor| editor.group(write_each));
    }
}

/// One node that values are about to be written for.
struct Write {
    /// Its index among the file's nodes. Its id may change, since a node that is keyed gets a name.
    place: usize,
    /// The properties that get their first key, each with its value at rest. That becomes a key at the timeline's other
    /// end, so that there is something to animate between.
    new_tracks: Vec<(String, Value)>,
}
