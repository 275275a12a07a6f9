use bt_macros::tick_path;

use crate::archive::Archive;
use crate::protocol::{Answer, Entry, Env, Link, Siblings};

/// Whether the current child is running, for a node that can run while it is not. It means nothing while
/// the node is idle.
#[derive(Clone, Copy, Default)]
pub(crate) struct ChildRun(bool);

#[tick_path]
impl ChildRun {
    pub(crate) const IDLE: Self = Self(false);

    /// The child's entry, given the node's own.
    pub(crate) fn entry(self, own: Entry) -> Entry {
        own.of_child(self.0)
    }

    pub(crate) fn set(&mut self, is_running: bool) {
        self.0 = is_running;
    }

    /// Ticks a decorator's child with the [`entry`](Self::entry) that is due to it.
    pub(crate) fn tick<C, L>(
        &mut self,
        children: &mut impl Siblings<C, L>,
        entry: Entry,
        context: &mut C,
        env: &mut Env<L, impl Link>,
    ) -> Answer {
        let answer = children.tick(0, entry, context, env);
        if !answer.is_running() {
            self.0 = false;
        } else if entry.starts() {
            self.0 = true;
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
