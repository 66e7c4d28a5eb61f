//! DreamGUI's types and attachments, and how it spells classes and paths.

use super::names::{On, rules_for};
use crate::{markup::registry::ResolvedType, name};

pub const TAGS: [(&str, On); 18] = [
    ("Widget", On::WIDGET),
    ("Text", On::TEXT),
    ("Image", On::IMAGE),
    ("RectBlock", On::RECT),
    ("VerticalBox", On::VERTICAL),
    ("HorizontalBox", On::HORIZONTAL),
    ("StackBox", On::STACK_BOX),
    ("Overlay", On::OVERLAY),
    ("CanvasPanel", On::CANVAS),
    ("GridPanel", On::GRID),
    ("UniformGridPanel", On::UNIFORM),
    ("WrapBox", On::WRAP),
    ("SizeBox", On::SIZE),
    ("ScaleBox", On::SCALE),
    ("SafeZone", On::SAFE),
    ("ScrollBox", On::SCROLL),
    ("WidgetSwitcher", On::SWITCHER),
    ("Border", On::BORDER),
];

pub const ATTACHMENTS: [(&str, On); 3] =
    [("AspectRatio", On::ASPECT), ("Spacer", On::SPACER), ("UIButton", On::CLICKABLE)];

/// Our own types that also take DreamGUI's names.
pub const ROLES: [(&str, On); 8] = [
    ("Button", On::BUTTON),
    ("Toggle", On::TOGGLE),
    ("Checkbox", On::TOGGLE),
    ("Slider", On::SLIDER),
    ("Dropdown", On::DROPDOWN),
    ("TextField", On::INPUT),
    ("ProgressBar", On::PROGRESS),
    ("Text", On::TEXT),
];

/// What a type of DreamGUI's is.
pub fn role_of_type(name: &str) -> Option<On> {
    TAGS.iter().find(|(known, _)| name::clash(known, name)).map(|&(_, role)| role)
}

/// Whether a name is one of DreamGUI's types. No alias or registered widget can hide those.
pub fn is_type(name: &str) -> bool {
    role_of_type(name).is_some()
}

pub fn type_names<'a>() -> impl Iterator<Item = &'a str> {
    TAGS.iter().map(|(name, _)| *name)
}

pub fn attachments() -> impl Iterator<Item = &'static (&'static str, On)> {
    TAGS.iter().filter(|it| On::CONTAINERS.contains(it.1)).chain(&ATTACHMENTS)
}

pub fn attachment_names<'a>() -> impl Iterator<Item = &'a str> {
    attachments().map(|it| it.0)
}

/// Which of DreamGUI's names one of our own types takes.
pub fn role_of(node_type: Option<&ResolvedType>) -> On {
    let kind = node_type.and_then(ResolvedType::kind).filter(|it| !it.doc.is_empty());
    ROLES.iter().find(|role| kind.is_some_and(|it| it.name.as_str() == role.0)).map_or(On::empty(), |it| it.1)
}

/// Help for a name that belongs somewhere else.
pub fn owner_of(name: &str) -> Option<String> {
    let on = rules_for(&name.into(), On::all() - On::ANIMATED).fold(On::empty(), |all, it| all | it.on);
    let owners = TAGS.iter().chain(&ATTACHMENTS).chain(&ROLES[..7]).filter(|it| on.contains(it.1));
    let owners: Vec<_> = owners.map(|it| format!("`{}`", it.0)).take(4).collect();
    match owners.is_empty() {
        true => on.contains(On::SLOT).then(|| format!("write `@slot {name} = …`")),
        false => Some(format!("it belongs to {}", owners.join(", "))),
    }
}

/// Our name for a type.
pub fn control(name: &str) -> &str {
    let bare = name.split_once('.').filter(|it| it.0.eq_ignore_ascii_case("Native")).map_or(name, |it| it.1);
    if bare.eq_ignore_ascii_case("TextInput") { "TextField" } else { bare }
}

pub fn without_prefix(class: &str) -> &str {
    class.strip_prefix("WBP_").unwrap_or(class)
}

/// The files that an asset path may mean. `/Game` is the root itself, and a file lacks its class's prefix.
pub fn asset_paths(path: &str) -> Vec<String> {
    let mut all = Vec::new();
    for path in [path].into_iter().chain(path.strip_prefix("/Game").filter(|it| it.starts_with('/'))) {
        let (folder, name) = path.rsplit_once('/').unwrap_or_default();
        // As in `Card.Card`.
        let name = name
            .split_once('.')
            .filter(|(package, object)| object.starts_with(package))
            .map_or(name, |it| it.0);
        all.extend([name, without_prefix(name)].map(|name| format!("{folder}/{name}")));
    }
    all.dedup();
    all
}

/// Whether a path names one of DreamGUI's default assets, which stands for our own default.
pub fn is_default_asset(path: &str) -> bool {
    path.starts_with("/DreamGUI/Default")
}
