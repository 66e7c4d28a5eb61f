//! The window around the panels: the toolbar, the problems and the status line.

use proscenium::{
    Corners, Error, Flow, Result, TextOverflow, Visibility,
    markup::{Diagnostic, Editor, Severity},
    prelude::*,
    testing::Finding,
};

use super::{
    canvas::{CanvasWidget, surface},
    command::{Animation, Arrangement, Command, Shortcuts},
    details, hierarchy,
    icons::{Glyph, icon},
    palette,
    presets::{Preset, Presets},
    skin::{ACCENT, DANGER, MUTED, QUIET, ROW_HEIGHT, RULE, SURFACE, TEXT, WARNING, icon_button, rule},
    stage::Stage,
    timeline,
};

const ZOOM_FACTOR: f32 = 1.25;
const MOST_LOGGED: usize = 4;
const PROBLEMS_IN_VIEW: f32 = 5.5;

pub enum Status {
    Note(String),
    Failure(String),
    /// What the screen has said while it is played, the latest last.
    Log(Vec<String>),
}

impl Default for Status {
    fn default() -> Self {
        Self::Log(Vec::new())
    }
}

impl Status {
    pub fn of(error: &Error) -> Self {
        Self::Failure(match error {
            Error::Markup(all) if let Some(first) = all.first() => {
                format!("Not written: {}", in_short(first))
            }
            other => other.to_string(),
        })
    }

    pub fn log(&mut self, news: String) {
        let mut all = if let Self::Log(all) = std::mem::take(self) { all } else { Vec::new() };
        all.push(news);
        *self = Self::Log(all.split_off(all.len().saturating_sub(MOST_LOGGED)));
    }
}

fn in_short(Diagnostic { message, help, .. }: &Diagnostic) -> String {
    help.as_ref().map_or(message.clone(), |help| format!("{message}; {help}"))
}

pub struct Chrome {
    pub screen: ScreenId,
    pub canvas: Handle<CanvasWidget>,
    pub is_playing: bool,
    zoom: Handle<Text>,
    problems: (Vec<Diagnostic>, Vec<String>, Vec<Finding>),
}

fn toolbar(presets: &Presets, is_playing: bool) -> Element<Panel> {
    let preset = |(preset, name): (Preset, &'static str)| {
        let choice =
            dropdown(presets.options(preset), presets.chosen(preset)).visible_options(12).width(116.0);
        choice
            .name(format!("Preset.{preset:?}"))
            .accessible_name(name)
            .tooltip(name)
            .on_change(move |it| Command::Choose(preset, it))
    };
    let (glyph, words) = if is_playing { (Glyph::Stop, "Stop") } else { (Glyph::Play, "Play") };
    let play = (button((icon(glyph), words)).look(QUIET).name(words).width(72.0).justify(Justify::Center))
        .background(ACCENT)
        .color(Color::WHITE)
        .font_weight(FontWeight::SEMIBOLD)
        .when(State::HOVERED, Style::new().background(ACCENT.mix(Color::WHITE, 0.15)));
    let back = icon_button(Glyph::Arrow(Direction::Left), "Back", "", Command::Leave)
        .visibility(Visibility::Collapsed);
    let file = text("").name("File").font_weight(FontWeight::SEMIBOLD).text_overflow(TextOverflow::Ellipsis);
    let history = (
        icon_button(Glyph::Undo, "Undo", "Undo (Ctrl+Z)", Command::Undo),
        icon_button(Glyph::Redo, "Redo", "Redo (Ctrl+Y)", Command::Redo),
    );
    let zoom = (
        icon_button(Glyph::Minus, "Zoom out", "Zoom out", Command::Zoom(Some(ZOOM_FACTOR.recip()))),
        text("").name("Zoom").width(40.0).text_align(TextAlign::Center).color(MUTED),
        icon_button(Glyph::Plus, "Zoom in", "Zoom in", Command::Zoom(Some(ZOOM_FACTOR))),
        icon_button(Glyph::Fit, "Fit", "Fit (Ctrl+0)", Command::Zoom(None)),
    );
    let audit = icon_button(Glyph::Tick, "Audit", "Audit navigation and text", Command::ToggleAudit);
    let animate =
        icon_button(Glyph::Clock, "Animate", "Show the timeline", Command::Animate(Animation::TogglePanel))
            .enabled(!is_playing);
    let group = || row().align(Align::Center);
    group().height(44.0).padding([14.0, 0.0, 10.0, 0.0]).gap(12.0).background(SURFACE).children((
        group().width(226.0).children((back, file.grow(1.0).width(0.0))).children(history),
        spacer(),
        group().gap(6.0).extend(Preset::ALL.map(preset)),
        spacer(),
        group().children(zoom).children((animate.margin([8.0, 0.0, 0.0, 0.0]), audit.enabled(!is_playing))),
        play.tooltip("F5").on_click(Command::TogglePlay),
    ))
}

/// The buttons that float over the canvas while several nodes are selected.
fn alignment_bar() -> Element<Panel> {
    let mut bar = row()
        .name("Alignment")
        .anchor(Anchor::TOP)
        .offset((0.0, 8.0))
        .padding(3.0)
        .gap(1.0)
        .corner_radius(6.0);
    for (axis, edges, way) in
        [(0, ["left", "centres", "right"], "across"), (1, ["top", "middles", "bottom"], "down")]
    {
        for (share, edge) in [0.0, 0.5, 1.0].into_iter().zip(edges) {
            let (name, command) =
                (format!("Align {edge}"), Command::Arrange(Arrangement::Align { axis, share }));
            bar =
                bar.child(icon_button(Glyph::Align { axis, share }, &name, &name, command).focusable(false));
        }
        let (name, command) =
            (format!("Distribute {way}"), Command::Arrange(Arrangement::Distribute { axis }));
        bar = bar.child(icon_button(Glyph::Distribute { axis }, &name, &name, command).focusable(false));
    }
    bar.background(SURFACE).border(1.0, RULE).visibility(Visibility::Collapsed)
}

fn problem(color: Color, place: String, message: String) -> Element<Button> {
    let dot = column().size(8.0, 8.0).corner_radius(Corners::ROUND).background(color);
    button((dot, text(place).color(MUTED).shrink(0.0), text(message.clone()).grow(1.0)))
        .look(QUIET)
        .gap(8.0)
        .tooltip(message)
}

impl Chrome {
    /// While the class is played there are no panels, and all keys are left to that.
    pub fn open(ui: &mut Ui, editor: &Editor, presets: &Presets, is_playing: bool) -> Result<Self> {
        let side = |width| column().width(width).background(SURFACE);
        let left = side(248.0).children((palette::panel(editor), rule(Flow::Row), hierarchy::panel()));
        let problems =
            scroller().name("Problems").background(SURFACE).padding([8.0, 6.0, 12.0, 6.0]).shrink(0.0);
        let middle = column().grow(1.0).width(0.0).children((
            column().grow(1.0).height(0.0).clip(true).children((
                surface(is_playing).name("Canvas").accessible_name("Canvas").grow(1.0).autofocus(true),
                alignment_bar(),
            )),
            timeline::panel(),
            problems.max_height(PROBLEMS_IN_VIEW * ROW_HEIGHT + 12.0).visibility(Visibility::Collapsed),
        ));
        let body = row().grow(1.0).height(0.0).children((
            (!is_playing).then(|| (left, rule(Flow::Column))),
            middle,
            (!is_playing)
                .then(|| (rule(Flow::Column), side(356.0).name("Side panel").child(details::panel()))),
        ));
        let status =
            row().min_height(26.0).shrink(0.0).align(Align::Center).padding((14.0, 4.0)).background(SURFACE);
        let window = column().anchor(Anchor::FILL).behavior(Shortcuts::All).children((
            toolbar(presets, is_playing),
            rule(Flow::Row),
            body,
            rule(Flow::Row),
            status.child(text("").name("Status").grow(1.0).max_lines(2)),
        ));
        let screen = (Screen::new(window)
            .closes_on_cancel(false)
            .backdrop(false)
            .cursor(false)
            .select_on_hover(false))
        .transition(Transition::NONE)
        .bind_action(ActionBinding::fixed(Key::F5).persistent().send(Command::TogglePlay));
        let screen =
            ui.player(PlayerId::ONE).open(if is_playing { Layer::GAME } else { Layer::MENU }, screen);
        if !is_playing {
            palette::show_assets(ui, screen, editor, false)?;
        }
        Ok(Self {
            screen,
            canvas: ui.find(screen, "Canvas")?,
            is_playing,
            zoom: ui.find(screen, "Zoom")?,
            problems: Default::default(),
        })
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &Editor, status: &Status, stage: &Stage) -> Result<()> {
        let (warnings, review) = (&stage.warnings, &stage.review);
        let mut screen = ui.edit(self.screen)?;
        screen.find::<Button>("Undo")?.set_enabled(editor.can_undo() && !self.is_playing);
        screen.find::<Button>("Redo")?.set_enabled(editor.can_redo() && !self.is_playing);
        screen.find::<Button>("Audit")?.mark_selected(review.is_on);
        let (words, color) = match (status, editor.check_writable()) {
            (Status::Log(all), _) if self.is_playing && all.is_empty() => {
                ("Playing. Its events show here, and F5 stops".into(), MUTED)
            }
            (Status::Log(all), _) if self.is_playing => (all.join("   ·   "), TEXT),
            (_, Err(reason)) => (reason.to_string(), WARNING),
            (Status::Failure(cause), _) => (cause.clone(), DANGER),
            (Status::Note(note), _) => (note.clone(), MUTED),
            (Status::Log(_), _) if review.is_on => {
                (format!("Findings of the audit: {}", review.findings.len()), MUTED)
            }
            (Status::Log(_), _) => ("Each edit is saved at once".into(), MUTED),
        };
        screen.find::<Text>("Status")?.set_text(words).set_color(color);
        let problems = (editor.diagnostics().into(), warnings.clone(), review.findings.clone());
        if std::mem::replace(&mut self.problems, problems) == self.problems {
            return Ok(());
        }
        let found = editor.diagnostics().iter().map(|it| {
            let name = std::path::Path::new(&it.path).file_name().unwrap_or_default().display();
            let row = problem(
                if it.severity == Severity::Error { DANGER } else { WARNING },
                format!("{name}:{}  {}", it.line, it.code),
                in_short(it),
            );
            if editor.file() == std::path::Path::new(&it.path) {
                row.on_click(Command::SelectLine(it.line))
            } else {
                row
            }
        });
        let audited = review.findings.iter().map(|it| {
            let row = problem(WARNING, format!("{}  {}", it.check.code(), it.name), it.message.clone());
            match stage.node_around(it.widget) {
                Some(node) => row.on_click(Command::Select(node)),
                None => row,
            }
        });
        let mut list = screen.find::<Scroller>("Problems")?;
        list.clear().set_shown(self.problems != Default::default());
        found
            .chain(warnings.iter().map(|it| problem(WARNING, "Preview".into(), it.clone())))
            .chain(audited)
            .try_for_each(|it| list.append(it).map(drop))
    }

    /// `outer` is the file that the present one was entered from.
    pub fn show_place(
        &self,
        ui: &mut Ui,
        editor: &Editor,
        outer: Option<&str>,
        selected: usize,
    ) -> Result<()> {
        let mut screen = ui.edit(self.screen)?;
        screen.find::<Text>("File")?.set_text(editor.path().to_owned());
        let back = format!("Back to {} (Ctrl+Backspace)", outer.unwrap_or_default());
        screen
            .find::<Button>("Back")?
            .set_shown(outer.is_some())
            .set_enabled(!self.is_playing)
            .set_tooltip(back);
        screen.find::<Panel>("Alignment")?.set_shown(selected > 1 && !self.is_playing);
        Ok(())
    }

    pub fn show_zoom(&self, ui: &mut Ui, zoom: f32) -> Result<()> {
        ui.edit(self.zoom).map(|mut it| _ = it.set_text(format!("{:.0}%", zoom * 100.0)))
    }
}
