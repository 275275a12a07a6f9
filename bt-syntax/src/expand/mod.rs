//! Turns a checked tree into constructor calls. A tree with errors is expanded too, with stand-ins,
//! so that code which uses it reports nothing further.

mod arguments;
mod closure;
mod early_exit;
mod form;
mod future;
mod inline;
mod input;
mod mentions;
mod named;
mod node;
mod parameters;
mod rows;
mod scope;

pub use input::input;
