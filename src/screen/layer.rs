//! The layers that screens are opened on.

/// A stack of screens at one height. Screens on lower layers stay visible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layer {
    tag: &'static str,
    pub(super) height: i32,
    pub(super) draws_covered: bool,
}

impl Layer {
    /// For the HUD. Its screens are passive unless they say otherwise, and all of them are drawn.
    pub const GAME: Self = Self { tag: "UI.Layer.Game", height: 100, draws_covered: true };
    /// For an inventory or a map. Only its newest screen is drawn.
    pub const GAME_MENU: Self = Self { tag: "UI.Layer.GameMenu", height: 200, draws_covered: false };
    /// For pause and settings. Only its newest screen is drawn.
    pub const MENU: Self = Self { tag: "UI.Layer.Menu", height: 300, draws_covered: false };
    /// For dialogs. All of its screens are drawn.
    pub const MODAL: Self = Self { tag: "UI.Layer.Modal", height: 400, draws_covered: true };

    /// Its name.
    pub const fn tag(self) -> &'static str {
        self.tag
    }
}
