//! The one list of the properties that every widget has.

/// Hands the list to another macro. Each row is:
///
/// `CONSTANT, name(argument type), setter, Variant: stored type = default, level, reach;`
///
/// The reach says who else a change concerns. `Own`: nobody. `Parent`: the parent's layout. `Inherited`: the
/// descendants that do not set it. `Controls`: the screen's focus.
macro_rules! style_properties {
    ($generate:ident) => {
        use glam::Vec2;
        use $crate::{
            color::Color,
            geometry::{Corners, Edges},
            gradient::Gradient,
            locale::{Language, Phrase, ReadingDirection},
            paint::{BlendMode, Brush, Filter, Mask, Shadow},
            style::{Align, AlignContent, Anchor, AutoMargin, CursorShape, Flow, FocusGroup, GridSpan, HitTest, Justify, Length, Neighbor, Scale, Scroll, Skew, Tracks, Visibility},
            text::{Font, FontWeight, TextAlign, TextOverflow},
        };

        $generate! {
            /// The width, padding included.
            WIDTH, width(impl Into<Length>), set_width, Width: Length = Length::Auto, Layout, Parent;
            /// The height, padding included.
            HEIGHT, height(impl Into<Length>), set_height, Height: Length = Length::Auto, Layout, Parent;
            /// The least width.
            MIN_WIDTH, min_width(impl Into<Length>), set_min_width, MinWidth: Length = Length::Auto, Layout, Parent;
            /// The least height.
            MIN_HEIGHT, min_height(impl Into<Length>), set_min_height, MinHeight: Length = Length::Auto, Layout, Parent;
            /// The greatest width.
            MAX_WIDTH, max_width(impl Into<Length>), set_max_width, MaxWidth: Length = Length::Auto, Layout, Parent;
            /// The greatest height.
            MAX_HEIGHT, max_height(impl Into<Length>), set_max_height, MaxHeight: Length = Length::Auto, Layout, Parent;
            /// Width over height, which settles either from the other. 0 is none.
            ASPECT_RATIO, aspect_ratio(f32), set_aspect_ratio, AspectRatio: f32 = 0.0, Layout, Parent;
            /// Room outside its edges.
            MARGIN, margin(impl Into<Edges>), set_margin, Margin: Edges = Edges::ZERO, Layout, Parent;
            /// The sides on which its margin takes all the spare room of its line or cell, as CSS's `auto` does.
            AUTO_MARGIN, auto_margin(AutoMargin), set_auto_margin, AutoMargin: AutoMargin = AutoMargin::None, Layout, Parent;
            /// Room inside its edges.
            PADDING, padding(impl Into<Edges>), set_padding, Padding: Edges = Edges::ZERO, Layout, Parent;
            /// Its length along a row or column before it grows or shrinks, in place of its width or height.
            BASIS, basis(impl Into<Length>), set_basis, Basis: Length = Length::Auto, Layout, Parent;
            /// Its share of the spare room in a row or column. One that grows is also the first to shrink.
            GROW, grow(f32), set_grow, Grow: f32 = 0.0, Layout, Parent;
            /// Its share of the shortage in a row or column. Unless set, it is 0 for a fixed size and otherwise 1.
            SHRINK, shrink(f32), set_shrink, Shrink: Option<f32> = None, Layout, Parent;
            /// Where it lies across its row or column, or vertically in a grid or stack. Overrides the parent's `align`.
            ALIGN_SELF, align_self(Align), set_align_self, AlignSelf: Option<Align> = None, Layout, Parent;
            /// Where it lies horizontally in a grid or stack. Overrides the parent's `align`.
            JUSTIFY_SELF, justify_self(Align), set_justify_self, JustifySelf: Option<Align> = None, Layout, Parent;
            /// The columns that it takes in a grid.
            GRID_COLUMN, grid_column(impl Into<GridSpan>), set_grid_column, GridColumn: GridSpan = GridSpan::next(1), Layout, Parent;
            /// The rows that it takes in a grid.
            GRID_ROW, grid_row(impl Into<GridSpan>), set_grid_row, GridRow: GridSpan = GridSpan::next(1), Layout, Parent;
            /// Ties it to a point or edge of its parent, outside the flow.
            ANCHOR, anchor(impl Into<Option<Anchor>>), set_anchor, Anchor: Option<Anchor> = None, Layout, Parent;
            /// How far it lies from its anchor.
            OFFSET, offset(impl Into<Vec2>), set_offset, Offset: Vec2 = Vec2::ZERO, Layout, Parent;
            /// Whether it and its descendants show.
            VISIBILITY, visibility(Visibility), set_visibility, Visibility: Visibility = Visibility::Visible, Layout, Controls;

            /// How it arranges its children.
            FLOW, flow(Flow), set_flow, Flow: Flow = Flow::Column, Layout, Own;
            /// Whether its row runs from the right, or its column from the bottom. `Justify::Start` is then at that end.
            REVERSE, reverse(bool), set_reverse, Reverse: bool = false, Layout, Own;
            /// Whether children that do not fit its row or column start another.
            WRAP, wrap(bool), set_wrap, Wrap: bool = false, Layout, Parent;
            /// Room between its children, of at least 0. To make them overlap, give them a `margin` below 0.
            GAP, gap(f32), set_gap, Gap: f32 = 0.0, Layout, Own;
            /// Room between wrapped lines, or between the rows of a grid. Unless set, it is `gap`.
            LINE_GAP, line_gap(f32), set_line_gap, LineGap: Option<f32> = None, Layout, Own;
            /// Where its children lie across a row or column, or within their cells in a grid or stack.
            ALIGN, align(Align), set_align, Align: Align = Align::Stretch, Layout, Own;
            /// Where its children lie along a row or column.
            JUSTIFY, justify(Justify), set_justify, Justify: Justify = Justify::Start, Layout, Own;
            /// Where its wrapped lines, or the rows of its grid, lie if they leave room.
            ALIGN_CONTENT, align_content(AlignContent), set_align_content, AlignContent: Option<AlignContent> = None, Layout, Own;
            /// The columns of a grid.
            COLUMNS, columns(impl Into<Tracks>), set_columns, Columns: Tracks = Tracks::default(), Layout, Own;
            /// The first rows of a grid. Further rows are as high as their content.
            ROWS, rows(impl Into<Tracks>), set_rows, Rows: Tracks = Tracks::default(), Layout, Own;
            /// Whether a grid's further rows are all as high as the highest, and share any spare room.
            EQUAL_ROWS, equal_rows(bool), set_equal_rows, EqualRows: bool = false, Layout, Own;
            /// The axes along which its children may overflow and be scrolled. It then clips them too.
            SCROLL, scroll(Scroll), set_scroll, Scroll: Scroll = Scroll::None, Layout, Parent;

            /// The seconds that its picture takes to follow when focus, the wheel or a page key scrolls it.
            SCROLL_TRANSITION, scroll_transition(f32), set_scroll_transition, ScrollTransition: f32 = 0.15, Style, Own;
            /// Whether it stays scrolled to its end as its content grows, as a log does, unless it has been scrolled back.
            STICK_TO_END, stick_to_end(bool), set_stick_to_end, StickToEnd: bool = false, Layout, Own;
            /// What fills its box.
            BACKGROUND, background(impl Into<Brush>), set_background, Background: Brush = Brush::NONE, Paint, Own;
            /// The thickness of the line inside its edge. The border takes no room in layout.
            BORDER_WIDTH, border_width(f32), set_border_width, BorderWidth: f32 = 0.0, Paint, Own;
            /// The colour of the line inside its edge.
            BORDER_COLOR, border_color(Color), set_border_color, BorderColor: Color = Color::TRANSPARENT, Paint, Own;
            /// How round its corners are, for its box, its clip and the pointer.
            CORNER_RADIUS, corner_radius(impl Into<Corners>), set_corner_radius, CornerRadius: Corners = Corners::ZERO, Paint, Own;
            /// The shadow or glow around its box.
            SHADOW, shadow(Shadow), set_shadow, Shadow: Shadow = Shadow::NONE, Paint, Own;
            /// The shadow or glow inside its box.
            INNER_SHADOW, inner_shadow(Shadow), set_inner_shadow, InnerShadow: Shadow = Shadow::NONE, Paint, Own;
            /// The share of a turn over which its background, border and picture are drawn, as for a cooldown. Below 0
            /// it goes anticlockwise.
            RADIAL_FILL, radial_fill(f32), set_radial_fill, RadialFill: f32 = 1.0, Paint, Own;
            /// Where `radial_fill` starts, in degrees clockwise from the top.
            RADIAL_START, radial_start(f32), set_radial_start, RadialStart: f32 = 0.0, Paint, Own;
            /// It is drawn over, and takes the pointer before, siblings with a lower number.
            Z_ORDER, z_order(i32), set_z_order, ZOrder: i32 = 0, Paint, Own;
            /// The thickness of the line around its box, such as a focus ring.
            OUTLINE_WIDTH, outline_width(f32), set_outline_width, OutlineWidth: f32 = 0.0, Paint, Own;
            /// The colour of the line around its box.
            OUTLINE_COLOR, outline_color(Color), set_outline_color, OutlineColor: Color = Color::TRANSPARENT, Paint, Own;
            /// The room between its box and its outline. Below 0, the outline moves inside.
            OUTLINE_GAP, outline_gap(f32), set_outline_gap, OutlineGap: f32 = 0.0, Paint, Own;

            /// Blurs, recolours or shadows it and its descendants as one picture.
            FILTER, filter(Filter), set_filter, Filter: Filter = Filter::NONE, Paint, Own;
            /// Filters what lies behind its box, the game's scene included, as frosted glass does.
            BACKDROP_FILTER, backdrop_filter(Filter), set_backdrop_filter, BackdropFilter: Filter = Filter::NONE, Paint, Own;
            /// A brush or a path, stretched over its box, outside which it and its descendants do not show.
            MASK, mask(impl Into<Option<Mask>>), set_mask, Mask: Option<Mask> = None, Paint, Own;
            /// How its colours and those of its descendants mix with what lies behind.
            BLEND_MODE, blend_mode(BlendMode), set_blend_mode, BlendMode: BlendMode = BlendMode::Normal, Paint, Own;
            /// A class whose tree is drawn in place of its own box and parts, while it behaves as ever.
            TEMPLATE, template(impl Into<Option<$crate::style::Template>>), set_template, Template: Option<$crate::style::Template> = None, Paint, Own;
            /// How opaque it and its descendants are, from 0 to 1.
            OPACITY, opacity(f32), set_opacity, Opacity: f32 = 1.0, Compose, Own;
            /// Whether it and its descendants fade as one picture, with nothing showing through what covers it. That
            /// takes a texture and a pass; turn it off for hundreds of small fading things.
            GROUP_OPACITY, group_opacity(bool), set_group_opacity, GroupOpacity: bool = true, Compose, Own;
            /// Moves it after layout.
            TRANSLATION, translation(impl Into<Vec2>), set_translation, Translation: Vec2 = Vec2::ZERO, Compose, Own;
            /// Turns it about its pivot after layout, in degrees clockwise.
            ROTATION, rotation(f32), set_rotation, Rotation: f32 = 0.0, Compose, Own;
            /// Scales it about its pivot after layout.
            SCALE, scale(impl Into<Scale>), set_scale, Scale: Scale = Scale(Vec2::ONE), Compose, Own;
            /// Slants it about its pivot after layout, in degrees along X and along Y. One number is along X.
            SKEW, skew(impl Into<Skew>), set_skew, Skew: Skew = Skew(Vec2::ZERO), Compose, Own;
            /// Tilts its top away from the viewer, in degrees about the horizontal line through its pivot.
            ROTATION_X, rotation_x(f32), set_rotation_x, RotationX: f32 = 0.0, Compose, Own;
            /// Turns its right edge away from the viewer, in degrees about the vertical line through its pivot.
            ROTATION_Y, rotation_y(f32), set_rotation_y, RotationY: f32 = 0.0, Compose, Own;
            /// How far away the viewer is, for its own tilt and for that of children which set none. At 0 nothing shrinks with distance.
            PERSPECTIVE, perspective(f32), set_perspective, Perspective: f32 = 0.0, Compose, Own;
            /// Whether it shows while its tilt turns its back to the viewer, which a side of a card should not.
            BACKFACE_VISIBILITY, backface_visibility(Visibility), set_backface_visibility, BackfaceVisibility: Visibility = Visibility::Visible, Compose, Own;
            /// The point that it turns and scales about, from (0, 0) at its top left to (1, 1).
            PIVOT, pivot(impl Into<Vec2>), set_pivot, Pivot: Vec2 = Vec2::splat(0.5), Compose, Own;
            /// Whether its text and children are cut off at its edge.
            CLIP, clip(bool), set_clip, Clip: bool = false, Compose, Own;
            /// Whether it and its descendants move between pixels and reuse glyphs as they scale. That is smooth
            /// in motion and a little soft at rest.
            GLIDE, glide(bool), set_glide, Glide: bool = false, Compose, Own;

            /// The seconds that its style takes to arrive when its state changes. The new state's value counts.
            STATE_TRANSITION, state_transition(f32), set_state_transition, StateTransition: f32 = 0.0, Style, Own;
            /// The curve of that change.
            STATE_EASE, state_ease($crate::style::Ease), set_state_ease, StateEase: $crate::style::Ease = $crate::style::Ease::OutCubic, Style, Own;
            /// The seconds that it takes to glide to its new place when layout moves it, as when a sibling comes or goes.
            LAYOUT_TRANSITION, layout_transition(f32), set_layout_transition, LayoutTransition: f32 = 0.0, Style, Own;
            /// The theme that it and its descendants wear, in place of the UI's.
            THEME, theme(impl Into<Option<$crate::style::Theme>>), set_theme, Theme: Option<$crate::style::Theme> = None, Layout, Inherited;
            /// The mouse's cursor over it and its descendants.
            MOUSE_CURSOR, mouse_cursor(CursorShape), set_mouse_cursor, MouseCursor: CursorShape = CursorShape::Arrow, Style, Inherited;
            /// The side on which tooltips show if there is room, here and in its descendants.
            TOOLTIP_SIDE, tooltip_side($crate::geometry::Direction), set_tooltip_side, TooltipSide: $crate::geometry::Direction = $crate::geometry::Direction::Down, Style, Inherited;
            /// The seconds before a tooltip shows, here and in its descendants. One that follows another shows at once.
            TOOLTIP_DELAY, tooltip_delay(f32), set_tooltip_delay, TooltipDelay: f32 = 0.5, Style, Inherited;
            /// Whether the pointer stops at it.
            HIT_TEST, hit_test(HitTest), set_hit_test, HitTest: HitTest = HitTest::Auto, Style, Own;
            /// Whether it and its descendants take input.
            ENABLED, enabled(bool), set_enabled, Enabled: bool = true, Style, Controls;
            /// Whether focus can rest on it. Unless set, that is so for controls.
            FOCUSABLE, focusable(bool), set_focusable, Focusable: Option<bool> = None, Style, Controls;
            /// Whether it keeps taking focus while it is disabled, so that a pad can get to its tooltip, here and in its descendants.
            FOCUSABLE_WHEN_DISABLED, focusable_when_disabled(bool), set_focusable_when_disabled, FocusableWhenDisabled: bool = false, Style, Inherited;
            /// Whether its screen's focus starts on it.
            AUTOFOCUS, autofocus(bool), set_autofocus, Autofocus: bool = false, Style, Controls;
            /// The name of the widget that Up leads to, while that is usable.
            NEIGHBOR_UP, neighbor_up(impl Into<Neighbor>), set_neighbor_up, NeighborUp: Neighbor = Neighbor::NONE, Style, Own;
            /// The name of the widget that Down leads to, while that is usable.
            NEIGHBOR_DOWN, neighbor_down(impl Into<Neighbor>), set_neighbor_down, NeighborDown: Neighbor = Neighbor::NONE, Style, Own;
            /// The name of the widget that Left leads to, while that is usable.
            NEIGHBOR_LEFT, neighbor_left(impl Into<Neighbor>), set_neighbor_left, NeighborLeft: Neighbor = Neighbor::NONE, Style, Own;
            /// The name of the widget that Right leads to, while that is usable.
            NEIGHBOR_RIGHT, neighbor_right(impl Into<Neighbor>), set_neighbor_right, NeighborRight: Neighbor = Neighbor::NONE, Style, Own;
            /// Makes its controls a group, which directions search before the rest of the screen.
            FOCUS_GROUP, focus_group(impl Into<Option<FocusGroup>>), set_focus_group, FocusGroup: Option<FocusGroup> = None, Style, Own;

            /// The colour of text and paths, here and in its descendants.
            COLOR, color(Color), set_color, Color: Color = Color::WHITE, Paint, Inherited;
            /// The font family, here and in its descendants.
            FONT, font(impl Into<Font>), set_font, Font: Font = Font::default(), Layout, Inherited;
            /// The size of an em, here and in its descendants.
            FONT_SIZE, font_size(f32), set_font_size, FontSize: f32 = 18.0, Layout, Inherited;
            /// The weight of text, here and in its descendants.
            FONT_WEIGHT, font_weight(FontWeight), set_font_weight, FontWeight: FontWeight = FontWeight::REGULAR, Layout, Inherited;
            /// Whether text slants, here and in its descendants.
            ITALIC, italic(bool), set_italic, Italic: bool = false, Layout, Inherited;
            /// The distance between baselines in ems, here and in its descendants.
            LINE_HEIGHT, line_height(f32), set_line_height, LineHeight: f32 = 1.3, Layout, Inherited;
            /// Extra room after each letter in ems, here and in its descendants.
            LETTER_SPACING, letter_spacing(f32), set_letter_spacing, LetterSpacing: f32 = 0.0, Layout, Inherited;
            /// Where lines of text lie across their box, here and in its descendants.
            TEXT_ALIGN, text_align(TextAlign), set_text_align, TextAlign: TextAlign = TextAlign::Start, Paint, Inherited;
            /// What text does when it is too wide, here and in its descendants.
            TEXT_OVERFLOW, text_overflow(TextOverflow), set_text_overflow, TextOverflow: TextOverflow = TextOverflow::Wrap, Layout, Inherited;
            /// The most lines that a text takes before it ends in "…", here and in its descendants. 0 is no limit.
            MAX_LINES, max_lines(u32), set_max_lines, MaxLines: u32 = 0, Layout, Inherited;
            /// The size that text shrinks to before it is cut short, here and in its descendants. At 0 it does not.
            MIN_FONT_SIZE, min_font_size(f32), set_min_font_size, MinFontSize: f32 = 0.0, Layout, Inherited;
            /// Whether text has a line under it, here and in its descendants.
            UNDERLINE, underline(bool), set_underline, Underline: bool = false, Paint, Inherited;
            /// Whether text has a line through it, here and in its descendants.
            STRIKE, strike(bool), set_strike, Strike: bool = false, Paint, Inherited;
            /// A gradient across each line of text in place of its colour, here and in its descendants.
            TEXT_FILL, text_fill(impl Into<Option<Gradient>>), set_text_fill, TextFill: Option<Gradient> = None, Paint, Inherited;
            /// The thickness of the line around letters, here and in its descendants.
            TEXT_OUTLINE_WIDTH, text_outline_width(f32), set_text_outline_width, TextOutlineWidth: f32 = 0.0, Paint, Inherited;
            /// The colour of the line around letters, here and in its descendants.
            TEXT_OUTLINE_COLOR, text_outline_color(Color), set_text_outline_color, TextOutlineColor: Color = Color::BLACK, Paint, Inherited;
            /// The shadow of letters with their outline, here and in its descendants.
            TEXT_SHADOW, text_shadow(Shadow), set_text_shadow, TextShadow: Shadow = Shadow::NONE, Paint, Inherited;
            /// A glow around letters, drawn over their shadow, here and in its descendants.
            TEXT_GLOW, text_glow(Shadow), set_text_glow, TextGlow: Shadow = Shadow::NONE, Paint, Inherited;
            /// The language of its messages and fonts, here and in its descendants. Unless set, it is the UI's.
            LANGUAGE, language(Language), set_language, Language: Language = Language::ENGLISH, Layout, Inherited;
            /// Whether its children and theirs are mirrored. Unless set, that follows the UI's language.
            READING_DIRECTION, reading_direction(ReadingDirection), set_reading_direction, ReadingDirection: ReadingDirection = ReadingDirection::LeftToRight, Layout, Inherited;

            /// What a screen reader calls it, in place of its label.
            ACCESSIBLE_NAME, accessible_name(impl Into<Phrase>), set_accessible_name, AccessibleName: Phrase = Phrase::default(), Style, Own;
            /// What a screen reader says after that, in place of its tooltip.
            ACCESSIBLE_HINT, accessible_hint(impl Into<Phrase>), set_accessible_hint, AccessibleHint: Phrase = Phrase::default(), Style, Own;
            /// What it is to a screen reader, in place of what its widget says.
            ACCESSIBLE_ROLE, accessible_role($crate::description::Role), set_accessible_role, AccessibleRole: Option<$crate::description::Role> = None, Style, Own;
            /// What an audit does not report of it and its descendants.
            WAIVE, waive($crate::style::Check), set_waive, Waive: Option<$crate::style::Check> = None, Style, Own;
        }
    };
}

pub(crate) use style_properties;
