//! Our style, as taffy reads it.

use glam::BVec2;
use taffy::{
    AlignContent, AlignItems, BoxGenerationMode, CoreStyle, Dimension, FlexboxContainerStyle, GridPlacement,
    GridTemplateComponent, LengthPercentage, LengthPercentageAuto, Line, Overflow, Point, RepetitionCount,
    Size, TrackSizingFunction,
    style_helpers::{auto, fr, length, line, minmax, percent, repeat, span},
};

use crate::{
    geometry::Edges,
    style::{
        self, Align, AutoMargin, Computed, Flow, GridSpan, Justify, Length, Track, TrackLimit, Tracks,
        Visibility,
    },
};

pub(super) struct BoxStyle<'a> {
    style: &'a Computed,
    /// Only while the widget is seen as an item of its parent's flow.
    item: Option<Item<'a>>,
    /// Whether it is a column that is shown with one of its children. It then has no limits, and starts at the top.
    has_lone_child: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub parent: &'a Computed,
    pub gives_way: BVec2,
    pub is_leaf: bool,
    pub stretches: bool,
}

/// A widget that takes a line's spare room also takes its shortage first, so that its siblings keep their size.
const SHRINK_OF_A_GROWER: f32 = 1e6;
/// Percentages that add up to 100 may come to a rounding error more than their line, which would wrap the last of them.
const SHARE_OF_A_WRAPPING_LINE: f32 = 1.0 - 2e-6;

fn convert<
    T: taffy::style_helpers::FromLength + taffy::style_helpers::FromPercent + taffy::style_helpers::TaffyAuto,
>(
    ours: Length,
) -> T {
    match ours {
        Length::Auto => auto(),
        Length::Units(units) => length(units),
        Length::Percent(share) => percent(share / 100.0),
    }
}

fn edges<T: taffy::style_helpers::FromLength>(edges: Edges, least: f32) -> taffy::Rect<T> {
    let [left, top, right, bottom] = edges.to_array().map(|edge| length(edge.max(least)));
    taffy::Rect { left, top, right, bottom }
}

fn align(align: Align) -> AlignItems {
    match align {
        Align::Stretch => AlignItems::STRETCH,
        Align::Start => AlignItems::START,
        Align::Center => AlignItems::CENTER,
        Align::End => AlignItems::END,
        Align::Baseline => AlignItems::BASELINE,
    }
}

/// A grid's columns have no baseline.
fn align_across(across: Align) -> AlignItems {
    align(if across == Align::Baseline { Align::Start } else { across })
}

fn track(track: Track) -> TrackSizingFunction {
    let [least, most] = track.limits();
    let least = match least {
        TrackLimit::Auto => auto(),
        TrackLimit::Units(units) => length(units),
        TrackLimit::Percent(share) => percent(share / 100.0),
        TrackLimit::Share(_) => length(0.0_f32),
    };
    let most = match most {
        TrackLimit::Auto => auto(),
        TrackLimit::Units(units) => length(units),
        TrackLimit::Percent(share) => percent(share / 100.0),
        TrackLimit::Share(share) => fr(share),
    };
    minmax(least, most)
}

fn template(listed: Track) -> GridTemplateComponent<String> {
    match listed {
        Track::AutoFill(..) => repeat(RepetitionCount::AutoFill, vec![track(listed)]),
        Track::AutoFit(..) => repeat(RepetitionCount::AutoFit, vec![track(listed)]),
        _ => track(listed).into(),
    }
}

impl<'a> BoxStyle<'a> {
    pub fn alone(style: &'a Computed) -> Self {
        Self::within(style, None)
    }

    pub fn around_lone_child(style: &'a Computed) -> Self {
        Self { style, item: None, has_lone_child: true }
    }

    pub fn within(style: &'a Computed, item: Option<Item<'a>>) -> Self {
        Self { style, item, has_lone_child: false }
    }

    pub fn to_grid(&self) -> taffy::Style {
        let style = self.style;
        let tracks = |listed: &Tracks, scrolls: bool| match listed.as_slice() {
            _ if style.flow == Flow::Stack => {
                vec![track(if scrolls { Track::Auto } else { Track::Share(1.0) }).into()]
            }
            listed => listed.iter().copied().map(template).collect(),
        };
        let has_rows = style.flow == Flow::Stack || style.equal_rows || !style.rows.as_slice().is_empty();
        taffy::Style {
            display: taffy::Display::Grid,
            overflow: self.overflow(),
            size: self.size(),
            min_size: self.min_size(),
            max_size: self.max_size(),
            aspect_ratio: self.aspect_ratio(),
            margin: self.margin(),
            padding: self.padding(),
            gap: Size { width: length(style.gap.max(0.0)), height: self.line_gap() },
            align_items: align(style.align),
            justify_items: align_across(style.align),
            align_content: self.lines().unwrap_or(if has_rows {
                AlignContent::NORMAL
            } else {
                AlignContent::START
            }),
            justify_content: if style.justify == Justify::Start {
                AlignContent::NORMAL
            } else {
                self.justify_content()
            },
            grid_template_columns: tracks(&style.columns, style.scroll.axes().x),
            grid_template_rows: tracks(&style.rows, style.scroll.axes().y),
            grid_auto_rows: style.equal_rows.then(|| track(Track::Share(1.0))).into_iter().collect(),
            ..taffy::Style::DEFAULT
        }
    }

    fn lines(&self) -> Option<AlignContent> {
        Some(match self.style.align_content? {
            style::AlignContent::Stretch => AlignContent::STRETCH,
            style::AlignContent::Start => AlignContent::START,
            style::AlignContent::Center => AlignContent::SAFE_CENTER,
            style::AlignContent::End => AlignContent::SAFE_END,
            style::AlignContent::SpaceBetween => AlignContent::SPACE_BETWEEN,
            style::AlignContent::SpaceAround => AlignContent::SPACE_AROUND,
            style::AlignContent::SpaceEvenly => AlignContent::SPACE_EVENLY,
        })
    }

    fn line_gap(&self) -> LengthPercentage {
        length(self.style.line_gap.unwrap_or(self.style.gap).max(0.0))
    }

    fn placement(&self, tracks: GridSpan) -> Line<GridPlacement> {
        match (self.item.map(|item| item.parent.flow), tracks.start) {
            (Some(Flow::Stack), _) => Line { start: line(1), end: span(1) },
            (_, Some(start)) => Line { start: line(start as i16 + 1), end: span(tracks.len) },
            (_, None) => Line { start: auto(), end: span(tracks.len) },
        }
    }
}

impl CoreStyle for BoxStyle<'_> {
    type CustomIdent = String;

    fn box_generation_mode(&self) -> BoxGenerationMode {
        let absent = self.style.visibility == Visibility::Collapsed || self.style.anchor.is_some();
        if absent && self.item.is_some() { BoxGenerationMode::None } else { BoxGenerationMode::Normal }
    }

    fn overflow(&self) -> Point<Overflow> {
        let overflow = |scrolls| if scrolls { Overflow::Hidden } else { Overflow::Visible };
        let scrolls = self.style.scroll.axes();
        Point { x: overflow(scrolls.x), y: overflow(scrolls.y) }
    }

    fn size(&self) -> Size<Dimension> {
        let is_in_wrapping_line = self.item.is_some_and(|item| item.parent.wrap);
        let side = |length| match length {
            Length::Percent(share) if is_in_wrapping_line => {
                convert(Length::Percent(share * SHARE_OF_A_WRAPPING_LINE))
            }
            other => convert(other),
        };
        Size { width: side(self.style.width), height: side(self.style.height) }
    }

    /// Unless told otherwise, an item does not shrink below its content. That must not hold for a fixed size, which is
    /// a layout boundary; nor around a scroller; nor along a line that wraps, where asking takes time exponential in
    /// the nesting.
    fn min_size(&self) -> Size<LengthPercentageAuto> {
        if self.has_lone_child {
            return Size::auto();
        }
        let style = self.style;
        let wraps =
            BVec2::new(style.flow == Flow::Row, style.flow == Flow::Column) & BVec2::splat(style.wrap);
        let yields = wraps | self.item.map_or(BVec2::FALSE, |item| item.gives_way);
        let least = |min: Length, size: Length, yields: bool| match min {
            Length::Auto if yields || matches!(size, Length::Units(_)) => length(0.0_f32),
            _ => convert(min),
        };
        Size {
            width: least(style.min_width, style.width, yields.x),
            height: least(style.min_height, style.height, yields.y),
        }
    }

    /// In a row or column, what can break its words, scale or scroll is no larger than its parent.
    fn max_size(&self) -> Size<LengthPercentageAuto> {
        if self.has_lone_child {
            return Size::auto();
        }
        let style = self.style;
        let in_line = self.item.filter(|item| matches!(item.parent.flow, Flow::Row | Flow::Column));
        let confined = in_line.map_or(BVec2::FALSE, |item| {
            (item.gives_way | BVec2::new(item.is_leaf && style.shrink != Some(0.0), false))
                & !item.parent.scroll.axes()
        });
        let most = |max: Length, size: Length, confined: bool, limit| match (max, size) {
            (Length::Auto, Length::Auto) if confined => limit,
            _ => convert(max),
        };
        // A centred word may use its button's padding before it is broken.
        let widest = match in_line.map(|item| (item.parent.flow, item.parent.justify, item.parent.width)) {
            Some((Flow::Row, Justify::Center, Length::Units(width))) => length(width),
            _ => percent(1.0_f32),
        };
        Size {
            width: most(style.max_width, style.width, confined.x, widest),
            height: most(style.max_height, style.height, confined.y, percent(1.0_f32)),
        }
    }

    fn aspect_ratio(&self) -> Option<f32> {
        (self.style.aspect_ratio > 0.0).then(|| self.style.aspect_ratio.max(1e-3))
    }

    fn margin(&self) -> taffy::Rect<LengthPercentageAuto> {
        // An anchored widget's margin is spent when it is placed.
        if self.style.anchor.is_some() {
            return taffy::Rect::zero();
        }
        let fixed = edges(self.style.margin, f32::MIN);
        match self.style.auto_margin {
            AutoMargin::None => fixed,
            AutoMargin::Left => taffy::Rect { left: auto(), ..fixed },
            AutoMargin::Top => taffy::Rect { top: auto(), ..fixed },
            AutoMargin::Right => taffy::Rect { right: auto(), ..fixed },
            AutoMargin::Bottom => taffy::Rect { bottom: auto(), ..fixed },
            AutoMargin::Horizontal => taffy::Rect { left: auto(), right: auto(), ..fixed },
            AutoMargin::Vertical => taffy::Rect { top: auto(), bottom: auto(), ..fixed },
            AutoMargin::All => taffy::Rect::auto(),
        }
    }

    fn padding(&self) -> taffy::Rect<LengthPercentage> {
        edges(self.style.padding, 0.0)
    }

    // taffy's own defaults for the rest build and drop a whole style each time.

    fn position(&self) -> taffy::Position {
        taffy::Position::Static
    }

    fn inset(&self) -> taffy::Rect<LengthPercentageAuto> {
        taffy::Rect::auto()
    }

    fn border(&self) -> taffy::Rect<LengthPercentage> {
        taffy::Rect::zero()
    }
}

impl FlexboxContainerStyle for BoxStyle<'_> {
    fn flex_direction(&self) -> taffy::FlexDirection {
        match (self.style.flow, self.style.reverse) {
            (Flow::Row, false) => taffy::FlexDirection::Row,
            (Flow::Row, true) => taffy::FlexDirection::RowReverse,
            (_, false) => taffy::FlexDirection::Column,
            (_, true) => taffy::FlexDirection::ColumnReverse,
        }
    }

    fn flex_wrap(&self) -> taffy::FlexWrap {
        if self.style.wrap { taffy::FlexWrap::Wrap } else { taffy::FlexWrap::NoWrap }
    }

    fn gap(&self) -> Size<LengthPercentage> {
        let (along, across) = (length(self.style.gap.max(0.0)), self.line_gap());
        if self.style.flow == Flow::Row {
            Size { width: along, height: across }
        } else {
            Size { width: across, height: along }
        }
    }

    fn align_content(&self) -> AlignContent {
        if self.style.wrap { self.lines().unwrap_or(AlignContent::START) } else { AlignContent::STRETCH }
    }

    fn align_items(&self) -> AlignItems {
        let scrolls = self.style.scroll.axes();
        // Stretching would squeeze what is meant to overflow.
        if self.style.align == Align::Stretch
            && if self.style.flow == Flow::Row { scrolls.y } else { scrolls.x }
        {
            return AlignItems::START;
        }
        align(self.style.align)
    }

    fn justify_content(&self) -> AlignContent {
        // What overflows before the start cannot be scrolled to.
        let scrolls = self.style.scroll.axes().any();
        let is_reversed = self.style.reverse && matches!(self.style.flow, Flow::Row | Flow::Column);
        match self.style.justify {
            _ if self.has_lone_child => AlignContent::START,
            Justify::Start if is_reversed && scrolls => AlignContent::SAFE_END,
            Justify::Start if is_reversed => AlignContent::END,
            Justify::End if is_reversed => AlignContent::START,
            Justify::Start => AlignContent::START,
            Justify::Center if scrolls => AlignContent::SAFE_CENTER,
            Justify::Center => AlignContent::CENTER,
            Justify::End if scrolls => AlignContent::SAFE_END,
            Justify::End => AlignContent::END,
            Justify::SpaceBetween => AlignContent::SPACE_BETWEEN,
            Justify::SpaceAround => AlignContent::SPACE_AROUND,
            Justify::SpaceEvenly => AlignContent::SPACE_EVENLY,
        }
    }
}

impl taffy::FlexboxItemStyle for BoxStyle<'_> {
    fn flex_basis(&self) -> Dimension {
        convert(self.style.basis)
    }

    fn flex_grow(&self) -> f32 {
        self.style.grow.max(0.0)
    }

    fn flex_shrink(&self) -> f32 {
        let Some(Item { parent, .. }) = self.item else { return 0.0 };
        let (size, scrolls) = match parent.flow {
            Flow::Row => (self.style.width, parent.scroll.axes().x),
            _ => (self.style.height, parent.scroll.axes().y),
        };
        let unless_set = match size {
            _ if scrolls => 0.0,
            Length::Units(_) => 0.0,
            _ if self.style.grow > 0.0 => SHRINK_OF_A_GROWER,
            _ => 1.0,
        };
        self.style.shrink.unwrap_or(unless_set).max(0.0)
    }

    fn align_self(&self) -> Option<AlignItems> {
        let keeps_size = self.item.is_some_and(|item| !item.stretches && item.parent.align == Align::Stretch);
        self.style.align_self.or(keeps_size.then_some(Align::Start)).map(align)
    }
}

impl taffy::GridItemStyle for BoxStyle<'_> {
    fn grid_row(&self) -> Line<GridPlacement> {
        self.placement(self.style.grid_row)
    }

    fn grid_column(&self) -> Line<GridPlacement> {
        self.placement(self.style.grid_column)
    }

    fn align_self(&self) -> Option<AlignItems> {
        self.style.align_self.map(align)
    }

    fn justify_self(&self) -> Option<AlignItems> {
        self.style.justify_self.map(align_across)
    }
}
