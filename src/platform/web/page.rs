//! The page that `run` plays on: its canvas, and what it is told of the game.

use web_sys::{Document, HtmlCanvasElement, wasm_bindgen::JsCast};
use winit::{platform::web::WindowAttributesExtWebSys, window::WindowAttributes};

const FILLING_THE_PAGE: &str =
    "position: fixed; inset: 0; width: 100%; height: 100%; outline: none; touch-action: none";
const NOTE: &str = "position: absolute; box-sizing: border-box; z-index: 1; display: grid; place-content: center; margin: 0; \
    padding: 5%; overflow: auto; font: 18px/1.5 system-ui, sans-serif; white-space: pre-wrap; color: #eee; background: #111";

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

fn find_canvas() -> Option<HtmlCanvasElement> {
    Some(document()?.query_selector("canvas#proscenium").ok()??.unchecked_into())
}

fn create_canvas() -> Option<HtmlCanvasElement> {
    let canvas = document()?.create_element("canvas").ok()?;
    canvas.set_id("proscenium");
    canvas.set_attribute("style", FILLING_THE_PAGE).ok().map(|()| canvas.unchecked_into())
}

/// Gives a window the page's `<canvas id="proscenium">`, or else a new one that fills the page. The page's styles size it.
pub(crate) fn with_canvas(mut attributes: WindowAttributes) -> WindowAttributes {
    let Some((canvas, browser)) = find_canvas().or_else(create_canvas).zip(web_sys::window()) else {
        return attributes;
    };
    // Without a size in its styles, a canvas is as large as its pixels are many. On a dense display it would grow in each frame.
    let size = format!("{}px {}px", canvas.width(), canvas.height());
    _ = canvas
        .style()
        .set_property("contain", "size")
        .and(canvas.style().set_property("contain-intrinsic-size", &size));
    // Focus would scroll the page to a canvas that is further down.
    let page_height = browser.inner_height().ok().and_then(|height| height.as_f64());
    attributes.active = page_height.is_none_or(|height| canvas.get_bounding_client_rect().top() < height);
    attributes.inner_size = None;
    attributes.with_canvas(Some(canvas)).with_append(true)
}

/// A frame in another site's page may not fill the display unless that page allows it.
pub(crate) fn allows_fullscreen() -> bool {
    document().is_some_and(|document| document.fullscreen_enabled())
}

pub(crate) fn announce(stage: Stage) {
    let Some(document) = document() else { return };
    let Some(html) = document.document_element() else { return };
    if !matches!(stage, Stage::Running(_)) {
        document.exit_pointer_lock();
        if document.fullscreen_element().is_some() {
            document.exit_fullscreen();
        }
    }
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

/// Tells the player over the canvas why the game has stopped, since `run` has nobody to return an error to.
pub(crate) fn show_failure(cause: &str) {
    web_sys::console::error_1(&cause.into());
    announce(Stage::Failed);
    let show = || {
        let (note, canvas) = (document()?.create_element("p").ok()?, find_canvas()?);
        let (left, top) = (canvas.offset_left(), canvas.offset_top());
        let (width, height) = (canvas.offset_width(), canvas.offset_height());
        let style = format!("{NOTE}; left: {left}px; top: {top}px; width: {width}px; height: {height}px");
        note.set_text_content(Some(&format!("The game has stopped: {cause}")));
        note.set_attribute("role", "alert").and(note.set_attribute("style", &style)).ok()?;
        canvas.after_with_node_1(&note).ok()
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
