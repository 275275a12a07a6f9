use bt_macros::tick_path;

use crate::archive::Archive;
use crate::protocol::{Answer, Entry, Env, Link, Siblings, Start};

/// Whether the current child is running, for a node that can run while it is not. It means nothing while
/// the node is idle.
#[derive(Clone, Copy, Default)]
pub(crate) struct ChildRun(bool);

#[tick_path]
impl ChildRun {
    pub(crate) const IDLE: Self = Self(false);

    pub(crate) fn is_running(self) -> bool {
        self.0
    }

    pub(crate) fn set(&mut self, is_running: bool) {
        self.0 = is_running;
    }

    /// Resumes a decorator's child, if the node's own `entry` resumes and it left the child running.
    pub(crate) fn resume<C, L, E: Entry>(
        &mut self,
        children: &mut impl Siblings<C, L>,
        entry: E,
        context: &mut C,
        env: &mut Env<L, impl Link>,
    ) -> Option<Answer> {
        if !E::STARTS && self.is_running() {
            let answer = children.tick(0, entry, context, env);
            if !answer.is_running() {
                *self = Self::IDLE;
            }
            return Some(answer);
        }
        None
    }

    pub(crate) fn start<C, L>(
        &mut self,
        children: &mut impl Siblings<C, L>,
        context: &mut C,
        env: &mut Env<L, impl Link>,
    ) -> Answer {
        let answer = children.tick(0, Start::New, context, env);
        self.set(answer.is_running());
        answer
    }

    pub(crate) fn if_running(self, child: usize) -> Option<usize> {
        self.is_running().then_some(child)
    }

    /// It gives whether the child was running.
    pub(crate) fn transfer(&mut self, archive: &mut Archive<'_>) -> bool {
        let is_running = archive.exchange(self.is_running()) && !archive.repeats_round();
        archive.set(self, Self(is_running));
        is_running
    }
}
