//! A pause menu for keys, mouse and pad. Escape or Start opens it.

use bevy::prelude::*;
use bevy_proscenium::{AddUiMessage, ProsceniumPlugin, UiMessage, UiMut};
use proscenium::prelude::{CloseScreen, Layer, Notice, PlayerId, button, panel, text};

#[derive(Clone)]
struct Quit;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, ProsceniumPlugin))
        .add_ui_message::<Quit>()
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn(Camera2d))
        .add_systems(Update, (open_menu, pause_time, quit.run_if(on_message::<UiMessage<Quit>>)))
        .run();
}

fn open_menu(mut ui: UiMut, mut notices: MessageReader<UiMessage<Notice>>) {
    for notice in notices.read().filter(|notice| notice.value == Notice::Menu) {
        let choices = (text("Paused"), button("Resume").on_click(CloseScreen), button("Quit").on_click(Quit));
        ui.player(notice.player).open(Layer::MENU, panel().width(320.0).children(choices));
    }
}

fn pause_time(mut ui: UiMut, mut time: ResMut<Time<Virtual>>) {
    if ui.player(PlayerId::ONE).gameplay_allowed() { time.unpause() } else { time.pause() }
}

fn quit(mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}
