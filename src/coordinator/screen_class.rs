//! Screens that can be built again and again.

use std::{fmt, sync::Arc};

use super::Screen;
use crate::{
    class::Class,
    screens::{ClassOfScreen, OpenScreen},
    tree::ClassId,
};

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
    id: ClassId,
    build: Arc<dyn Fn() -> Screen + Send + Sync>,
    is_pooled: bool,
}

impl ScreenClass {
    /// A class whose instances `build` makes. Classes with the same id count as one.
    pub fn new<S: Into<Screen>>(
        id: impl Into<Arc<str>>,
        build: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        Self { id: ClassId::named(id.into()), build: Arc::new(move || build().into()), is_pooled: false }
    }

    /// Keeps the styles, layout, shaped text and drawings of a closed instance for the next. That one is still built
    /// afresh, so it starts clean and no old handle reaches it.
    #[must_use]
    pub fn pooled(self) -> Self {
        Self { is_pooled: true, ..self }
    }

    /// The id that the class was made with.
    pub fn id(&self) -> &str {
        self.id.name()
    }

    /// A new instance, as for giving it a context before it is opened.
    pub fn screen(&self) -> Screen {
        let class = ClassOfScreen { id: self.id.clone(), is_pooled: self.is_pooled };
        Screen { class: Some(class), ..(self.build)() }
    }

    /// Whether a screen is one of its instances, and has not closed.
    pub(super) fn has_open(&self, screen: &OpenScreen) -> bool {
        !screen.closing && screen.class.as_ref().is_some_and(|class| class.id == self.id)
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
            id: class.identity().clone(),
            build: Arc::new(move || Screen::new(class.instance())),
            is_pooled: false,
        }
    }
}

impl PartialEq for ScreenClass {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for ScreenClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ScreenClass({:?})", self.id())
    }
}
