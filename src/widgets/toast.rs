//! Short notes that come and go by themselves.

use std::{collections::VecDeque, time::Duration};

use super::{column, safe_zone};
use crate::{
    coordinator::{Player, Screen, ScreenClass},
    description::Role,
    diagnostic::Code,
    locale::Phrase,
    screens::Layer,
    style::{Anchor, HitTest, Level, Look, Style},
    tree::{Children, CloseScreen, Edit, Element, Event, EventCx, Reply, Timeline, Tween, Widget},
};

const MOST_SHOWN: usize = 4;
const MOST_WAITING: usize = 64;
const FADE: f32 = 0.2;

/// A note for [`Player::toast`]. A string converts into one.
///
/// ```
/// # use proscenium::prelude::*;
/// let mut ui = Ui::new();
/// ui.player(PlayerId::ONE).toast("Saved");
/// ui.player(PlayerId::ONE).toast(Toast::new((progress_ring(0.5), "Half way there")).seconds(5.0));
/// ```
#[must_use]
pub struct Toast {
    card: Element,
    seconds: f32,
}

impl std::fmt::Debug for Toast {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Toast").field("seconds", &self.seconds).finish_non_exhaustive()
    }
}

impl Toast {
    /// A toast with any content, in a row.
    pub fn new(content: impl Children) -> Self {
        Self {
            card: column().look(Look::TOAST).accessible_role(Role::Status).children(content).erase(),
            seconds: 3.5,
        }
    }

    /// How long it stays, up to an hour. The default is 3.5 seconds.
    pub fn seconds(self, seconds: f32) -> Self {
        Self { seconds: if seconds.is_nan() { self.seconds } else { seconds.clamp(0.0, 3600.0) }, ..self }
    }

    /// Wears another style of the theme.
    pub fn look(self, look: Look) -> Self {
        Self { card: self.card.look(look), ..self }
    }
}

impl<T: Into<Phrase>> From<T> for Toast {
    fn from(words: T) -> Self {
        Self::new(words.into())
    }
}

impl Player<'_> {
    /// Shows a note over all their screens, on [`Layer::TOAST`]. It takes no input.
    ///
    /// Four show at once and 64 wait their turn; after that the oldest of those is dropped.
    pub fn toast(&mut self, toast: impl Into<Toast>) {
        let class = ScreenClass::new("Toasts", || {
            let stack = Element::new(Toasts::default()).name("Toasts");
            Screen::new(safe_zone(stack).anchor(Anchor::FILL).hit_test(HitTest::PassAll))
                .interactive(false)
                .backdrop(false)
        });
        let screen = self.find(&class).unwrap_or_else(|| self.open(Layer::TOAST, &class));
        let Some(mut screen) = self.screen(screen) else { return };
        if let Ok(mut stack) = screen.find::<Toasts>("Toasts").and_then(|stack| screen.edit(stack)) {
            stack.update(Level::Arrange, |stack| {
                stack
                    .waiting
                    .drain(..stack.waiting.len().saturating_sub(MOST_WAITING + MOST_SHOWN - 1 - stack.shown));
                stack.waiting.push_back(toast.into());
            });
        }
    }
}

#[derive(Default)]
struct Toasts {
    waiting: VecDeque<Toast>,
    shown: usize,
}

impl Widget for Toasts {
    fn look(&self) -> Option<Look> {
        Some(Look::TOASTS)
    }

    fn arranges(&self) -> bool {
        true
    }

    fn arrange(&mut self, this: &mut Edit) {
        while let Some(Toast { card, seconds }) =
            self.waiting.pop_front_if(|_| this.children().len() < MOST_SHOWN)
        {
            let card = card.shrink(0.0).play(&Timeline::slide_in((32.0, 0.0), 0.3));
            if let Err(error) =
                this.append(Element::new(Stay { seconds, is_leaving: false }).watch_start().child(card))
            {
                this.view().warn(Code::NotShown, format!("a toast cannot be shown: {error}"));
            }
        }
        self.shown = this.children().len();
        if self.shown == 0 {
            this.request_tick();
        }
    }

    fn event(&mut self, cx: &mut EventCx, _event: &Event) -> Reply {
        if self.shown == 0 && self.waiting.is_empty() {
            cx.send(CloseScreen);
        }
        Reply::Pass
    }
}

/// Holds one toast for its time, and then closes the gap that it leaves.
struct Stay {
    seconds: f32,
    is_leaving: bool,
}

impl Widget for Stay {
    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        let id = cx.id();
        match event {
            Event::Started => cx.request_tick_at(cx.now() + Duration::from_secs_f32(self.seconds)),
            Event::Tick(_) if self.is_leaving => cx.defer(move |tree| _ = tree.edit(id).map(Edit::remove)),
            Event::Tick(_) => {
                self.is_leaving = true;
                cx.request_tick_at(cx.now() + Duration::from_secs_f32(2.0 * FADE));
                let fading = Tween::new(Style::OPACITY, 0.0, FADE);
                let closing =
                    Tween::new(Style::HEIGHT, 0.0, if cx.reduced_motion() { 0.0 } else { FADE }).delay(FADE);
                cx.defer(move |tree| {
                    if let Ok(mut stay) = tree.edit(id) {
                        _ = stay.animate(fading).and_then(|stay| stay.animate(closing));
                    }
                });
            }
            _ => return Reply::Pass,
        }
        Reply::Take
    }
}
