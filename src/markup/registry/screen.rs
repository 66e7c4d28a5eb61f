//! What `+ Screen { }` says.

use crate::{
    data::Data,
    geometry::Direction,
    name::Name,
    screen::{Gameplay, Layer, MouseCapture, Screen, ScreenOptions, Sharing, Transition},
    style::ValueKind::{self, Bool, Number, Text, Word},
};

const LAYERS: &[&str] = &["Game", "GameMenu", "Menu", "Modal", "Toast"];
const GAMEPLAY: &[&str] = &["Automatic", "Allow", "Block"];
const CAPTURES: &[&str] = &["Never", "WhileButtonDown", "Always"];
const SHARING: &[&str] = &["Private", "Driver", "Everyone"];
const TRANSITIONS: &[&str] = &["None", "Fade", "Zoom", "SlideUp", "SlideDown", "SlideLeft", "SlideRight"];

pub const SCREEN_FIELDS: &[(&str, Option<ValueKind>, &str)] = &[
    ("Layer", Some(Word(LAYERS)), "Its layer, unless it is opened on another."),
    ("Interactive", Some(Bool), "Whether it can take focus."),
    ("Gameplay", Some(Word(GAMEPLAY)), "Whether the game gets input while it is active."),
    ("ClosesOnCancel", Some(Bool), "Whether Cancel closes it."),
    ("Backdrop", Some(Bool), "Whether it dims what lies behind it."),
    ("WrapNavigation", Some(Bool), "Whether a direction that finds nothing comes in from the other side."),
    ("MouseCapture", Some(Word(CAPTURES)), "When it captures the mouse."),
    ("Sharing", Some(Word(SHARING)), "Whose it is among local players."),
    ("Cursor", Some(Bool), "Whether a cursor glides to its selection."),
    ("Transition", Some(Word(TRANSITIONS)), "How it comes and goes."),
    ("TransitionSeconds", Some(Number), "How long that takes: 0.2 unless set."),
    ("Focus", Some(Text), "The id of the control that focus starts on."),
    ("ActionBar", Some(Bool), "Whether an action bar shows along the bottom."),
];

pub fn screen_options(options: Data) -> ScreenOptions {
    ScreenOptions(Box::new(move |screen| {
        options.fields().fold(screen, |screen, (name, it)| apply(screen, name, it, &options))
    }))
}

fn apply(screen: Screen, name: &Name, value: &Data, all: &Data) -> Screen {
    fn pick<T: Copy, const N: usize>(value: &Data, words: &[&str], meanings: [T; N]) -> T {
        let word = Name::from(value.as_str().unwrap_or_default());
        meanings[words.iter().position(|it| word.is(it)).unwrap_or(0)]
    }
    let (is_on, seconds) = (value.is_true(), all.get("TransitionSeconds").as_number().unwrap_or(0.2) as f32);
    let [up, down, left, right] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right]
        .map(|it| Transition::slide(it, seconds));
    match name.as_str() {
        "Layer" => screen.layer(pick(
            value,
            LAYERS,
            [Layer::GAME, Layer::GAME_MENU, Layer::MENU, Layer::MODAL, Layer::TOAST],
        )),
        "Interactive" => screen.interactive(is_on),
        "Gameplay" => {
            screen.gameplay(pick(value, GAMEPLAY, [Gameplay::Automatic, Gameplay::Allow, Gameplay::Block]))
        }
        "ClosesOnCancel" => screen.closes_on_cancel(is_on),
        "Backdrop" => screen.backdrop(is_on),
        "WrapNavigation" => screen.wrap_navigation(is_on),
        "MouseCapture" => screen.mouse_capture(pick(
            value,
            CAPTURES,
            [MouseCapture::Never, MouseCapture::WhileButtonDown, MouseCapture::Always],
        )),
        "Sharing" => {
            screen.sharing(pick(value, SHARING, [Sharing::Private, Sharing::Driver, Sharing::Everyone]))
        }
        "Cursor" => screen.cursor(is_on),
        "Transition" => screen.transition(pick(
            value,
            TRANSITIONS,
            [Transition::NONE, Transition::fade(seconds), Transition::zoom(seconds), up, down, left, right],
        )),
        "Focus" => screen.preferred_target(value.as_str().unwrap_or_default()),
        "ActionBar" if is_on => screen.action_bar(),
        _ => screen,
    }
}
