//! The built-in widgets. They use only what a game's own widget can use.

mod button;
mod panel;
mod picture;
mod scroller;
mod text;
mod vector;

pub use button::{Button, button};
pub use panel::{Panel, column, grid, panel, row, spacer, stack};
pub use picture::{Fit, Picture, image};
pub use scroller::{Scroller, scroller};
pub use text::{Text, text};
pub use vector::{Vector, path};
