//! Finds the mistakes that need more than one node's syntax.

pub mod flow;
mod input;
mod lints;
mod rejected;
mod report;
pub mod statuses;
mod structure;

pub use input::{imported, input};
pub use rejected::Rejected;
pub use report::{Finding, Report};
