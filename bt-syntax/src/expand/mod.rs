//! Turns a checked tree into constructor calls. A tree with errors is expanded too, with stand-ins,
//! so that code which uses it reports nothing further.

pub(crate) mod arguments;
mod closure;
mod conditions;
mod early_exit;
pub(crate) mod form;
mod inline;
mod input;
pub(crate) mod item;
mod made;
mod named;
pub(crate) mod node;
mod parameters;
mod rows;
pub(crate) mod scope;
pub(crate) mod variables;

pub use conditions::ask;
pub use input::input;
