use bt_macros::tick_path;

use crate::protocol::{Answer, Entry, Env, Step};

/// The one child, or arm, of a node that is running. It means nothing while the node is idle.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor(u8);

#[tick_path]
impl Cursor {
    pub(crate) fn get(self) -> usize {
        self.0.into()
    }

    #[expect(clippy::cast_possible_truncation, reason = "`tree!` allows 255 children")]
    pub(crate) fn set(&mut self, index: usize) {
        self.0 = index as u8;
    }

    /// Resumes the running child, or in a new run starts the first.
    pub(crate) fn first_step(self, entry: Entry) -> Step {
        if entry.resumes() { Step::to(self.get(), true) } else { Step::start(0) }
    }

    /// Stays at a child that has answered Running.
    pub(crate) fn wait_at(&mut self, child: usize) -> Answer {
        self.set(child);
        Answer::Running
    }

    /// Ticks the child of `arm`, after halting that of any other arm. Without a child, it fails.
    pub(crate) fn switch_to<C, L>(
        &mut self,
        arm: usize,
        entry: Entry,
        context: &mut C,
        env: &mut impl Env<C, L>,
        child_of: impl Fn(usize) -> usize,
    ) -> Answer {
        let stays = entry.resumes() && self.get() == arm;
        if !stays {
            if entry.resumes() {
                env.halt(child_of(self.get()), context);
            }
            self.set(arm);
        }
        env.tick(Step::to(child_of(arm), stays), context)
    }
}
