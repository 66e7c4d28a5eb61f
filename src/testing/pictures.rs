//! The harness's pictures.

use std::sync::{Mutex, PoisonError};

use super::{Harness, assert_snapshot};
use crate::{
    image::Image,
    render::{Gpu, Offscreen, RenderStats},
};

/// Lends the one device that all of a process's tests share. They take turns, since GL has one context.
///
/// Panics if there is no adapter: a test that cannot draw has not passed.
#[track_caller]
pub fn with_gpu<T>(work: impl FnOnce(&Gpu) -> T) -> T {
    static GPU: Mutex<Option<Gpu>> = Mutex::new(None);
    let mut gpu = GPU.lock().unwrap_or_else(PoisonError::into_inner);
    work(gpu.get_or_insert_with(|| Gpu::headless().unwrap_or_else(|error| panic!("{error}"))))
}

impl Harness {
    /// Draws the UI. The renderer is kept between calls, as a game's is.
    #[track_caller]
    pub fn render(&mut self) -> Image {
        let picture = with_gpu(|gpu| match &mut self.offscreen {
            Some(offscreen) => offscreen.render(&mut self.ui),
            none => none.insert(Offscreen::new(gpu)?).render(&mut self.ui),
        });
        picture.unwrap_or_else(|error| panic!("{error}"))
    }

    /// Counts for the last picture.
    pub fn render_stats(&self) -> RenderStats {
        self.offscreen.as_ref().map(Offscreen::stats).unwrap_or_default()
    }

    /// Draws the UI and compares it with `tests/snapshots/NAME.png`, as [`assert_snapshot`] does. Widgets that are
    /// on their way from one state's style to another's, and pictures that lag behind a scroll, are brought there first.
    #[track_caller]
    pub fn assert_snapshot(&mut self, name: &str) {
        self.finish_blends();
        assert_snapshot(name, &self.render());
    }

    pub(super) fn finish_blends(&mut self) {
        self.settle();
        self.ui.coordinator.tree.advance_blends(true);
        self.ui.coordinator.tree.finish_scroll_lags();
    }
}

impl Drop for Harness {
    /// Freeing GPU memory takes its turn too.
    fn drop(&mut self) {
        if let Some(offscreen) = self.offscreen.take() {
            with_gpu(|_| drop(offscreen));
        }
    }
}
