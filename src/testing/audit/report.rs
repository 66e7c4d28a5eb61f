//! What an audit has found, in words and as a picture.

use std::fmt;

use glam::{UVec2, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Notes, navigation::Link};
use crate::{
    class::Origin,
    color::Color,
    coordinator::Screen,
    geometry::{Direction, Rect},
    input::PlayerId,
    locale::{Language, ReadingDirection},
    paint::Path,
    screens::{Layer, ScreenId},
    style::{Anchor, Check, HitTest},
    text::{FontWeight, TextOverflow},
    tree::{Element, PaintCx, Widget, WidgetId},
    ui::Ui,
    widgets::{row, text},
};

const LINK: Color = Color::hex(0x38E1C6);
const FAULT: Color = Color::hex(0xFF3B57);
/// How far the arrows there and back lie apart, and how far each starts inside its control.
const LANE: f32 = 5.0;
const HEAD: f32 = 5.0;

/// One size, scale and language that an audit has tried.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// The size of the window, in pixels.
    pub size: UVec2,
    /// The UI scale that was tried.
    pub scale: f32,
    /// The language that was tried.
    pub language: Language,
}

/// One thing that is wrong with one widget.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// Its kind, which the widget or one around it can `waive`.
    pub check: Check,
    /// The widget that the finding is about.
    pub widget: WidgetId,
    /// Its name or its control's, or else its label or type.
    pub name: String,
    /// Its line, or that of the nearest node around it, if it comes from a file.
    pub origin: Option<Origin>,
    /// What is wrong.
    pub message: String,
    /// Its box in UI units, in the first of the setups.
    pub rect: Rect,
    /// Where it was found.
    pub setups: Vec<Setup>,
}

/// What [`Audit::run`](super::Audit::run) returns. It displays as a list of its findings.
#[derive(Clone, Debug, Default)]
pub struct Report {
    findings: Vec<Finding>,
    indices: FxHashMap<(WidgetId, Check, String), usize>,
    /// Where each direction leads from each control, in the first setup.
    links: Vec<Link>,
    first: Option<Setup>,
}

impl Report {
    /// All but those that are waived.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Where each direction led from each control, in the first setup.
    pub fn links(&self) -> impl Iterator<Item = (WidgetId, Direction, WidgetId)> {
        self.links.iter().map(|it| (it.from, it.direction, it.to))
    }

    /// Panics with the findings, if there are any.
    #[track_caller]
    pub fn assert_clean(&self) {
        assert!(self.findings.is_empty(), "the audit has findings:\n{self}");
    }

    /// Draws the links and findings over the widgets that show now, until the screen that it returns is closed.
    pub fn show(&self, ui: &mut Ui) -> ScreenId {
        ui.coordinator.settle();
        let player = ui.players().next().unwrap_or(PlayerId::ONE);
        let (origin, scale) =
            (ui.coordinator.players.viewport(player).min, ui.coordinator.players.scale(player));
        let rect = |id: WidgetId| {
            let pixels = ui.get(id).filter(|it| it.is_shown())?.pixel_rect();
            Some(Rect::at((pixels.min - origin) / scale, pixels.size() / scale))
        };
        let arrows = self
            .links
            .iter()
            .filter_map(|it| Some(arrow(rect(it.from)?, it.direction, rect(it.to)?)))
            .collect();
        let mut boxes: Vec<(Rect, Vec<String>)> = Vec::new();
        // A label's finding goes on its control, or their tags would cover each other.
        let marked = |id: WidgetId| {
            let control = ui.get(id)?.ancestors().next().filter(|it| it.takes_focus());
            rect(control.map_or(id, |it| it.id()))
        };
        for (rect, check) in
            self.findings.iter().filter_map(|it| Some((marked(it.widget)?, format!("{:?}", it.check))))
        {
            match boxes.iter_mut().find(|it| it.0 == rect) {
                Some((_, checks)) => checks.extend((!checks.contains(&check)).then_some(check)),
                None => boxes.push((rect, vec![check])),
            }
        }
        let mark = |(rect, checks): (Rect, Vec<String>)| {
            let tag = text(checks.join(", "))
                .anchor(Anchor::TOP_LEFT)
                .offset((0.0, if rect.min.y < 16.0 { 0.0 } else { -16.0 }));
            let tag = tag.padding((4.0, 0.0)).height(16.0).shrink(0.0).background(FAULT);
            row()
                .anchor(Anchor::TOP_LEFT)
                .offset(rect.min)
                .size(rect.width(), rect.height())
                .border(2.0, FAULT)
                .background(FAULT.with_alpha(0.15))
                .child(tag)
        };
        let root_id = (Element::new(Arrows(arrows)).anchor(Anchor::FILL).hit_test(HitTest::PassAll))
            .language(Language::ENGLISH)
            .reading_direction(ReadingDirection::LeftToRight)
            .font_size(12.0)
            .font_weight(FontWeight::SEMIBOLD)
            .color(Color::WHITE)
            .text_overflow(TextOverflow::Spill)
            .extend(boxes.into_iter().map(mark));
        ui.player(player).open(Layer::TOOLS, Screen::new(root_id).interactive(false))
    }

    pub(super) fn add(&mut self, ui: &Ui, setup: Setup, notes: Notes) {
        if *self.first.get_or_insert(setup) == setup {
            let known: FxHashSet<_> = self.links.iter().copied().collect();
            self.links.extend(notes.links.into_iter().filter(|it| !known.contains(it)));
        }
        // The root of an instance comes twice. Either line will do, but always the same.
        let mut origins: Vec<_> = ui.origins().filter(|_| !notes.faults.is_empty()).collect();
        origins.sort_by_key(|it| (it.1.line, &it.1.path));
        let origins: FxHashMap<_, _> = origins.into_iter().collect();
        for (widget, check, message) in notes.faults {
            let Some(view) = ui.get(widget) else { continue };
            let around = || [view].into_iter().chain(view.ancestors());
            if around().any(|it| it.style().waive.is_some_and(|it| it == check || it == Check::All)) {
                continue;
            }
            let index = *self.indices.entry((widget, check, message.clone())).or_insert_with(|| {
                let name = (around()
                    .take(2)
                    .filter(|it| it.id() == widget || it.takes_focus())
                    .find_map(|it| it.path()))
                .or_else(|| {
                    view.label().filter(|it| !it.is_empty()).map(|it| it[..it.floor_char_boundary(40)].into())
                })
                .or_else(|| {
                    around().find_map(|it| it.path()).map(|it| format!("a {} in {it}", view.type_name()))
                });
                let origin = around().find_map(|it| origins.get(&it.id())).map(|it| Origin::clone(it));
                let name = name.unwrap_or_else(|| format!("a {}", view.type_name()));
                self.findings.push(Finding {
                    check,
                    widget,
                    name,
                    origin,
                    message,
                    rect: view.rect(),
                    setups: Vec::new(),
                });
                self.findings.len() - 1
            });
            let setups = &mut self.findings[index].setups;
            if setups.last() != Some(&setup) {
                setups.push(setup);
            }
        }
    }
}

/// From just inside one control to just inside another, on the right of the way.
fn arrow(from: Rect, direction: Direction, to: Rect) -> Path {
    let (way, lane) = (direction.vector(), direction.vector().perp() * LANE);
    let start = from.center() + way * (from.size() * 0.5 - LANE) + lane;
    let facing = to.center() - way * (to.size() * 0.5 - LANE);
    let end = Vec2::select(way.cmpeq(Vec2::ZERO), start.max(to.min + LANE).min(to.max - LANE), facing);
    let back = (start - end).normalize_or(-way) * HEAD;
    Path::builder()
        .lines([start, end])
        .lines([end + back + back.perp() * 0.7, end, end + back - back.perp() * 0.7])
        .build()
}

struct Arrows(Vec<Path>);

impl Widget for Arrows {
    fn paint(&mut self, cx: &mut PaintCx) {
        let unit = Rect::from_size(Vec2::ONE);
        for (width, color) in [(3.5, Color::BLACK.with_alpha(0.6)), (1.5, LINK)] {
            for it in &self.0 {
                cx.stroke_path(it, width, unit, unit, color);
            }
        }
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} {}", self.size.x, self.size.y, self.language)?;
        if self.scale == 1.0 { Ok(()) } else { write!(f, " at {}", self.scale) }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.origin.iter().try_for_each(|it| write!(f, "{}:{}: ", it.path, it.line))?;
        write!(f, "{} {:?}: {}: {}", self.check.code(), self.check, self.name, self.message)?;
        match &self.setups[..] {
            [] => Ok(()),
            [only] => write!(f, " ({only})"),
            [first, rest @ ..] => write!(f, " ({first}, and {} more)", rest.len()),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.findings.iter().try_for_each(|it| writeln!(f, "{it}"))
    }
}
