mod batching;
mod controls;
#[cfg(feature = "designer")]
mod designer;
mod edits;
mod effects;
mod faults;
mod frames;
mod paths;
mod pixels;
mod residency;
mod screens;
mod snapshots;
mod targets;
mod text;
mod world;
