//! Building the options screen, and keeping it up to date.

use serde_json::Value;

use super::{
    Options, Row, Values,
    declaration::{Kind, Spec},
    editing::{Request, Then},
    values::to_value,
};
use crate::{
    coordinator::Screen,
    input::Action,
    locale::{Phrase, tr},
    screens::ScreenId,
    style::{Align, Anchor, Justify, Look, State},
    subtitles::{Subtitle, SubtitleSettings},
    text::FontWeight,
    tree::{ActionBinding, Behavior, Element, Event, EventCx, Reply, Timeline, View, WidgetId},
    ui::Ui,
    widgets::{
        KeySlot, Tabs, button, column, dropdown, key_bindings, labelled, picker, row, scroller, slider, tabs,
        text, text_field, toggle,
    },
};

/// A choice among more than this many drops down.
const MOST_TO_STEP_THROUGH: usize = 6;

/// The parts of the options screen, for [`Options::layout`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Parts {
    /// The tabs, with a page of rows for each.
    pub pages: Element,
    /// The pane that describes the focused option, and says why it is disabled.
    pub details: Element,
    /// Reset, Revert and Apply, in a row.
    pub buttons: Element,
}

/// Marks the widgets that are kept up to date, wherever a game's layout has put them.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Pages,
    /// With the index of its option.
    Row(usize),
    Title,
    Description,
    Reason,
    Sample,
    /// A button that is enabled only while there are changes.
    NeedsChanges,
}

impl Behavior for Part {
    fn event(&mut self, _: &mut EventCx, _: &Event) -> Reply {
        Reply::Pass
    }
}

pub(super) struct Widgets {
    parts: Vec<(Part, WidgetId)>,
    sample: Option<SubtitleSettings>,
    /// The control that last had focus. The pane stays with it under a dialog or a keyboard.
    described: Option<WidgetId>,
}

/// What the pane beside the options says.
#[derive(Default)]
struct Details {
    title: Phrase,
    description: Phrase,
    reason: Phrase,
    has_sample: bool,
}

impl Widgets {
    pub fn find(ui: &Ui, screen: ScreenId) -> Self {
        let all = ui.get(screen).into_iter().flat_map(|screen| screen.subtree());
        Self {
            parts: all.filter_map(|widget| Some((*widget.behavior::<Part>()?, widget.id()))).collect(),
            sample: None,
            described: None,
        }
    }

    /// The index of the page that shows.
    pub fn page(&self, ui: &Ui) -> usize {
        let tabs = self.parts.iter().find(|(part, _)| *part == Part::Pages);
        tabs.and_then(|&(_, id)| ui.get(id)?.downcast::<Tabs>()).map_or(0, |tabs| tabs.selected())
    }
}

/// The actions of a table of bindings.
pub(super) fn actions_of(named: &Option<Vec<Action>>, ui: &Ui) -> Vec<Action> {
    let of_play = || {
        ui.settings()
            .bindings
            .all_actions()
            .filter(|&action| action.is_gameplay() && action != Action::MENU)
            .collect()
    };
    named.clone().unwrap_or_else(of_play)
}

fn control(index: usize, spec: &Spec) -> Element {
    let set = move |value: Value| Request::Set { index, value };
    match &spec.kind {
        Kind::Toggle => toggle(false).on_change(move |is_on| set(is_on.into())).erase(),
        Kind::Slider(scale) => {
            let slider = slider(scale.range.clone(), 0.0)
                .step(scale.step)
                .shows_number(true)
                .on_change(move |number| set(to_value(&number)));
            match scale.format.clone() {
                Some(format) => slider.format(move |number| format(number)).erase(),
                None => slider.erase(),
            }
        }
        Kind::Choice(choices) => {
            let (labels, values): (Vec<_>, Vec<_>) =
                choices.iter().map(|choice| (choice.label.clone(), choice.value.clone())).unzip();
            let choose = move |chosen: usize| set(values[chosen].clone());
            if labels.len() > MOST_TO_STEP_THROUGH {
                dropdown(labels, 0).on_change(choose).erase()
            } else {
                picker(labels, 0).on_change(choose).erase()
            }
        }
        Kind::Text { max_length } => {
            text_field("").max_length(*max_length).on_commit(move |words| set(words.into())).erase()
        }
    }
}

fn show_option(ui: &mut Ui, row: WidgetId, spec: &Spec, values: &Values) {
    let (value, reason) = (&values.0[spec.name], spec.reason(values));
    let Ok(mut row) = ui.edit(row) else { return };
    row.set_enabled(reason.is_none());
    let Some(Ok(mut control)) = row.children().pop().map(|control| row.other(control)) else { return };
    control.set_accessible_hint(reason.unwrap_or(&spec.description));
    _ = match &spec.kind {
        Kind::Toggle => control.set_property("on", value.as_bool().unwrap_or_default()),
        Kind::Slider(_) => control.set_property("value", value.as_f64().unwrap_or_default() as f32),
        Kind::Choice(choices) => control.set_property(
            "selected",
            choices.iter().position(|choice| choice.value == *value).unwrap_or_default() as f32,
        ),
        Kind::Text { .. } if control.view().state().contains(State::EDITING) => return,
        Kind::Text { .. } => control.set_property("text", value.as_str().unwrap_or_default()),
    };
}

impl Options {
    pub(super) fn build_screen(&self, ui: &Ui) -> Screen {
        let build_row = |row: &Row| match row {
            Row::Option(index) => {
                let spec = &self.specs[*index];
                labelled(text(&spec.label), control(*index, spec).name(spec.name).shrink(0.0))
                    .behavior(Part::Row(*index))
                    .erase()
            }
            Row::Heading(words) => {
                text(words).look(Look::SECTION_HEADER).margin([0.0, 8.0, 0.0, 6.0]).erase()
            }
            Row::Bindings(actions, slots) => key_bindings(actions_of(actions, ui), slots).erase(),
            Row::Custom(build) => build(),
        };
        let pages = self.pages.iter().fold(tabs(), |tabs, page| {
            tabs.page(
                text(&page.title),
                scroller().grow(1.0).gap(2.0).extend(page.rows.iter().map(build_row)),
            )
        });
        let details = column().look(Look::OPTION_DETAILS).clip(true).children((
            text("").font_weight(FontWeight::SEMIBOLD).behavior(Part::Title),
            text("").look(Look::OPTION_REASON).behavior(Part::Reason),
            text("").look(Look::BODY).behavior(Part::Description),
            column().behavior(Part::Sample),
        ));
        let apply = tr("proscenium-apply").or("Apply");
        let buttons =
            row().gap(12.0).justify(Justify::End).shrink(0.0).focusable_when_disabled(true).children((
                button(tr("proscenium-reset-page").or("Reset page"))
                    .name("Reset")
                    .on_click(Request::ResetPage),
                button(tr("proscenium-revert").or("Revert"))
                    .name("Revert")
                    .on_click(Request::Revert(Then::Stay))
                    .behavior(Part::NeedsChanges),
                button(apply.clone())
                    .name("Apply")
                    .on_click(Request::Apply(Then::Stay))
                    .behavior(Part::NeedsChanges)
                    .bind_action(ActionBinding::new(Action::MARK, &apply)),
            ));
        let pages = pages
            .name("Pages")
            .entrance(&Timeline::fade_in(0.15))
            .focusable_when_disabled(true)
            .behavior(Part::Pages);
        let parts =
            Parts { pages: pages.grow(1.0).erase(), details: details.erase(), buttons: buttons.erase() };
        match &self.layout {
            Some(assemble) => assemble(parts),
            None => {
                let body = row()
                    .align(Align::Stretch)
                    .grow(1.0)
                    .gap(16.0)
                    .children((parts.pages.basis(0.0).min_width(0.0), parts.details));
                let card =
                    column().look(Look::OPTIONS).accessible_name(tr("proscenium-settings").or("Settings"));
                let room = column().look(Look::OPTIONS_ROOM).anchor(Anchor::FILL);
                Screen::new(room.child(card.children((body.basis(0.0), parts.buttons))))
                    .wrap_navigation(true)
                    .action_bar()
            }
        }
    }

    pub(super) fn refresh_screen(&mut self, ui: &mut Ui) {
        if self.session.is_none() {
            return;
        }
        let has_changes = self.has_changes(ui);
        let described = self.session.as_mut().and_then(|session| {
            let focused =
                ui.player(session.player).focused().filter(|&it| ui.screen_of(it) == Some(session.screen));
            session.widgets.described = focused.or(session.widgets.described);
            session.widgets.described
        });
        let details = described.and_then(|control| self.details(ui, control));
        let Some(session) = &mut self.session else { return };
        let is_stale = std::mem::take(&mut self.is_screen_stale);
        for &(part, id) in &session.widgets.parts {
            let words = match (part, &details) {
                (Part::Row(index), _) if is_stale => {
                    show_option(ui, id, &self.specs[index], &self.draft);
                    continue;
                }
                (Part::NeedsChanges, _) => {
                    _ = ui.edit(id).map(|mut button| _ = button.set_enabled(has_changes));
                    continue;
                }
                (Part::Sample, Some(details)) => {
                    let due = details.has_sample.then(|| ui.subtitle_settings());
                    if std::mem::replace(&mut session.widgets.sample, due) != due {
                        show_sample(ui, id, due);
                    }
                    continue;
                }
                (Part::Title, Some(details)) => &details.title,
                (Part::Description, Some(details)) => &details.description,
                (Part::Reason, Some(details)) => &details.reason,
                _ => continue,
            };
            _ = ui
                .edit(id)
                .map(|mut text| _ = text.set_shown(!words.is_empty()).set_property("text", words.clone()));
        }
    }

    /// What there is to say about a control.
    fn details(&self, ui: &Ui, focused: WidgetId) -> Option<Details> {
        let focused = ui.get(focused)?;
        if let Some(slot) = focused.downcast::<KeySlot>() {
            let reason = if slot.is_waiting() { slot.request() } else { Phrase::default() };
            return Some(Details { title: slot.action().label(), reason, ..Details::default() });
        }
        let index_of = |widget: View| match widget.behavior::<Part>() {
            Some(&Part::Row(index)) => Some(index),
            _ => None,
        };
        let Some(spec) = focused.ancestors().find_map(index_of).map(|index| &self.specs[index]) else {
            return Some(Details::default());
        };
        Some(Details {
            title: spec.label.clone(),
            description: spec.description.clone(),
            reason: spec.reason(&self.draft).cloned().unwrap_or_default(),
            has_sample: [super::SUBTITLE_SIZE.name(), super::SUBTITLE_BACKING.name()].contains(&spec.name),
        })
    }
}

fn show_sample(ui: &mut Ui, holder: WidgetId, settings: Option<SubtitleSettings>) {
    let words = Subtitle::new(tr("proscenium-subtitle-sample").or("Like this."));
    let sample = settings.map(|settings| words.element(settings, ui.theme()));
    if let Ok(mut holder) = ui.edit(holder) {
        holder.clear();
        _ = sample.map(|sample| holder.append(sample));
    }
}
