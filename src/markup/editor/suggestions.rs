//! What could be written as a value: words, tokens, resources, ids and data.

use super::{Detail, Version, property_table::kind_of_prop};
use crate::{
    class::{Step, theme_tokens},
    data::Data,
    markup::{
        compile::WEIGHTS,
        ir::{LoopItem, SAMPLE_THEME},
        registry::{pascal_case, timeline_name},
        syntax::{
            ast::{Declared, Form, Type},
            is_name,
        },
    },
    name::Name,
    style::ValueKind,
};

/// How many fields deep the paths into data go.
const DEEPEST_PATH: usize = 4;
const MOST_PATHS: usize = 2000;

/// The kinds that stand for files.
pub const ALL_ASSETS: &[SuggestionKind] = &[
    SuggestionKind::Picture,
    SuggestionKind::Font,
    SuggestionKind::Material,
    SuggestionKind::Sheet,
    SuggestionKind::Markup,
];

/// Something that could be written at some place of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// What is written, such as `@Theme.Accent` or `/art/frame`.
    pub source: String,
    /// What sort of thing it is.
    pub kind: SuggestionKind,
    /// A few words about it, such as a resource's value. It may be empty.
    pub about: String,
}

/// What a [`Suggestion`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SuggestionKind {
    /// A word of the language, or one of those that a property takes.
    Word,
    /// One of the theme's tokens.
    Token,
    /// A resource that the file declares or imports.
    Resource,
    /// A style that the file declares or imports.
    Style,
    /// A node's id.
    Id,
    /// A timeline.
    Timeline,
    /// A prop, a loop's item, or a path into one of those.
    Data,
    /// A function for expressions.
    Function,
    /// A picture's file.
    Picture,
    /// A font's file.
    Font,
    /// A material's WGSL file.
    Material,
    /// A JSON file, which may describe a sprite sheet.
    Sheet,
    /// A `.dui` file.
    Markup,
}

impl Suggestion {
    pub(in crate::markup) fn new(
        source: impl Into<String>,
        kind: SuggestionKind,
        about: impl Into<String>,
    ) -> Self {
        Self { source: source.into(), kind, about: about.into() }
    }
}

/// The values that suit a property, but for the paths of assets.
pub fn values(version: &Version, detail: &Detail) -> Vec<Suggestion> {
    let leaf = Name::from(detail.leaf());
    let words = match detail.kind {
        _ if leaf.is("FontWeight") => WEIGHTS.map(|(word, _)| word).into(),
        Some(ValueKind::Bool) => vec!["true", "false"],
        Some(ValueKind::Length) => vec!["Auto"],
        Some(ValueKind::Corners) => vec!["Round"],
        Some(
            ValueKind::Brush | ValueKind::Mask | ValueKind::Shadow | ValueKind::Filter | ValueKind::Template,
        ) => vec!["None"],
        _ => detail.choices.iter().map(String::as_str).collect(),
    };
    let mut all: Vec<_> =
        words.into_iter().map(|word| Suggestion::new(word, SuggestionKind::Word, "")).collect();
    if leaf.is("Look") {
        let looks = version.store.sources.values().flat_map(|source| &source.document.file.looks);
        let own = looks
            .filter_map(|look| look.id.as_ref())
            .filter(|name| !detail.choices.iter().any(|known| **known == *name.text));
        all.extend(own.map(|name| Suggestion::new(&*name.text, SuggestionKind::Word, "")));
    } else if timeline_name(&leaf) {
        all.extend(timelines(version));
    } else if leaf.is("Focus") || leaf.key().starts_with("neighbor") {
        all.extend(ids(version));
    } else if detail.choices.is_empty() {
        all.extend(resources_and_tokens(version, detail.kind));
    }
    all
}

/// The resources and tokens that suit a kind of value. With no kind, those are all.
pub fn resources_and_tokens(version: &Version, wanted: Option<ValueKind>) -> Vec<Suggestion> {
    let mut all = Vec::new();
    for (prefix, scope) in version.scope().into_iter().flat_map(|scope| scope.with_namespaces()) {
        for (source, index) in scope.resources.values() {
            let resource = &source.document.file.resources[*index];
            if let Some((value, _)) = &resource.value
                && wanted.is_none_or(|wanted| resource_suits(resource, &value.form, wanted))
            {
                let name = format!("@{prefix}{}", resource.name.text);
                all.push(Suggestion::new(name, SuggestionKind::Resource, source.document.source(value.span)));
            }
        }
    }
    for (name, sample) in theme_tokens(&SAMPLE_THEME) {
        let kind = if sample.as_number().is_some() { ValueKind::Number } else { ValueKind::Color };
        if wanted.is_none_or(|wanted| suits(kind, wanted)) {
            all.push(Suggestion::new(format!("@Theme.{name}"), SuggestionKind::Token, kind.to_string()));
        }
    }
    all
}

fn resource_suits(resource: &Declared, value: &Form, wanted: ValueKind) -> bool {
    let is_gradient = matches!(value, Form::Text(text) if text.contains("-gradient("));
    match wanted {
        ValueKind::Brush | ValueKind::Mask if is_gradient => true,
        ValueKind::Brush | ValueKind::Mask | ValueKind::Sheet | ValueKind::Text
            if resource.kind == Type::Asset =>
        {
            true
        }
        _ => !is_gradient && kind_of_prop(resource.kind).is_some_and(|kind| suits(kind, wanted)),
    }
}

fn suits(kind: ValueKind, wanted: ValueKind) -> bool {
    use ValueKind::{Brush, Color, Corners, Edges, Filter, Length, Number, Path, Phrase, Text};
    kind == wanted
        || matches!(
            (kind, wanted),
            (Color, Brush) | (Number, Length | Edges | Corners) | (Text, Phrase | Path | Filter)
        )
}

/// The kinds of file whose paths a property takes.
pub fn asset_kinds(detail: &Detail) -> &'static [SuggestionKind] {
    use SuggestionKind::{Font, Markup, Material, Picture, Sheet};
    match detail.kind {
        Some(ValueKind::Brush) => &[Picture, Material],
        Some(ValueKind::Mask) => &[Picture],
        Some(ValueKind::Filter) => &[Material],
        Some(ValueKind::Sheet) => &[Sheet],
        Some(ValueKind::Theme | ValueKind::Template) => &[Markup],
        Some(ValueKind::Text) if detail.leaf() == "Font" => &[Font],
        Some(_) => &[],
        None => ALL_ASSETS,
    }
}

pub fn styles(version: &Version) -> Vec<Suggestion> {
    let mut all = Vec::new();
    for (prefix, scope) in version.scope().into_iter().flat_map(|scope| scope.with_namespaces()) {
        for (source, index) in scope.styles.values() {
            let names = source.document.file.styles[*index].id.iter();
            all.extend(names.map(|name| {
                Suggestion::new(format!("{prefix}{}", name.text), SuggestionKind::Style, &*source.path)
            }));
        }
    }
    all
}

pub fn ids(version: &Version) -> impl Iterator<Item = Suggestion> {
    let named = version.class().into_iter().flat_map(|class| class.named.values());
    named.map(|named| Suggestion::new(&*named.id, SuggestionKind::Id, named.node_type.type_name()))
}

pub fn timelines(version: &Version) -> impl Iterator<Item = Suggestion> {
    let names = version.class().into_iter().flat_map(|class| &class.timelines);
    names.map(|name| Suggestion::new(name.as_str(), SuggestionKind::Timeline, ""))
}

/// The paths that an expression inside some loops can read. `samples` is a record of what the props may hold, for those whose
/// shape the file does not know.
pub fn data(version: &Version, loops: &[LoopItem], samples: &Data) -> Vec<Suggestion> {
    let mut all = Vec::new();
    for item in loops.iter().rev() {
        let step_into = |data: Data, step: &Step| match step {
            Step::Name(name) => data.field(name).clone(),
            _ => data.items().first().cloned().unwrap_or_default(),
        };
        let given = item.steps.as_ref().map(|steps| steps.iter().fold(samples.clone(), step_into));
        add_paths(
            &mut all,
            item.name.as_str(),
            "the loop's item",
            given.as_ref().filter(|given| !given.is_none()).unwrap_or(&item.sample),
            1,
        );
    }
    for (name, prop) in version.class().into_iter().flat_map(|class| &class.props) {
        let sample = Some(samples.field(name)).filter(|given| !given.is_none()).unwrap_or(&prop.sample);
        add_paths(&mut all, name.as_str(), &format!("{:?}", prop.kind), sample, 1);
    }
    all
}

fn add_paths(all: &mut Vec<Suggestion>, path: &str, about: &str, sample: &Data, depth: usize) {
    all.push(Suggestion::new(path, SuggestionKind::Data, about));
    for (name, field) in sample.fields().filter(|_| depth < DEEPEST_PATH) {
        let name = pascal_case(name.as_str());
        if is_name(&name) && all.len() < MOST_PATHS {
            let is_plain = field.items().is_empty() && field.fields().next().is_none();
            let about =
                if is_plain { format!("{field:?}").chars().take(40).collect() } else { String::new() };
            add_paths(all, &format!("{path}.{name}"), &about, field, depth + 1);
        }
    }
}
