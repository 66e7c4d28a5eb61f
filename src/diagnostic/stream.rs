//! Where a running UI's diagnostics go: to the game's log, and to a short list that tools and tests read.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tracing::subscriber::NoSubscriber;

use super::{Code, Diagnostic};

/// How many different diagnostics a UI keeps.
const MOST_KEPT: usize = 256;

/// One UI's diagnostics. Clones add to the same list, so the text system and the renderer can each hold one.
#[derive(Clone, Default)]
pub(crate) struct Diagnostics(Arc<Mutex<Recent>>);

#[derive(Default)]
struct Recent {
    /// Oldest first.
    kept: VecDeque<Diagnostic>,
    /// How many of the newest the game has not drained.
    undrained: usize,
}

impl Diagnostics {
    /// Reports a warning that is about no file.
    pub fn warn(&self, code: Code, message: impl Into<String>) {
        self.report(Diagnostic::warning(code, message));
    }

    /// Logs and keeps a diagnostic. A mistake that is made in every frame is reported once.
    pub fn report(&self, diagnostic: Diagnostic) {
        if self.keep(&diagnostic) {
            diagnostic.log();
        }
    }

    /// Keeps a diagnostic without logging it, and says whether it is new.
    pub fn keep(&self, diagnostic: &Diagnostic) -> bool {
        let mut recent = self.lock();
        if recent.kept.contains(diagnostic) {
            return false;
        }
        if recent.kept.len() == MOST_KEPT {
            recent.kept.pop_front();
        }
        recent.kept.push_back(diagnostic.clone());
        recent.undrained = (recent.undrained + 1).min(MOST_KEPT);
        true
    }

    /// All diagnostics that are kept, oldest first.
    pub fn recent(&self) -> Vec<Diagnostic> {
        self.lock().kept.iter().cloned().collect()
    }

    /// The diagnostics that have come since the last call, oldest first.
    pub fn drain(&self) -> Vec<Diagnostic> {
        let mut recent = self.lock();
        let first = recent.kept.len() - std::mem::take(&mut recent.undrained);
        recent.kept.range(first..).cloned().collect()
    }

    /// Forgets all that were reported, so that each can be reported again.
    pub fn clear(&self) {
        *self.lock() = Recent::default();
    }

    fn lock(&self) -> MutexGuard<'_, Recent> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Diagnostic {
    /// Hands it to the program's `tracing` subscriber or `log` logger. With neither, it goes to standard error or the
    /// browser's console.
    pub(crate) fn log(&self) {
        let has_subscriber = tracing::dispatcher::get_default(|dispatch| !dispatch.is::<NoSubscriber>());
        if tracing::event_enabled!(target: "proscenium", tracing::Level::WARN) {
            tracing::warn!(target: "proscenium", "{self}");
        } else if has_subscriber || log::max_level() != log::LevelFilter::Off {
            log::warn!(target: "proscenium", "{self}");
        } else {
            self.print();
        }
    }

    #[cfg(target_family = "wasm")]
    fn print(&self) {
        web_sys::console::warn_1(&self.to_string().into());
    }

    #[cfg(not(target_family = "wasm"))]
    fn print(&self) {
        use std::io::IsTerminal;
        if std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none() {
            eprintln!("{self:#}");
        } else {
            eprintln!("{self}");
        }
    }
}
