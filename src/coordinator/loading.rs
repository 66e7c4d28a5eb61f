//! Screens that futures are still loading.

use std::{
    pin::Pin,
    task::{Context, Poll, Waker},
};

use super::Screen;
use crate::{
    input::PlayerId,
    notice::LoadId,
    opaque::opaque_debug,
    players::Suspension,
    screens::{Layer, ScreenId},
    tree::Tree,
};

type BeforePush = Box<dyn FnOnce(&mut Tree, ScreenId) + Send>;

/// A screen that is on its way.
///
/// The future is polled in each update, on that thread, so slow work belongs on another thread or executor whose
/// result it awaits.
///
/// ```
/// # use proscenium::{prelude::*, Loading};
/// let mut ui = Ui::new();
/// ui.player(PlayerId::ONE).open_async(Layer::MENU, Loading::new(async { Some(button("Shop")) }));
/// ui.update(Frame::new(0.0));
/// assert!(ui.player(PlayerId::ONE).active_screen().is_some());
/// ```
#[must_use]
pub struct Loading {
    future: Pin<Box<dyn Future<Output = Option<Screen>> + Send>>,
    pub(super) suspends_input: bool,
    pub(super) before_push: Option<BeforePush>,
}

opaque_debug!(Loading { suspends_input });

impl Loading {
    /// Waits for a future, which gives `None` if it fails.
    pub fn new<S: Into<Screen>>(future: impl Future<Output = Option<S>> + Send + 'static) -> Self {
        Self {
            future: Box::pin(async { future.await.map(Into::into) }),
            suspends_input: true,
            before_push: None,
        }
    }

    /// Whether the player's input is suspended until it ends. By default it is.
    pub fn suspend_input(self, suspends_input: bool) -> Self {
        Self { suspends_input, ..self }
    }

    /// Fills in the screen's widgets before any hook runs.
    pub fn before_push(self, prepare: impl FnOnce(&mut Tree, ScreenId) + Send + 'static) -> Self {
        Self { before_push: Some(Box::new(prepare)), ..self }
    }
}

/// A screen that a player is waiting for.
pub(crate) struct Load {
    pub id: LoadId,
    pub player: PlayerId,
    pub layer: Option<Layer>,
    pub(super) loading: Loading,
    /// Holds the player's input back until the load is dropped.
    _suspension: Option<Suspension>,
}

#[derive(Default)]
pub(super) struct Loads {
    waiting: Vec<Load>,
    started: u64,
}

impl Loads {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn ids(&self) -> Vec<LoadId> {
        self.waiting.iter().map(|load| load.id).collect()
    }

    pub fn start(
        &mut self,
        player: PlayerId,
        layer: Option<Layer>,
        loading: Loading,
        suspension: Option<Suspension>,
    ) -> LoadId {
        self.started += 1;
        let id = LoadId(self.started);
        self.waiting.push(Load { id, player, layer, loading, _suspension: suspension });
        id
    }

    /// Ends some loads, and returns them.
    pub fn take(&mut self, is_chosen: impl Fn(&Load) -> bool) -> Vec<Load> {
        self.waiting.extract_if(.., |load| is_chosen(load)).collect()
    }

    /// Polls a load. If it has ended, it is returned with the screen that its future gave, if any.
    pub fn poll(&mut self, id: LoadId) -> Option<(Load, Option<Screen>)> {
        let index = self.waiting.iter().position(|load| load.id == id)?;
        match self.waiting[index].loading.future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Pending => None,
            Poll::Ready(screen) => Some((self.waiting.remove(index), screen)),
        }
    }
}
