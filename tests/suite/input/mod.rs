mod actions;
mod bubbling;
mod gameplay;
#[cfg(feature = "gamepad")]
mod gilrs;
mod messages;
mod pads;
mod rebinding;
mod routing;
mod sleeping;
mod touch;
