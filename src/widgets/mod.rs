//! The built-in widgets. They use only what a game's own widget can use.

mod action_bar;
mod button;
mod dialog;
mod panel;
mod picture;
mod prompt;
mod scroller;
mod text;
mod vector;

pub use action_bar::{ActionBar, action_bar};
pub use button::{Button, button};
pub use dialog::{Answer, Dialog};
pub use panel::{Panel, column, extension_point, grid, panel, row, spacer, stack};
pub use picture::{Fit, Picture, image};
pub use prompt::{Prompt, input_icon, prompt};
pub use scroller::{Scroller, scroller};
pub use text::{Text, text};
pub use vector::{Vector, path};
