//! Finds the mistakes that need more than one node's syntax.

pub mod flow;
mod input;
mod lints;
mod rejected;
pub mod statuses;
mod structure;

pub use input::input;
pub use rejected::Rejected;
