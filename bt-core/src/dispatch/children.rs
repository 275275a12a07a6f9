//! The children of one node.

use core::ops::ControlFlow;

use bt_macros::tick_path;

use crate::protocol::{Answer, Link, Shape, Step};

/// What is known of one node, or of several siblings, when the tree is compiled.
#[derive(Clone, Copy)]
pub struct Traits {
    /// How many nodes this speaks of, not counting those beneath them.
    pub count: usize,
    pub can_run: bool,
    /// Whether one before the last can run.
    pub early_can_run: bool,
    pub can_skip: bool,
    /// Roughly how much code a tick has: the number of nodes, with each copy counted.
    pub weight: usize,
    /// The most on any way down that are always inlined.
    pub decorators: usize,
}

impl Traits {
    pub const NONE: Self =
        Self { count: 0, can_run: false, early_can_run: false, can_skip: false, weight: 0, decorators: 0 };

    pub const fn of_all(mut nodes: &[Self]) -> Self {
        let mut all = Self::NONE;
        while let [node @ Self { count: 1.., .. }, rest @ ..] = nodes {
            all.count += node.count;
            all.early_can_run = all.can_run || node.early_can_run;
            all.can_run |= node.can_run;
            all.can_skip |= node.can_skip;
            all.weight += node.weight;
            if node.decorators > all.decorators {
                all.decorators = node.decorators;
            }
            nodes = rest;
        }
        all
    }
}

/// The children of one node, or some of them, which are then numbered from `base` and are among `All`.
/// Each `link` is the first one's.
pub trait Children<C, L>: Shape {
    const TRAITS: Traits;

    /// See [`Env::walk`](crate::protocol::Env::walk). With `None`, `step` is the one that leads past the last.
    ///
    /// It only moves forward, so it compiles to one jump and then straight-line code. A loop around
    /// "tick child i" would let LLVM hoist every child's loads to the top of each tick.
    fn walk<const GUARDS: bool, All: Children<C, L>, K: Link, B>(
        &mut self,
        base: usize,
        step: &mut Step,
        context: &mut C,
        locals: &mut L,
        link: K,
        next: &mut impl FnMut(usize, Answer) -> ControlFlow<B, Step>,
    ) -> Option<B>;

    /// Halts a running child, counted from the first of these.
    fn halt<K: Link>(&mut self, child: usize, context: &mut C, locals: &mut L, link: K);

    /// Visits every node and gives each end that is owed, so it works when a panic has left parents out
    /// of date. `before` gets each child's number and link.
    fn settle<K: Link>(&mut self, base: usize, context: &mut C, locals: &mut L, link: K, before: &impl Fn(usize, K));
}

/// The link of whatever follows all of `nodes`.
#[tick_path]
pub fn past<K: Link>(link: K, nodes: &impl Shape) -> K {
    if K::COUNTS_IDS { link.past(nodes.__size()) } else { link }
}
