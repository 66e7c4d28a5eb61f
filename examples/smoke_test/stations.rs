//! The screens that can be tried.

use std::task::Poll;

use proscenium::{
    CueKind, Gameplay, Loading, Message, MouseCapture, Navigation, Player, Rect, SelectionCx, SelectionMode,
    SelectionPolicy, Tree, prelude::*,
};

use crate::{QUEUE, world::Things};

#[derive(Clone, Copy)]
pub enum Station {
    Layer(Layer),
    Dialog,
    Allow,
    Block,
    Capture(MouseCapture),
    NoCancel,
    Loading,
    External,
    Preferred,
    Logical,
    OwnMode,
}

pub enum Report {
    Say(String),
    Remove(ScreenId),
}

const LAYERS: [(&str, Station); 6] = [
    ("Game", Station::Layer(Layer::GAME)),
    ("Game menu", Station::Layer(Layer::GAME_MENU)),
    ("Menu", Station::Layer(Layer::MENU)),
    ("Modal", Station::Layer(Layer::MODAL)),
    ("Queue", Station::Layer(QUEUE)),
    ("External", Station::External),
];
const POLICIES: [(&str, Station); 6] = [
    ("Allow gameplay", Station::Allow),
    ("Block gameplay", Station::Block),
    ("Capture on drag", Station::Capture(MouseCapture::WhileButtonDown)),
    ("Capture always", Station::Capture(MouseCapture::Always)),
    ("No Cancel", Station::NoCancel),
    ("Async open", Station::Loading),
];
const SELECTION: [(&str, Station); 4] = [
    ("Preferred target", Station::Preferred),
    ("Logical", Station::Logical),
    ("Own mode", Station::OwnMode),
    ("Dialog", Station::Dialog),
];

pub fn hub() -> Screen {
    let list = |title: &str, stations: &[(&str, Station)]| {
        let buttons = stations.iter().map(|&(label, station)| button(label).on_click(station));
        column().gap(12.0).child(text(title).look(Look::CAPTION)).extend(buttons)
    };
    let in_world =
        (button("Entities").on_click(Things::Entities), button("Locations").on_click(Things::Locations));
    let selection = list("Selection", &SELECTION).children(in_world);
    let lists = (list("Layers", &LAYERS), list("Input policy", &POLICIES), selection);
    let page = column().name("Hub").anchor(Anchor::FILL).padding(48.0).gap(28.0);
    Screen::new(page.children((text("Smoke test").look(Look::TITLE), grid(3).gap(40.0).children(lists))))
        .action_bar()
}

fn card(title: &str, body: &str) -> Element<Panel> {
    panel().name(title).width(460.0).children((
        text(title).look(Look::HEADING),
        text(body).look(Look::BODY).margin([0.0, 0.0, 0.0, 12.0]),
    ))
}

fn note(title: &str, body: &str) -> Screen {
    Screen::new(card(title, body).child(button("Close").on_click(CloseScreen))).action_bar()
}

impl Station {
    pub fn visit(self, mut player: Player) {
        let screen = match self {
            Self::Layer(layer) => {
                let body = match layer {
                    Layer::GAME => "The game gets what this screen does not take. Covered screens are drawn.",
                    Layer::MODAL => "It blocks the game. Covered screens are drawn.",
                    QUEUE => "The oldest screen shows, and the others wait their turn.",
                    _ => "It blocks the game. Covered screens are hidden.",
                };
                let buttons = (button("Open another").on_click(self), button("Close").on_click(CloseScreen));
                let screen =
                    Screen::new(card(layer.tag(), body).children(buttons)).layer(layer).interactive(true);
                screen.transition(Transition::slide(Direction::Up, 0.2)).action_bar()
            }
            Self::Dialog => {
                let dialog = Dialog::yes_no_cancel("Save first?", "Focus starts on the safe choice.");
                dialog.map(|answer| Report::Say(format!("The dialog said {answer:?}."))).into()
            }
            Self::Allow => note("Allow", "A menu that leaves the game the keys that it does not take.")
                .gameplay(Gameplay::Allow),
            Self::Block => {
                let screen = note("Block", "A screen on the Game layer that leaves the game nothing.");
                screen.layer(Layer::GAME).interactive(true).gameplay(Gameplay::Block)
            }
            Self::Capture(capture) => {
                let body = match capture {
                    MouseCapture::Always => "The mouse is the game's. Shift+F1 frees it.",
                    _ => "Hold a mouse button beside this card, and the mouse is the game's.",
                };
                note("Capture", body).gameplay(Gameplay::Allow).mouse_capture(capture)
            }
            Self::NoCancel => note("No Cancel", "Only its button closes it.").closes_on_cancel(false),
            Self::Loading => {
                player.open_async(None, Loading::new(load()));
                return;
            }
            Self::External => {
                let card = card("External", "The game put it here, and only the game takes it away.");
                let screen =
                    Screen::new(card.child(button("Remove").on_click(CloseScreen))).controller(External);
                player.add_to_viewport(0, screen);
                return;
            }
            Self::Preferred => {
                let choices =
                    ["Easy", "Normal", "Hard"].map(|name| button(name).name(name).on_click(CloseScreen));
                Screen::new(card("Preferred", "Focus starts on Normal.").children(choices))
                    .preferred_target("Normal")
                    .action_bar()
            }
            Self::Logical => {
                let screen =
                    Screen::new(card("Logical", "Nothing is selected. Only Confirm and Cancel act."));
                let go_on = ActionBinding::new(Action::CONFIRM, "Continue").send(CloseScreen);
                screen.selection_policy(SelectionPolicy::Logical).bind_action(go_on).action_bar()
            }
            Self::OwnMode => {
                let anchors = [Anchor::TOP, Anchor::BOTTOM, Anchor::LEFT, Anchor::RIGHT];
                let points = POINTS
                    .into_iter()
                    .zip(anchors)
                    .map(|(name, anchor)| text(name).name(name).anchor(anchor));
                let rose = stack().size(240.0, 140.0).align_self(Align::Center).extend(points);
                let card = card("Own mode", "Each direction selects its point of the compass.").child(rose);
                Screen::new(card).selection_mode(Compass::default()).action_bar()
            }
        };
        player.open(None, screen);
    }
}

/// Takes 45 updates.
async fn load() -> Option<Screen> {
    let mut updates = 0..45;
    std::future::poll_fn(|_| updates.next().map_or(Poll::Ready(()), |_| Poll::Pending)).await;
    Some(note("Loaded", "Input was suspended until this screen was there."))
}

struct External;

impl Controller for External {
    fn message(&mut self, cx: &mut ScreenCx, _: &Message) -> Reply {
        cx.send(Report::Remove(cx.screen()));
        Reply::Take
    }
}

/// In the order of `Direction::ALL`.
const POINTS: [&str; 4] = ["North", "South", "West", "East"];

#[derive(Default)]
struct Compass {
    point: usize,
    place: Option<Rect>,
}

impl SelectionMode for Compass {
    fn restore(&mut self, cx: &mut SelectionCx) {
        self.refresh(cx);
    }

    fn refresh(&mut self, cx: &mut SelectionCx) {
        let (screen, tree) = (cx.screen(), cx.tree());
        self.place = tree
            .find::<Text>(screen, POINTS[self.point])
            .ok()
            .and_then(|it| tree.get(it))
            .map(|it| it.rect());
    }

    fn has_selection(&self, _: PlayerId) -> bool {
        true
    }

    fn cursor_position(&self, _: PlayerId) -> Option<Vec2> {
        self.place.map(|place| place.center().with_x(place.min.x))
    }

    fn navigate(&mut self, cx: &mut SelectionCx, navigation: Navigation) -> Reply {
        let Navigation::Toward(direction) = navigation else { return Reply::Pass };
        self.point = direction as usize;
        cx.cue(CueKind::FocusMoved);
        Reply::Take
    }

    fn confirm(&mut self, cx: &mut SelectionCx) -> Reply {
        cx.send(Report::Say(format!("The compass points {}.", POINTS[self.point])));
        Reply::Take
    }

    fn describe(&self, _: &Tree, _: PlayerId) -> Option<String> {
        Some(POINTS[self.point].into())
    }
}
