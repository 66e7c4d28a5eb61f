//! What the UI tells the game of its own accord.

use crate::{
    input::{Action, Finger, Input, PadAxis, PadButton, PadId, Rebinding, TextRequest},
    projection::SurfaceId,
    screens::ScreenId,
    tree::Retention,
};

/// Something that the UI tells the game, through [`Ui::drain`](crate::Ui::drain), or with its player through
/// [`Ui::drain_messages`](crate::Ui::drain_messages). `Menu` and `UnownedPad` expire if they are not drained within a
/// second. The others wait.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Notice {
    /// A player pressed Menu and no screen took it. Open the pause menu.
    Menu,
    /// The game saw this input go down and will not see it come up. Let go of it now.
    LetGo(Input),
    /// The game saw this finger come down and will hear no more of it.
    LetGoFinger(Finger),
    /// The game last saw this stick or trigger away from rest, and will not see it return. Set it to 0 now.
    CenterAxis(PadAxis),
    /// The player's pad was unplugged.
    PadLost(PadId),
    /// The player who lost a pad has one again, perhaps under a new id.
    PadReturned(PadId),
    /// A button was pressed on a pad that is nobody's, as by someone who wants to join. The message's player means
    /// nothing.
    UnownedPad(PadId, PadButton),
    /// [`Player::start_rebinding`](crate::Player::start_rebinding) has ended.
    Rebound(Action, Rebinding),
    /// A player with a pad or a finger began to type. Show an on-screen keyboard, and hand over what it gives as
    /// `InputEvent::Text`, or whole through [`Player::submit_text`](crate::Player::submit_text).
    ShowKeyboard(TextRequest),
    /// The typing for which a keyboard was asked has ended, so the keyboard can go.
    HideKeyboard,
    /// [`Player::open_async`](crate::Player::open_async) has got this far.
    Load(LoadId, LoadStatus),
    /// The player has [engaged](crate::Player::engage) a surface. This is the moment to bring their camera to it.
    Engaged(SurfaceId),
    /// The player no longer uses a surface: they have left it, or it is gone.
    Disengaged(SurfaceId),
}

impl Notice {
    /// How long it waits for the game.
    pub(crate) fn retention(&self) -> Retention {
        match self {
            Self::Menu | Self::UnownedPad(..) => Retention::Momentary,
            _ => Retention::Lasting,
        }
    }
}

/// Names one call of [`Player::open_async`](crate::Player::open_async).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoadId(pub(crate) u64);

/// How far a load has got. It reports either the first two or the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadStatus {
    /// The screen's tree was built, and no hook had run.
    BeforePush(ScreenId),
    /// The screen is open.
    AfterPush(ScreenId),
    /// The future gave no screen, or the load was called off.
    Cancelled,
}
