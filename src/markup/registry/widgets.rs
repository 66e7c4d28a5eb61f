//! The built-in types of node.

use std::sync::Arc;

use glam::Vec2;

use super::{Label, WidgetKind, extras};
use crate::{class::show_in_row, data::Data, tree::ClassEvent};
use crate::{
    class::{Block, ItemKeys, Recipe},
    input::Action,
    markup::syntax::ast::Type,
    name::Name,
    paint::{Path, SpriteSheet},
    style::Anchor,
    tree::{Edit, Element},
    widgets::{parts::*, *},
};

const NOTHING: Option<Element> = None;
const NO_OPTIONS: [&str; 0] = [];

macro_rules! kinds {
    ($($name:ident = $make:expr, $doc:literal $(, $field:ident: $value:expr)*;)*) => {
        vec![$({
            let kind = WidgetKind::new(stringify!($name), || $make.erase());
            WidgetKind { doc: $doc, rust_type: rust_type(&kind.rust_type), ..kind }$(.$field($value))*
        }),*]
    };
}

pub(super) fn all() -> Vec<WidgetKind> {
    kinds! {
        Column = column(), "Children from top to bottom.";
        Row = row(), "Children from left to right.";
        Stack = stack(), "Children on top of each other.";
        Grid = grid(1), "Children in cells, row by row. Give it `Columns`.";
        Panel = panel(), "A column on the theme's card.";
        Spacer = spacer(), "Takes the spare room in a row or column.";
        Scroller = scroller(), "A column that scrolls.";
        List = each_list(), "Builds only the rows of its `each` that are in view. Its events carry the item and its index.", with_item_events: ();
        Tiles = each_list().tiles(96.0, 96.0), "A `List` whose items lie in a grid.", with_item_events: ();
        Tree = each_list().tree(depth), "A `List` with rows that fold. Each item's `Depth` says how deep it lies, as `flatten` gives it.", with_item_events: ();
        Carousel = each_list().carousel(160.0, 200.0), "A `List` that is a row of cards that loops, with the selected one in its middle.", with_item_events: ();
        Table = table(NOTHING, NOTHING), "Its `Header`s over a `List` or `Tree`, whose rows' children line up under them. Give it `Columns`.";
        Header = header(NOTHING), "The title of a column of a `Table`.", labelled: Label::Content;
        PanZoom = pan_zoom(NOTHING), "A board that pans and zooms. The `Offset` of each child is where its middle lies.", held_in: &[0];
        Line = line(Vec2::ZERO, Vec2::ZERO), "A straight line between two points of its parent.";
        Popover = popover(NOTHING), "Its children on a card that opens beside its parent. A route can `Open` and `Close` it.";
        ContextMenu = context_menu(NOTHING), "A `Popover` of `MenuItem`s for the right button, a long press and the action ContextMenu. In an item it is a submenu.";
        MenuItem = menu_item(NOTHING), "A button that also closes the menus around it.", labelled: Label::Content;
        Tooltip = tooltip(NOTHING), "Its children as its parent's tooltip.";
        Switcher = switcher(0), "Shows one child at a time.", with_extras: &[extras::ENTRANCE];
        Tabs = tabs(), "A bar of tabs over its children, which are each a `Page`.", held_in: &[1], with_extras: &[extras::ENTRANCE];
        Page = Element::new(Page::default()).grow(1.0), "A column in `Tabs`.";
        ScaleBox = scale_box(column()).within(0, |it| it.without_children()), "Scales its child to fit.", held_in: &[0];
        AspectBox = aspect_box(1.0, column()).within(0, |it| it.without_children()), "Gives its child a box of one shape.", held_in: &[0];
        SafeZone = safe_zone(column()).within(0, |it| it.without_children()), "Keeps its children clear of notches and overscan.", held_in: &[0];
        ExtensionPoint = column(), "A column that extensions fill.", with_extras: &[extras::TAG];
        Text = text(""), "Words that are never read as markup.";
        RichText = rich(""), "Words with tags.";
        Image = blank_picture(), "A picture.";
        Sprite = sprite(SpriteSheet::new(crate::image::Image::blank(), 1, 1)), "One frame of a sheet, or each in turn.";
        Path = path(Path::builder().build()), "A vector shape.";
        Button = button(NOTHING), "A button around its `Text` or its children.", labelled: Label::Content;
        HoldButton = hold_button(NOTHING), "One that must be held.", labelled: Label::Content;
        Toggle = toggle(false), "A switch.";
        Checkbox = checkbox(NOTHING, false), "A box with a tick.", labelled: Label::Content;
        RadioGroup = radio_group([NOTHING; 0], None), "One choice among its children, which are each a `Radio`.";
        Radio = radio_button(), "An option in a `RadioGroup`.", labelled: Label::Content;
        Slider = slider(0.0..=1.0, 0.0), "A number along a track.", with_extras: &[extras::FORMAT];
        SpinBox = spin_box(0.0..=100.0, 0.0), "A number that is stepped or typed.", with_extras: &[extras::FORMAT];
        Picker = picker(NO_OPTIONS, 0), "One option, changed with left and right.";
        Dropdown = dropdown(NO_OPTIONS, 0), "One option from a list that opens.";
        TextField = text_field(""), "Text that the player types. A route can `Edit` it.";
        KeyBinding = unlabelled_key_binding(Action::CONFIRM), "A row that rebinds an action.", labelled: Label::Leading;
        KeySlot = key_slot(Action::CONFIRM, crate::input::BindingSlot::PrimaryKey), "One slot of an action's bindings, which a player can rebind, clear and reset.";
        Labelled = unlabelled_row(), "A row of a settings page: its `Text`, and then its children.", labelled: Label::Leading;
        ProgressBar = progress_bar(0.0), "How far something has come.";
        ProgressRing = progress_ring(0.0), "A `ProgressBar` around a circle.";
        RadialMenu = radial_menu([NOTHING; 0]), "A wheel of its children, which are each a `Sector`.";
        Sector = sector(NOTHING), "An item of a `RadialMenu`.", labelled: Label::Content;
        Hub = column().anchor(Anchor::CENTER), "The middle of a `RadialMenu`, after its sectors.";
        Prompt = prompt(Action::CONFIRM), "The key or button of an action, on the player's device.";
        ActionBar = action_bar(), "What the player can do now.";
    }
}

/// Some are reached only through files.
fn rust_type(name: &str) -> String {
    match name {
        "Page" | "Choice" => "dyn ::proscenium::Widget".into(),
        _ if name.starts_with("List") => "::proscenium::widgets::List<::proscenium::Data>".into(),
        _ => format!("::proscenium::widgets::{name}"),
    }
}

impl WidgetKind {
    fn labelled(self, label: Label) -> Self {
        Self { label: Some(label), ..self }
    }

    fn with_extras(self, extras: &'static [extras::Extra]) -> Self {
        Self { extras, ..self }
    }

    fn held_in(self, holder: &'static [usize]) -> Self {
        let inner = self.recipe.clone();
        Self { recipe: Arc::new(Recipe { make: Box::new(move || (inner.make)()), holder }), ..self }
    }

    fn with_item_events(self, (): ()) -> Self {
        let of_one = ["OnActivate", "OnSelect"].map(|it| (it.into(), vec![Type::Data, Type::Integer]));
        let events = of_one.into_iter().chain([("OnSelectionChange".into(), vec![Type::Data])]).collect();
        Self { events, extras: &[extras::SECTION_BY], ..self }
    }
}

pub fn fill_list(list: &mut Edit, items: Vec<Data>, keys: ItemKeys, row: Arc<Block>) {
    if let Some(mut list) = list.downcast::<List<Data>>() {
        list.set_row_builder(move |index, item| keys.of(index, item), move || row.build()).set_items(items);
    }
}

/// An empty list for an `each`. Its rows and its events are given each item with its index.
fn each_list() -> Element<List<Data>> {
    list(Vec::new(), |_| (), column, |_, _| {})
        .with_indices(
            show_in_row,
            |index, item: &Data| ClassEvent::raised("OnActivate", [item.clone(), index.into()]),
            |index, item| ClassEvent::raised("OnSelect", [item.clone(), index.into()]),
        )
        .on_selection_change(|items| {
            ClassEvent::raised(
                "OnSelectionChange",
                [items.iter().map(|&item| item.clone()).collect::<Vec<_>>().into()],
            )
        })
        .sort_keys(|item, field| match item.get(field) {
            value
                if value.as_str().is_none()
                    && let Some(number) = value.as_number() =>
            {
                SortKey::Number(number)
            }
            value => SortKey::Words(extras::words_of(value)),
        })
}

fn depth(item: &Data) -> usize {
    item.get("Depth").as_number().unwrap_or_default() as usize
}

/// What a route does to a widget of this kind when it names this verb, as in `-> Menu.Open`.
pub fn operation(kind: &WidgetKind, verb: &Name) -> Option<fn(&mut Edit)> {
    let is_popover = kind.rust_type.ends_with("widgets::Popover");
    if is_popover && verb.is("Open") {
        Some(|widget| _ = widget.set_property("open", true))
    } else if is_popover && verb.is("Close") {
        Some(|widget| _ = widget.set_property("open", false))
    } else if kind.rust_type.ends_with("widgets::TextField") && verb.is("Edit") {
        Some(|widget| _ = widget.downcast::<TextField>().map(|mut field| _ = field.start_editing()))
    } else {
        None
    }
}
