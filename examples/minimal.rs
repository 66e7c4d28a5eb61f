//! The smallest game menu. Mouse and keyboard both work.

use proscenium::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    Play,
    Options,
    Quit,
}

fn main() -> proscenium::Result<()> {
    let menu = panel().width(360.0).children((
        button("Play").on_click(Choice::Play),
        button("Options").on_click(Choice::Options),
        button("Quit").on_click(Choice::Quit),
    ));
    let mut ui = Ui::new();
    ui.player(PlayerId::ONE).open(Layer::MENU, Screen::new(menu).closes_on_cancel(false));

    proscenium::run("Proscenium", ui, |ui, cx| {
        for choice in ui.drain::<Choice>() {
            println!("{choice:?}");
            if choice == Choice::Quit {
                cx.exit();
            }
        }
        Ok(())
    })
}
