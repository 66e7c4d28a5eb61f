mod actions;
mod bubbling;
#[cfg(feature = "gamepad")]
mod gilrs;
mod pads;
mod rebinding;
mod routing;
mod touch;
