//! The system's windows and devices.

#[cfg(feature = "winit")]
mod bridge;
#[cfg(all(feature = "winit", not(any(target_os = "android", target_os = "ios", target_family = "wasm"))))]
mod clipboard;
#[cfg(feature = "winit")]
mod cursors;
#[cfg(feature = "gamepad")]
mod gamepad;
#[cfg(feature = "winit")]
mod late_commit;
#[cfg(feature = "screen-reader")]
mod reader;
#[cfg(feature = "winit")]
mod translator;
#[cfg(all(feature = "winit", target_family = "wasm"))]
pub(crate) mod web;

#[cfg(feature = "winit")]
pub use bridge::WinitBridge;
#[cfg(feature = "gamepad")]
pub use gamepad::GilrsBridge;
#[cfg(all(feature = "gamepad", feature = "render", feature = "winit"))]
pub(crate) use gamepad::{Motors, PadNews, watch_pads};
#[cfg(feature = "screen-reader")]
pub use reader::ReaderBridge;
#[cfg(all(feature = "render", feature = "winit"))]
pub(crate) use translator::translate_device_event;
