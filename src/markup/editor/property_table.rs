//! The properties and events that a type of node has.

use rustc_hash::FxHashSet;

use crate::{
    class::{ANCHORS, COMMON_EVENTS},
    markup::{
        registry::{AttachmentType, Extra, Registry, ResolvedType, pascal_case},
        syntax::ast::Type,
    },
    name::Name,
    style::{PropertyInfo, STYLE_PROPERTIES, Style, ValueKind},
};

/// The sections of the style's properties, each with its first property in the table.
const SECTIONS: [(&str, &str); 7] = [
    ("width", "Size and place"),
    ("flow", "Children"),
    ("background", "Box"),
    ("opacity", "Transform"),
    ("state_transition", "Behaviour"),
    ("color", "Lettering"),
    ("language", "Language and readers"),
];

/// One property of one node, from [`Editor::details`](super::Editor::details).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Detail {
    /// The property's name, as [`Editor::set`](super::Editor::set) takes it.
    pub name: String,
    /// The heading that it belongs under.
    pub section: String,
    /// What it is called in its widget's property table, if it is there.
    pub property: Option<&'static str>,
    /// What the property takes. With `None` it takes any data.
    pub kind: Option<ValueKind>,
    /// The words that it may be, if it is usually one of a few.
    pub choices: Vec<String>,
    /// What it is for.
    pub doc: &'static str,
    /// Where its value comes from.
    pub source: Source,
    /// What is written there, as a field shows it.
    pub text: Option<String>,
    /// Whether it is bound both ways, so that the player's changes are written to the data.
    pub writes_back: bool,
    /// Why it cannot be set, if it cannot.
    pub lock: Option<String>,
}

/// Where a value or a route comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// No line gives it, so the theme, an ancestor or its class does.
    Unset,
    /// A line of the node's own, or of the style, state or key that is being edited.
    Node,
    /// A binding of the node's own.
    Binding,
    /// A line of the style with this name.
    Style(String),
    /// It follows from DreamGUI's names on the node.
    Derived,
    /// The timeline that is being edited has keys for it, but none at this time.
    Timeline,
}

impl Detail {
    pub(in crate::markup) fn new(
        name: &str,
        section: &str,
        kind: Option<ValueKind>,
        doc: &'static str,
    ) -> Self {
        let choices = match kind {
            Some(ValueKind::Word(words)) => words.to_vec(),
            Some(ValueKind::Anchor) => ANCHORS.map(|it| it.0).into(),
            Some(ValueKind::Theme) => vec!["Dark", "Light", "HighContrast"],
            _ => Vec::new(),
        };
        let (name, section, choices) =
            (name.into(), section.into(), choices.into_iter().map(Into::into).collect());
        Self {
            name,
            section,
            property: None,
            kind,
            choices,
            doc: doc.trim(),
            source: Source::Unset,
            text: None,
            writes_back: false,
            lock: None,
        }
    }

    /// Offers the game's looks or actions, if it takes one of those.
    fn with_names_of(mut self, registry: &Registry) -> Self {
        if self.name == "Look" {
            self.choices = registry.looks.keys().map(Name::to_string).collect();
        } else if self.kind == Some(ValueKind::Action) {
            self.choices = registry.actions.keys().map(Name::to_string).collect();
        }
        self
    }

    /// Its name without that of its attachment or state.
    pub(in crate::markup) fn leaf(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    fn of(info: &PropertyInfo, section: &str) -> Self {
        Self {
            property: Some(info.name),
            ..Self::new(&pascal_case(info.name), section, Some(info.kind), info.doc)
        }
    }
}

/// What a prop of a type takes. With `None` it takes any data.
pub fn kind_of_prop(declared: Type) -> Option<ValueKind> {
    match declared {
        Type::Text => Some(ValueKind::Phrase),
        Type::String => Some(ValueKind::Text),
        Type::Number | Type::Integer => Some(ValueKind::Number),
        Type::Bool => Some(ValueKind::Bool),
        Type::Color => Some(ValueKind::Color),
        Type::Vector2 => Some(ValueKind::Vec2),
        Type::Asset | Type::Class | Type::Enum | Type::Data => None,
    }
}

/// Every property of a type, section by section, with no value.
pub fn properties_of(registry: &Registry, node_type: &ResolvedType) -> Vec<Detail> {
    let (own, mut all) = (node_type.type_name(), Vec::new());
    for (name, prop) in node_type.interface().into_iter().flat_map(|class| &class.props) {
        let kind = if prop.kind == Type::Asset { Some(ValueKind::Brush) } else { kind_of_prop(prop.kind) };
        all.push(Detail::new(name.as_str(), own, kind, "A prop of its class."));
    }
    if let Some(kind) = node_type.kind() {
        if kind.label.is_some() && node_type.interface().is_none() {
            all.push(Detail::new("Text", own, Some(ValueKind::Phrase), "Its label."));
        }
        all.extend(kind.properties.iter().map(|property| Detail::of(&property.info, own)));
    }
    let extras = node_type.kind().map_or(&[][..], |kind| kind.extras).iter().chain(Extra::COMMON);
    let (animations, extras): (Vec<_>, Vec<_>) = extras.partition(|extra| extra.name.ends_with("Animation"));
    all.extend(extras.iter().map(|extra| Detail::new(extra.name, own, extra.kind, extra.doc)));
    let mut section = own;
    for (_, info) in STYLE_PROPERTIES {
        section = SECTIONS.iter().find(|(first, _)| *first == info.name).map_or(section, |(_, title)| title);
        all.push(Detail::of(info, section));
        if info.name == Style::LAYOUT_TRANSITION.name() {
            all.extend(
                animations.iter().map(|extra| Detail::new(extra.name, section, extra.kind, extra.doc)),
            );
        }
    }
    // The first of a name hides the others.
    let mut seen = FxHashSet::default();
    all.retain(|detail| seen.insert(Name::from(&*detail.name)));
    all.into_iter().map(|detail| detail.with_names_of(registry)).collect()
}

/// The fields of an attachment, each named as in `Screen.Layer`.
pub fn fields_of(registry: &Registry, attachment: &AttachmentType) -> Vec<Detail> {
    let section = format!("+ {}", attachment.name);
    let fields = attachment.fields.iter().map(|field| {
        let name = format!("{}.{}", attachment.name, pascal_case(field.name.as_str()));
        Detail::new(&name, &section, field.kind, field.doc).with_names_of(registry)
    });
    fields.collect()
}

/// The names of the events of a type with some attachments, its own first.
pub fn event_names(registry: &Registry, node_type: &ResolvedType, attached: &[Name]) -> Vec<String> {
    let of_class = node_type.interface().into_iter().flat_map(|class| class.events.keys());
    let of_widget = node_type.kind().into_iter().flat_map(|kind| &kind.events);
    let attachments = attached.iter().filter_map(|name| registry.attachments.get(name));
    let others = of_widget.chain(attachments.flat_map(|attachment| &attachment.events)).map(|(name, _)| name);
    let names = of_class.chain(others).map(Name::as_str).chain(COMMON_EVENTS.map(|(name, _)| name));
    let mut seen = FxHashSet::default();
    names.map(pascal_case).filter(|name| seen.insert(name.clone())).collect()
}
