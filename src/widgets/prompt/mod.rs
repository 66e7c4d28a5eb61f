//! The icon of the key or button that performs an action.

mod icon;
mod keyboard_mouse;
mod pad;

use glam::Vec2;

use crate::properties;
use crate::{
    description::Description,
    geometry::Rect,
    input::{Action, Bindings, Chord, Input, InputMethod, InputState, Key, Modifiers, PadFamily, PlayerId},
    locale::tr,
    paint::ImageBrush,
    style::{Level, Look},
    tree::{Element, Event, EventCx, MeasureCx, Offer, PaintCx, PromptArt, Reply, View, Widget},
};
use icon::{Icon, Plate};

/// Between the keys of a chord, in font sizes.
const GAP: f32 = 0.25;

/// Shows the icon of a key or button. Its colour and size follow the text's; see [`Look::PROMPT`].
#[derive(Debug, Default)]
pub struct Prompt {
    action: Option<Action>,
    player: Option<PlayerId>,
    is_hold: Option<bool>,
    shown: Shown,
    icons: Vec<Icon>,
    /// How full the mark of a hold is.
    progress: Option<f32>,
}

#[derive(Debug, Default, PartialEq)]
struct Shown {
    chord: Option<Chord>,
    family: PadFamily,
    key_legend: String,
    is_hold: bool,
    /// The game's own picture for each of the chord's inputs.
    pictures: Vec<Option<ImageBrush>>,
}

/// The icon of an action's present binding on the device that the player last used. With none, it takes no room.
///
/// ```
/// # use proscenium::prelude::*;
/// let hint = row().gap(6.0).align(Align::Center).children(("Press", prompt(Action::CONFIRM), "to start"));
/// ```
pub fn prompt(action: Action) -> Element<Prompt> {
    Element::new(Prompt { action: Some(action), ..Prompt::default() }).watch_input()
}

/// The icon of one key or button, whatever the player uses. The family matters only for a pad's.
pub fn input_icon(chord: impl Into<Chord>, family: PadFamily) -> Element<Prompt> {
    let mut icon = Prompt::default();
    icon.show(Shown::new(Some(chord.into()), family, &Bindings::empty()));
    Element::new(icon).watch_input()
}

impl Element<Prompt> {
    /// Whose device and bindings it shows. By default they are those of its screen's player.
    pub fn player(self, player: PlayerId) -> Self {
        self.with(|prompt| prompt.player = Some(player))
    }
}

properties!(Prompt {
    /// The action whose binding it shows.
    ACTION, action(Action), set_action: Option<Action> = action, Paint;
    /// Whether it has a mark that fills while the action is held. By default it has if the live binding must be held.
    HOLD, hold(bool), set_hold: Option<bool> = is_hold, Paint;
});

impl Shown {
    fn new(chord: Option<Chord>, family: PadFamily, bindings: &Bindings) -> Self {
        let key_legend = match chord {
            Some(Chord { input: Input::Key(key), .. }) => bindings.legend(key),
            _ => String::new(),
        };
        Self { chord, family, key_legend, is_hold: false, pictures: Vec::new() }
    }

    fn with_art(self, art: &PromptArt) -> Self {
        let Some(Chord { modifiers, input }) = self.chord else { return self };
        let keys = [Key::ControlLeft, Key::AltLeft, Key::ShiftLeft, Key::SuperLeft].map(Input::Key);
        let held = keys
            .into_iter()
            .filter(|&key| modifiers.contains(Modifiers::of(key)))
            .chain(modifiers.pad_buttons().map(Input::Pad));
        // A key's picture shows a letter, which this keyboard may have elsewhere.
        let american = Bindings::empty();
        let pressed = match input {
            Input::Key(key) if american.legend(key) != self.key_legend => Key::ALL
                .iter()
                .find(|&&other| american.legend(other) == self.key_legend)
                .map(|&other| Input::Key(other)),
            _ => Some(input),
        };
        let pictures =
            held.map(Some).chain([pressed]).map(|input| art.get(input?, self.family).cloned()).collect();
        Self { pictures, ..self }
    }

    fn icons(&self) -> Vec<Icon> {
        let Some(Chord { modifiers, input }) = self.chord else {
            return self.is_hold.then(|| Icon::new(Plate::Round)).into_iter().collect();
        };
        let last = match input {
            Input::Key(key) => keyboard_mouse::key(key, &self.key_legend),
            Input::Mouse(button) => keyboard_mouse::mouse(button),
            Input::Wheel(direction) => keyboard_mouse::wheel(direction),
            Input::Pad(button) => pad::button(button, self.family),
        };
        let modifier = |name| Icon::new(Plate::Key).legend(name);
        let (keys, buttons) = (
            modifiers.keys().to_string(),
            modifiers.pad_buttons().map(|button| pad::button(button, self.family)),
        );
        let icons = keys.split_terminator('+').map(modifier).chain(buttons).chain([last]);
        icons
            .enumerate()
            .map(|(index, icon)| icon.picture(self.pictures.get(index).and_then(Option::as_ref)))
            .collect()
    }
}

impl Prompt {
    /// The chord that the prompt shows, if its action has one.
    pub fn chord(&self) -> Option<Chord> {
        self.shown.chord
    }

    /// Whose symbols it shows, if it shows a pad's button.
    pub fn family(&self) -> Option<PadFamily> {
        self.shown.chord.filter(|chord| chord.input.is_pad()).map(|_| self.shown.family)
    }

    /// The letters on the icon. One that is only a symbol has none.
    pub fn legend(&self) -> &str {
        self.icons.last().map_or("", Icon::letters)
    }

    /// How full the mark of a hold is, from 0 to 1, if it has one.
    pub fn progress(&self) -> Option<f32> {
        self.progress
    }

    fn show(&mut self, shown: Shown) {
        self.icons = shown.icons();
        self.shown = shown;
    }

    fn due(&self, input: &InputState) -> Shown {
        let Some(action) = self.action else {
            return Shown::new(self.shown.chord, self.shown.family, &input.bindings);
        };
        let family = if let InputMethod::Pad(family) = input.method { family } else { PadFamily::default() };
        let must_hold = || input.hints.iter().any(|hint| hint.action == action && hint.is_hold);
        Shown {
            is_hold: self.is_hold.unwrap_or_else(must_hold),
            ..Shown::new(input.chord(action), family, &input.bindings)
        }
    }
}

/// A variant's name as words.
fn spaced(name: &str) -> String {
    name.chars().flat_map(|it| [it.is_uppercase().then_some(' '), Some(it)]).flatten().skip(1).collect()
}

impl Widget for Prompt {
    fn properties(&self) -> &'static [&'static dyn crate::tree::AnyProperty] {
        Self::PROPERTIES
    }

    fn look(&self) -> Option<Look> {
        Some(Look::PROMPT)
    }

    fn describe(&self, this: View, description: &mut Description) {
        let Some(Chord { modifiers, input }) = self.shown.chord else { return };
        let name = match input {
            Input::Key(key)
                if matches!(key, Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight) =>
            {
                spaced(&format!("{key:?}"))
            }
            Input::Key(_) => self.shown.key_legend.clone(),
            Input::Mouse(button) => format!("{button:?} mouse button"),
            Input::Wheel(direction) => format!("Wheel {direction:?}"),
            Input::Pad(button) => pad::spoken(button, self.shown.family, self.legend()),
        };
        // A game translates these by their English names.
        let key = format!("proscenium-input-{}", name.to_lowercase().replace(' ', "-"));
        let buttons = modifiers
            .pad_buttons()
            .map(|button| format!("{}+", pad::button(button, self.shown.family).letters()));
        description.name = format!(
            "{}{}{}",
            modifiers.keys(),
            String::from_iter(buttons),
            this.translate(&tr(key).or(name))
        );
    }

    fn measure(&mut self, cx: &mut MeasureCx, _offer: Offer) -> Vec2 {
        let font_size = cx.style().font_size;
        let width = self.icons.iter_mut().map(|icon| icon.measure(cx) + GAP * font_size).reduce(|a, b| a + b);
        width.map_or(Vec2::ZERO, |width| Vec2::new(width - GAP * font_size, 2.0 * font_size))
    }

    fn stretches(&self) -> bool {
        false
    }

    fn paint(&mut self, cx: &mut PaintCx) {
        let (font_size, content) = (cx.style().font_size, cx.content_rect());
        let mut corner = Vec2::new(content.min.x, content.center().y - font_size);
        let last = self.icons.len().saturating_sub(1);
        for (index, icon) in self.icons.iter_mut().enumerate() {
            let rect = Rect::at(corner, Vec2::new(icon.width, 2.0 * font_size));
            icon.paint(cx, rect, self.progress.filter(|_| index == last));
            corner.x = rect.max.x + GAP * font_size;
        }
    }

    fn event(&mut self, cx: &mut EventCx, event: &Event) -> Reply {
        if *event != Event::InputChanged {
            return Reply::Pass;
        }
        let Some(input) = cx.input(self.player.unwrap_or(cx.player())) else { return Reply::Take };
        let due = self.due(input).with_art(cx.prompt_art());
        let progress =
            due.is_hold.then(|| self.action.and_then(|action| input.hold_progress(action)).unwrap_or(0.0));
        if std::mem::replace(&mut self.progress, progress) != progress {
            cx.invalidate(Level::Paint);
        }
        if due != self.shown {
            self.show(due);
            cx.invalidate(Level::Layout);
        }
        Reply::Take
    }
}
