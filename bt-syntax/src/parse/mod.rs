//! Reads the user's tokens. After a mistake it notes an error and reads on.

mod arguments;
mod binding;
mod bracket;
mod children;
mod conditions;
mod depth;
mod fragments;
mod half_typed;
mod header;
mod input;
mod node;
pub(crate) mod parser;
mod prefix;
mod quantity;
mod tokens;

pub use input::input;
#[cfg(feature = "import")]
pub(crate) use prefix::actuators;
