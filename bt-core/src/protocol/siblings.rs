//! What stands beside a node's logic, as far as no context is needed.

use super::{AnyLink, Cut, Fingerprint, Forget, Search, Variables};
use crate::archive::{Archive, Life};
use crate::model::Subtrees;

/// What is known of one node, or of several siblings, when the tree is compiled. It fits in a register.
#[derive(Clone, Copy)]
pub struct Traits {
    /// How many nodes this speaks of, not counting those beneath them.
    pub count: u16,
    /// How many of those can answer Running. This and the next stop at 255, which only `priority` passes.
    pub runners: u8,
    /// The index of the last that can.
    pub last_runner: u8,
    pub can_skip: bool,
    /// Roughly how much code a tick has: the number of nodes, with each copy counted.
    pub weight: u16,
    /// What stays of that when all but the tiny ones are functions of their own.
    pub least_weight: u8,
}

impl Traits {
    pub const NONE: Self = Self { count: 0, runners: 0, last_runner: 0, can_skip: false, weight: 0, least_weight: 0 };

    /// Of a tree whose type tells nothing, and which takes a call.
    pub const UNKNOWN: Self = Self { count: 1, runners: 1, last_runner: 0, can_skip: true, weight: 1, least_weight: 1 };

    /// A reference would become a constant of its own, and take a level of rustc's recursion limit.
    pub(crate) const fn of_all<const N: usize>(nodes: [Self; N]) -> Self {
        let (mut all, mut nodes) = (Self::NONE, nodes.as_slice());
        while let [node, rest @ ..] = nodes {
            if node.runners > 0 {
                all.last_runner = at_most_255(all.count + node.last_runner as u16);
            }
            all.count += node.count;
            all.runners = all.runners.saturating_add(node.runners);
            all.can_skip |= node.can_skip;
            all.weight = all.weight.saturating_add(node.weight);
            all.least_weight = all.least_weight.saturating_add(node.least_weight);
            nodes = rest;
        }
        all
    }
}

#[expect(clippy::cast_possible_truncation, reason = "it is checked")]
pub(crate) const fn at_most_255(number: u16) -> u8 {
    if number < 255 { number as u8 } else { 255 }
}

/// Tells the life of each child, by its index.
pub type Parent<'a> = &'a dyn Fn(usize) -> Life;

/// The children of one node. The methods are those of a tree's [`Shape`](super::Shape), for each in turn.
pub trait Siblings {
    const TRAITS: Traits;

    const SUBTREES: Subtrees;

    const COUNT: usize = Self::TRAITS.count as usize;

    /// Where a constant stands alone in an `if`, rustc compiles only one of the branches.
    const HAS_NODES: bool = true;

    fn size(&self) -> u32;

    fn search(&self, parent: Parent<'_>, search: &mut Search);

    fn fingerprint(&self, hash: u64, of: Fingerprint) -> u64;

    fn owes_end(&self) -> bool;

    /// Whether a timer is counting in this child, which is running.
    fn is_timing(&self, child: usize) -> bool;

    /// `link` is the first child's.
    fn stand_down(&mut self, child: usize, cut: Cut, variables: &mut impl Variables, link: AnyLink<'_>);

    fn forget(&mut self, what: Forget, variables: &mut impl Variables);

    fn transfer_memory(&mut self, parent: Parent<'_>, variables: &mut dyn Variables, archive: &mut Archive<'_>);
}
