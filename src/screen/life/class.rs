//! Screens that can be built again and again, and the pools of their retired trees.

use std::{fmt, sync::Arc};

use rustc_hash::FxHashMap;

use super::Screen;
use crate::{
    class::{Class, ClassKey},
    screen::Subsystem,
    tree::Retired,
};

/// As many as four players can close at once.
const MOST_IN_A_POOL: usize = 4;

/// An id and a way to build a screen, for toggling, finding, pooling and start screens. Open `&class` like any screen.
///
/// ```
/// # use proscenium::{ScreenClass, prelude::*};
/// let map = ScreenClass::new("Map", || Screen::new(panel().child("You are here")).layer(Layer::GAME_MENU));
/// let mut ui = Ui::new();
/// let opened = ui.player(PlayerId::ONE).toggle(None, &map);
/// assert_eq!(ui.player(PlayerId::ONE).find(&map), opened);
/// ```
#[derive(Clone)]
pub struct ScreenClass {
    id: Arc<str>,
    key: ClassKey,
    build: Arc<dyn Fn() -> Screen + Send + Sync>,
    is_pooled: bool,
}

impl ScreenClass {
    /// A class whose instances `build` makes. Classes with the same id count as one.
    pub fn new<S: Into<Screen>>(
        id: impl Into<Arc<str>>,
        build: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        let id = id.into();
        Self { key: ClassKey::Id(id.clone()), id, build: Arc::new(move || build().into()), is_pooled: false }
    }

    /// Keeps the styles, layout, shaped text and drawings of a closed instance for the next. That one is still built
    /// afresh, so it starts clean and no old handle reaches it.
    #[must_use]
    pub fn pooled(self) -> Self {
        Self { is_pooled: true, ..self }
    }

    /// Its id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// A new instance, as for giving it a context before it is opened.
    pub fn screen(&self) -> Screen {
        Screen { class: Some(self.clone()), ..(self.build)() }
    }
}

impl From<&ScreenClass> for Screen {
    fn from(class: &ScreenClass) -> Self {
        class.screen()
    }
}

impl From<Class> for ScreenClass {
    fn from(class: Class) -> Self {
        Self {
            key: class.key().clone(),
            ..Self::new(class.id().to_owned(), move || Screen::new(class.instance()))
        }
    }
}

impl PartialEq for ScreenClass {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl fmt::Debug for ScreenClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ScreenClass({:?})", self.id)
    }
}

#[derive(Default)]
pub(crate) struct Pools(FxHashMap<ClassKey, Vec<Retired>>);

impl Pools {
    pub fn take(&mut self, class: &ScreenClass) -> Option<Retired> {
        self.0.get_mut(&class.key)?.pop()
    }

    pub fn keep(&mut self, class: ScreenClass, retired: Retired) {
        if class.is_pooled {
            let pool = self.0.entry(class.key).or_default();
            pool.truncate(MOST_IN_A_POOL - 1);
            pool.push(retired);
        }
    }
}

impl Subsystem {
    /// Also for when the theme or the fonts change, which outdates what the pools hold.
    pub fn drop_pools(&mut self) {
        self.pools.0.clear();
    }
}
