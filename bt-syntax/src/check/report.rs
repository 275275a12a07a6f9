use crate::ast::{Lint, Node};
use crate::errors::Errors;

/// A mistake in how nodes are put together, which either front end can make.
pub struct Finding<'a> {
    pub node: &'a Node,
    /// What lifts it, if anything does.
    pub lint: Option<Lint>,
    pub fault: String,
    pub help: String,
    /// Goes on from `help` with what only `tree!` has.
    pub rust_help: &'static str,
}

pub trait Report {
    fn found(&mut self, finding: Finding<'_>);
}

impl Report for Errors {
    fn found(&mut self, Finding { node, lint, fault, help, rust_help }: Finding<'_>) {
        let escape =
            lint.map(|lint| format!("\nhelp: if this is meant, put `#[allow({})]` before the node", lint.name()));
        self.report(&node.name, fault, format!("{help}{rust_help}{}", escape.unwrap_or_default()));
    }
}
