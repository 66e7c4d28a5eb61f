mod pixels;
mod snapshots;
mod targets;
