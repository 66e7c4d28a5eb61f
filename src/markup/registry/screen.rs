//! What `+ Screen { }` says.

use crate::{
    class::ScreenSetup,
    data::Data,
    geometry::Direction,
    name::Name,
    screens::{Gameplay, Layer, MouseCapture, Sharing, Transition},
    style::ValueKind::{self, Bool, Number, Text, Word},
    widgets::ActionBar,
};

const LAYERS: &[&str] = &["Game", "GameMenu", "Menu", "Modal", "Keyboard", "Toast"];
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
    ("StickCursor", Some(Bool), "Whether the left stick moves a free cursor on it."),
    ("Keyboard", Some(Bool), "Whether it is an on-screen keyboard, under which an edit goes on."),
    ("Transition", Some(Word(TRANSITIONS)), "How it comes and goes."),
    ("TransitionSeconds", Some(Number), "How long that takes: 0.2 unless set."),
    ("Focus", Some(Text), "The id of the control that focus starts on."),
    ("ActionBar", Some(Bool), "Whether an action bar shows along the bottom."),
];

/// The meaning of a word, by its place among `words`.
fn pick<T: Copy, const N: usize>(value: &Data, words: &[&str], meanings: [T; N]) -> T {
    let word = Name::from(value.as_str().unwrap_or_default());
    meanings[words.iter().position(|known| word.is(known)).unwrap_or(0)]
}

/// Sets what the fields of a `+ Screen { }` say.
pub fn apply_screen_fields(setup: &mut ScreenSetup, fields: &Data) {
    use Direction::{Down, Left, Right, Up};
    let seconds = fields.get("TransitionSeconds").as_number().unwrap_or(0.2) as f32;
    let config = &mut setup.config;
    for (name, value) in fields.fields() {
        let is_on = value.is_true();
        match name.as_str() {
            "Layer" => {
                config.layer = pick(
                    value,
                    LAYERS,
                    [Layer::GAME, Layer::GAME_MENU, Layer::MENU, Layer::MODAL, Layer::KEYBOARD, Layer::TOAST],
                )
            }
            "Interactive" => config.interactive = Some(is_on),
            "Gameplay" => {
                config.gameplay =
                    pick(value, GAMEPLAY, [Gameplay::Automatic, Gameplay::Allow, Gameplay::Block])
            }
            "ClosesOnCancel" => config.closes_on_cancel = is_on,
            "Backdrop" => config.backdrop = Some(is_on),
            "WrapNavigation" => config.wraps = is_on,
            "MouseCapture" => {
                let captures = [MouseCapture::Never, MouseCapture::WhileButtonDown, MouseCapture::Always];
                config.mouse_capture = pick(value, CAPTURES, captures);
            }
            "Sharing" => {
                config.sharing = pick(value, SHARING, [Sharing::Private, Sharing::Driver, Sharing::Everyone])
            }
            "Cursor" => config.cursor = Some(is_on),
            "StickCursor" => config.has_stick_cursor = is_on,
            "Keyboard" => config.is_keyboard = is_on,
            "Transition" => {
                let [up, down, left, right] =
                    [Up, Down, Left, Right].map(|way| Transition::slide(way, seconds));
                let transitions = [
                    Transition::NONE,
                    Transition::fade(seconds),
                    Transition::zoom(seconds),
                    up,
                    down,
                    left,
                    right,
                ];
                config.transition = Some(pick(value, TRANSITIONS, transitions));
            }
            "Focus" => config.preferred = Some(value.as_str().unwrap_or_default().into()),
            "ActionBar" if is_on => setup.beside = Some(ActionBar::along_bottom),
            _ => {}
        }
    }
}
