//! Every test, through the public API. `drawing` and `window` run on both Vulkan and GL.

mod access;
mod animation;
mod bad_input;
mod common;
mod containers;
mod controls;
mod diary;
mod drawing;
mod focus;
mod harness;
mod incremental;
mod input;
mod inspector;
mod layout;
mod players;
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
