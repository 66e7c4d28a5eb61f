//! Opening a screen that a future is still loading.

use std::{
    pin::Pin,
    task::{Context, Poll, Waker},
};

use super::{Layer, Screen, ScreenId, ScreenOwner};
use crate::{
    input::PlayerId,
    opaque::opaque_debug,
    screen::{Notice, Subsystem, Suspension},
    tree::Tree,
};

/// Names one call of [`Player::open_async`](crate::Player::open_async).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoadId(u64);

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
    suspends_input: bool,
    before_push: Option<BeforePush>,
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

pub(crate) struct Load {
    pub id: LoadId,
    pub player: PlayerId,
    pub layer: Option<Layer>,
    loading: Loading,
    _suspension: Option<Suspension>,
}

#[derive(Default)]
pub(crate) struct Loads {
    waiting: Vec<Load>,
    started: u64,
}

impl Loads {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }
}

impl Subsystem {
    pub fn open_async(&mut self, player: PlayerId, layer: Option<Layer>, loading: Loading) -> LoadId {
        self.loads.started += 1;
        let id = LoadId(self.loads.started);
        let _suspension =
            loading.suspends_input.then(|| self.suspend_input(player, "loading a screen".into()));
        self.loads.waiting.push(Load { id, player, layer, loading, _suspension });
        id
    }

    pub fn cancel_loads(&mut self, chosen: impl Fn(&Load) -> bool) {
        for load in self.loads.waiting.extract_if(.., |load| chosen(load)).collect::<Vec<_>>() {
            self.notify(Notice::Load(load.id, LoadStatus::Cancelled), load.player);
        }
    }

    pub fn poll_loads(&mut self) {
        // By id, since the hooks of one screen may start and cancel other loads.
        for id in self.loads.waiting.iter().map(|load| load.id).collect::<Vec<_>>() {
            let Some(index) = self.loads.waiting.iter().position(|load| load.id == id) else { continue };
            let future = self.loads.waiting[index].loading.future.as_mut();
            match future.poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Pending => {}
                Poll::Ready(None) => self.cancel_loads(|load| load.id == id),
                Poll::Ready(Some(screen)) => {
                    let Load { player, layer, loading, .. } = self.loads.waiting.remove(index);
                    let screen = self.create(player, layer, screen, ScreenOwner::Subsystem).id;
                    loading.before_push.into_iter().for_each(|prepare| prepare(&mut self.tree, screen));
                    self.notify(Notice::Load(id, LoadStatus::BeforePush(screen)), player);
                    self.reconcile();
                    self.notify(Notice::Load(id, LoadStatus::AfterPush(screen)), player);
                }
            }
        }
    }
}
