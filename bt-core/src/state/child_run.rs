use bt_macros::tick_path;

use crate::archive::Archive;
use crate::protocol::{Answer, Children, Entry, Env, Link, Step};

/// Whether the current child is running, for a node that can run while it is not. It means nothing while
/// the node is idle.
#[derive(Clone, Copy, Default)]
pub(crate) struct ChildRun(bool);

#[tick_path]
impl ChildRun {
    pub(crate) const IDLE: Self = Self(false);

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
    pub(crate) fn tick<C, L>(
        &mut self,
        children: &mut impl Children<C, L>,
        entry: Entry,
        context: &mut C,
        env: &mut Env<L, impl Link>,
    ) -> Answer {
        let step = self.step(entry, 0);
        if step.entry.starts() {
            self.0 = true;
        }
        let answer = children.tick(step, context, env);
        if !answer.is_running() {
            self.0 = false;
        }
        answer
    }

    pub(crate) fn if_running(self, child: usize) -> Option<usize> {
        self.0.then_some(child)
    }

    pub(crate) fn transfer(&mut self, archive: &mut Archive<'_>) {
        archive.field(&mut self.0);
    }
}
