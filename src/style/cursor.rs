//! The mouse's cursor.

/// What the mouse's cursor looks like. [`Ui::set_cursor_image`](crate::Ui::set_cursor_image) gives each a game's own art.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum CursorShape {
    #[default]
    Arrow,
    Hand,
    Text,
    Grab,
    Grabbing,
    Crosshair,
    Forbidden,
    ResizeHorizontal,
    ResizeVertical,
    /// A double arrow from the top left to the bottom right.
    ResizeFalling,
    /// A double arrow from the bottom left to the top right.
    ResizeRising,
}
