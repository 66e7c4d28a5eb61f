//! A game's options, declared once. From them come the screen, the file, and typed values for the game.
//!
//! ```
//! use proscenium::{options::{self, OptionKey, Options}, prelude::*, testing::Harness};
//!
//! const MUSIC: OptionKey<f32> = OptionKey::new("music");
//!
//! let mut game = Harness::new(1280, 720);
//! let mut options = Options::new()
//!     .page("Audio")
//!     .option(MUSIC.slider("Music", 0.0..=100.0, 80.0).step(5.0))
//!     .option(options::subtitles());
//! options.open(&mut game.ui, PlayerId::ONE);
//!
//! game.press(PadButton::DPadLeft);
//! assert!(options.update(&mut game.ui).has(MUSIC));
//! assert_eq!(options.get(MUSIC), 75.0);
//! ```

mod declaration;
mod editing;
mod file;
mod ready_made;
mod screen;
mod storage;
mod values;

use std::path::PathBuf;

pub use declaration::{GameOption, OptionKey};
pub use ready_made::*;
pub use screen::Parts;
use serde::{Serialize, de::DeserializeOwned};
pub use values::{Changes, Values};

use crate::{
    diagnostic::{Code, Diagnostic},
    error::{Error, Result},
    input::{Action, BindingSlot},
    locale::{Phrase, tr},
    name,
    opaque::opaque_debug,
    tree::{Element, IntoElement},
    ui::Ui,
};
use declaration::Spec;
use editing::Session;

type BuildRow = Box<dyn Fn() -> Element + Send>;

/// Every option of a game, page by page. Keep one for each `Ui`, and call [`update`](Self::update) in each frame.
#[derive(Default)]
#[must_use]
pub struct Options {
    specs: Vec<Spec>,
    pages: Vec<Page>,
    layout: Option<Box<dyn Fn(Parts) -> crate::coordinator::Screen + Send>>,
    /// What the screen shows.
    draft: Values,
    /// What the game reads.
    current: Values,
    /// What was last applied, which Revert goes back to.
    saved: Values,
    /// What the file gave when it was last read or written. Only what differs from that is written.
    in_file: Values,
    /// What the game has been told of, and what the effects have been run for.
    reported: Values,
    effected: Values,
    /// The file as it was read.
    text: String,
    folder: Option<PathBuf>,
    /// The players whose bindings have been loaded.
    stays: Vec<storage::Stay>,
    /// The options for which the file has a value that they cannot have.
    unhonoured: Vec<&'static str>,
    session: Option<Session>,
    is_screen_stale: bool,
    /// There is something to save although no value has changed, as after an Apply that could not write the files.
    is_unsaved: bool,
    /// Mistakes in the declarations, until there is a `Ui` to report them to.
    mistakes: Vec<String>,
}

opaque_debug!(Options { current });

struct Page {
    title: Phrase,
    rows: Vec<Row>,
}

enum Row {
    /// The index of its spec.
    Option(usize),
    Heading(Phrase),
    /// With no actions, those of the game's play.
    Bindings(Option<Vec<Action>>, Vec<BindingSlot>),
    Custom(BuildRow),
}

/// Declaring.
impl Options {
    /// With no options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a page, for all that is added from now on.
    pub fn page(mut self, title: impl Into<Phrase>) -> Self {
        self.pages.push(Page { title: title.into(), rows: Vec::new() });
        self
    }

    /// Adds an option. One whose name is taken is left out, with a diagnostic.
    pub fn option<T>(mut self, GameOption { spec, .. }: GameOption<T>) -> Self {
        if self
            .specs
            .iter()
            .map(|known| known.name)
            .chain([file::VERSION_KEY])
            .any(|known| name::same(known, spec.name))
        {
            self.mistakes.push(format!("the name of the option `{}` is taken", spec.name));
            return self;
        }
        for values in [&mut self.draft, &mut self.current, &mut self.saved, &mut self.in_file] {
            values.0.insert(spec.name, spec.default.clone());
        }
        self.specs.push(spec);
        let index = self.specs.len() - 1;
        self.with_row(Row::Option(index))
    }

    /// Adds a heading over the options that follow.
    pub fn heading(self, words: impl Into<Phrase>) -> Self {
        self.with_row(Row::Heading(words.into()))
    }

    /// Adds a table of every gameplay action that the game has bound or declared, with two slots for keys and two for a pad.
    pub fn bindings(self) -> Self {
        self.with_row(Row::Bindings(None, BindingSlot::ALL.into()))
    }

    /// Adds such a table of some actions, with these slots.
    pub fn bindings_of(self, actions: impl IntoIterator<Item = Action>, slots: &[BindingSlot]) -> Self {
        self.with_row(Row::Bindings(Some(actions.into_iter().collect()), slots.into()))
    }

    /// Adds any tree, which is built each time that the screen opens.
    pub fn custom<E: IntoElement>(self, build: impl Fn() -> E + Send + 'static) -> Self {
        self.with_row(Row::Custom(Box::new(move || build().into_element().erase())))
    }

    /// Has the game put the screen's parts together, as into the slots of a class of its own. It may leave any out.
    pub fn layout<S: Into<crate::coordinator::Screen>>(
        mut self,
        assemble: impl Fn(Parts) -> S + Send + 'static,
    ) -> Self {
        self.layout = Some(Box::new(move |parts| assemble(parts).into()));
        self
    }

    fn with_row(mut self, row: Row) -> Self {
        match self.pages.last_mut() {
            Some(page) => page.rows.push(row),
            None => {
                self.pages.push(Page { title: tr("proscenium-settings").or("Settings"), rows: vec![row] })
            }
        }
        self
    }

    fn defaults(&self) -> Values {
        Values(self.specs.iter().map(|spec| (spec.name, spec.default.clone())).collect())
    }
}

/// Reading and changing.
impl Options {
    /// The value that the game should go by. Panics if no option with this key and type has been added.
    #[track_caller]
    pub fn get<T: DeserializeOwned>(&self, key: OptionKey<T>) -> T {
        self.current.get(key)
    }

    /// Changes an option as if a player had applied that, but does not [`save`](Self::save). A number is brought into its range.
    /// An error if there is no such option, or it has no such choice.
    pub fn set<T: Serialize>(&mut self, key: OptionKey<T>, value: T) -> Result<()> {
        let (spec, value) =
            (self.specs.iter().find(|spec| spec.name == key.name()), values::to_value(&value));
        let fitted = spec.and_then(|spec| spec.fit(&value));
        let fitted = fitted
            .ok_or_else(|| Error::Data(format!("there is no option `{}` that can be {value}", key.name())))?;
        for values in [&mut self.draft, &mut self.current, &mut self.saved] {
            values.0.insert(key.name(), fitted.clone());
        }
        self.is_screen_stale = true;
        Ok(())
    }

    /// Follows what the player has done on the screen, and returns the options that have changed for the game since the last
    /// call. The first call returns them all.
    pub fn update(&mut self, ui: &mut Ui) -> Changes {
        for mistake in self.mistakes.drain(..) {
            ui.report(Diagnostic::warning(Code::Repeated, mistake));
        }
        self.follow_players(ui);
        self.follow_screen(ui);
        self.run_effects(ui);
        self.refresh_screen(ui);
        if self.reported == self.current {
            return Changes::default();
        }
        let before = std::mem::replace(&mut self.reported, self.current.clone());
        Changes(
            self.specs
                .iter()
                .map(|spec| spec.name)
                .filter(|name| before.0.get(name) != self.current.0.get(name))
                .collect(),
        )
    }

    fn run_effects(&mut self, ui: &mut Ui) {
        if self.effected == self.current {
            return;
        }
        let before = std::mem::replace(&mut self.effected, self.current.clone());
        for spec in &self.specs {
            let value = &self.current.0[spec.name];
            if let Some(effect) = spec.effect.as_ref().filter(|_| before.0.get(spec.name) != Some(value)) {
                effect(ui, value);
            }
        }
    }
}
