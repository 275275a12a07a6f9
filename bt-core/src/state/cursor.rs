use bt_macros::tick_path;

use crate::archive::Archive;
use crate::protocol::{Answer, Entry, Step, Traits};

/// The one child, or arm, of a node that is running. It means nothing while the node is idle.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor(u8);

#[tick_path]
impl Cursor {
    pub(crate) const FIRST: Self = Self(0);

    pub(crate) fn get(self) -> usize {
        self.0 as usize
    }

    #[expect(clippy::cast_possible_truncation, reason = "`tree!` allows 255 children")]
    pub(crate) fn set(&mut self, index: usize) {
        self.0 = index as u8;
    }

    /// Resumes the running child, or in a new run starts the first.
    pub(crate) fn first_step(self, entry: Entry, children: Traits) -> Step {
        match entry {
            Entry::Resume if children.runners == 1 => Step { child: children.last_runner as usize, entry },
            Entry::Resume => Step { child: self.0 as usize, entry },
            Entry::Start | Entry::Again => Step { child: 0, entry: Entry::Start },
        }
    }

    pub(crate) fn running(self, entry: Entry, children: Traits) -> Left {
        let last = children.last_runner as isize;
        match entry {
            Entry::Resume if children.runners == 1 => Left { child: last, last },
            Entry::Resume => Left { child: self.0 as isize, last },
            Entry::Start | Entry::Again => Left { child: -1, last },
        }
    }

    pub(crate) fn transfer(&mut self, archive: &mut Archive<'_>) {
        archive.field(&mut self.0);
        if self.get() >= archive.children {
            archive.require(false);
            self.0 = 0;
        }
    }

    /// Stays at a child that has answered Running.
    pub(crate) fn wait_at(&mut self, child: usize) -> Answer {
        self.set(child);
        Answer::Running
    }
}

/// The child that a node left running in its last tick.
#[derive(Clone, Copy)]
pub(crate) struct Left {
    /// -1 for none, which makes each question one comparison.
    child: isize,
    /// The last that can run.
    last: isize,
}

#[tick_path]
#[expect(clippy::cast_possible_wrap, clippy::cast_sign_loss, reason = "`tree!` allows 255 children")]
impl Left {
    pub(crate) fn child(self) -> usize {
        self.child as usize
    }

    pub(crate) fn is_last(self) -> bool {
        self.child == self.last
    }

    /// The last that can run if `is_running`, and otherwise none.
    pub(crate) fn last_if(self, is_running: bool) -> Self {
        Self { child: if is_running { self.last } else { -1 }, ..self }
    }

    pub(crate) fn is_after(self, child: usize) -> bool {
        self.last > child as isize && self.child > child as isize
    }

    pub(crate) fn entry_of(self, child: usize) -> Entry {
        if self.child == child as isize { Entry::Resume } else { Entry::Start }
    }
}
