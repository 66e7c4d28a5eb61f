//! The menus. Each is a tree whose buttons send a `Command`.

use proscenium::{Track, prelude::*};

use crate::hud::shard_icon;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    NewGame,
    ShowControls,
    ShowTitle,
    AskToQuit,
    Quit,
}

pub fn title() -> Screen {
    let night = Color::hex(0x0B0E16);
    let shade = Gradient::linear(
        90.0,
        [(0.0, night.with_alpha(0.92)), (0.55, night.with_alpha(0.7)), (1.0, night.with_alpha(0.0))],
    );
    let heading = column().gap(4.0).children((
        shard_icon().size(34.0, 48.0).margin([0.0, 0.0, 0.0, 10.0]),
        text("Shardkeeper").look(Look::TITLE).font_size(64.0).line_height(1.1),
        text("Six shards lie among the ruins. Bring them home.").color(Color::hex(0xC9D0E0)),
    ));
    let choices = column().width(320.0).gap(12.0).children((
        button("New game").on_click(Command::NewGame),
        button("Continue").enabled(false),
        button("Controls").on_click(Command::ShowControls),
        button("Quit").on_click(Command::AskToQuit),
    ));
    let side = column().anchor(Anchor::LEFT.stretch_y()).width(760.0).padding((96.0, 0.0)).background(shade);
    Screen::new(side.justify(Justify::Center).gap(40.0).children((heading, choices)))
        .closes_on_cancel(false)
        .backdrop(false)
        .wrap_navigation(true)
}

pub fn pause() -> Screen {
    let menu = panel().width(380.0).children((
        heading("Paused"),
        button("Resume").on_click(CloseScreen),
        button("Controls").on_click(Command::ShowControls),
        button("Back to title").on_click(Command::ShowTitle),
        button("Quit").on_click(Command::AskToQuit),
    ));
    Screen::new(menu).wrap_navigation(true)
}

pub fn controls() -> Screen {
    let rows = [
        ("Walk", "W A S D, or hold the left button"),
        ("Look", "Mouse, or the arrow keys"),
        ("Run", "Shift"),
        ("Jump", "Space"),
        ("Pause or go back", "Escape, or the right button"),
    ];
    let rows = rows.map(|(what, how)| {
        (text(what).font_weight(FontWeight::SEMIBOLD), text(how).look(Look::CAPTION).font_size(18.0))
    });
    let table = grid([Track::Auto, Track::Auto])
        .gap(48.0)
        .line_gap(14.0)
        .margin([0.0, 0.0, 0.0, 20.0])
        .children(rows);
    panel().children((heading("Controls"), table, button("Back").on_click(CloseScreen))).into()
}

pub fn quit_dialog() -> Screen {
    let answers = (button("Stay").on_click(CloseScreen), button("Quit game").on_click(Command::Quit));
    dialog("Quit Shardkeeper?", "The shards that you carry will be lost.", answers).into()
}

pub fn victory(seconds: f32) -> Screen {
    let answers = (
        button("Play again").on_click(Command::NewGame),
        button("Back to title").on_click(Command::ShowTitle),
    );
    let body = format!("You gathered every shard in {seconds:.1} seconds.");
    Screen::new(dialog("The ruins are whole", &body, answers)).closes_on_cancel(false)
}

fn heading(words: &str) -> Element<Text> {
    text(words).look(Look::TITLE).text_align(TextAlign::Center).margin([0.0, 0.0, 0.0, 12.0])
}

fn dialog(title: &str, body: &str, answers: (Element<Button>, Element<Button>)) -> Element<Panel> {
    panel().width(480.0).children((
        text(title).look(Look::TITLE).font_size(28.0),
        text(body).look(Look::CAPTION).font_size(18.0),
        grid(2).gap(16.0).margin([0.0, 16.0, 0.0, 0.0]).children(answers),
    ))
}
