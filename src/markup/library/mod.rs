//! A game's `.dui` files, and what they may name.

mod reload;
#[cfg(feature = "reload")]
mod watch;

use std::{fmt, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    pipeline::Pipeline,
    registry::{AttachmentType, Interface, Registry, WidgetKind},
    resolve::{Files, Loader, Store},
};
use crate::{
    assets::{Assets, normalized},
    class::Class,
    data::Data,
    diagnostic::{Diagnostic, Severity},
    error::{Error, Result},
    input::Action,
    style::{Look, Theme},
    tree::{Behavior, IntoElement},
};

/// Reads `.dui` files and makes [`Class`]es of them. Add what is the game's own before the first file is loaded.
///
/// ```
/// # use proscenium::{Assets, markup::Library, prelude::*};
/// let mut library = Library::new(Assets::embedded([("hud.dui", "Row Root { Gauge Fuel { Value = 0.4 } }")]));
/// library.add_widget("Gauge", || progress_ring(0.0).size(64.0, 64.0));
/// let hud = library.load("hud.dui")?;
/// # Ok::<(), proscenium::Error>(())
/// ```
pub struct Library {
    pub(super) registry: Registry,
    pub(super) files: Files,
    store: Store,
    warnings: Vec<Diagnostic>,
    /// What has changed since the last reload that went well.
    stale: Vec<Arc<str>>,
    /// What an editor has written since then, of which a watch would tell later.
    pub(super) written: std::collections::BTreeSet<Arc<str>>,
    #[cfg(feature = "reload")]
    watch: Option<watch::Watch>,
}

impl Library {
    /// A library that finds files, images and fonts in these places.
    pub fn new(assets: Assets) -> Self {
        Self {
            registry: Registry::default(),
            files: Files::new(assets),
            store: Store::default(),
            warnings: Vec::new(),
            stale: Vec::new(),
            written: Default::default(),
            #[cfg(feature = "reload")]
            watch: None,
        }
    }

    /// The class in a file, which is the same each time. An error lists all that is wrong with it and what it uses.
    ///
    /// A handler, controller or binding that is added to the result holds for that, for later loads, and where other files
    /// nest the class. What an earlier load returned keeps its own.
    pub fn load(&mut self, path: &str) -> Result<Class> {
        self.interface(path).map(|it| it.class.with_own_additions())
    }

    /// The theme in a file. An error lists all that is wrong with it and what it uses. Classes that are loaded after it can name
    /// its looks, and [`Ui::reload`](crate::Ui::reload) keeps it up to date wherever it is worn.
    ///
    /// ```
    /// # use proscenium::{Assets, markup::Library, prelude::*};
    /// let file = "theme { Accent = #5AD1FF }  look Button { CornerRadius = 0 }";
    /// let mut library = Library::new(Assets::embedded([("ice.dui", file)]));
    /// Ui::new().set_theme(library.load_theme("ice.dui")?);
    /// # Ok::<(), proscenium::Error>(())
    /// ```
    pub fn load_theme(&mut self, path: &str) -> Result<Theme> {
        let path = normalized(path);
        let compiled = match self.store.themes.get(path.as_str()) {
            Some(known) => known.clone(),
            None => self.compile(self.store.clone(), |pipeline| pipeline.load_theme(&path))?,
        };
        Ok(compiled.theme.clone())
    }

    /// Returns all that is wrong with a file, which may be a theme or a library of styles, and with the files that it uses.
    pub fn check(&mut self, path: &str) -> Vec<Diagnostic> {
        let mut pipeline = Pipeline::new(&self.registry, &mut self.files, Store::default());

        pipeline.check(&normalized(path));
        pipeline.loader.report.into_diagnostics()
    }

    /// What has no effect in the files that are loaded. Each is logged when its file is loaded, and is among the
    /// [diagnostics](crate::Ui::drain_diagnostics) of a UI that shows the class.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Makes what `make` returns a type of node. Files reach the rows of its [`properties`](crate::Widget::properties)
    /// and [`signals`](crate::Widget::signals).
    pub fn add_widget<E: IntoElement>(
        &mut self,
        name: &str,
        make: impl Fn() -> E + Send + Sync + 'static,
    ) -> &mut Self {
        self.registry
            .widgets
            .insert(name.into(), Arc::new(WidgetKind::new(name, move || make().into_element().erase())));
        self
    }

    /// Lets files nest or extend a class that is written in Rust, by its id.
    pub fn add_class(&mut self, class: &Class) -> &mut Self {
        self.registry.classes.insert(class.id().into(), Arc::new(Interface::of(class.clone())));
        self
    }

    /// Lets files attach a behaviour with `+ Name { }`, and set or bind its fields.
    pub fn add_behavior<B: Behavior + Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        default: &B,
    ) -> Result<&mut Self> {
        self.registry.attachments.insert(name.into(), Arc::new(AttachmentType::of_behavior(name, default)?));
        Ok(self)
    }

    /// Has the paths into a type of view model checked against a sample, which is also what `= new` starts with. A list
    /// needs an item for its items to be checked.
    pub fn add_view_model(&mut self, name: &str, sample: &impl Serialize) -> Result<&mut Self> {
        self.registry.models.insert(name.into(), Data::of(sample)?);
        Ok(self)
    }

    /// Names the looks of the game's own theme. Others get a warning, and are sought when a widget is made.
    pub fn add_looks(&mut self, looks: impl IntoIterator<Item = Look>) -> &mut Self {
        self.registry.looks.extend(looks.into_iter().map(|it| (it.name().into(), it)));
        self
    }

    /// Names the game's own actions. Others get a warning, and are sought when a widget is made.
    pub fn add_actions(&mut self, actions: impl IntoIterator<Item = Action>) -> &mut Self {
        self.registry.actions.extend(actions.into_iter().map(|it| (it.name().into(), it)));
        self
    }

    /// All that has been added, as JSON for [`Build::schema`](super::Build::schema) and the command's `--schema`.
    pub fn schema(&self) -> String {
        self.registry.schema()
    }

    /// Adds the names in a schema, so that files that use them can be checked. Their widgets show as empty boxes.
    pub fn add_schema(&mut self, json: &str) -> Result<&mut Self> {
        self.registry.add_schema(json).map(|()| self)
    }

    /// Every type, property, event and function that its files can name, in Markdown.
    pub fn reference(&self) -> String {
        self.registry.reference()
    }

    pub(super) fn interface(&mut self, path: &str) -> Result<Arc<Interface>> {
        let path = normalized(path);
        match self.store.classes.get(path.as_str()) {
            Some(known) => Ok(known.clone()),
            None => self.compile(self.store.clone(), |pipeline| pipeline.load(&path)),
        }
    }

    pub(super) fn store(&self) -> &Store {
        &self.store
    }

    /// Keeps what the work has made only if nothing was wrong.
    pub(super) fn compile<T>(
        &mut self,
        store: Store,
        work: impl FnOnce(&mut Pipeline) -> Option<T>,
    ) -> Result<T> {
        let mut pipeline = Pipeline::new(&self.registry, &mut self.files, store);
        let made = work(&mut pipeline);
        let Pipeline { loader: Loader { store, report, .. }, plans } = pipeline;
        let diagnostics = report.into_diagnostics();
        #[cfg(feature = "reload")]
        if let Some(watch) = &mut self.watch {
            watch.follow(&self.files);
        }
        let Some(made) = made.filter(|_| diagnostics.iter().all(|it| it.severity == Severity::Warning))
        else {
            return Err(Error::Markup(diagnostics));
        };
        let warnings = Arc::<[Diagnostic]>::from(diagnostics.as_slice());
        for (class, mut plan) in plans {
            Arc::make_mut(&mut plan).warnings = warnings.clone();
            class.set_file(plan);
        }
        diagnostics.iter().filter(|new| !self.warnings.contains(new)).for_each(Diagnostic::log);
        let is_unchanged = |path: &str| self.store.has_same_file(&store, path);
        self.warnings.retain(|it| is_unchanged(&it.path) && !diagnostics.contains(it));
        self.warnings.extend(diagnostics);
        store.add_looks_to(&mut self.registry.looks);
        self.store = store;
        Ok(made)
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Library({} classes)", self.store.classes.len())
    }
}
