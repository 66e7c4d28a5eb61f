//! A question with a typed answer.

use std::{any::Any, time::Duration};

use super::{Text, button, grid, panel, scroller, text};
use crate::{
    coordinator::{Controller, Screen, ScreenCx},
    description::Role,
    locale::{Phrase, tr},
    screens::Layer,
    style::{Look, percent},
    tree::{Behavior, Element, Event, EventCx, Message, Reply},
};

/// More buttons than this stand in a column.
const MOST_IN_A_ROW: usize = 3;

/// What the standard dialogs report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
#[non_exhaustive]
pub enum Answer {
    Ok,
    Cancel,
    Yes,
    No,
    /// Code or a level clean-up closed it.
    Dismissed,
}

/// A title, a body and buttons. Open it like any screen, and it sends one `R` when it closes, however that comes about.
///
/// Focus starts on the safe choice, and Cancel picks that.
///
/// ```
/// # use proscenium::{prelude::*, testing::Harness};
/// #[derive(Debug, PartialEq)]
/// struct Delete { slot: u32, answer: Answer }
///
/// let mut game = Harness::new(640, 360);
/// let dialog = Dialog::yes_no("Delete this save?", "It cannot be brought back.");
/// game.open(Layer::MODAL, dialog.map(|answer| Delete { slot: 2, answer }));
/// game.press(Key::Escape);
/// assert_eq!(game.drain::<Delete>(), [Delete { slot: 2, answer: Answer::No }]);
/// ```
#[derive(Clone, Debug)]
#[must_use = "a dialog shows nothing until it is opened"]
pub struct Dialog<R = Answer> {
    title: Phrase,
    body: Phrase,
    buttons: Vec<(Phrase, R)>,
    safe: Option<usize>,
    dismissed: R,
    timeout: Option<Duration>,
}

impl Dialog {
    /// With an OK button.
    pub fn ok(title: impl Into<Phrase>, body: impl Into<Phrase>) -> Self {
        Self::new(title, body, Answer::Dismissed).safe_button(tr("proscenium-ok").or("OK"), Answer::Ok)
    }

    /// With OK and Cancel, which is the safe choice.
    pub fn ok_cancel(title: impl Into<Phrase>, body: impl Into<Phrase>) -> Self {
        Self::ok(title, body).safe_button(tr("proscenium-cancel").or("Cancel"), Answer::Cancel)
    }

    /// With Yes and No, which is the safe choice.
    pub fn yes_no(title: impl Into<Phrase>, body: impl Into<Phrase>) -> Self {
        Self::new(title, body, Answer::Dismissed)
            .button(tr("proscenium-yes").or("Yes"), Answer::Yes)
            .safe_button(tr("proscenium-no").or("No"), Answer::No)
    }

    /// With Yes, No and Cancel, which is the safe choice.
    pub fn yes_no_cancel(title: impl Into<Phrase>, body: impl Into<Phrase>) -> Self {
        Self::yes_no(title, body).safe_button(tr("proscenium-cancel").or("Cancel"), Answer::Cancel)
    }
}

impl<R> Dialog<R> {
    /// A dialog with no buttons yet. It reports `dismissed` if it closes with none chosen.
    pub fn new(title: impl Into<Phrase>, body: impl Into<Phrase>, dismissed: R) -> Self {
        Self {
            title: title.into(),
            body: body.into(),
            buttons: Vec::new(),
            safe: None,
            dismissed,
            timeout: None,
        }
    }

    /// Adds a button.
    pub fn button(mut self, label: impl Into<Phrase>, result: R) -> Self {
        self.buttons.push((label.into(), result));
        self
    }

    /// Adds a button, and makes it the safe choice.
    pub fn safe_button(self, label: impl Into<Phrase>, result: R) -> Self {
        Self { safe: Some(self.buttons.len()), ..self }.button(label, result)
    }

    /// Has it make the safe choice by itself after this long, up to an hour. Its body gets the argument `$seconds`, which counts down.
    pub fn timeout(self, seconds: f32) -> Self {
        Self { timeout: Duration::try_from_secs_f32(seconds.clamp(0.0, 3600.0)).ok(), ..self }
    }

    /// Reports what `map` makes of each result, which tells one dialog's answer from another's.
    pub fn map<M>(self, mut map: impl FnMut(R) -> M) -> Dialog<M> {
        let buttons = self.buttons.into_iter().map(|(label, result)| (label, map(result))).collect();
        Dialog {
            title: self.title,
            body: self.body,
            buttons,
            safe: self.safe,
            dismissed: map(self.dismissed),
            timeout: self.timeout,
        }
    }
}

impl<R: Any + Send> From<Dialog<R>> for Screen {
    fn from(Dialog { title, body, buttons, safe, dismissed, timeout }: Dialog<R>) -> Self {
        let (labels, results): (Vec<_>, Vec<_>) = buttons.into_iter().unzip();
        let columns = if labels.len() > MOST_IN_A_ROW { 1 } else { labels.len().max(1) };
        let buttons = (labels.into_iter().enumerate())
            .map(|(index, label)| button(label).on_click(Chosen(index)).autofocus(safe == Some(index)));
        let card = panel()
            .width(520.0)
            .accessible_role(Role::Dialog)
            .max_width(percent(92.0))
            .max_height(percent(92.0))
            .children((
                text(title).look(Look::HEADING),
                (!body.is_empty() || timeout.is_some())
                    .then(|| scroller().padding([0.0, 0.0, 12.0, 0.0]).child(body_text(body, timeout))),
                grid(columns).gap(16.0).margin([0.0, 16.0, 0.0, 0.0]).extend(buttons),
            ));
        let question = Question { results, safe, outcome: Some(dismissed) };
        Self::new(card).layer(Layer::MODAL).sharing_as_below().base_controller(question)
    }
}

fn body_text(body: Phrase, timeout: Option<Duration>) -> Element<Text> {
    let Some(timeout) = timeout else { return text(body).look(Look::BODY) };
    let countdown = Countdown { body, timeout, end: None };
    text(countdown.words(timeout)).look(Look::BODY).watch_start().behavior(countdown)
}

struct Countdown {
    body: Phrase,
    timeout: Duration,
    end: Option<Duration>,
}

impl Countdown {
    fn words(&self, left: Duration) -> Phrase {
        self.body.clone().arg("seconds", left.as_secs_f32().ceil())
    }
}

impl Behavior for Countdown {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if !matches!(event, Event::Started | Event::Tick(_)) {
            return Reply::Pass;
        }
        let end = *self.end.get_or_insert(cx.now() + self.timeout);
        let left = end.saturating_sub(cx.now());
        if left.is_zero() {
            cx.send(TimedOut);
            return Reply::Pass;
        }
        let (id, words) = (cx.id(), self.words(left));
        cx.defer(move |tree| _ = tree.edit(id).map(|mut body| _ = body.set_property("text", words)));
        cx.request_tick_at(end - Duration::from_secs((left - Duration::from_nanos(1)).as_secs()));
        Reply::Pass
    }
}

#[derive(Clone, Copy)]
struct Chosen(usize);

struct TimedOut;

struct Question<R> {
    results: Vec<R>,
    safe: Option<usize>,
    outcome: Option<R>,
}

impl<R> Question<R> {
    fn close_with(&mut self, cx: &mut ScreenCx, choice: Option<usize>) -> Reply {
        if let Some(result) = choice.and_then(|index| self.results.drain(..).nth(index)) {
            self.outcome = Some(result);
        }
        cx.close(cx.screen());
        Reply::Take
    }
}

impl<R: Any + Send> Controller for Question<R> {
    fn closed(&mut self, cx: &mut ScreenCx) {
        if let Some(outcome) = self.outcome.take() {
            cx.send(outcome);
        }
    }

    fn cancel(&mut self, cx: &mut ScreenCx) -> Reply {
        self.close_with(cx, self.safe)
    }

    fn message(&mut self, cx: &mut ScreenCx, message: &Message) -> Reply {
        if message.get::<TimedOut>().is_some() {
            return self.close_with(cx, self.safe);
        }
        message.get().map_or(Reply::Pass, |&Chosen(index)| self.close_with(cx, Some(index)))
    }
}
