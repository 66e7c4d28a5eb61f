mod batching;
mod controls;
#[cfg(feature = "designer")]
mod designer;
mod effects;
mod faults;
mod frames;
mod pixels;
mod screens;
mod snapshots;
mod targets;
mod text;
mod world;
