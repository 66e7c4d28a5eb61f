//! The program of `docs/tutorial.md`.

use proscenium::{App, Game, GameCx, Result, prelude::*};

/// 1. What the menus can tell the game.
#[derive(Clone, Copy)]
enum Message {
    ShowSettings,
    Volume(f32),
    AskToQuit,
    Quit(Answer),
}

/// 2. Screens are plain functions that return a tree.
fn title() -> Screen {
    let menu = panel().width(360.0).children((
        text("Lantern").look(Look::TITLE),
        button("Settings").on_click(Message::ShowSettings),
        button("Quit").on_click(Message::AskToQuit),
    ));
    Screen::new(menu).closes_on_cancel(false).action_bar()
}

fn settings(volume: f32) -> Screen {
    let volume = slider(0.0..=100.0, volume).step(5.0).on_change(Message::Volume);
    let page =
        panel().width(560.0).children((labelled("Volume", volume), button("Done").on_click(CloseScreen)));
    Screen::new(page).transition(Transition::fade(0.15)).action_bar()
}

struct Lantern {
    volume: f32,
}

/// 3. Once a frame, the game takes the messages and acts on them with its own state.
impl Game for Lantern {
    fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
        for message in ui.drain::<Message>() {
            let mut player = ui.player(PlayerId::ONE);
            match message {
                Message::ShowSettings => _ = player.open(Layer::MENU, settings(self.volume)),
                Message::Volume(volume) => self.volume = volume,
                Message::AskToQuit => {
                    player.open(
                        Layer::MODAL,
                        Dialog::yes_no("Quit?", "The lantern will go out.").map(Message::Quit),
                    );
                }
                Message::Quit(Answer::Yes) => cx.exit(),
                Message::Quit(_) => {}
            }
        }
        Ok(())
    }
}

/// 4. The set-up is apart from `main`, so that tests can share it.
fn start() -> (Lantern, Ui) {
    let mut ui = Ui::new();
    ui.set_scaling(Scaling::Fit(Vec2::new(1280.0, 720.0)));
    ui.player(PlayerId::ONE).open(Layer::MENU, title());
    (Lantern { volume: 80.0 }, ui)
}

fn main() -> Result<()> {
    let (game, ui) = start();
    App::new("Lantern").run(ui, game)
}

/// 5. A session plays the same game with no window, on a clock of its own.
#[test]
fn a_pad_turns_the_volume_down() {
    let (game, ui) = start();
    let mut session = proscenium::testing::Session::new(game, ui);
    for button in [PadButton::South, PadButton::DPadLeft] {
        session.press(button);
        session.wait(0.2);
    }
    assert_eq!(session.game.volume, 75.0);
    session.audit().assert_clean();

    session.press(PadButton::East);
    session.wait(0.2);
    assert_eq!(session.focused(), Some("Settings"));
}
