use super::report::{Finding, Report};
use crate::ast::{Lint, Node};

/// The lints that are lifted at one node.
#[derive(Clone, Copy)]
pub struct Allowed([bool; Lint::ALL.len()]);

impl Default for Allowed {
    fn default() -> Self {
        Self(Lint::ALL.map(|lint| !lint.is_on_by_default()))
    }
}

impl Allowed {
    pub const NOTHING: Self = Self([false; Lint::ALL.len()]);

    pub fn lifts(self, lint: Lint) -> bool {
        self.0[lint as usize]
    }

    pub fn within(mut self, node: &Node) -> Self {
        for level in &node.lint_levels {
            self.0[level.lint as usize] = level.allowed;
        }
        self
    }

    /// Returns whether it was reported.
    pub fn report(
        self,
        lint: Lint,
        node: &Node,
        fault: &str,
        help: (&str, &'static str),
        report: &mut dyn Report,
    ) -> bool {
        let reported = !self.lifts(lint);
        if reported {
            report.found(Finding {
                node,
                lint: Some(lint),
                fault: fault.into(),
                help: help.0.into(),
                rust_help: help.1,
            });
        }
        reported
    }
}
