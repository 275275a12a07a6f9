//! The second front end: BehaviorTree.CPP's XML. It is read, resolved into one tree, checked, and expanded.

mod compile;
mod derive;
mod generate;
mod input;
pub mod limits;
pub mod literal;
pub mod place;
pub mod read;
pub mod resolve;
pub mod script;

pub use compile::include_tree;
pub use derive::derive_ports;
