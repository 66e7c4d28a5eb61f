//! The Keeper's greeting, typed out line by line.

use proscenium::{Result, prelude::*};

use super::world::SHARDS;

const LINES: [&str; 2] = ["guide-welcome", "guide-controls"];

#[derive(Clone)]
pub struct Next;

pub struct Dialogue {
    screen: ScreenId,
    line: usize,
}

fn line(index: usize) -> Phrase {
    tr(LINES[index]).arg("shards", SHARDS)
}

impl Dialogue {
    pub fn open(ui: &mut Ui, class: &Class) -> Self {
        let card = class.instance().with_data("Line", line(0));
        Self { screen: ui.player(PlayerId::ONE).open(Layer::GAME_MENU, Screen::new(card)), line: 0 }
    }

    /// The first press finishes a line, and the second leaves it.
    pub fn update(&mut self, ui: &mut Ui) -> Result<()> {
        for Next in ui.drain() {
            let Ok(words) = ui.find::<RichText>(self.screen, "Words") else { continue };
            if ui.edit(words)?.view().is_revealing() {
                ui.edit(words)?.reveal_all();
            } else if self.line + 1 < LINES.len() {
                self.line += 1;
                ui.edit(self.screen)?.set_data("Line", line(self.line))?;
            } else {
                ui.close(self.screen);
            }
        }
        Ok(())
    }
}
