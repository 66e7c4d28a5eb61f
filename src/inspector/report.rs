//! The inspector's lines of text.

use crate::{
    color::Color,
    diagnostic::Diagnostic,
    input::{InputMethod, PlayerId},
    inspection::{Inspection, PlayerReport, ScreenReport, ScreenState, WidgetReport},
    paint::Brush,
    screens::{ScreenId, ScreenOwner, SelectionPolicy, Sharing},
    style::{Length, Value},
    tree::{FrameCounts, PassReport, View, WidgetId},
    ui::Ui,
};

/// How many of a screen's widgets are listed around the picked one.
const LISTED_WIDGETS: usize = 9;
/// How many of the newest diagnostics are listed.
const LISTED_DIAGNOSTICS: usize = 3;
const LINES_OF_A_DIAGNOSTIC: usize = 3;
const LETTERS_IN_A_LINE: usize = 52;

pub(super) struct Line {
    pub kind: Kind,
    pub indent: usize,
    pub left: String,
    pub right: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Heading,
    Item,
    Picked,
    Detail,
    Warning,
}

impl Kind {
    fn line(self, left: impl Into<String>, right: impl Into<String>) -> Line {
        Line { kind: self, indent: 0, left: left.into(), right: right.into() }
    }
}

/// The trees that a screen was given, without the two levels of its frame.
fn trees(ui: &Ui, screen: ScreenId) -> impl Iterator<Item = View<'_>> {
    ui.get(screen).into_iter().flat_map(|frame| frame.children()).flat_map(|inner| inner.children())
}

pub(super) fn root(ui: &Ui, screen: ScreenId) -> Option<WidgetId> {
    trees(ui, screen).next().map(|root| root.id())
}

pub(super) fn widgets(ui: &Ui, screen: ScreenId) -> Vec<WidgetId> {
    trees(ui, screen).flat_map(|root| root.subtree()).map(|widget| widget.id()).collect()
}

pub(super) fn lines<'a>(
    ui: &Ui,
    inspection: &Inspection,
    passes: impl Iterator<Item = &'a PassReport>,
    picked: Option<WidgetId>,
) -> Vec<Line> {
    let FrameCounts { restyles, layouts, shapings, paints, .. } = inspection.counts;
    let Inspection { uploads, draws, .. } = inspection;
    let mut lines = vec![
        Kind::Heading.line("LAST FRAME", format!("{uploads} uploads · {draws} draws")),
        Kind::Detail.line(
            format!("{restyles} restyles · {layouts} layouts · {shapings} shapings · {paints} paints"),
            "",
        ),
    ];
    lines.extend(passes.map(|it| pass_line(ui, it, inspection.passes.contains(it))));
    lines.extend(diagnostic_lines(&inspection.diagnostics));
    lines.push(Kind::Heading.line("PLAYERS", if inspection.is_away { "input is elsewhere" } else { "" }));
    lines.extend(inspection.players.iter().flat_map(player_lines));
    lines.push(Kind::Heading.line("SCREENS", "Alt+Left, Alt+Right"));
    let screen = picked.and_then(|picked| ui.screen_of(picked));
    lines.extend(inspection.screens.iter().rev().flat_map(|it| screen_lines(it, Some(it.id) == screen)));
    if let Some((picked, screen)) = picked.zip(screen) {
        lines.extend(widget_lines(ui, screen, picked));
    }
    lines
}

fn diagnostic_lines(diagnostics: &[Diagnostic]) -> Vec<Line> {
    if diagnostics.is_empty() {
        return Vec::new();
    }
    let newest = diagnostics.iter().rev().take(LISTED_DIAGNOSTICS);
    let mut lines = vec![Kind::Heading.line("DIAGNOSTICS", diagnostics.len().to_string())];
    for diagnostic in newest {
        let parts = wrapped(&diagnostic.message).into_iter().take(LINES_OF_A_DIAGNOSTIC).enumerate();
        lines.extend(
            parts.map(|(index, words)| Line { indent: index.min(1), ..Kind::Warning.line(words, "") }),
        );
    }
    lines
}

/// Breaks a message between words, into lines that fit the panel.
fn wrapped(message: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in message.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < LETTERS_IN_A_LINE => *line = format!("{line} {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The line for one pass. It is dimmed if the pass did not run in the last frame.
fn pass_line(ui: &Ui, report: &PassReport, is_fresh: bool) -> Line {
    let cause = report.cause.map(|it| ui.get(it).map_or("what is gone".into(), widget_name));
    let others = (report.queued > 1).then(|| format!(" and {} more", report.queued - 1));
    let why = cause.map(|it| format!(" for {}{}", it.trim(), others.unwrap_or_default())).unwrap_or_default();
    let time = report.time.map(|it| format!("{} µs", it.as_micros())).unwrap_or_default();
    if is_fresh { Kind::Item } else { Kind::Detail }.line(format!("{:?}{why}", report.pass), time)
}

fn widget_name(view: View) -> String {
    format!("{} {}", view.type_name(), view.name().or((*view).label()).unwrap_or_default())
}

fn player_name(player: PlayerId) -> String {
    format!("P{}", u16::from(player.0) + 1)
}

fn player_lines(player: &PlayerReport) -> Vec<Line> {
    let method = match player.method {
        InputMethod::MouseAndKeyboard => "mouse and keyboard".to_owned(),
        InputMethod::Pad(family) => format!("{family:?} pad"),
        InputMethod::Touch => "touch".to_owned(),
    };
    let details = [
        Some(if player.gameplay_allowed { "gameplay allowed" } else { "gameplay blocked" }.to_owned()),
        player.mouse.map(|mode| format!("mouse {mode:?}").to_lowercase()),
        player.recovery.map(|recovery| format!("recovery: {recovery:?}").to_lowercase()),
    ];
    let mut lines = vec![Kind::Item.line(player_name(player.id), method), detail(details)];
    lines.extend(player.suspensions.iter().map(|reason| detail([Some(format!("suspended: {reason}"))])));
    lines
}

fn screen_lines(screen: &ScreenReport, is_picked: bool) -> Vec<Line> {
    let layer = screen.layer.tag().trim_start_matches("UI.Layer.");
    let kind = if is_picked { Kind::Picked } else { Kind::Item };
    let facts = [
        Some(player_name(screen.player)),
        screen.surface.map(|_| "on a surface".into()),
        (!screen.is_drawn).then(|| "hidden".into()),
        (screen.owner != ScreenOwner::Subsystem).then(|| "external".into()),
        (screen.sharing != Sharing::Private).then(|| format!("shared: {:?}", screen.sharing).to_lowercase()),
        (screen.state != ScreenState::Passive).then(|| screen.mode.into()),
        (screen.policy == SelectionPolicy::Logical).then(|| "logical".into()),
    ];
    let selections = screen.selections.iter().map(|(player, words)| match screen.sharing {
        Sharing::Everyone => Some(format!("{} on {words}", player_name(*player))),
        _ => Some(format!("on {words}")),
    });
    vec![
        kind.line(&screen.name, format!("{layer} · {:?}", screen.state)),
        detail(facts.into_iter().chain(selections)),
    ]
}

fn detail(parts: impl IntoIterator<Item = Option<String>>) -> Line {
    Line { indent: 1, ..Kind::Detail.line(parts.into_iter().flatten().collect::<Vec<_>>().join(" · "), "") }
}

fn widget_lines(ui: &Ui, screen: ScreenId, picked: WidgetId) -> Vec<Line> {
    let all = widgets(ui, screen);
    let index = all.iter().position(|id| *id == picked).unwrap_or(0);
    let first = index.saturating_sub(LISTED_WIDGETS / 2).min(all.len().saturating_sub(LISTED_WIDGETS));
    let mut lines =
        vec![Kind::Heading.line(format!("WIDGET {} OF {}", index + 1, all.len()), "Alt+Up, Alt+Down")];
    for view in all.iter().skip(first).take(LISTED_WIDGETS).filter_map(|&id| ui.get(id)) {
        let (rect, kind) = (view.rect(), if view.id() == picked { Kind::Picked } else { Kind::Item });

        let place =
            format!("{:.0}, {:.0} · {:.0} × {:.0}", rect.min.x, rect.min.y, rect.width(), rect.height());
        let indent = std::iter::successors(view.parent(), View::parent).skip(2).count();
        lines.push(Line { indent, ..kind.line(widget_name(view), place) });
    }
    if let Some(WidgetReport { state, properties, .. }) = ui.inspect_widgets(picked).next() {
        let states: Vec<_> = state.iter_names().map(|(name, _)| name.to_lowercase()).collect();
        lines.push(Kind::Heading.line("PROPERTIES", states.join(", ")));
        lines.extend(properties.iter().map(|(name, value)| Kind::Detail.line(*name, value_words(value))));
    }
    lines
}

fn value_words(value: &Value) -> String {
    let hex = |color: Color| format!("#{:08X}", u32::from_be_bytes(color.to_bytes()));
    match value {
        Value::Word(word) => (*word).to_owned(),
        Value::Text(text) => format!("{text:?}"),
        Value::Phrase(phrase) => {
            phrase.key().map_or_else(|| format!("{:?}", phrase.source()), |key| format!("tr({key:?})"))
        }
        Value::Color(color) | Value::Brush(Brush::Solid(color)) => hex(*color),
        Value::Brush(Brush::Gradient(_)) => "gradient".into(),
        Value::Length(Length::Units(units)) => units.to_string(),
        Value::Edges(it) => format!("{}, {}, {}, {}", it.left, it.top, it.right, it.bottom),
        Value::Corners(it) => {
            format!("{}, {}, {}, {}", it.top_left, it.top_right, it.bottom_right, it.bottom_left)
        }
        Value::Filter(filter) => filter.to_string(),
        Value::Mask(_) => "mask".into(),
        Value::Shadow(it) => format!("{}, blur {}", hex(it.color), it.blur),
        // Without the variant's name, which the property's name makes plain.
        other => {
            let words = format!("{other:?}");
            words.split_once('(').and_then(|(_, inner)| inner.strip_suffix(')')).unwrap_or(&words).to_owned()
        }
    }
}
