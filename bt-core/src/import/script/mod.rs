//! What scripts compile to.

pub mod ops;
mod value;

pub use value::{Operand, Scratch, Value, bare_number, flag};
