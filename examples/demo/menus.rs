//! The menus. Each is a tree whose buttons send a `Command`.

use proscenium::{Message, OnConflict, Rebinding, prelude::*};

use crate::{controls::*, hud::shard_icon};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    NewGame,
    ShowControls,
    ShowTitle,
    AskToQuit,
    Quit,
    Stay,
    ChooseTarget,
    ShowMap,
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
        .transition(Transition::fade(0.25))
        .action_bar()
}

pub fn pause() -> Screen {
    let menu = panel().width(380.0).children((
        heading("Paused"),
        button("Resume").on_click(CloseScreen),
        button("Controls").on_click(Command::ShowControls),
        button("Back to title").on_click(Command::ShowTitle),
        button("Quit").on_click(Command::AskToQuit),
    ));
    Screen::new(menu).wrap_navigation(true).action_bar()
}

const REBINDABLE: [(Action, &str); 8] = [
    (FORWARD, "Walk forward"),
    (BACK, "Walk back"),
    (STEP_LEFT, "Step left"),
    (STEP_RIGHT, "Step right"),
    (RUN, "Run"),
    (JUMP, "Jump"),
    (TARGET, "Target"),
    (MAP, "Map"),
];

#[derive(Clone, Copy)]
enum Change {
    Rebind(Action, &'static str),
    Reset,
}

pub fn controls() -> Screen {
    let rows = REBINDABLE.map(|(action, name)| {
        button((name, spacer(), prompt(action)))
            .padding([20.0, 7.0, 12.0, 7.0])
            .on_click(Change::Rebind(action, name))
    });
    let status = text("Look around with the mouse or the right stick.").name("Status").look(Look::CAPTION);
    let menu = panel().width(460.0).gap(10.0).children((
        heading("Controls"),
        rows,
        status.text_align(TextAlign::Center).margin([0.0, 10.0, 0.0, 0.0]),
    ));
    Screen::new(menu)
        .controller(ControlsMenu)
        .bind(ActionBinding::new(Action::CONFIRM, "Change"))
        .bind(ActionBinding::new(RESET, "Hold to reset").send(Change::Reset).hold(0.8))
        .wrap_navigation(true)
        .action_bar()
}

struct ControlsMenu;

impl Controller for ControlsMenu {
    fn message(&mut self, cx: &mut ScreenCx, message: &Message) -> Reply {
        match message.get() {
            Some(&Change::Rebind(action, name)) => {
                cx.player_mut().start_rebinding(action, OnConflict::Swap);
                say(cx, format!("Press a key or button for “{name}”."));
            }
            Some(Change::Reset) => {
                *cx.player_mut().bindings_mut() = default_bindings();
                say(cx, "The controls are as they were at first.".into());
            }
            None => return Reply::Pass,
        }
        Reply::Take
    }
}

pub fn show_rebinding(ui: &mut Ui, outcome: Rebinding) {
    let words = match outcome {
        Rebinding::Bound { swapped: None, .. } => "Changed.",
        Rebinding::Bound { .. } => "That was in use, so the two have swapped.",
        _ => "Nothing was changed.",
    };
    if let Some(mut screen) = ui.player(PlayerId::ONE).active_screen().and_then(|screen| ui.screen(screen)) {
        say(&mut screen, words.into());
    }
}

fn say(cx: &mut ScreenCx, words: String) {
    if let Ok(mut status) = cx.find::<Text>("Status").and_then(|status| cx.edit(status)) {
        status.set_text(words);
    }
}

pub fn quit_dialog() -> Screen {
    let dialog = Dialog::new("Quit Shardkeeper?", "The shards that you carry will be lost.", Command::Stay);
    Screen::from(dialog.safe_button("Stay", Command::Stay).button("Quit game", Command::Quit)).action_bar()
}

pub fn victory(seconds: f32) -> Screen {
    let body = format!("You gathered every shard in {seconds:.1} seconds.");
    let dialog = Dialog::new("The ruins are whole", body, Command::ShowTitle);
    Screen::from(dialog.button("Play again", Command::NewGame).button("Back to title", Command::ShowTitle))
        .action_bar()
}

fn heading(words: &str) -> Element<Text> {
    text(words).look(Look::TITLE).text_align(TextAlign::Center).margin([0.0, 0.0, 0.0, 12.0])
}
