//! Finds the mistakes that need more than one node's syntax.

mod allowed;
pub mod claims;
mod conflicts;
mod context;
pub mod flow;
mod input;
mod lints;
mod marks;
mod memory;
pub mod places;
mod reactive;
mod rejected;
mod report;
pub mod statuses;
mod structure;
mod variables;

pub use input::{imported, input};
pub use rejected::Rejected;
pub use report::{Finding, Report};
