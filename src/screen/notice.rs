//! What the UI tells the game of its own accord.

use super::{LoadId, LoadStatus, Subsystem};
use crate::{
    input::{
        Action, Cue, CueKind, Finger, Input, PadAxis, PadButton, PadId, PlayerId, Rebinding, TextRequest,
    },
    tree::WidgetId,
    tree::{Message, Retention},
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
    /// [`Player::start_rebinding`](super::Player::start_rebinding) has ended.
    Rebound(Action, Rebinding),
    /// A player with a pad or a finger began to type. Show an on-screen keyboard, and hand over what it gives as
    /// `InputEvent::Text`, or whole through [`Player::submit_text`](super::Player::submit_text).
    ShowKeyboard(TextRequest),
    /// That typing has ended.
    HideKeyboard,
    /// [`Player::open_async`](super::Player::open_async) has got this far.
    Load(LoadId, LoadStatus),
}

impl Subsystem {
    pub(super) fn notify(&mut self, notice: Notice, player: PlayerId) {
        let is_momentary = matches!(notice, Notice::Menu | Notice::UnownedPad(..));
        let retention = if is_momentary { Retention::Momentary } else { Retention::Lasting };
        self.messages.send(Message::new(notice, player, None), retention);
    }

    pub(super) fn cue(&mut self, kind: CueKind, player: PlayerId, source: Option<WidgetId>) {
        // A direction that is held against an edge would rattle.
        if !(self.tree.origin.is_repeat && kind == CueKind::Blocked) {
            let cue = Cue { kind, cause: self.tree.origin.cause };
            self.messages.send(Message::new(cue, player, source), Retention::Momentary);
        }
    }
}
