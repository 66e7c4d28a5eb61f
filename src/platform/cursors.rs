//! The picture of the window's cursor.

use winit::{
    event_loop::ActiveEventLoop,
    window::{Cursor, CursorIcon, CustomCursor, Window},
};

use crate::{
    style::CursorShape,
    ui::{CursorImage, Ui},
};

#[derive(Debug, Default)]
pub(super) struct Cursors {
    loaded: Vec<(CursorImage, CustomCursor)>,
    applied: Cursor,
}

impl Cursors {
    pub fn load(&mut self, ui: &Ui, event_loop: &ActiveEventLoop) {
        self.loaded.retain(|(known, _)| ui.cursor_images().any(|image| image == known));
        for cursor in ui.cursor_images() {
            if self.loaded.iter().all(|(known, _)| known != cursor) {
                let (size, hotspot) = (cursor.image().size().as_u16vec2(), cursor.hotspot().as_u16vec2());
                // `CursorImage` has checked all that winit does.
                let source =
                    CustomCursor::from_rgba(cursor.image().as_bytes(), size.x, size.y, hotspot.x, hotspot.y);
                self.loaded
                    .extend(source.map(|source| (cursor.clone(), event_loop.create_custom_cursor(source))));
            }
        }
    }

    pub fn apply(&mut self, ui: &Ui, window: &Window) {
        let custom = self.loaded.iter().find(|(image, _)| Some(image) == ui.cursor_image());
        let wanted =
            custom.map_or_else(|| icon(ui.cursor_shape()).into(), |(_, cursor)| cursor.clone().into());
        if self.applied != wanted {
            self.applied = wanted;
            window.set_cursor(self.applied.clone());
        }
    }
}

fn icon(shape: CursorShape) -> CursorIcon {
    match shape {
        CursorShape::Arrow => CursorIcon::Default,
        CursorShape::Hand => CursorIcon::Pointer,
        CursorShape::Text => CursorIcon::Text,
        CursorShape::Grab => CursorIcon::Grab,
        CursorShape::Grabbing => CursorIcon::Grabbing,
        CursorShape::Crosshair => CursorIcon::Crosshair,
        CursorShape::Forbidden => CursorIcon::NotAllowed,
        CursorShape::ResizeHorizontal => CursorIcon::EwResize,
        CursorShape::ResizeVertical => CursorIcon::NsResize,
        CursorShape::ResizeFalling => CursorIcon::NwseResize,
        CursorShape::ResizeRising => CursorIcon::NeswResize,
    }
}
