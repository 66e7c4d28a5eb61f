//! One property's row: its editor, and where its value comes from.

use proscenium::{
    Brush, ButtonState, Computed, CursorShape, HitTest, Input, Modifiers, Result, TextOverflow, Value,
    ValueKind, View,
    markup::{Detail, NodeId, Source},
    prelude::*,
    widget::{Behavior, Event, EventCx},
};

use super::{
    color::{self, Swatch},
    command::{Command, Field, ValueChange},
    icons::{Glyph, icon},
    skin::{KEYING, MUTED, QUIET, ROW_HEIGHT, TEXT, WARNING, icon_button},
};

/// The properties that are usually near 1, and so step by hundredths.
const FINE: [&str; 8] = [
    "Opacity",
    "RadialFill",
    "LineHeight",
    "LetterSpacing",
    "AspectRatio",
    "StateTransition",
    "Grow",
    "Shrink",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Switch,
    Choice,
    Number,
    Color,
    Line,
    Paragraph,
}

/// What its row is built from.
pub fn form(detail: &Detail) -> (&str, Form) {
    let text = detail.text.as_deref();
    let form = match detail.kind {
        _ if detail.source == Source::Binding => Form::Line,
        Some(ValueKind::Bool) if text.is_none_or(|it| ["true", "false"].contains(&it)) => Form::Switch,
        _ if !detail.choices.is_empty()
            && text.is_none_or(|it| detail.choices.iter().any(|known| known.eq_ignore_ascii_case(it))) =>
        {
            Form::Choice
        }
        Some(ValueKind::Number | ValueKind::Length | ValueKind::Edges | ValueKind::Corners) => Form::Number,
        Some(ValueKind::Color | ValueKind::Brush) => Form::Color,
        _ if text.is_some_and(|it| it.contains('\n')) => Form::Paragraph,
        _ => Form::Line,
    };
    (&detail.name, form)
}

pub fn line() -> Element<Panel> {
    row().min_height(ROW_HEIGHT).align(Align::Center).gap(4.0).text_overflow(TextOverflow::Ellipsis)
}

pub fn label(words: &str) -> Element<Text> {
    text(words.to_owned()).width(104.0).hit_test(HitTest::Block)
}

/// The end of a row.
pub fn tail() -> Element<Panel> {
    row().width(40.0).align(Align::Center).justify(Justify::End)
}

/// A button that tells the designer which widget it is, so that a card can open beside it.
pub fn opener(
    glyph: Glyph,
    name: String,
    command: impl Fn(WidgetId) -> Command + Send + 'static,
) -> Element<Button> {
    let button =
        button(icon(glyph)).look(QUIET).padding(0.0).width(20.0).justify(Justify::Center).color(MUTED);
    button.name(name.clone()).accessible_name(name).behavior(Opener(Box::new(command)))
}

struct Opener(Box<dyn Fn(WidgetId) -> Command + Send>);

impl Behavior for Opener {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if let Event::Click = event {
            cx.send(self.0(cx.id()));
        }
        Reply::Pass
    }
}

fn set(node: NodeId, property: &str, typed: String) -> Command {
    Command::Change(node, ValueChange::Set(property.into(), typed))
}

/// While `is_keying`, it has a button that adds or removes a key.
pub fn row_for(node: NodeId, detail: &Detail, is_keying: bool) -> Element<Panel> {
    let (name, form) = form(detail);
    let (property, choices) = (name.to_owned(), detail.choices.clone());
    let editor = match form {
        Form::Switch => toggle(false).on_change(move |it| set(node, &property, it.to_string())).erase(),
        Form::Choice => {
            let choose = move |it: usize| set(node, &property, choices[it].clone());
            dropdown(detail.choices.clone(), None)
                .visible_options(12)
                .on_change(choose)
                .grow(1.0)
                .width(0.0)
                .erase()
        }
        _ => (text_field("").lines(if form == Form::Paragraph { 3 } else { 1 }).grow(1.0).width(0.0))
            .on_change(|_| Command::Typed)
            .on_commit(move |it| Command::Commit(node, Field::Property(property.clone()), it))
            .erase(),
    };
    let short = name.split_once('.').filter(|_| detail.section.starts_with('+')).map_or(name, |it| it.1);
    let end = tail().children((
        text("").name("Source").look(Look::CAPTION).hit_test(HitTest::Block),
        icon_button(
            Glyph::Undo,
            &format!("Reset.{name}"),
            "Reset",
            Command::Change(node, ValueChange::Reset(name.into())),
        )
        .color(MUTED),
    ));
    let picked = name.to_owned();
    let more = opener(Glyph::More, format!("More.{name}"), move |button| {
        Command::OpenPicker(picked.clone(), button)
    });
    let key = Command::Change(node, ValueChange::ToggleKey(name.into()));
    let key = icon_button(Glyph::Diamond, &format!("Key.{name}"), "Add or remove a key at the playhead", key);
    let cursor = if form == Form::Number { CursorShape::ResizeHorizontal } else { CursorShape::Arrow };
    let row = line().children((
        label(short).name(format!("Label.{name}")).mouse_cursor(cursor),
        (form == Form::Color).then(|| color::swatch(name)),
        editor.name(format!("Field.{name}")).accessible_name(name.to_owned()),
        (form == Form::Switch).then(spacer),
        more.tooltip("Resources, assets and data"),
        if is_keying { tail().child(key) } else { end },
    ));
    let stepper =
        Stepper { node, name: name.into(), property: detail.property, value: None, step: 1.0, dragged: None };
    if form == Form::Number { row.behavior(stepper) } else { row }
}

/// A word for where a value comes from, and a sentence.
fn provenance(detail: &Detail, widget: Option<View>) -> (String, String) {
    let unset = || {
        let (widget, name) = widget.zip(detail.property)?;
        let (value, plain) = (widget.style().property(name)?, Computed::default().property(name)?);
        Some(match widget.parent().and_then(|it| it.style().property(name)) {
            _ if value == plain => return None,
            Some(above) if above == value && detail.doc.contains("descendants") => {
                ("parent", "Inherited from its parent")
            }
            _ if widget.owner().is_some() && widget.class().is_some() => {
                ("class", "From its class, or that's theme")
            }
            _ => ("theme", "From the theme, or from its type"),
        })
    };
    let (word, sentence) = match &detail.source {
        Source::Style(style) => {
            return (
                style.clone(),
                format!("From the style {style}. A value here overrides it on this node"),
            );
        }
        Source::Binding if detail.writes_back => ("", "Bound to data both ways. Reset removes the binding"),
        Source::Binding => ("", "Bound to data. Reset removes the binding"),
        Source::Timeline => ("", "The timeline animates it, and has no key for it at the playhead"),
        Source::Node => ("", detail.lock.as_deref().unwrap_or("Set on this node")),
        Source::Derived => ("derived", "It follows from the node's other lines"),
        _ => unset().unwrap_or(("", "Its default")),
    };
    (word.into(), sentence.into())
}

pub fn show(
    row: &mut Edit,
    detail: &Detail,
    widget: Option<View>,
    is_writable: bool,
    has_typing: bool,
) -> Result<()> {
    let Detail { name, text, source, lock, .. } = detail;
    let live = widget
        .zip(detail.property)
        .and_then(|(widget, name)| widget.property(name))
        .filter(|it| *it != Value::None);
    let (hint, (word, sentence)) =
        (live.as_ref().and_then(Value::to_typed).unwrap_or_default(), provenance(detail, widget));
    let is_bound = *source == Source::Binding;
    let (is_own, is_enabled) =
        (*source == Source::Node || is_bound, is_writable && (is_bound || lock.is_none()));
    let about = [detail.doc, &sentence].join("\n").trim().to_owned();
    row.find::<Text>(&format!("Label.{name}"))?
        .set_color(if text.is_some() { TEXT } else { MUTED })
        .set_tooltip(about);
    row.find::<Button>(&format!("More.{name}"))?.set_enabled(is_enabled);
    if let Ok(mut key) = row.find::<Button>(&format!("Key.{name}")) {
        key.set_color(if *source == Source::Unset { MUTED } else { KEYING })
            .mark_selected(is_own)
            .set_enabled(is_enabled);
    } else {
        row.find::<Text>("Source")?.set_shown(!is_own).set_text(word).set_tooltip(sentence.clone());
        row.find::<Button>(&format!("Reset.{name}"))?.set_shown(is_own).set_enabled(is_enabled);
    }

    let mut editor = row.find::<dyn Widget>(&format!("Field.{name}"))?;
    editor.set_enabled(is_enabled).set_color(if is_bound { WARNING } else { TEXT });
    if lock.is_some() {
        editor.set_tooltip(sentence);
    }
    if let Some(mut toggle) = editor.downcast::<Toggle>() {
        toggle.set_on(text.as_ref().unwrap_or(&hint) == "true").set_opacity(if text.is_some() {
            1.0
        } else {
            0.6
        });
    } else if let Some(mut dropdown) = editor.downcast::<Dropdown>() {
        let chosen =
            text.as_ref().and_then(|text| detail.choices.iter().position(|it| it.eq_ignore_ascii_case(text)));
        let look = widget.and_then(|it| it.look()).filter(|_| name == "Look").map(Look::name);
        dropdown
            .set_selected(chosen)
            .set_placeholder(look.unwrap_or(if hint.is_empty() { "Unset" } else { &hint }).to_owned());
    } else if let Some(mut field) =
        editor.downcast::<TextField>().filter(|it| !(it.view().is_editing() && has_typing))
    {
        field.set_text(text.clone().unwrap_or_default()).set_placeholder(hint.as_str());
    }
    if let Ok(mut swatch) = row.find::<Swatch>(&format!("Swatch.{name}")) {
        let written = text.as_ref().and_then(|it| it.parse::<Color>().ok()).map(Brush::from);
        let brush = match live {
            Some(Value::Color(color)) => Some(color.into()),
            Some(Value::Brush(brush)) => Some(brush),
            _ => None,
        };
        color::show(swatch.set_enabled(is_enabled), brush.or(written).unwrap_or(Brush::NONE));
    }
    let size = widget
        .map(|it| it.size().round())
        .and_then(|it| [("Width", it.x), ("Height", it.y)].into_iter().find(|it| it.0 == name));
    if let Some(stepper) = row.behavior_mut::<Stepper>() {
        let numbers = [text.as_deref(), Some(&hint)].into_iter().flatten().filter_map(|it| it.parse().ok());
        stepper.value = numbers
            .chain(size.map(|it| it.1))
            .chain(hint.is_empty().then_some(0.0))
            .next()
            .filter(|_| is_enabled);
        stepper.step = if FINE.contains(&&**name)
            || stepper.value.is_some_and(|it| it.fract() != 0.0 && it.abs() < 2.0)
        {
            0.01
        } else {
            1.0
        };
    }
    Ok(())
}

/// Changes a number by a drag of its label, or with Up and Down in its field.
struct Stepper {
    node: NodeId,
    name: String,
    property: Option<&'static str>,
    value: Option<f32>,
    step: f32,
    /// How far, in UI units.
    dragged: Option<f32>,
}

impl Behavior for Stepper {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let Some(value) = self.value else { return Reply::Pass };
        let after = |steps: f32| Value::from(value + steps.round() * self.step);
        let set = |steps| set(self.node, &self.name, after(steps).to_typed().unwrap_or_default());
        let is_editing = cx.tree().get(cx.target()).is_some_and(|it| it.state().contains(State::EDITING));
        let command = match (*event, self.dragged) {
            (Event::Input(Input::Key(key @ (Key::ArrowUp | Key::ArrowDown)), ButtonState::Pressed), _)
                if is_editing =>
            {
                let steps = if cx.modifiers().contains(Modifiers::SHIFT) { 10.0 } else { 1.0 };
                Some(set(if key == Key::ArrowUp { steps } else { -steps }))
            }
            (Event::DragStarted(it), None) | (Event::PointerMoved(it), Some(_)) => {
                let dragged = *self.dragged.insert(self.dragged.unwrap_or(0.0) + it.moved.x);
                self.property.map(|it| Command::Try(self.node, it, after(dragged)))
            }
            (Event::PointerUp(_), Some(dragged)) if dragged.round() != 0.0 => Some(set(dragged)),
            (Event::PointerUp(_) | Event::PointerCancelled, Some(_)) => Some(Command::StopTrying),
            _ => return Reply::Pass,
        };
        self.dragged.take_if(|_| matches!(event, Event::PointerUp(_) | Event::PointerCancelled));
        if let Some(command) = command {
            cx.send(command);
        }
        Reply::Take
    }
}
