//! The loss of a WebGL context, of which wgpu does not tell.

use std::{cell::Cell, rc::Rc, sync::Arc};

use winit::{platform::web::WindowExtWebSys, window::Window};

use super::listen;

#[derive(Clone, Default)]
pub(crate) struct GlContext {
    is_lost: Rc<Cell<bool>>,
    /// Whether it has been lost since that was last asked. It may be back already.
    has_been_lost: Rc<Cell<bool>>,
}

impl GlContext {
    /// Has the browser restore the window's context after a loss. Both ask for a frame.
    pub fn watch(window: &Arc<Window>) -> Self {
        let context = Self::default();
        let Some(canvas) = window.canvas() else { return context };
        for (kind, is_lost) in [("webglcontextlost", true), ("webglcontextrestored", false)] {
            let (context, window) = (context.clone(), Arc::downgrade(window));
            listen(&canvas, kind, move |event: web_sys::Event| {
                event.prevent_default();
                context.is_lost.set(is_lost);
                context.has_been_lost.update(|before| before || is_lost);
                if let Some(window) = window.upgrade() {
                    window.request_redraw();
                }
            });
        }
        context
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost.get()
    }

    pub fn take_has_been_lost(&self) -> bool {
        self.has_been_lost.take()
    }
}
