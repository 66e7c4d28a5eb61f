//! The table of DreamGUI's properties and events.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::algebra::*;
use crate::{
    class::Expr,
    data::Data,
    name::Name,
    style::ValueKind::{self, Bool, Brush, Color, Number, Word},
};

bitflags::bitflags! {
    /// What a node must be, or have attached, for a name to mean something.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct On: u64 {
        const ANY = 1;
        const SLOT = 1 << 1;
        const ANIMATED = 1 << 2;
        const WIDGET = 1 << 3;
        const TEXT = 1 << 4;
        const IMAGE = 1 << 5;
        const RECT = 1 << 6;
        const VERTICAL = 1 << 7;
        const HORIZONTAL = 1 << 8;
        const STACK_BOX = 1 << 9;
        const OVERLAY = 1 << 10;
        const CANVAS = 1 << 11;
        const GRID = 1 << 12;
        const UNIFORM = 1 << 13;
        const WRAP = 1 << 14;
        const SIZE = 1 << 15;
        const SCALE = 1 << 16;
        const SAFE = 1 << 17;
        const SCROLL = 1 << 18;
        const SWITCHER = 1 << 19;
        const BORDER = 1 << 20;
        const ASPECT = 1 << 21;
        const SPACER = 1 << 22;
        const CLICKABLE = 1 << 23;
        const BUTTON = 1 << 24;
        const TOGGLE = 1 << 25;
        const SLIDER = 1 << 26;
        const DROPDOWN = 1 << 27;
        const INPUT = 1 << 28;
        const PROGRESS = 1 << 29;
        const POLYGON = 1 << 30;
        const POLYGON_LINE = 1 << 31;
        const RING = 1 << 32;
        const SHAPE = 1 << 33;
        const POLYLINE = 1 << 34;
        const BLUR = 1 << 35;
        const GLASS = 1 << 36;
        const LIST = 1 << 37;
        const TILES = 1 << 38;
        const TABS = 1 << 39;
        const MASK_TRANSITION = 1 << 40;
        const LAYER_GROUP = 1 << 41;
        const DRAG_SOURCE = 1 << 42;
        const DROP_TARGET = 1 << 43;
        const RICH_TEXT = 1 << 44;

        const CONTAINERS = (1 << 21) - (1 << 7);
        const SHAPES = (1 << 35) - (1 << 30);
        const CONTROLS = (1 << 30) - (1 << 23);
        const WIDGETS_OF_THEIR_OWN = Self::SCALE.bits() | Self::SAFE.bits() | Self::SCROLL.bits() | Self::SWITCHER.bits();
    }
}

#[derive(Clone, Copy)]
pub enum Takes {
    /// What our property does.
    Same,
    Kind(ValueKind),
    /// A list of so many numbers, or one number that stands for all.
    Numbers(usize),
}

#[derive(Clone, Copy)]
pub enum Does {
    Rename(&'static str),
    Map(&'static str, fn(Expr) -> Expr),
    /// It means something together with others.
    Combine,
    /// It means something together with others, and decides what is built, so it cannot be bound.
    Choose,
    Event(&'static str),
    Nothing,
}

pub struct Rule {
    pub on: On,
    pub name: &'static str,
    pub takes: Takes,
    pub does: Does,
}

/// Words for which we have only something near.
pub const APPROXIMATE: [(&str, &str); 9] = [
    ("Raycastable", "Enabled"),
    ("FlowDirection", "LeftToRight"),
    ("Clipping", "ClipToBoundsWithoutIntersecting"),
    ("Clipping", "Disabled"),
    ("FlowDirectionPreference", "Culture"),
    ("OverflowType", "MiddleEllipsis"),
    ("Stretch", "Fill"),
    ("Brush.DrawAs", "Border"),
    ("InputType", "Custom"),
];

const PAIR: Takes = Takes::Numbers(2);
const FOUR: Takes = Takes::Numbers(4);
const BOOL: Takes = Takes::Kind(Bool);
const NUMBER: Takes = Takes::Kind(Number);
const COLOR: Takes = Takes::Kind(Color);
const BRUSH: Takes = Takes::Kind(Brush);
const ACROSS: Takes = Takes::Kind(Word(&["Fill", "Left", "Center", "Right"]));
const DOWN: Takes = Takes::Kind(Word(&["Fill", "Top", "Center", "Bottom"]));
const ORIENTATION: Takes = Takes::Kind(Word(&["Vertical", "Horizontal"]));
const UNIT: Takes = Takes::Kind(Word(&["Value", "Percentage"]));
const FONT_STYLE: Takes = Takes::Kind(Word(&["None", "Bold", "Italic", "BoldAndItalic"]));
const STRETCHES: &[&str] = &[
    "None",
    "Fill",
    "ScaleToFit",
    "ScaleToFill",
    "ScaleToFitX",
    "ScaleToFitY",
    "UserSpecified",
    "Contain",
    "Cover",
    "Width",
    "Height",
];

/// Ours come first.
const BLEND_MODES: &[&str] = &[
    "Normal",
    "Add",
    "Multiply",
    "Screen",
    "Alpha",
    "Additive",
    "Dissolve",
    "Darken",
    "ColorBurn",
    "LinearBurn",
    "DarkerColor",
    "Lighten",
    "ColorDodge",
    "LighterColor",
    "Overlay",
    "SoftLight",
    "HardLight",
    "VividLight",
    "LinearLight",
    "PinLight",
    "HardMix",
    "Difference",
    "Exclusion",
    "Subtract",
    "Divide",
    "Hue",
    "Saturation",
    "Color",
    "Luminosity",
];

pub fn blend_mode(word: Expr) -> Expr {
    let ours = [("Normal", "Normal"), ("Add", "Add"), ("Multiply", "Multiply"), ("Screen", "Screen")];
    word.looked_up(&[&ours[..], &[("Alpha", "Normal"), ("Additive", "Add")]].concat())
}

/// One of a rotation's angles the other way round, unless it is known to be 0.
fn tilt(rotation: &Expr, axis: usize) -> Expr {
    let angle = part(rotation, axis);
    if angle.constant().is_some_and(|degrees| !degrees.is_true()) { nothing() } else { angle * -1 }
}

fn shown(is_shown: Expr) -> Expr {
    select(is_shown, "Visible", "Collapsed")
}

fn reading_direction(word: Expr) -> Expr {
    word.looked_up(&[("LeftToRight", "LeftToRight"), ("RightToLeft", "RightToLeft")])
}

fn direction(word: Expr) -> Expr {
    word.translated(&[
        ("LeftToRight", "Right"),
        ("RightToLeft", "Left"),
        ("BottomToTop", "Up"),
        ("TopToBottom", "Down"),
    ])
}

fn rules() -> Vec<Rule> {
    use Does::{Choose, Combine, Event, Map, Nothing, Rename};
    use Takes::{Kind, Numbers, Same};
    let mut all = Vec::new();
    let mut add = |on, names: &'static str, takes, does| {
        all.extend(names.split_whitespace().map(|name| Rule { on, name, takes, does }))
    };

    let on = On::ANIMATED;
    add(on, "AnchorData.AnchoredPosition", PAIR, Map("offset", |it| flipped(&it, 0.0)));
    add(on, "Brush.TintColor BodyColor BrushColor", COLOR, Rename("background"));
    add(on, "RenderRotation RelativeRotationEuler", Numbers(3), Map("rotation", |it| part(&it, 2)));

    let on = On::ANY;
    add(
        on,
        "AnchorData.AnchorMin AnchorData.AnchorMax AnchorData.Pivot AnchorData.AnchoredPosition AnchorData.SizeDelta",
        PAIR,
        Combine,
    );
    add(
        on,
        "Visibility",
        Same,
        Map("visibility", |it| {
            it.translated(&[("HitTestInvisible", "Visible"), ("SelfHitTestInvisible", "Visible")])
        }),
    );
    add(
        on,
        "Visibility",
        Same,
        Map("hit_test", |it| {
            it.looked_up(&[("HitTestInvisible", "PassAll"), ("SelfHitTestInvisible", "Pass")])
        }),
    );
    add(on, "Shown bWidgetActive", BOOL, Map("visibility", shown));
    add(on, "bIsEnabled", Same, Rename("enabled"));
    add(on, "bIgnoreLayout", BOOL, Choose);
    add(on, "RenderOpacity", Same, Rename("opacity"));
    add(
        on,
        "RenderTranslation",
        Numbers(3),
        Map("translation", |it| list([part(&it, 1), part(&it, 2) * -1])),
    );
    add(on, "RenderScale RelativeScale", Numbers(3), Map("scale", |it| list([part(&it, 1), part(&it, 2)])));
    let rotations = "RenderRotation RelativeRotationEuler";
    add(on, rotations, Numbers(3), Map("rotation", |it| part(&it, 2)));
    add(on, rotations, Numbers(3), Map("rotation_x", |it| tilt(&it, 0)));
    add(on, rotations, Numbers(3), Map("rotation_y", |it| tilt(&it, 1)));
    add(on, "RenderTransformPivot", PAIR, Map("pivot", |it| flipped(&it, 1.0)));
    let clippings = Kind(Word(&["Inherit", "ClipToBounds", "ClipToBoundsWithoutIntersecting", "Disabled"]));
    add(
        on,
        "Clipping",
        clippings,
        Map("clip", |it| it.looked_up(&[("ClipToBounds", true), ("ClipToBoundsWithoutIntersecting", true)])),
    );
    add(
        on,
        "FlowDirectionPreference",
        Kind(Word(&["Inherit", "Culture", "LeftToRight", "RightToLeft"])),
        Map("reading_direction", reading_direction),
    );
    add(on, "RenderShear ClippingMargin", Same, Nothing);
    add(on, "ClippingCornerRadius", FOUR, Combine);
    add(on, "ClipMask.Shape", Kind(Word(&["Rect", "Ellipse", "Polygon", "Star", "Ring"])), Choose);
    add(on, "ClipMask.Source", Kind(Word(&["None", "Texture", "Procedural"])), Choose);
    let patterns = Kind(Word(&["Linear", "Radial", "Angular", "Diamond", "Blinds", "Checker", "Noise"]));
    add(on, "ClipMask.Pattern", patterns, Choose);
    add(on, "ClipMask.Sides ClipMask.InnerRatio ClipMask.Rotation", NUMBER, Choose);
    add(on, "ClipMask.bReverse", BOOL, Choose);
    add(on, "ClipMask.Texture", BRUSH, Combine);
    add(on, "bRaycastTarget", BOOL, Map("hit_test", |it| select(it, "Block", "Pass")));
    let switch = Kind(Word(&["Inherit", "Enabled", "Disabled"]));
    add(on, "Raycastable", switch, Map("hit_test", |it| it.looked_up(&[("Disabled", "PassAll")])));
    add(
        on,
        "Interactable",
        switch,
        Map("enabled", |it| it.looked_up(&[("Enabled", true), ("Disabled", false)])),
    );
    add(on, "bIsFocusable", BOOL, Rename("focusable"));
    add(on, "bRestrictNavigationArea", BOOL, Combine);
    add(on, "NavigationBoundaryRule", Kind(Word(&["Stop", "Wrap", "Escape"])), Combine);
    add(on, "ToolTipText", Same, Rename("Tooltip"));
    add(on, "AccessibleText", Same, Rename("accessible_name"));
    add(
        On::TEXT | On::IMAGE | On::RECT | On::SHAPES,
        "BlendMode",
        Kind(Word(BLEND_MODES)),
        Map("blend_mode", blend_mode),
    );
    add(on, "OnClicked", Same, Event("OnClick"));

    let on = On::SLOT;
    add(on, "Padding", FOUR, Combine);
    add(on, "HorizontalAlignment", ACROSS, Choose);
    add(on, "VerticalAlignment", DOWN, Choose);
    add(on, "SizeRule", Kind(Word(&["Auto", "Fill"])), Choose);
    add(on, "FillWeight Row Column RowSpan ColumnSpan", NUMBER, Combine);
    add(on, "MinDesiredSize MaxDesiredSize Size", PAIR, Combine);
    add(on, "bAutoSize", BOOL, Choose);
    add(on, "bFillEmptySpace", BOOL, Map("grow", |it| select(it, 1, 0)));
    add(on, "Nudge", PAIR, Rename("translation"));
    add(on, "bForceNewLine FillSpanWhenLessThan", Same, Nothing);

    add(On::VERTICAL | On::HORIZONTAL | On::STACK_BOX | On::SCROLL, "Spacing", Same, Rename("gap"));
    add(On::GRID | On::UNIFORM | On::WRAP, "Spacing", PAIR, Map("gap", |it| part(&it, 0)));
    add(On::GRID | On::UNIFORM | On::WRAP, "Spacing", PAIR, Map("line_gap", |it| part(&it, 1)));
    add(On::STACK_BOX | On::WRAP | On::SCROLL, "Orientation", ORIENTATION, Choose);
    add(On::GRID, "ColumnFill RowFill", Same, Choose);
    add(On::UNIFORM, "SlotPadding", FOUR, Combine);
    add(On::UNIFORM, "MinDesiredSlotWidth MinDesiredSlotHeight", NUMBER, Combine);
    add(On::WRAP, "WrapSize", NUMBER, Combine);
    add(On::WRAP, "bExplicitWrapSize", BOOL, Combine);
    add(On::WRAP | On::BORDER, "HorizontalAlignment", ACROSS, Choose);
    add(On::BORDER, "VerticalAlignment", DOWN, Choose);
    add(On::BORDER, "BrushColor", COLOR, Combine);
    add(On::SIZE, "WidthOverride HeightOverride", NUMBER, Combine);
    add(On::SIZE, "bOverrideWidth bOverrideHeight", BOOL, Combine);
    add(On::SIZE, "MinDesiredSize MaxDesiredSize", PAIR, Combine);
    add(On::SCALE, "Stretch", Kind(Word(STRETCHES)), Combine);
    add(On::SCALE, "StretchDirection", Kind(Word(&["Both", "DownOnly", "UpOnly"])), Combine);
    add(On::SCALE, "UserSpecifiedScale", NUMBER, Combine);
    add(On::SAFE, "bUsePlatformSafeZone bPadLeft bPadTop bPadRight bPadBottom", BOOL, Combine);
    add(On::SAFE, "SafePadding", FOUR, Rename("padding"));
    add(On::SAFE, "NormalizedSafePadding", FOUR, Rename("share"));
    add(On::SWITCHER, "ActiveWidgetIndex", Same, Rename("selected"));
    add(On::ASPECT, "AspectRatio", NUMBER, Combine);
    add(
        On::ASPECT,
        "AspectRatioType",
        Kind(Word(&["None", "WidthControlHeight", "HeightControlWidth", "FitInParent", "EnvelopeParent"])),
        Choose,
    );
    add(On::SPACER, "Size", PAIR, Combine);
    add(
        On::CONTAINERS,
        "bSortChildrenByZOrder MinAspectRatio MaxAspectRatio bIgnoreInheritedScale SafeAreaScale ScrollOffset ScrollSensitivity
        WheelScrollMultiplier OnUserScrolled DesiredSizeScale ContentColorAndOpacity",
        Same,
        Nothing,
    );

    let on = On::TEXT;
    add(
        on,
        "FontStyle",
        FONT_STYLE,
        Map("font_weight", |it| it.looked_up(&[("Bold", 700), ("BoldAndItalic", 700)])),
    );
    add(
        on,
        "FontStyle",
        FONT_STYLE,
        Map("italic", |it| it.looked_up(&[("Italic", true), ("BoldAndItalic", true)])),
    );
    add(on, "bUnderline", Same, Rename("underline"));
    add(on, "bStrikethrough", Same, Rename("strike"));
    add(
        on | On::RICH_TEXT,
        "HAlign",
        Kind(Word(&["Left", "Center", "Right", "Justify"])),
        Map("text_align", |it| it.translated(&[("Left", "Start"), ("Right", "End")])),
    );
    add(on, "VAlign", Kind(Word(&["Top", "Middle", "Bottom"])), Combine);
    add(
        on,
        "FlowDirection",
        Kind(Word(&["Auto", "LeftToRight", "RightToLeft"])),
        Map("reading_direction", reading_direction),
    );
    add(
        on,
        "OverflowType",
        Kind(Word(&["HorizontalOverflow", "VerticalOverflow", "Truncate", "Ellipsis", "MiddleEllipsis"])),
        Combine,
    );
    add(on, "WrapTextAt", NUMBER, Map("max_width", if_positive));
    add(on, "MinDesiredWidth", Same, Rename("min_width"));
    add(on, "bAutoWrapText bBestFit", BOOL, Combine);
    add(on, "bRichText", BOOL, Choose);
    add(on, "FontSpace TextStyle.UnderlayOffset", PAIR, Combine);
    add(on, "TextStyle.OutlineColor TextStyle.UnderlayColor TextStyle.GlowColor", COLOR, Combine);
    add(
        on,
        "LineHeightPercentage BestFitMinSize TextStyle.OutlineWidth TextStyle.UnderlaySoftness TextStyle.UnderlayDilate TextStyle.GlowWidth",
        NUMBER,
        Combine,
    );
    add(
        on,
        "WrappingPolicy bUseKerning bLigatures TabSize TextTransform TextStyle.OutlineSoftness TextStyle.GlowPower TextStyle.FaceDilate
        TextStyle.FaceSoftness TextStyle.FacePaint TextStyle.OutlinePaint TextStyle.OverlayPaint TextStyle.PaintBoxHorizontal
        TextStyle.PaintBoxVertical",
        Same,
        Nothing,
    );

    add(On::RICH_TEXT, "Text", Same, Rename("markup"));

    add(On::POLYGON | On::POLYGON_LINE, "Sides", NUMBER, Choose);
    add(On::POLYGON | On::POLYGON_LINE, "FullCycle", BOOL, Choose);
    add(On::POLYGON | On::POLYGON_LINE | On::RING, "StartAngle EndAngle", NUMBER, Choose);
    add(On::RING, "Segment", NUMBER, Choose);
    add(On::SHAPE, "Points", Same, Choose);
    add(On::SHAPE, "PointUnit", Kind(Word(&["Normalized", "Pixels"])), Choose);
    add(On::POLYLINE, "PointArray", Same, Choose);
    add(On::POLYGON_LINE | On::RING | On::POLYLINE, "LineWidth", NUMBER, Combine);
    add(On::BLUR, "BlurStrength", NUMBER, Choose);
    add(On::BLUR, "StrengthMap.Kind", Same, Choose);
    add(On::GLASS, "Frost", NUMBER, Choose);
    add(On::MASK_TRANSITION, "Progress Angle", NUMBER, Choose);
    add(On::MASK_TRANSITION, "Preset", Same, Choose);
    add(On::LAYER_GROUP, "GroupOpacity", NUMBER, Rename("opacity"));
    add(On::LAYER_GROUP, "GroupBlendMode", Kind(Word(BLEND_MODES)), Map("blend_mode", blend_mode));
    add(On::LAYER_GROUP, "Isolation", Kind(Word(&["PassThrough", "Isolated"])), Choose);
    add(On::DRAG_SOURCE, "Tag", Same, Combine);
    add(On::DROP_TARGET, "RequiredTag", Same, Combine);
    add(On::DROP_TARGET, "OnDropAccepted", Same, Event("OnDrop"));
    add(On::LIST, "Space", PAIR, Map("gap", |it| part(&it, 1)));
    add(On::LIST, "bInfiniteLoop", Same, Rename("loops"));
    add(On::LIST, "OnItemClicked", Same, Event("OnActivate"));
    add(On::TABS, "TabLabels", Same, Choose);
    add(On::TABS, "ActiveTabIndex", Same, Rename("selected"));
    add(On::TABS, "OnTabChanged", Same, Event("OnChange"));

    let on = On::IMAGE;
    add(on | On::RECT | On::SHAPES, "Color", COLOR, Combine);
    add(on, "Brush.ResourceObject Texture Sprite", BRUSH, Combine);
    add(on | On::SHAPES, "Brush.TintColor", COLOR, Combine);
    add(on, "Brush.ImageSize", PAIR, Combine);
    add(on, "Brush.DrawAs", Kind(Word(&["None", "Image", "Box", "Border"])), Choose);
    add(on, "Brush.Margin Brush.UVRegion", FOUR, Combine);
    add(on, "Brush.PixelsPerUnitMultiplier", NUMBER, Combine);

    let on = On::RECT;
    add(on | On::GLASS, "CornerRadius", Same, Combine);
    add(on | On::GLASS, "CornerRadiusUnitMode", UNIT, Choose);
    add(
        on,
        "bEnableBody bEnableBorder bEnableBodyGradient bEnableOuterShadow bEnableInnerShadow bEnableRadialFill",
        BOOL,
        Combine,
    );
    add(on, "BodyColor BorderColor OuterShadowColor InnerShadowColor", COLOR, Combine);
    add(on, "BodyGradient BodyTexture BodySpriteTexture", BRUSH, Combine);
    add(
        on,
        "BorderWidth OuterShadowSize OuterShadowBlur OuterShadowDistance InnerShadowSize InnerShadowBlur InnerShadowDistance",
        NUMBER,
        Combine,
    );
    add(on, "RadialFillAngle RadialFillRotation", NUMBER, Combine);
    add(on, "OuterShadowAngle InnerShadowAngle", NUMBER, Choose);
    add(
        on,
        "bSoftEdge BodyTextureMode BodyTextureScaleMode bEnableBorderGradient BorderGradient BodyGradientColor BodyGradientCenter
        BodyGradientRadius BodyGradientRotation RadialFillCenter BorderWidthUnitMode OuterShadowSizeUnitMode OuterShadowBlurUnitMode
        OuterShadowDistanceUnitMode InnerShadowSizeUnitMode InnerShadowBlurUnitMode InnerShadowDistanceUnitMode
        BodyGradientCenterUnitMode BodyGradientRadiusUnitMode RadialFillCenterUnitMode",
        Same,
        Nothing,
    );

    add(
        On::CONTROLS,
        "OnValueChanged OnValueChangedBP OnToggleChanged OnSelectionChanged OnTextChanged",
        Same,
        Event("OnChange"),
    );
    add(On::CLICKABLE, "NormalColor HoveredColor PressedColor DisabledColor FocusedColor", COLOR, Combine);
    add(On::CLICKABLE, "TransitionType", Kind(Word(&["None", "Color", "ImageBrush", "Custom"])), Choose);
    add(On::CLICKABLE, "AnimDuration", Same, Rename("state_transition"));
    add(On::CLICKABLE, "bInteractable", Same, Rename("enabled"));
    add(On::CONTROLS, "bCanNavigateHere", BOOL, Rename("focusable"));
    add(On::TOGGLE, "bIsOn", Same, Rename("on"));
    let states = Kind(Word(&["Unchecked", "Checked", "Undetermined"]));
    add(
        On::TOGGLE,
        "CheckedState",
        states,
        Map("on", |it| it.looked_up(&[("Unchecked", false), ("Checked", true), ("Undetermined", false)])),
    );
    add(On::TOGGLE, "CheckedState", states, Map("mixed", |it| it.looked_up(&[("Undetermined", true)])));
    add(On::SLIDER, "MinValue", Same, Rename("min"));
    add(On::SLIDER, "MaxValue", Same, Rename("max"));
    add(On::SLIDER, "Direction", Same, Map("direction", direction));
    add(On::SLIDER, "bLocked", BOOL, Map("enabled", |it| select(it, false, true)));
    add(On::SLIDER, "bRequiresControllerLock", Same, Rename("needs_confirm"));
    add(On::SLIDER, "bWholeNumbers bMouseUsesStep", BOOL, Combine);
    add(On::SLIDER, "StepSize", NUMBER, Combine);
    add(
        On::DROPDOWN,
        "SelectedIndex",
        NUMBER,
        Map("selected", |it| select(less(it.clone(), 0), Data::from(None::<bool>), it)),
    );
    add(On::DROPDOWN, "MaxVisibleItems", Same, Rename("visible_options"));
    let on = On::INPUT;
    add(on, "bMultiLine", BOOL, Map("lines", |it| select(it, 4, 1)));
    add(on, "bReadOnly", Same, Rename("read_only"));
    add(on, "MaxLength", NUMBER, Map("max_length", if_positive));
    let kinds = Kind(Word(&[
        "Standard",
        "IntegerNumber",
        "DecimalNumber",
        "Alphanumeric",
        "EmailAddress",
        "Password",
        "Custom",
    ]));
    let kind = |it: Expr| {
        it.translated(&[
            ("Standard", "Any"),
            ("IntegerNumber", "Integer"),
            ("DecimalNumber", "Decimal"),
            ("EmailAddress", "Email"),
            ("Custom", "Any"),
        ])
    };
    add(on, "InputType", kinds, Map("kind", kind));
    add(
        on,
        "DisplayType",
        Kind(Word(&["Standard", "Password"])),
        Map("kind", |it| it.looked_up(&[("Password", "Password")])),
    );
    add(on, "OnTextCommitted OnSubmitted", Same, Event("OnCommit"));
    let on = On::PROGRESS;
    add(on, "Percent", Same, Rename("value"));
    add(on, "FillType", Same, Map("direction", direction));
    add(on, "Shape", Kind(Word(&["Bar", "Radial"])), Choose);
    add(on, "FillColorAndOpacity", Same, Rename("color"));
    add(on, "bIsMarquee", Same, Rename("marquee"));
    add(
        On::CONTROLS,
        "Style StyleSource BackgroundColor ColorAndOpacity ClickMethod AcceptedMouseButtons OnCheckStateChanged
        NavigationChangeInterval OnMouseCaptureBegin OnMouseCaptureEnd OnControllerCaptureBegin OnControllerCaptureEnd bHasDownArrow
        OnOpening OnClosed PasswordChar bRevertTextOnEscape MarqueeFraction MarqueeDuration",
        Same,
        Nothing,
    );
    all
}

static RULES: LazyLock<FxHashMap<Name, Vec<Rule>>> = LazyLock::new(|| {
    let mut by_name = FxHashMap::<Name, Vec<Rule>>::default();
    for rule in rules() {
        by_name.entry(rule.name.into()).or_default().push(rule);
    }
    by_name
});

/// The rules for a name on a node. A rule that does nothing holds for the name's parts too, as `Style` does for
/// `Style.Height`.
pub fn rules_for(name: &Name, on: On) -> impl Iterator<Item = &'static Rule> + use<> {
    let key = name.key();
    let of_whole = || {
        key.rmatch_indices('.')
            .find_map(|(at, _)| RULES.get(&key[..at]))
            .filter(|all| matches!(all[0].does, Does::Nothing))
    };
    let all = RULES.get(key).or_else(of_whole).map_or(&[][..], |it| it);
    let on = if all.iter().any(|it| (it.on & on).contains(On::ANIMATED)) { On::ANIMATED } else { on };
    all.iter().filter(move |it| it.on.intersects(on))
}

pub fn is_property(name: &str) -> bool {
    rules_for(&name.into(), On::all()).next().is_some()
}

pub fn property_names() -> impl Iterator<Item = &'static str> {
    RULES.values().flatten().filter(|it| !matches!(it.does, Does::Nothing | Does::Event(_))).map(|it| it.name)
}
