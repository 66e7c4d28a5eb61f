mod actions;
mod bubbling;
mod gameplay;
#[cfg(feature = "gamepad")]
mod gilrs;
mod messages;
mod modifiers;
mod pads;
mod rebinding;
mod routing;
mod sleeping;
mod slots;
mod touch;
