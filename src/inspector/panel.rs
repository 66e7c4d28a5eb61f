//! The inspector's widgets.

use super::{
    Inspector,
    report::{Kind, Line},
};
use crate::{
    color::Color,
    description::Role,
    error::{Error, Result},
    locale::{Language, ReadingDirection},
    screens::ScreenId,
    style::{Anchor, HitTest, percent},
    text::{FontWeight, TextOverflow},
    tree::{Element, Handle, WidgetId},
    ui::Ui,
    widgets::{Panel, Text, column, row, stack, text},
};

/// No window shows more.
const MOST_LINES: usize = 128;
/// A line shows far fewer, and the rest need not be shaped.
const MOST_LETTERS: usize = 160;
const DEEPEST_INDENT: usize = 12;
// Its own colours, so that it reads the same in any theme.
const GROUND: Color = Color::hex(0x0A0D14);
const INK: Color = Color::hex(0xE6EAF2);
const QUIET: Color = Color::hex(0x93A0B8);
const MARK: Color = Color::hex(0x5AD1FF);
const WARNING: Color = Color::hex(0xFFC857);

#[derive(Debug)]
pub(super) struct Overlay {
    pub screen: ScreenId,
    root: Handle<Panel>,
    list: Handle<Panel>,
    highlight: Handle<Panel>,
    rows: Vec<Row>,
    is_shown: bool,
}

#[derive(Clone, Copy, Debug)]
struct Row {
    whole: Handle<Panel>,
    left: Handle<Text>,
    right: Handle<Text>,
}

impl Overlay {
    pub fn tree() -> Element<Panel> {
        let highlight = column()
            .name("Highlight")
            .anchor(Anchor::TOP_LEFT)
            .outline(2.0, MARK)
            .background(MARK.with_alpha(0.1));
        let list = (column().name("Lines").anchor(Anchor::RIGHT.stretch_y()))
            .width(Inspector::WIDTH)
            .padding((10.0, 2.0))
            .background(GROUND)
            .outline(1.0, QUIET.with_alpha(0.3))
            .clip(true)
            .font_size(12.0)
            .text_overflow(TextOverflow::Ellipsis);
        // It is a tool, and the same in every language.
        let root = stack().language(Language::ENGLISH).reading_direction(ReadingDirection::LeftToRight);
        root.accessible_role(Role::Hidden)
            .name("Inspector")
            .hit_test(HitTest::PassAll)
            .children((highlight, list))
    }

    pub fn on(ui: &Ui, screen: ScreenId) -> Result<Self> {
        let find = |name| ui.find(screen, name);
        let (root, list, highlight) = (find("Inspector")?, find("Lines")?, find("Highlight")?);
        Ok(Self { screen, root, list, highlight, rows: Vec::new(), is_shown: true })
    }

    pub fn is_shown(&self) -> bool {
        self.is_shown
    }

    pub fn hide(&mut self, ui: &mut Ui) -> Result<()> {
        self.is_shown = false;
        ui.edit(self.root)?.set_shown(false);
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, lines: &[Line], picked: Option<WidgetId>) -> Result<()> {
        self.is_shown = true;
        ui.edit(self.root)?.set_shown(true);
        while self.rows.len() < lines.len().min(MOST_LINES) {
            self.rows.push(Row::append(ui, self.list)?);
        }
        for (index, row) in self.rows.iter().enumerate() {
            ui.edit(row.whole)?.set_shown(index < lines.len());
            lines.get(index).map(|line| row.show(ui, line)).transpose()?;
        }

        let frame = ui.get(self.screen).ok_or(Error::StaleHandle)?;
        let (origin, scale) = (frame.pixel_rect().min, frame.pixel_rect().width() / frame.size().x);
        let marked =
            picked.and_then(|picked| ui.get(picked)).filter(|it| it.is_shown()).map(|it| it.pixel_rect());
        let mut highlight = ui.edit(self.highlight)?;
        highlight.set_shown(marked.is_some());
        if let Some(rect) = marked {
            highlight
                .set_offset((rect.min - origin) / scale)
                .set_width(rect.width() / scale)
                .set_height(rect.height() / scale);
        }
        Ok(())
    }
}

impl Row {
    fn append(ui: &mut Ui, list: Handle<Panel>) -> Result<Self> {
        let whole = ui.edit(list)?.append(row().height(16.0).gap(12.0).corner_radius(3.0))?;
        let left = ui.edit(whole)?.append(text("").grow(1.0))?;
        let right = ui.edit(whole)?.append(text("").shrink(0.0).max_width(percent(62.0)))?;
        Ok(Self { whole, left, right })
    }

    fn show(self, ui: &mut Ui, Line { kind, indent, left, right }: &Line) -> Result<()> {
        let (left_color, right_color) = match kind {
            Kind::Heading => (MARK, QUIET),
            Kind::Item => (INK, QUIET),
            Kind::Picked => (INK, INK),
            Kind::Detail => (QUIET, INK),
            Kind::Warning => (WARNING, QUIET),
        };
        let is_heading = *kind == Kind::Heading;
        (ui.edit(self.whole)?)
            .set_padding([6.0 + 10.0 * DEEPEST_INDENT.min(*indent) as f32, 0.0, 6.0, 0.0])
            .set_margin(if is_heading { [0.0, 10.0, 0.0, 2.0] } else { [0.0; 4] })
            .set_background(MARK.with_alpha(if *kind == Kind::Picked { 0.2 } else { 0.0 }));
        let one_line =
            |words: &str| words.chars().take(MOST_LETTERS).collect::<String>().replace(char::is_control, " ");
        let weight = if is_heading { FontWeight::SEMIBOLD } else { FontWeight::REGULAR };
        ui.edit(self.left)?.set_text(one_line(left)).set_color(left_color).set_font_weight(weight);
        ui.edit(self.right)?.set_text(one_line(right)).set_color(right_color);
        Ok(())
    }
}
