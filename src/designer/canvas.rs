//! The widget that the preview shows through, and what it draws over that.

use proscenium::{
    CursorShape, FillRule, Modifiers, Path, Rect,
    prelude::*,
    widget::{Event, EventCx, Interaction, Level, PaintCx, TextBlock},
};

use super::{
    command::{Command, DragPayload, Touch},
    skin::{ACCENT, BACKDROP},
};

const GUIDE: Color = Color::hex(0xFF4FA3);
const PADDING: Color = Color::hex(0x4ADE80).with_alpha(0.16);
const MARGIN: Color = Color::hex(0xFB923C).with_alpha(0.2);
const ANCHOR: Color = Color::hex(0x2DD4BF);
const FAINT: Color = Color::hex(0x8A93A6);
const DASH: f32 = 4.0;
/// A side that is shorter has no handle in its middle.
const LEAST_SIDE_WITH_HANDLE: f32 = 20.0;

/// All in device pixels.
#[derive(Clone, Default, PartialEq)]
pub struct Marks {
    pub board: Rect,
    pub safe_area: Option<Rect>,
    /// The file has no root yet.
    pub is_blank: bool,
    /// The containers that hold nothing.
    pub empty: Vec<Rect>,
    pub hovered: Option<Rect>,
    pub selection: Option<Selection>,
    pub guides: Vec<Rect>,
    /// The container and the gap that a drop would go to.
    pub landing: Option<(Rect, Option<Rect>)>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Selection {
    pub rect: Rect,
    pub content: Rect,
    /// Its box with its margin.
    pub outer: Rect,
    /// Where its anchor starts and ends, and the point of that and its own which its offset lies between.
    pub anchor: Option<[Vec2; 4]>,
    /// Its size in its own units, while it is being resized.
    pub size: Option<Vec2>,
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

/// Each handle of a box: the edges that it holds, and its place.
pub fn handles(rect: Rect) -> impl Iterator<Item = (Vec2, Vec2)> {
    let all = [(1, 1), (-1, 1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1)]
        .map(|(x, y)| Vec2::new(x as f32, y as f32));
    let has_room = move |handle: &Vec2| {
        (0..2).all(|axis| handle[axis] != 0.0 || rect.size()[axis] >= LEAST_SIDE_WITH_HANDLE)
    };
    all.into_iter().filter(has_room).map(move |handle| (handle, rect.center() + rect.size() * 0.5 * handle))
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
    fn paint_selection(&mut self, cx: &mut PaintCx, selection: Selection, to_own: impl Fn(Vec2) -> Vec2) {
        let own = |rect: Rect| Rect { min: to_own(rect.min), max: to_own(rect.max) };
        let rect = own(selection.rect);
        for (outer, inner, edge, color) in [
            (rect, own(selection.content), selection.content, PADDING),
            (own(selection.outer), rect, selection.outer, MARGIN),
        ] {
            match selection.is_shaded {
                true => frame(cx, outer, inner, color),
                false if outer != inner => dashed_box(cx, own(edge), color.with_alpha(0.6)),
                false => {}
            }
        }
        cx.border(rect.inflate(1.0), 0.0, 2.0, ACCENT);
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
        for (_, pixel) in handles(selection.rect).filter(|_| selection.has_handles) {
            cx.fill(square(to_own(pixel), 8.0), 1.5, Color::WHITE);
            cx.border(square(to_own(pixel), 8.0), 1.5, 1.5, ACCENT);
        }
        let Some(words) = selection.size.map(|it| format!("{} × {}", it.x, it.y)) else { return };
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
            cx.border(own(hovered), 0.0, 1.0, ACCENT);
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
                (Some(it.position), Touch::Down(button))
            }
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
                cx.send(Command::Nudge(
                    direction.vector() * if cx.modifiers().contains(Modifiers::SHIFT) { 10.0 } else { 1.0 },
                ));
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
