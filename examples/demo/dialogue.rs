//! The Keeper's greeting, typed out line by line.

use proscenium::{Result, prelude::*};

use crate::world::SHARDS;

const LINES: [&str; 2] = ["guide-welcome", "guide-controls"];
/// What `<treasure>` means in them.
pub const TREASURE: Look = Look::new("treasure");

#[derive(Clone)]
struct Next;

pub struct Dialogue {
    screen: ScreenId,
    words: Handle<RichText>,
    line: usize,
}

fn line(index: usize) -> Phrase {
    tr(LINES[index]).arg("shards", SHARDS)
}

impl Dialogue {
    pub fn open(ui: &mut Ui) -> Result<Self> {
        let speaker = text(tr("guide")).font_weight(FontWeight::SEMIBOLD).color(ui.theme().palette().accent);
        let words = rich(line(0)).name("Words").typewriter(40.0).font_size(22.0).line_height(1.5);
        // The whole card is a button, so that a click or a tap goes on too.
        let card = button((speaker, words)).look(Look::PANEL).on_click(Next);
        let card = card.anchor(Anchor::BOTTOM).offset((0.0, -104.0)).width(820.0).min_height(156.0).gap(8.0);
        let screen = Screen::new(card)
            .backdrop(false)
            .transition(Transition::slide(Direction::Up, 0.2))
            .bind(ActionBinding::new(Action::CONFIRM, tr("guide-next")))
            .bind(ActionBinding::new(Action::CANCEL, tr("guide-skip")).send(CloseScreen))
            .action_bar();
        let screen = ui.player(PlayerId::ONE).open(Layer::GAME_MENU, screen);
        Ok(Self { screen, words: ui.find(screen, "Words")?, line: 0 })
    }

    /// The first press finishes a line, and the second leaves it.
    pub fn update(&mut self, ui: &mut Ui) {
        for Next in ui.drain() {
            let Ok(mut words) = ui.edit(self.words) else { continue };
            if words.view().is_revealing() {
                words.reveal_all();
            } else if self.line + 1 < LINES.len() {
                self.line += 1;
                words.set_markup(line(self.line));
            } else {
                ui.close(self.screen);
            }
        }
    }
}
