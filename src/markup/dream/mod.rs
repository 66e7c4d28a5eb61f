//! DreamGUI's names, put in our own terms. Nothing outside this folder knows them.

mod algebra;
mod containers;
mod known;
mod names;
mod placement;
mod visuals;

pub use algebra::translated;
pub use containers::Parent;
pub use names::{is_property, owner_of, property_names};

use super::{
    compile::{Place, Report, Setting, Site, Thing},
    registry::built_in,
};
use crate::{diagnostic::Code, name::Name};
use known::Known;
use names::On;

/// A type of node or an attachment.
#[derive(Clone, Copy)]
pub struct Tag(On);

const TAGS: [(&str, On); 18] = [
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
const ATTACHMENTS: [(&str, On); 3] =
    [("AspectRatio", On::ASPECT), ("Spacer", On::SPACER), ("UIButton", On::CLICKABLE)];

/// Ours that have DreamGUI's names too.
const ROLES: [(&str, On); 8] = [
    ("Button", On::BUTTON),
    ("Toggle", On::TOGGLE),
    ("Checkbox", On::TOGGLE),
    ("Slider", On::SLIDER),
    ("Dropdown", On::DROPDOWN),
    ("TextField", On::INPUT),
    ("ProgressBar", On::PROGRESS),
    ("Text", On::TEXT),
];

impl Tag {
    pub fn named(name: &str) -> Option<Self> {
        TAGS.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| Self(it.1))
    }

    pub fn names<'a>() -> impl Iterator<Item = &'a str> {
        TAGS.iter().map(|it| it.0)
    }
}

fn attachments() -> impl Iterator<Item = &'static (&'static str, On)> {
    TAGS.iter().filter(|it| On::CONTAINERS.contains(it.1)).chain(&ATTACHMENTS)
}

pub fn attachment_names<'a>() -> impl Iterator<Item = &'a str> {
    attachments().map(|it| it.0)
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

/// It stands for our own default.
pub fn is_default_asset(path: &str) -> bool {
    path.starts_with("/DreamGUI/Default")
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    None,
    /// One `each`, and nothing else.
    Each,
    Some,
}

/// A node as a file has it, with either a tag or a thing of ours.
pub struct Written<'a> {
    pub tag: Option<Tag>,
    pub thing: Option<Thing>,
    pub settings: Vec<Setting>,
    pub attached: Vec<(Name, Site)>,
    pub content: Content,
    pub site: &'a Site,
}

pub struct Translated {
    pub thing: Thing,
    pub settings: Vec<Setting>,
    pub attached: Vec<(Name, Site)>,
    /// What it is to its children.
    pub inner: Parent,
    /// The type and settings of a widget that it needs around it.
    pub frame: Option<(&'static str, Vec<Setting>)>,
}

pub fn translate(written: Written, parent: &Parent, report: &mut Report) -> Translated {
    let Written { tag, thing, settings, mut attached, content, site } = written;
    let mut on = tag.map_or_else(|| role_of(thing.as_ref()), |it| it.0);
    attached.retain(|(name, site)| match attachments().find(|it| name.is(it.0)) {
        Some(&(_, role)) => {
            let is_taken = thing.is_some() || on.contains(On::TEXT);
            if On::CONTAINERS.contains(role) && (on - role).intersects(On::CONTAINERS) {
                report.fault(site, Code::Misplaced, "a node has one container at most".into(), || None);
            } else if On::WIDGETS_OF_THEIR_OWN.contains(role) && is_taken {
                report.fault(
                    site,
                    Code::Misplaced,
                    format!("`{name}` cannot be attached to this type"),
                    || Some("make it a node of its own".into()),
                );
            } else {
                on |= role;
            }
            false
        }
        None if name.as_str().starts_with('/') => {
            report.warn(
                site,
                Code::NotHonoured,
                format!("`{name}` is a class of Unreal's, and has no effect"),
                || None,
            );
            false
        }
        None => true,
    });
    let is_brushed = |it: &Setting| {
        it.is("Color") || it.name.key().starts_with("brush.") || it.name.key().starts_with("anchordata.")
    };
    let is_picture = settings.iter().any(|it| it.is("Source"))
        || !(settings.iter().any(is_brushed) || content != Content::None || on != On::IMAGE);
    let thing =
        thing.or_else(|| (on.contains(On::IMAGE) && is_picture).then(|| Thing::Widget(built_in("Image"))));
    on.set(On::IMAGE, on.contains(On::IMAGE) && thing.is_none());

    let mut known = Known::new(on, site, report);
    for setting in settings {
        let scope = match &setting.place {
            Place::Own => on | On::ANY,
            Place::Slot => On::SLOT,
            Place::Attached(name) if let Some(it) = attachments().find(|it| name.is(it.0)) => it.1,
            Place::Attached(_) => {
                known.ours.push(setting);
                continue;
            }
        };
        let is_prop = setting.place == Place::Own
            && thing.as_ref().and_then(Thing::interface).is_some_and(|it| {
                it.props.contains_key(&setting.name) || it.events.contains_key(&setting.name)
            });
        known.sort(setting, if is_prop { On::empty() } else { scope });
    }

    let thing = own_thing(thing, &known, content);
    visuals::derive(&mut known);
    let (is_in_flow, frame) = placement::derive(&mut known, parent, content);
    let inner = containers::derive(&mut known, &thing, is_in_flow);
    Translated { thing, settings: known.into_settings(), attached, inner, frame }
}

fn role_of(thing: Option<&Thing>) -> On {
    let kind = thing.and_then(Thing::kind).filter(|it| !it.doc.is_empty());
    ROLES.iter().find(|role| kind.is_some_and(|it| it.name.as_str() == role.0)).map_or(On::empty(), |it| it.1)
}

fn own_thing(thing: Option<Thing>, known: &Known, content: Content) -> Thing {
    let is = |name| matches!(&thing, Some(Thing::Widget(it)) if it.name.as_str() == name);
    Thing::Widget(built_in(match known.on {
        _ if is("ProgressBar") && known.word("Shape") == Some("Radial") => "ProgressRing",
        on if content == Content::Each && (is("Scroller") || on.contains(On::SCROLL)) => "List",
        _ if let Some(thing) = thing => return thing,
        on if on.contains(On::TEXT) && known.is_on("bRichText") => "RichText",
        on if on.contains(On::TEXT) => "Text",
        on if on.contains(On::SCALE) => "ScaleBox",
        on if on.contains(On::SAFE) => "SafeZone",
        on if on.contains(On::SCROLL) => "Scroller",
        on if on.contains(On::SWITCHER) => "Switcher",
        _ => "Column",
    }))
}

/// The same for one key of a timeline's track.
pub fn animated(setting: Setting, thing: &Thing, report: &mut Report) -> Option<Setting> {
    let (site, name) = (setting.site.clone(), setting.name.clone());
    let mut known = Known::new(role_of(Some(thing)), &site, report);
    known.sort(setting, known.on | On::ANY | On::ANIMATED);
    if known.has_leftovers() {
        known.report.warn(
            &site,
            Code::NotHonoured,
            format!("`{name}` cannot be animated, so this track has no effect"),
            || None,
        );
    }
    known.into_settings().into_iter().next()
}
