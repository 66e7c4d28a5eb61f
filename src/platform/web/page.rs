//! The page that `run` plays on: its canvas, and what it is told of the game.

use web_sys::{Document, HtmlCanvasElement, wasm_bindgen::JsCast};
use winit::{platform::web::WindowAttributesExtWebSys, window::WindowAttributes};

const FILLING_THE_PAGE: &str =
    "position: fixed; inset: 0; width: 100%; height: 100%; outline: none; touch-action: none";
const OVER_THE_PAGE: &str = "position: fixed; inset: 0; z-index: 1; margin: 0; padding: 15vh 15vw; overflow: auto; \
    font: 18px/1.5 system-ui, sans-serif; white-space: pre-wrap; color: #eee; background: #111";

/// Where a game is in its life. The page's `<html>` element has it in its attribute `data-proscenium`.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    /// The first frame has been drawn, with this backend.
    Running(wgpu::Backend),
    Ended,
    Failed,
}

fn document() -> Option<Document> {
    web_sys::window()?.document()
}

/// Gives a window the page's `<canvas id="proscenium">`, or else a new one that fills the page. The page's styles size it.
pub(crate) fn with_canvas(mut attributes: WindowAttributes) -> WindowAttributes {
    let create = |document: &Document| {
        let canvas = document.create_element("canvas").ok()?;
        canvas.set_attribute("style", FILLING_THE_PAGE).ok().map(|()| canvas)
    };
    let canvas =
        document().and_then(|it| it.query_selector("canvas#proscenium").ok()?.or_else(|| create(&it)));
    attributes.inner_size = None;
    attributes.with_canvas(canvas.map(JsCast::unchecked_into::<HtmlCanvasElement>)).with_append(true)
}

pub(crate) fn announce(stage: Stage) {
    let Some(html) = document().and_then(|document| document.document_element()) else { return };
    let name = match stage {
        Stage::Running(backend) => {
            let backend = if backend == wgpu::Backend::BrowserWebGpu { "webgpu" } else { "webgl2" };
            _ = html.set_attribute("data-proscenium-backend", backend);
            "running"
        }
        Stage::Ended => "ended",
        Stage::Failed => "failed",
    };
    _ = html.set_attribute("data-proscenium", name);
}

/// Tells the player why the game has stopped, since `run` has nobody to return an error to.
pub(crate) fn show_failure(cause: &str) {
    web_sys::console::error_1(&cause.into());
    announce(Stage::Failed);
    let show = || {
        let document = document()?;
        let note = document.create_element("p").ok()?;
        note.set_text_content(Some(&format!("The game has stopped: {cause}")));
        note.set_attribute("role", "alert").and(note.set_attribute("style", OVER_THE_PAGE)).ok()?;
        document.body()?.append_child(&note).ok()
    };
    show();
}

/// Has a panic shown as a failure. Otherwise the game would freeze without a word.
pub(crate) fn show_panics() {
    let earlier = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        show_failure(&panic.to_string());
        earlier(panic);
    }));
}
