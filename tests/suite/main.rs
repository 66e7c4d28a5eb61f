//! Every test, through the public API. `drawing` and `window` run on both Vulkan and GL.

mod access;
mod animation;
mod bad_input;
mod classes;
mod common;
mod containers;
mod controls;
#[cfg(feature = "designer")]
mod designer;
mod diagnostics;
mod diary;
mod drawing;
mod editor;
mod edits;
mod focus;
mod generated;
mod harness;
mod incremental;
mod input;
mod inspector;
mod layout;
mod markup;
mod players;
mod project;
mod proof;
mod screens;
mod scrolling;
mod settings;
mod stage;
mod text;
mod themes;
mod tree;
mod tweens;
mod window;
mod work;
mod world;
