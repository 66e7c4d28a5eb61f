//! Trees that can be built again and again, with their data, slots, bindings and routes.

mod bindings;
mod controller;
mod convert;
mod definition;
mod expr;
mod handles;
mod instance;
mod listener;
mod loops;
mod plan;
mod readers;
mod reload;
mod routes;
mod runtime;
mod slot;

pub use controller::{ClassController, Edited, InstanceCx, Routed};
pub(crate) use convert::{ANCHORS, Surroundings, convert, theme_tokens};
pub use definition::Class;
pub(crate) use expr::{Env, Expr, FUNCTIONS, Function, Path, Root, Step};
pub use handles::{Finder, Handles};
pub(crate) use listener::COMMON_EVENTS;
pub(crate) use loops::{ItemKeys, show_in_row};
pub use plan::Origin;
pub(crate) use plan::{
    Act, Block, Call, Child, Group, Loop, Maker, Model, ModelSource, Part, Plan, Recipe, Route, ScreenSetup,
    Sink, Wire,
};
pub(crate) use readers::Readers;
pub(crate) use runtime::{ClassCx, Runtime};
pub use slot::{Slot, default_slot, slot};
