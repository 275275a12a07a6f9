use bt_macros::tick_path;

use crate::protocol::{Answer, Entry, Env, Step};

/// Whether the current child is running, for a node that can run while it is not. It means nothing while
/// the node is idle.
#[derive(Clone, Copy, Default)]
pub(crate) struct ChildRun(bool);

#[tick_path]
impl ChildRun {
    /// `entry` is the node's own.
    pub(crate) fn goes_on(self, entry: Entry) -> bool {
        entry.resumes() && self.0
    }

    pub(crate) fn set(&mut self, is_running: bool) {
        self.0 = is_running;
    }

    pub(crate) fn step(self, entry: Entry, child: usize) -> Step {
        Step::to(child, self.goes_on(entry))
    }

    /// Resumes or starts a decorator's child.
    pub(crate) fn tick<C, L>(&mut self, entry: Entry, context: &mut C, env: &mut impl Env<C, L>) -> Answer {
        let answer = env.tick(self.step(entry, 0), context);
        self.0 = answer.is_running();
        answer
    }

    pub(crate) fn name_if_running(self, child: usize, mut name: impl FnMut(usize)) {
        if self.0 {
            name(child);
        }
    }
}
