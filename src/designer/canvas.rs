//! The widget that the preview shows through, and what it draws over that.

use proscenium::{
    CursorShape, FillRule, Modifiers, Path, Rect,
    prelude::*,
    widget::{Event, EventCx, Interaction, Level, PaintCx, TextBlock},
};

use super::{
    command::{Arrangement, Command, DragPayload, Touch},
    quad::Quad,
    skin::{ACCENT, BACKDROP, KEYING},
};

const GUIDE: Color = Color::hex(0xFF4FA3);
const PADDING: Color = Color::hex(0x4ADE80).with_alpha(0.16);
const MARGIN: Color = Color::hex(0xFB923C).with_alpha(0.2);
const ANCHOR: Color = Color::hex(0x2DD4BF);
const FAINT: Color = Color::hex(0x8A93A6);
const DASH: f32 = 4.0;
/// A side that is shorter has no handle in its middle.
const LEAST_SIDE_WITH_HANDLE: f32 = 20.0;
/// How far the handle for turning stands off the top side, in pixels.
const STALK: f32 = 20.0;

/// All in device pixels.
#[derive(Clone, Default, PartialEq)]
pub struct Marks {
    pub board: Rect,
    pub safe_area: Option<Rect>,
    /// The file has no root yet.
    pub is_blank: bool,
    /// The containers that hold nothing.
    pub empty: Vec<Rect>,
    pub hovered: Option<Quad>,
    /// The selected node, if there is only one.
    pub selection: Option<SelectionMarks>,
    /// The selected nodes, if there are several.
    pub several: Vec<Quad>,
    /// The box that is being drawn around nodes to select them.
    pub marquee: Option<Rect>,
    /// Whether edits become keys.
    pub is_keying: bool,
    pub guides: Vec<Rect>,
    /// The container and the gap that a drop would go to.
    pub landing: Option<(Rect, Option<Rect>)>,
}

#[derive(Clone, PartialEq)]
pub struct SelectionMarks {
    pub quad: Quad,
    pub content: Rect,
    /// Its box with its margin.
    pub outer: Rect,
    /// Where its anchor starts and ends, and the point of that and its own which its offset lies between.
    pub anchor: Option<[Vec2; 4]>,
    /// Its size or its angle, while that is being changed.
    pub caption: Option<String>,
    /// Shading would falsify its colours while those are edited.
    pub is_shaded: bool,
    pub has_handles: bool,
}

pub struct CanvasWidget {
    /// While the screen is played, the pointer goes through to it.
    is_playing: bool,
    marks: Marks,
    /// Its own box in device pixels.
    pixels: Rect,
    pointer: Vec2,
    caption: TextBlock,
    diamond: Path,
}

pub fn surface(is_playing: bool) -> Element<CanvasWidget> {
    let (marks, pixels, pointer, caption) = Default::default();
    let diamond = Path::polygon([(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]);
    Element::new(CanvasWidget { is_playing, marks, pixels, pointer, caption, diamond })
        .text_align(TextAlign::Center)
}

pub fn show(surface: &mut Edit<CanvasWidget>, marks: Marks, cursor: CursorShape) {
    let pixels = surface.view().pixel_rect();
    if (&surface.view().marks, surface.view().pixels) != (&marks, pixels) {
        surface.update(Level::Paint, |it| (it.marks, it.pixels) = (marks, pixels));
    }
    surface.set_mouse_cursor(cursor);
}

/// What a drag of a selected node holds it by.
#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    Body,
    /// Along each axis, -1 for its first edge, 1 for its last and 0 for neither.
    Edges(Vec2),
    Rotation,
}

/// Each handle of a box, with its place.
pub fn handles(quad: Quad) -> impl Iterator<Item = (Grip, Vec2)> {
    let all = [(1, 1), (-1, 1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1)]
        .map(|(x, y)| Vec2::new(x as f32, y as f32));
    let has_room = move |edges: &Vec2| {
        (0..2).all(|axis| edges[axis] != 0.0 || quad.size()[axis] >= LEAST_SIDE_WITH_HANDLE)
    };
    let for_size =
        all.into_iter().filter(has_room).map(move |edges| (Grip::Edges(edges), quad.at(edges * 0.5 + 0.5)));
    for_size.chain([(Grip::Rotation, quad.at(Vec2::new(0.5, 0.0)) + quad.up() * STALK)])
}

/// A closed or open line through some points of the widget that is painted.
fn stroke(cx: &mut PaintCx, path: &Path, width: f32, color: Color) {
    let whole = Rect::from_size(cx.size());
    cx.stroke_path(path, width, whole, whole, color);
}

/// An upright box is drawn on whole pixels.
fn outline(cx: &mut PaintCx, quad: Quad, width: f32, color: Color) {
    if quad.is_upright() {
        cx.border(quad.bounds().inflate(width - 1.0), 0.0, width, color);
    } else {
        stroke(cx, &Path::polygon(quad.0), width, color);
    }
}

fn paint_handles(cx: &mut PaintCx, quad: Quad, handles: impl Iterator<Item = (Grip, Vec2)>) {
    for (grip, middle) in handles {
        if grip == Grip::Rotation {
            stroke(
                cx,
                &Path::polyline([quad.at(Vec2::new(0.5, 0.0)) + quad.up() * 4.0, middle]),
                1.0,
                ACCENT,
            );
        }
        if grip == Grip::Rotation || quad.is_upright() {
            let (side, radius) = if grip == Grip::Rotation { (10.0, 5.0) } else { (8.0, 1.5) };
            cx.fill(square(middle, side), radius, Color::WHITE);
            cx.border(square(middle, side), radius, 1.5, ACCENT);
        } else {
            let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
            let path = Path::polygon(corners.map(|corner| middle + quad.up().rotate(corner.into()) * 3.25));
            let whole = Rect::from_size(cx.size());
            cx.fill_path(&path, FillRule::NonZero, whole, whole, Color::WHITE);
            stroke(cx, &path, 1.5, ACCENT);
        }
    }
}

fn square(center: Vec2, side: f32) -> Rect {
    Rect::at(center - side * 0.5, Vec2::splat(side))
}

/// Fills what lies between two boxes.
fn frame(cx: &mut PaintCx, outer: Rect, inner: Rect, color: Color) {
    let inner =
        Rect { min: inner.min.max(outer.min).min(outer.max), max: inner.max.max(outer.min).min(outer.max) };
    let [left, top, right, bottom] = [inner.min.x, inner.min.y, inner.max.x, inner.max.y];
    let sides = [
        (outer.min, outer.max.with_y(top)),
        (outer.min.with_y(bottom), outer.max),
        (outer.min.with_y(top), Vec2::new(left, bottom)),
        (Vec2::new(right, top), outer.max.with_y(bottom)),
    ];
    for (min, max) in sides {
        cx.fill(Rect { min, max }, 0.0, color);
    }
}

/// An upright or level line.
fn dashed(cx: &mut PaintCx, from: Vec2, to: Vec2, color: Color) {
    let [from, to] = [from, to].map(|it| it.max(Vec2::NEG_ONE).min(cx.size()));
    let (start, way) = (from.min(to).round(), (to - from).abs());
    for step in 0..(way.length() / (2.0 * DASH)).ceil() as u32 {
        let along = way.normalize_or_zero();
        cx.fill(
            Rect::at(start + along * 2.0 * DASH * step as f32, (along * DASH).max(Vec2::ONE)),
            0.0,
            color,
        );
    }
}

fn dashed_box(cx: &mut PaintCx, Rect { min, max }: Rect, color: Color) {
    for corner in [min.with_x(max.x), min.with_y(max.y)] {
        for it in [min, max] {
            dashed(cx, it, corner, color);
        }
    }
}

impl CanvasWidget {
    fn paint_selection(
        &mut self,
        cx: &mut PaintCx,
        selection: SelectionMarks,
        to_own: impl Fn(Vec2) -> Vec2,
    ) {
        let own = |rect: Rect| Rect { min: to_own(rect.min), max: to_own(rect.max) };
        let quad = Quad(selection.quad.0.map(&to_own));
        let rect = quad.bounds();
        let bands = [
            (rect, own(selection.content), selection.content, PADDING),
            (own(selection.outer), rect, selection.outer, MARGIN),
        ];
        for (outer, inner, edge, color) in bands.into_iter().filter(|_| quad.is_upright()) {
            match selection.is_shaded {
                true => frame(cx, outer, inner, color),
                false if !outer.size().abs_diff_eq(inner.size(), 0.5) => {
                    dashed_box(cx, own(edge), color.with_alpha(0.6))
                }
                false => {}
            }
        }
        outline(cx, quad, 2.0, ACCENT);
        if let Some([min, max, from, to]) = selection.anchor.map(|it| it.map(&to_own)) {
            [
                (min, max.with_y(min.y)),
                (min, max.with_x(min.x)),
                (from, from.with_x(to.x)),
                (to, from.with_x(to.x)),
            ]
            .into_iter()
            .for_each(|(from, to)| dashed(cx, from, to, ANCHOR));
            for point in [min, max] {
                cx.fill_path(
                    &self.diamond,
                    FillRule::NonZero,
                    self.diamond.bounds(),
                    square(point, 11.0),
                    ANCHOR,
                );
            }
        }
        if selection.has_handles {
            paint_handles(cx, quad, handles(selection.quad).map(|(grip, pixel)| (grip, to_own(pixel))));
        }
        let Some(words) = selection.caption else { return };
        let size = Vec2::new(10.0 + 7.0 * words.chars().count() as f32, 18.0);
        let tag = Rect::at(
            Vec2::new(rect.center().x - size.x * 0.5, (rect.max.y + 9.0).min(cx.size().y - size.y)).round(),
            size,
        );
        self.caption.set(words);
        cx.fill(tag, 4.0, ACCENT);
        cx.text(&mut self.caption, tag, Color::WHITE);
    }
}

impl Widget for CanvasWidget {
    fn interaction(&self) -> Interaction {
        if self.is_playing { Interaction::None } else { Interaction::Control }
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let (origin, scale, marks) = (self.pixels.min, cx.size() / self.pixels.size(), self.marks.clone());
        let to_own = |pixel: Vec2| (pixel - origin) * scale;
        let own = |rect: Rect| Rect { min: to_own(rect.min), max: to_own(rect.max) };
        frame(cx, Rect::from_size(cx.size()), own(marks.board), BACKDROP);
        cx.border(own(marks.board).inflate(1.0), 0.0, 1.0, FAINT.with_alpha(0.35));
        if let Some(safe_area) = marks.safe_area {
            dashed_box(cx, own(safe_area), MARGIN.with_alpha(0.8));
        }
        for empty in marks.empty {
            dashed_box(cx, own(empty), FAINT);
        }
        if let Some(hovered) = marks.hovered {
            outline(cx, Quad(hovered.0.map(to_own)), 1.0, ACCENT);
        }
        for quad in marks.several {
            outline(cx, Quad(quad.0.map(to_own)), 2.0, ACCENT);
        }
        if let Some(marquee) = marks.marquee {
            cx.fill(own(marquee), 0.0, ACCENT.with_alpha(0.12));
            cx.border(own(marquee), 0.0, 1.0, ACCENT);
        }
        if marks.is_keying {
            cx.border(Rect::from_size(cx.size()), 0.0, 2.0, KEYING);
        }
        if marks.is_blank {
            self.caption.set("Drag a container here from the palette, or click one");
            cx.text(&mut self.caption, own(marks.board), FAINT);
        }
        if let Some(selection) = marks.selection {
            self.paint_selection(cx, selection, to_own);
        }
        for guide in marks.guides {
            cx.fill(own(guide).inflate(0.5), 0.0, GUIDE);
        }
        if let Some((holder, gap)) = marks.landing {
            cx.border(own(holder), 0.0, if gap.is_some() { 1.0 } else { 2.0 }, GUIDE);
            if let Some(gap) = gap {
                cx.fill(own(gap).inflate(1.5), 1.5, GUIDE);
            }
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let (position, touch) = match *event {
            Event::PointerDown(it) if let Some(button) = it.button => {
                (Some(it.position), Touch::Down(button, cx.modifiers()))
            }
            Event::DoubleClick(it) => (Some(it.position), Touch::DoubleClick),
            Event::PointerMoved(it) => (Some(it.position), Touch::Moved(cx.modifiers())),
            Event::PointerUp(it) => (Some(it.position), Touch::Up),
            Event::PointerCancelled => (None, Touch::Lost),
            Event::HoverEnded => (None, Touch::Left),
            Event::Wheel(by) => (None, Touch::Wheel(by.y)),
            Event::DragOver if let Some(payload) = cx.dragged::<DragPayload>() => {
                (cx.drag_position(), Touch::Over(payload.clone()))
            }
            Event::Drop if let Some(payload) = cx.take_dragged() => {
                (cx.drag_position(), Touch::Drop(payload))
            }
            Event::Action(action) if let Some(direction) = action.direction() => {
                let units = if cx.modifiers().contains(Modifiers::SHIFT) { 10.0 } else { 1.0 };
                cx.send(Command::Arrange(Arrangement::Nudge(direction.vector() * units)));
                return Reply::Take;
            }
            _ => return Reply::Pass,
        };
        let before = self.pointer;
        self.pointer = position.map_or(before, |it| self.pixels.min + it * self.pixels.size() / cx.size());
        // That is asked in each pass.
        if !(matches!(touch, Touch::Over(_)) && before == self.pointer) {
            cx.send(Command::Point(self.pointer, touch));
        }
        Reply::Take
    }
}
