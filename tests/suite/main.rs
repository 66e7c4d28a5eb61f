//! Every test, through the public API. `drawing` and `window` run on both Vulkan and GL.

mod bad_input;
mod common;
mod drawing;
mod focus;
mod harness;
mod incremental;
mod input;
mod layout;
mod screens;
mod scrolling;
mod text;
mod tree;
mod window;
mod work;
