//! The UI's messages as Bevy's.

use bevy::prelude::*;

use crate::{UiMut, UiSystems};

/// A message that the UI has sent, with its `value`, its `player` and its `source`. Read it with a `MessageReader`.
#[derive(Message, Deref)]
pub struct UiMessage<M: Send + Sync + 'static>(pub proscenium::Message<M>);

/// Adds [`add_ui_message`](Self::add_ui_message) to `App`.
pub trait AddUiMessage {
    /// Has each message of this type that the UI sends arrive as a [`UiMessage`]. `Notice` has been added already.
    fn add_ui_message<M: Send + Sync + 'static>(&mut self) -> &mut Self;
}

impl AddUiMessage for App {
    fn add_ui_message<M: Send + Sync + 'static>(&mut self) -> &mut Self {
        self.add_message::<UiMessage<M>>().add_systems(PreUpdate, forward::<M>.in_set(UiSystems::Messages))
    }
}

fn forward<M: Send + Sync + 'static>(mut ui: UiMut, mut messages: MessageWriter<UiMessage<M>>) {
    messages.write_batch(ui.drain_messages().map(UiMessage));
}
