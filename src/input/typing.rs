//! Text that a player types.

use super::Modifiers;

/// What a text field takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextKind {
    /// Any text.
    #[default]
    Any,
    /// Digits, after a minus or not.
    Integer,
    /// Digits with at most one point, after a minus or not. A comma is taken as a point.
    Decimal,
    /// Letters and digits of any script.
    Alphanumeric,
    /// No spaces, and at most one `@`.
    Email,
    /// Any text, shown as dots. It cannot be copied, and no IME composes it.
    Password,
}

/// Whose habits the keys of a text field follow. A new UI has those of the system that it was built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyStyle {
    /// Windows and Linux: Ctrl makes a shortcut, and Ctrl or Alt moves by words.
    Pc,
    /// macOS: Command makes a shortcut and moves to the end of the line or the text, and Option moves by words.
    Mac,
}

impl KeyStyle {
    /// The style of the system that the program was built for.
    pub const NATIVE: Self = if cfg!(target_vendor = "apple") { Self::Mac } else { Self::Pc };

    /// Whether these modifiers make a letter a shortcut, such as Copy. Windows may report AltGr as Ctrl with Alt.
    pub fn is_shortcut(self, held: Modifiers) -> bool {
        match self {
            Self::Pc => held.contains(Modifiers::CTRL) && !held.contains(Modifiers::ALT),
            Self::Mac => held.contains(Modifiers::SUPER),
        }
    }
}

/// What a player is typing into, for a host to set up an on-screen keyboard.
#[derive(Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextRequest {
    /// What is there so far.
    pub text: String,
    /// The hint that says what to type.
    pub placeholder: String,
    /// What may be typed.
    pub kind: TextKind,
    /// Whether it takes several lines.
    pub multiline: bool,
    /// The most characters, as a player would count them.
    pub max_length: usize,
    /// Whether it can only be selected and copied. The host is then asked for no keyboard.
    pub is_read_only: bool,
}

impl TextRequest {
    /// A request for a field that holds this text, with every other field at its default.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

/// What `Debug` and the inspector show in place of a password, whatever its length.
pub(crate) const HIDDEN_TEXT: &str = "••••";

impl std::fmt::Debug for TextRequest {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { text, placeholder, kind, multiline, max_length, is_read_only } = self;
        f.debug_struct("TextRequest")
            .field("text", &if *kind == TextKind::Password { HIDDEN_TEXT } else { text })
            .field("placeholder", placeholder)
            .field("kind", kind)
            .field("multiline", multiline)
            .field("max_length", max_length)
            .field("is_read_only", is_read_only)
            .finish()
    }
}

/// Where copied text is kept. The winit bridge gives the UI the system's; without that it keeps its own.
pub trait Clipboard: Send {
    /// The text that it holds, if any.
    fn text(&mut self) -> Option<String>;

    /// Replaces what it holds.
    fn set_text(&mut self, text: &str);
}

impl Clipboard for String {
    fn text(&mut self) -> Option<String> {
        Some(self.clone())
    }

    fn set_text(&mut self, text: &str) {
        text.clone_into(self);
    }
}
