//! Trees that can be built again and again, with their data, slots, bindings and routes.

mod bindings;
mod build;
mod controller;
mod convert;
mod definition;
mod easing;
mod expr;
mod handles;
mod instance;
mod items;
mod life_cycle;
mod listener;
mod loops;
mod plan;
mod readers;
mod reload;
mod routes;
mod runtime;
mod slot;
mod template;

pub use controller::{ClassController, Edited, InstanceCx, Routed};
pub(crate) use convert::{ANCHORS, Surroundings, convert, theme_tokens};
pub(crate) use expr::{Env, Expr, FUNCTIONS, Function, Path, Root, Step, modifier_keys};
pub use handles::{Finder, Handles};
pub(crate) use items::{ItemKeys, show_in_row};
pub(crate) use listener::COMMON_EVENTS;
pub(crate) use plan::{
    BindingTarget, Block, Call, Child, DataBinding, Group, Loop, Maker, Model, ModelSource, Part, Plan,
    Recipe, Route, RouteAction, ScreenSetup,
};
pub use plan::{Class, Origin};
pub(crate) use runtime::{ClassCx, Runtime};
pub use slot::{Slot, default_slot, slot};
