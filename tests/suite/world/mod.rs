mod bad_input;
mod markers;
mod popups;
mod projection;
mod selection;
mod work;
