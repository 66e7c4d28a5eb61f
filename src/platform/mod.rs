//! The system's windows and devices.

mod bridge;

pub use bridge::WinitBridge;
