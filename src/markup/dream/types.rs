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

/// DreamGUI's other types. A game's own widget or alias with such a name comes first.
const KINDRED: [Kindred; 34] = [
    Kindred::plain("Texture", On::IMAGE),
    Kindred::plain("Empty", On::WIDGET),
    Kindred::plain("Polygon", On::POLYGON),
    Kindred::plain("PolygonLine", On::POLYGON_LINE),
    Kindred::plain("Ring", On::RING),
    Kindred::plain("Shape", On::SHAPE),
    Kindred::plain("Line2DRaw", On::POLYLINE),
    Kindred::plain("BackgroundBlur", On::WIDGET.union(On::BLUR)),
    Kindred::plain("Glass", On::WIDGET.union(On::GLASS)),
    Kindred::plain("Native.ScrollBox", On::SCROLL),
    Kindred::like("Native.Border", "Panel", On::BORDER),
    Kindred::like("Native.EditableText", "TextField", On::INPUT),
    Kindred {
        defaults: &[("lines", 4.0)],
        ..Kindred::like("Native.MultiLineEditableText", "TextField", On::INPUT)
    },
    Kindred::like("Native.RadioButton", "Checkbox", On::TOGGLE).stand_in(),
    Kindred::like("Native.TabView", "Tabs", On::TABS),
    Kindred::like("Native.TileView", "Tiles", On::LIST),
    Kindred::like("Native.TreeView", "Tree", On::LIST),
    Kindred {
        defaults: &[("marquee", 1.0)],
        ..Kindred::like("Native.Throbber", "ProgressRing", On::empty())
    },
    Kindred::like("Native.RingMenu", "RadialMenu", On::empty()),
    Kindred::like("Native.InputKeySelector", "Button", On::BUTTON).stand_in(),
    Kindred::like("Native.ScrollBar", "Slider", On::SLIDER).stand_in(),
    Kindred::like("Native.ExpandableArea", "Panel", On::empty()).stand_in(),
    Kindred::like("Native.Dialog", "Panel", On::empty()).stand_in(),
    Kindred::inert("Native.MenuAnchor"),
    Kindred::inert("Native.NativeWidgetHost"),
    Kindred::inert("MenuAnchor"),
    Kindred::inert("Line2DChildren"),
    Kindred::inert("StaticMesh"),
    Kindred::inert("BackgroundPixelate"),
    Kindred::inert("PixelSort"),
    Kindred::inert("AdjustmentLayer"),
    Kindred::inert("StylizeEffect"),
    Kindred::inert("NiagaraSystem"),
    Kindred::inert("UMGWidget"),
];

/// A type of DreamGUI's, and what it becomes.
pub struct Kindred {
    name: &'static str,
    /// Our type for it, unless that follows from its role.
    pub ours: Option<&'static str>,
    pub role: On,
    /// The values that make ours more like it. For a switch, 1 is true.
    pub defaults: &'static [(&'static str, f64)],
    /// Whether ours only takes its place, and does not do what it does.
    pub is_stand_in: bool,
}

impl Kindred {
    const fn plain(name: &'static str, role: On) -> Self {
        Self { name, ours: None, role, defaults: &[], is_stand_in: false }
    }

    const fn like(name: &'static str, ours: &'static str, role: On) -> Self {
        Self { ours: Some(ours), ..Self::plain(name, role) }
    }

    /// An empty box, which still holds its children.
    const fn inert(name: &'static str) -> Self {
        Self::plain(name, On::WIDGET).stand_in()
    }

    const fn stand_in(self) -> Self {
        Self { is_stand_in: true, ..self }
    }
}

pub const ATTACHMENTS: [(&str, On); 13] = [
    ("AspectRatio", On::ASPECT),
    ("Spacer", On::SPACER),
    ("UIButton", On::CLICKABLE),
    ("UIListView", On::LIST),
    ("UIRecyclableScrollView", On::LIST),
    ("UITreeView", On::LIST),
    ("UITileView", On::LIST.union(On::TILES)),
    ("UIDragSource", On::DRAG_SOURCE),
    ("UIDropTarget", On::DROP_TARGET),
    ("MaskTransition", On::MASK_TRANSITION),
    ("DreamMaskTransition", On::MASK_TRANSITION),
    ("LayerGroup", On::LAYER_GROUP),
    ("DreamLayerGroup", On::LAYER_GROUP),
];

/// Our own types that also take DreamGUI's names.
pub const ROLES: [(&str, On); 11] = [
    ("Button", On::BUTTON),
    ("Toggle", On::TOGGLE),
    ("Checkbox", On::TOGGLE),
    ("Slider", On::SLIDER),
    ("Dropdown", On::DROPDOWN),
    ("TextField", On::INPUT),
    ("ProgressBar", On::PROGRESS),
    ("SpinBox", On::SLIDER),
    ("RichText", On::RICH_TEXT),
    ("List", On::LIST),
    ("Text", On::TEXT),
];

pub fn kindred(name: &str) -> Option<&'static Kindred> {
    KINDRED.iter().find(|known| name::clash(known.name, name))
}

/// Whether a name is one of DreamGUI's types that a game's own may hide.
pub fn is_kindred_type(name: &str) -> bool {
    kindred(name).is_some()
}

/// Whether only DreamGUI's files write this type. Ours write `Text`, `Image`, `ScaleBox` and `SafeZone` too.
pub fn is_only_theirs(name: &str) -> bool {
    let is_shared = ["Text", "Image", "ScaleBox", "SafeZone"].iter().any(|ours| name::clash(ours, name));
    (is_type(name) && !is_shared)
        || name.split_once('.').is_some_and(|(prefix, _)| name::clash(prefix, "Native"))
}

/// What a type of DreamGUI's is.
pub fn role_of_type(name: &str) -> Option<On> {
    TAGS.iter().find(|(known, _)| name::clash(known, name)).map(|&(_, role)| role)
}

/// Whether a name is one of DreamGUI's types. No alias or registered widget can hide those.
pub fn is_type(name: &str) -> bool {
    role_of_type(name).is_some()
}

pub fn type_names<'a>() -> impl Iterator<Item = &'a str> {
    TAGS.iter().map(|(name, _)| *name).chain(KINDRED.iter().map(|known| known.name))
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
    let owners = TAGS
        .iter()
        .chain(&ATTACHMENTS)
        .chain(&ROLES[..7])
        .filter(|it| on.contains(it.1) && !it.0.starts_with("Dream"));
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

/// The files that a path such as `Plugin.Skins:Looks/Night.dui` may mean, if it names a plug-in.
pub fn plugin_paths(written: &str) -> Option<Vec<String>> {
    let (plugin, path) = written.strip_prefix("Plugin.")?.split_once(':')?;
    Some(vec![format!("Plugins/{plugin}/DUI/{path}"), format!("{plugin}/{path}"), path.into()])
}

/// Whether a property takes an asset, whose path DreamGUI's files may put in quotes.
pub fn takes_asset(property: &str) -> bool {
    let all = [
        "Brush.ResourceObject",
        "BodyTexture",
        "BodySpriteTexture",
        "ClipMask.Texture",
        "Texture",
        "Sprite",
        "Font",
    ];
    all.iter().any(|known| name::same(known, property))
}

/// Whether a path names the bold face of DreamGUI's default font, which stands for our own in bold.
pub fn is_default_bold_font(path: &str) -> bool {
    path.starts_with("/DreamGUI/DefaultFont") && path.contains("Bold")
}

/// Whether a path names one of DreamGUI's default assets, which stands for our own default.
pub fn is_default_asset(path: &str) -> bool {
    path.starts_with("/DreamGUI/Default")
}
