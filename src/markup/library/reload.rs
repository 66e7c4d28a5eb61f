//! Making classes anew from the files that have changed.

use super::Library;
use crate::{error::Result, style::Theme};

impl Library {
    /// Reads the changed files again, for the instances that are made from now on, and says whether there were any. After
    /// an error every class is as it was. [`Ui::reload`](crate::Ui::reload) calls this, and changes live instances too.
    pub fn reload(&mut self) -> Result<bool> {
        let changed = self.changed();
        if changed.is_empty() {
            return Ok(false);
        }
        self.stale.retain(|it| !changed.contains(it));
        self.stale.extend(changed);
        let mut store = self.store.clone();
        let forgotten = store.forget(&self.stale);
        self.compile(store, |pipeline| {
            pipeline.reload(forgotten);
            Some(())
        })?;
        self.stale.clear();
        Ok(true)
    }

    /// What has become of a theme, if it is from one of this library's files and that has been read again since.
    /// [`Ui::reload`](crate::Ui::reload) asks this for the themes that are worn.
    pub fn newer_theme(&self, old: &Theme) -> Option<Theme> {
        self.store.themes.values().find_map(|compiled| compiled.theme.in_place_of(old))
    }

    /// Has the system say when a file is saved, so that [`Ui::reload`](crate::Ui::reload) costs nothing until then.
    /// `wake` is called on another thread when there is something to reload, for a host that sleeps.
    #[cfg(feature = "reload")]
    pub fn watch(&mut self, wake: impl Fn() + Send + 'static) -> Result<()> {
        self.watch = Some(super::watch::Watch::start(&self.files, wake)?);
        Ok(())
    }

    fn changed(&mut self) -> Vec<std::sync::Arc<str>> {
        #[cfg_attr(
            not(feature = "reload"),
            expect(unused_variables, reason = "without a watch all files are read")
        )]
        let written = std::mem::take(&mut self.written);
        #[cfg(feature = "reload")]
        if let Some(watch) = &mut self.watch {
            return match watch.touched(&self.files) {
                None if written.is_empty() => Vec::new(),
                touched => self.files.changed(|path| {
                    written.contains(path) || touched.as_ref().is_some_and(|it| it.includes(path))
                }),
            };
        }
        self.files.changed(|_| true)
    }
}
