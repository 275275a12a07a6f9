//! Finds children that go wrong by being ticked anew on every tick.

use super::allowed::Allowed;
use super::flow::Flow;
use super::rejected::Rejected;
use super::report::Report;
use super::statuses::{FINISHED, RUNNING, Statuses};
use crate::ast::{Lint, Node};
use crate::keywords::{End, Kind, Literal, Mark, Place, Rule};

/// Of the child at `index`.
pub fn check(
    parent: &Node,
    flow: &Flow,
    rejected: &Rejected<'_>,
    index: usize,
    allowed: Allowed,
    report: &mut dyn Report,
) {
    let (child, own, rule) = (&parent.children[index], &flow.children[index], rejected.rule(parent));
    let can_run = |&later: &usize| {
        flow.blocked[later].is_none()
            && flow.children[later].ever.has(RUNNING)
            && !rejected.any_in(&parent.children[later])
    };
    let dependents = match rule {
        Some(Rule::Reactive(_)) => index + 1..parent.children.len(),
        Some(_) if parent.is_guard(index) && !child.has(Mark::Latch) => index + 1..index + 2,
        _ => return,
    };
    let Some(later) = dependents.into_iter().find(can_run).map(|later| parent.children[later].title()) else { return };
    if rule != Some(Rule::Reactive(End::Failure))
        && !own.ever.has(RUNNING)
        && let Some(cooldown) = cooldown_in(child, rejected)
    {
        let fault = format!(
            "this `{}` cannot succeed twice running, so the `{later}` that it guards is halted before its second tick",
            cooldown.title()
        );
        let help = ("ask it once, in a `sequence`", ", or put `#[latch]` before its arm of a `priority`");
        allowed.report(Lint::FleetingGuard, cooldown, &fault, help, report);
    }
    let Some(Rule::Reactive(end)) = rule else { return };
    let (lint, status, verb, remedy) = match end {
        End::Success => (Lint::Restarts, "Success", "succeeds", "put the two under a `sequence`, which remembers"),
        End::Failure => (Lint::Starves, "Failure", "fails", "put the two under a `fallback`, which remembers"),
    };
    let onward = Statuses::from(end);
    if !own.ever.has(onward) {
        return;
    }
    let outcome = if end == End::Success { "is halted before its second tick" } else { "never gets a second tick" };
    let fault = format!(
        "this `{}` starts over after each {status} and never {verb} at once, so the `{later}` after it {outcome}",
        child.title()
    );
    if (own.at_first.has(onward) || !allowed.report(lint, child, &fault, (remedy, ""), report))
        && let Some((action, allowed)) = action_in(child, own, rejected, allowed)
    {
        let fault =
            format!("this `{}` is started again on every tick while the `{later}` after it runs", action.title());
        let help = format!("{remedy}, unless the action is safe to repeat and ends at once when its work is done");
        allowed.report(Lint::MayRestart, action, &fault, (&help, ""), report);
    }
}

/// One that must succeed for the guard to, and that nothing clears.
fn cooldown_in<'a>(guard: &'a Node, rejected: &Rejected<'_>) -> Option<&'a Node> {
    let keyword = rejected.keyword(guard).filter(|keyword| keyword.place != Place::Clears)?;
    if guard.origin.as_ref().is_some_and(|origin| origin.may_be_overruled || origin.may_skip) {
        return None;
    }
    match (keyword.rule, guard.literal(Kind::Duration)) {
        (Rule::Cooldown, Some(Literal::Duration(duration))) if !duration.is_zero() => Some(guard),
        (Rule::InOrder(End::Success) | Rule::Reactive(End::Success) | Rule::Transparent | Rule::Cooldown, _) => {
            guard.children.iter().find_map(|child| cooldown_in(child, rejected))
        }
        _ => None,
    }
}

/// The first that each run of `node` may start anew, and what is lifted there.
fn action_in<'a>(
    node: &'a Node,
    flow: &Flow,
    rejected: &Rejected<'_>,
    allowed: Allowed,
) -> Option<(&'a Node, Allowed)> {
    let keyword = rejected.keyword(node)?;
    if keyword.rule == Rule::Work || node.origin.as_ref().is_some_and(|origin| origin.is_action) {
        return Some((node, allowed));
    }
    // Such a node keeps its child from running each time.
    if keyword.is_kept && keyword.place == Place::Nothing {
        return None;
    }
    let children = node.children.iter().zip(&flow.children).zip(&flow.blocked);
    let mut ending = children.filter(|((_, flow), blocked)| blocked.is_none() && flow.ever.has(FINISHED));
    ending.find_map(|((child, flow), _)| action_in(child, flow, rejected, allowed.within(child)))
}
