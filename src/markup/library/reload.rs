//! Making classes anew from the files that have changed.

use super::Library;
use crate::error::Result;

impl Library {
    /// Whether anything had changed. After an error every class is as it was.
    pub(crate) fn reload(&mut self) -> Result<bool> {
        let changed = self.changed();
        if changed.is_empty() {
            return Ok(false);
        }
        self.stale.retain(|it| !changed.contains(it));
        self.stale.extend(changed);
        let mut store = self.store.clone();
        let classes = store.forget(&self.stale);
        self.compile(store, |compiler| {
            classes.into_iter().for_each(|(path, old)| compiler.reload(&path, old));
            Some(())
        })?;
        self.stale.clear();
        Ok(true)
    }

    fn changed(&mut self) -> Vec<std::sync::Arc<str>> {
        #[cfg(feature = "reload")]
        if let Some(watch) = &mut self.watch {
            return watch
                .touched(&self.files)
                .map_or_else(Vec::new, |touched| self.files.changed(|path| touched.includes(path)));
        }
        self.files.changed(|_| true)
    }
}
