//! The property table of a list. `properties!` takes no generic widget.

use super::List;
use crate::{
    style::Level,
    tree::{AnyProperty, Property},
    widgets::properties::documented,
};

impl<T: Send + 'static> List<T> {
    documented! {
        /// The height of every row. At 0 each is measured, or in a list that scrolls sideways, fills its height.
        pub const ROW_HEIGHT: Property<Self, f32> =
            Property::new("row_height", Level::Layout, |it| &it.window.shape.row_height, |it| &mut it.window.shape.row_height);
        /// The least width of a tile. At 0 each item has a line to itself. In a list that scrolls sideways it is
        /// the width of every item, and at 0 each is measured.
        pub const TILE_WIDTH: Property<Self, f32> =
            Property::new("tile_width", Level::Layout, |it| &it.window.shape.tile_width, |it| &mut it.window.shape.tile_width);
        /// Whether it only comes to rest with a whole line at its start.
        pub const SNAPS: Property<Self, bool> =
            Property::new("snaps", Level::Paint, |it| &it.window.shape.snaps, |it| &mut it.window.shape.snaps);
        /// Whether it keeps the selected item in its middle, and selects the one that it is scrolled to.
        pub const CENTERS: Property<Self, bool> =
            Property::new("centers", Level::Paint, |it| &it.window.shape.centers, |it| &mut it.window.shape.centers);
        /// Whether its first item follows its last, without end. It then has no bar and no sections.
        pub const LOOPS: Property<Self, bool> =
            Property::new("loops", Level::Paint, |it| &it.rules.loops, |it| &mut it.rules.loops);
        /// Whether players can mark several items.
        pub const MULTI_SELECT: Property<Self, bool> =
            Property::new("multi_select", Level::Paint, |it| &it.marks.is_allowed, |it| &mut it.marks.is_allowed);
        /// The column that it is sorted by: in a file, a field of its items. While that is empty they show as they
        /// are.
        pub const SORT_BY: Property<Self, String> =
            Property::new("sort_by", Level::Paint, |it| &it.rules.sort_by, |it| &mut it.rules.sort_by);
        /// Whether it sorts from the greatest to the least.
        pub const DESCENDING: Property<Self, bool> =
            Property::new("descending", Level::Paint, |it| &it.rules.descending, |it| &mut it.rules.descending);
        /// The room for the title of a section. At 0 it is 36 high, or in a list that scrolls sideways 140 wide.
        pub const SECTION_SIZE: Property<Self, f32> =
            Property::new("section_size", Level::Paint, |it| &it.window.shape.section_size, |it| &mut it.window.shape.section_size);
        /// How far each level of a tree is set in.
        pub const INDENT: Property<Self, f32> =
            Property::new("indent", Level::Paint, |it| &it.window.shape.indent, |it| &mut it.window.shape.indent);
        /// Whether the branches of a tree are open until a player closes them.
        pub const STARTS_OPEN: Property<Self, bool> =
            Property::new("starts_open", Level::Paint, |it| &it.rules.starts_open, |it| &mut it.rules.starts_open);
        /// Whether a click or Confirm on a branch opens and closes it. Its arrow, Left and Right always do.
        pub const FOLDS_ON_CLICK: Property<Self, bool> =
            Property::new("folds_on_click", Level::Paint, |it| &it.folds_on_click, |it| &mut it.folds_on_click);
    }

    pub(super) const PROPERTIES: &'static [&'static dyn AnyProperty] = &[
        &Self::ROW_HEIGHT,
        &Self::TILE_WIDTH,
        &Self::SNAPS,
        &Self::CENTERS,
        &Self::LOOPS,
        &Self::MULTI_SELECT,
        &Self::SORT_BY,
        &Self::DESCENDING,
        &Self::SECTION_SIZE,
        &Self::INDENT,
        &Self::STARTS_OPEN,
        &Self::FOLDS_ON_CLICK,
    ];
}
