//! The menus. Each is a tree whose buttons send a `Command`.

use proscenium::{Timeline, prelude::*};

use crate::hud::shard_icon;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    NewGame,
    ShowSettings,
    ShowTitle,
    AskToQuit,
    Quit,
    Stay,
    ChooseTarget,
    ShowMap,
    ShowBag,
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
        text(tr("tagline")).color(Color::hex(0xC9D0E0)),
    ));
    let choices =
        column().width(320.0).gap(12.0).stagger(&Timeline::slide_in((-24.0, 0.0), 0.25), 0.05).children((
            button(tr("new-game")).on_click(Command::NewGame),
            button(tr("continue")).enabled(false),
            button(tr("settings")).on_click(Command::ShowSettings),
            button(tr("quit")).on_click(Command::AskToQuit),
        ));
    let side = column().anchor(Anchor::LEFT.stretch_y()).width(760.0).padding((96.0, 0.0)).background(shade);
    Screen::new(side.justify(Justify::Center).gap(40.0).children((heading, choices)))
        .closes_on_cancel(false)
        .backdrop(false)
        .wrap_navigation(true)
        .transition(Transition::fade(0.25))
        .action_bar()
}

pub fn pause() -> Screen {
    let menu = panel().width(380.0).children((
        heading(tr("paused")),
        button(tr("resume")).on_click(CloseScreen),
        button(tr("settings")).on_click(Command::ShowSettings),
        button(tr("to-title")).on_click(Command::ShowTitle),
        button(tr("quit")).on_click(Command::AskToQuit),
    ));
    Screen::new(menu).wrap_navigation(true).action_bar()
}

pub fn quit_dialog() -> Screen {
    let dialog = Dialog::new(tr("quit-title"), tr("quit-body"), Command::Stay);
    Screen::from(dialog.safe_button(tr("quit-stay"), Command::Stay).button(tr("quit-confirm"), Command::Quit))
        .action_bar()
}

pub fn victory(seconds: f32) -> Screen {
    let body = tr("victory-body").arg("seconds", seconds.round());
    let dialog = Dialog::new(tr("victory-title"), body, Command::ShowTitle);
    Screen::from(dialog.button(tr("play-again"), Command::NewGame).button(tr("to-title"), Command::ShowTitle))
        .action_bar()
}

fn heading(words: Phrase) -> Element<Text> {
    text(words).look(Look::TITLE).text_align(TextAlign::Center).margin([0.0, 0.0, 0.0, 12.0])
}
