//! The checks that `#[allow(..)]` lifts.

use super::flow::{Block, Flow, Unknowns};
use super::rejected::Rejected;
use super::report::{Finding, Report};
use super::statuses::{FAILURE, RUNNING, SUCCESS};
use crate::ast::{Lint, Node};
use crate::keywords::{End, Keyword, Role, Rule};

pub fn check(root: &Node, rejected: &Rejected<'_>, report: &mut dyn Report) {
    visit(root, &Flow::of(root, rejected, Unknowns::MayRun), rejected, Allowed::default().within(root), report);
}

/// The lints that are lifted at one node.
#[derive(Clone, Copy, Default)]
struct Allowed([bool; Lint::ALL.len()]);

impl Allowed {
    fn within(mut self, node: &Node) -> Self {
        for level in &node.lint_levels {
            self.0[level.lint as usize] = level.allowed;
        }
        self
    }

    /// Returns whether it was reported.
    fn report(self, lint: Lint, node: &Node, fault: &str, help: (&str, &'static str), report: &mut dyn Report) -> bool {
        let reported = !self.0[lint as usize];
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

fn visit(node: &Node, flow: &Flow, rejected: &Rejected<'_>, allowed: Allowed, report: &mut dyn Report) {
    if rejected.rule(node) == Some(Rule::Timeout) && !flow.children[0].ever.has(RUNNING) {
        let fault = "this `timeout` never fires: its child always ends in its first tick";
        let help = "remove it; to wait for the child to succeed, wrap the child in `retry(forever)`";
        allowed.report(Lint::NoEffect, node, fault, (help, ""), report);
    }
    let mut after_unreachable = false;
    for (index, (child, child_flow)) in node.children.iter().zip(&flow.children).enumerate() {
        let allowed = allowed.within(child);
        // One cause blocks a whole run of children, so only the first is reported.
        after_unreachable = flow.blocked[index].is_some_and(|block| {
            after_unreachable || (rejected.keyword(child).is_some() && unreachable(node, child, block, allowed, report))
        });
        if after_unreachable {
            continue;
        }
        if rejected.rule(child) == Some(Rule::Rate) && rejected.keyword(node).is_some_and(starts_afresh) {
            let fault = format!("this `rate` limits nothing: `{}` starts it afresh each time", node.title());
            let help = ("make it a direct child of `pipeline_sequence`", ", or use `cooldown(..)`");
            allowed.report(Lint::NoEffect, child, &fault, help, report);
        }
        if rejected.rule(node) == Some(Rule::Reactive(End::Success)) {
            restarts(node, flow, rejected, index, allowed, report);
        }
        visit(child, child_flow, rejected, allowed, report);
    }
}

/// In XML a subtree's root is its child, and gets its entry.
fn starts_afresh(parent: &Keyword) -> bool {
    parent.rule != Rule::Pipeline && parent.role != Role::Subtree
}

fn unreachable(parent: &Node, child: &Node, block: Block, allowed: Allowed, report: &mut dyn Report) -> bool {
    let (reason, help) = match block {
        Block::Never(index, statuses) => {
            let verb = match statuses {
                SUCCESS => "succeeds",
                FAILURE => "fails",
                _ => "ends",
            };
            let earlier = parent.children[index].title();
            (format!("the `{earlier}` before it never {verb}"), format!("remove it, or change that `{earlier}`"))
        }
        Block::AlreadyDecided => (
            "the children before it always decide the `parallel`".to_owned(),
            "move it first, or change the thresholds".to_owned(),
        ),
        Block::NoStepFails => ("no step before it can fail".to_owned(), "use `sequence`".to_owned()),
        Block::NoRetries => ("`retries` is 0".to_owned(), "allow a retry, or remove the `recovery`".to_owned()),
    };
    let rust_help =
        if matches!(block, Block::NoStepFails) { ", or `finally(..)` for cleanup that always runs" } else { "" };
    let fault = format!("this `{}` is never ticked: {reason}", child.title());
    allowed.report(Lint::Unreachable, child, &fault, (&help, rust_help), report)
}

fn restarts(
    parent: &Node,
    flow: &Flow,
    rejected: &Rejected<'_>,
    index: usize,
    allowed: Allowed,
    report: &mut dyn Report,
) {
    let slow = &flow.children[index];
    if !slow.ever.has(SUCCESS) || slow.at_first.has(SUCCESS) {
        return;
    }
    let starved = (index + 1..parent.children.len()).find(|&later| {
        flow.blocked[later].is_none()
            && flow.children[later].ever.has(RUNNING)
            && !rejected.any_in(&parent.children[later])
    });
    if let Some(starved) = starved {
        let (child, starved) = (&parent.children[index], parent.children[starved].title());
        let fault = format!(
            "this `{}` starts over after each Success and never succeeds at once, \
             so the `{starved}` after it is halted before its second tick",
            child.title()
        );
        allowed.report(Lint::Restarts, child, &fault, ("put the two under a `sequence`, which remembers", ""), report);
    }
}
