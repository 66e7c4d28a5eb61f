mod batching;
mod controls;
mod css;
#[cfg(feature = "designer")]
mod designer;
mod edits;
mod effects;
mod faults;
mod frames;
mod layers;
mod paths;
mod pixels;
mod residency;
mod screens;
mod snapshots;
mod targets;
mod text;
mod world;
