//! What a node can do with its children.

use bt_macros::tick_path;

use super::{Answer, Cut, Entry, Env, Forecast, Link, Parent, Siblings, Step};
use crate::archive::Archive;

/// The children of one node. Observers hear of all that is done to them. Each `link` is the first one's.
#[tick_path]
pub trait Children<C, L>: Siblings {
    /// Ticks one child. Past the last, it fails.
    fn tick<To: Link>(&mut self, step: Step, context: &mut C, env: &mut Env<L, To>) -> Answer;

    /// Ticks the child of `step`, and then each that `route` names. It gives the child at which the route stopped, with
    /// its answer, or `None` if the route went past the last child. The default suits a single child.
    fn walk<To: Link>(
        &mut self,
        step: Step,
        route: &mut impl Route,
        context: &mut C,
        env: &mut Env<L, To>,
    ) -> Option<(usize, Answer)> {
        let answer = self.tick(step, context, env);
        route.after(step, answer).is_none().then_some((step.child, answer))
    }

    /// Ticks each child that `sweep` wants, first to last. It gives the answer at which that stops, if it does. The
    /// default suits a single child.
    fn sweep<To: Link>(&mut self, sweep: &mut impl Sweep, context: &mut C, env: &mut Env<L, To>) -> Option<Answer> {
        let entry = sweep.wants(0).then(|| sweep.entry(0))?;
        let answer = self.tick(Step { child: 0, entry }, context, env);
        sweep.stops(0, entry, answer).then_some(answer)
    }

    /// Cuts short the run of a child. Past the last, it does nothing.
    fn cut<To: Link>(&mut self, child: usize, cut: Cut, context: &mut C, locals: &mut L, link: To);

    /// Of an idle child. Unless a start `is_sure` to reach it, a subtree's part may not exist, and must not be looked for.
    fn forecast(&mut self, child: usize, is_sure: bool, context: &mut C, locals: &mut L) -> Forecast;

    /// Saves or restores every node, with what only the context can tell.
    fn transfer(&mut self, parent: Parent<'_>, context: &mut C, locals: &mut L, archive: &mut Archive<'_>);

    /// Visits every node and gives each end that is owed, so it works when a panic has left parents out of date.
    /// Observers hear which of these children `was_running`: that has a bit for each.
    fn settle<To: Link>(&mut self, context: &mut C, locals: &mut L, link: To, was_running: &[u8]);
}

/// How a node goes through its children in one tick.
///
/// It is no closure, which would be compiled once more for each node.
pub trait Route {
    /// A **later** child, or `None` to stop at this one.
    fn after(&mut self, step: Step, answer: Answer) -> Option<Step>;
}

/// The same, for a node that begins each tick at its first child, and never jumps.
#[tick_path]
pub trait Sweep {
    fn wants(&self, _child: usize) -> bool {
        true
    }

    fn entry(&self, child: usize) -> Entry;

    fn stops(&mut self, child: usize, entry: Entry, answer: Answer) -> bool;
}
