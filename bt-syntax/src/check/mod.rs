//! Finds the mistakes that need more than one node's syntax.

mod allowed;
pub mod claims;
mod conflicts;
pub mod flow;
mod input;
mod lints;
mod marks;
mod memory;
mod reactive;
mod rejected;
mod report;
pub mod statuses;
mod structure;
mod variables;

pub use input::{imported, input};
pub use rejected::Rejected;
pub use report::{Finding, Report};
