//! Which nodes claim actuators, and which of them can overlap.

use std::ops::Range;

use super::flow::{Flow, Unknowns};
use super::places::Stakes;
use super::rejected::Rejected;
use super::statuses::RUNNING;
use crate::ast::{Argument, Lint, Node, unwrapped};
use crate::keywords::{Kind, Mark, Rule};

/// All that the checks of outer trees need of a tree, and that its own need of types.
#[derive(Default)]
pub struct Claims<'a> {
    /// In reading order.
    pub holders: Vec<Holder<'a>>,
    pub rivalries: Vec<Rivalry<'a>>,
    pub stakes: Stakes<'a>,
    rows: usize,
    subtrees: usize,
}

pub struct Holder<'a> {
    pub node: &'a Node,
    pub row: usize,
    pub can_run: bool,
    /// Its number among the subtrees, if it is one whose claims count.
    pub subtree: Option<usize>,
}

/// A side that leads can overlap with each later side that follows.
pub struct Rivalry<'a> {
    pub parent: &'a Node,
    pub overlap: Overlap,
    pub sides: Vec<Side>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overlap {
    AtOnce,
    BeforeTheHalt,
    FromAGuard,
}

/// One child.
pub struct Side {
    pub holders: Range<usize>,
    pub leads: bool,
    pub follows: bool,
}

impl<'a> Claims<'a> {
    pub fn of(root: &'a Node, rejected: &Rejected<'_>) -> Self {
        let flow = Flow::of(root, rejected, Unknowns::MayRun);
        let mut claims = Self { stakes: Stakes::of(root, &flow, rejected), ..Self::default() };
        claims.add(root, Some(&flow), rejected, false);
        claims
    }

    /// The rivalries that depend on types, and so are left to rustc.
    pub fn unsettled(&self) -> impl Iterator<Item = &Rivalry<'a>> {
        let is_open = |side: &Side| self.holders[side.holders.clone()].iter().any(Holder::has_hidden_claims);
        self.rivalries.iter().filter(move |rivalry| rivalry.sides.iter().any(is_open))
    }

    /// A node that is never ticked has no `flow`.
    fn add(&mut self, node: &'a Node, flow: Option<&Flow>, rejected: &Rejected<'_>, mut is_lifted: bool) {
        let (rule, is_subtree) = (rejected.rule(node), node.argument(Kind::Tree).is_some());
        let is_replaced = node.uses.is_some() && node.argument(Kind::Lens).is_some();
        let subtree = (is_subtree && !is_replaced).then_some(self.subtrees);
        // Whether a `rate` waits is up to its parent.
        let can_run = flow.is_some_and(|flow| flow.ever.has(RUNNING)) || rule == Some(Rule::Rate);
        let holder = Holder { node, row: self.rows, can_run, subtree };
        if flow.is_some() && (!holder.actuators().is_empty() || holder.has_hidden_claims()) {
            self.holders.push(holder);
        }
        self.rows += 1;
        self.subtrees += usize::from(is_subtree);

        // XML has no attribute for one node, so there the root speaks for all.
        let level = node.lint_levels.iter().rfind(|level| level.lint == Lint::Conflict);
        is_lifted = level.map_or(is_lifted && node.origin.is_some(), |level| level.allowed);
        let add_child = |(index, child): (usize, &'a Node)| {
            let flow = flow.filter(|flow| flow.blocked[index].is_none()).map(|flow| &flow.children[index]);
            let start = self.holders.len();
            self.add(child, flow, rejected, is_lifted);
            start..self.holders.len()
        };
        let children: Vec<Range<usize>> = node.children.iter().enumerate().map(add_child).collect();
        self.rivalries.extend(rule.filter(|_| !is_lifted).and_then(|rule| Rivalry::of(node, rule, children)));
    }
}

impl<'a> Holder<'a> {
    pub fn actuators(&self) -> &'a [String] {
        self.node.uses.as_deref().unwrap_or_default()
    }

    fn has_hidden_claims(&self) -> bool {
        self.subtree.is_some()
            || self.value().is_some()
            || self.node.origin.as_ref().is_some_and(|origin| origin.users.is_some())
    }

    /// The argument whose type may name actuators. Only `#[derive(Ports)]` can do that, so other programs pay nothing.
    pub fn value(&self) -> Option<&'a Argument> {
        let is_typed = |argument: &&Argument| match argument.param.kind {
            Kind::MakeAction | Kind::Control => true,
            Kind::Action => self.node.argument(Kind::Halt).is_none(),
            Kind::Condition => !matches!(unwrapped(&argument.expr), syn::Expr::Closure(_)),
            _ => false,
        };
        self.node.arguments.iter().find(is_typed).filter(|_| cfg!(feature = "import"))
    }
}

impl<'a> Rivalry<'a> {
    fn of(parent: &'a Node, rule: Rule, children: Vec<Range<usize>>) -> Option<Self> {
        let overlap = match rule {
            Rule::Parallel | Rule::ParallelAll | Rule::Pipeline | Rule::Opaque => Overlap::AtOnce,
            Rule::Reactive(_) => Overlap::BeforeTheHalt,
            Rule::Priority | Rule::WhileDoElse => Overlap::FromAGuard,
            _ => return None,
        };
        let side = |(index, holders)| {
            let is_guard = parent.is_guard(index);
            Side { holders, leads: is_guard || overlap != Overlap::FromAGuard, follows: !is_guard }
        };
        let mut sides: Vec<(usize, Range<usize>)> = children.into_iter().enumerate().collect();
        if rule == Rule::Priority {
            // Later guards are asked before a branch is halted too. While a latched one runs, only earlier ones are.
            let rank = |index: usize| match index.checked_sub(1).filter(|&guard| parent.is_guard(guard)) {
                _ if parent.is_guard(index) => index + 1,
                Some(guard) if parent.children[guard].has(Mark::Latch) => guard,
                _ => usize::MAX,
            };
            sides.sort_by_key(|(index, _)| rank(*index));
        }
        let mut sides: Vec<Side> = sides.into_iter().map(side).collect();
        sides.retain(|side| !side.holders.is_empty());
        let first = sides.iter().position(|side| side.leads)?;
        sides[first + 1..].iter().any(|side| side.follows).then_some(Self { parent, overlap, sides })
    }

    /// Whether a follower is at risk only while it runs.
    pub fn needs_running(&self) -> bool {
        self.overlap != Overlap::AtOnce
    }

    pub fn help(&self) -> String {
        let (parent, is_xml) = (self.parent.title(), self.parent.origin.is_some());
        match self.overlap {
            Overlap::AtOnce => format!("`{parent}` runs its children together; give each its own actuators"),
            Overlap::BeforeTheHalt => format!(
                "`{parent}` ticks the first before it halts the second, whose stop lands last; use {}, which halts first",
                if is_xml { "`WhileDoElse`" } else { "`priority`" }
            ),
            Overlap::FromAGuard => format!(
                "the first is in a guard, which `{parent}` asks while the second runs; {}",
                if self.parent.keyword.is_some_and(|keyword| keyword.rule == Rule::Priority) {
                    "move it into a branch, whose `#[uses]` stands after the `=>`"
                } else {
                    "move it into a branch"
                }
            ),
        }
    }
}
