//! What a parent tells a child.

use bt_macros::tick_path;

use super::{Cut, Forecast};
use crate::archive::Lend;

/// How a tick relates to the child's previous one. The parent knows this already, so an idle child
/// need not read its own memory to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A new run.
    Start,
    /// The child answered Running last time and has not been halted.
    Resume,
    /// A new run, within one run of a `pipeline_sequence`. Only `rate` and custom nodes tell it from `Start`.
    Again,
}

// Without optimization, `matches!` costs three times as much as a cast, and `==` is a call.
#[tick_path]
impl Entry {
    #[must_use]
    pub fn starts(self) -> bool {
        self as u8 != Self::Resume as u8
    }

    /// For a node that runs one child at a time, and moves `from` one `to` another: the child that it must cut short first,
    /// if any, and the step.
    pub(crate) fn switch(self, from: usize, to: usize) -> (Option<usize>, Step) {
        match self {
            Self::Resume if from == to => (None, Step { child: to, entry: self }),
            Self::Resume => (Some(from), Step::start(to)),
            Self::Start | Self::Again => (None, Step::start(to)),
        }
    }

    pub(crate) fn resumes(self) -> bool {
        self as u8 == Self::Resume as u8
    }
}

/// What has happened to a run since its last tick. It holds for one tick, and for all beneath the node that sets it.
///
/// Parents resume their children as ever, so nearly all nodes can ignore it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pickup {
    None,
    /// `None`, in code that serves every entry. There, user code's own flag is no dearer to test than the entry.
    Shared,
    /// It may come from a snapshot. User code that saved no progress must then be halted and started again. This is never
    /// wrong in the place of `None`.
    Restored,
    /// The user's code has been halted, and must be started again.
    Suspended,
    /// `Suspended`, beneath a `finally` that has cleaned up. The first node with [steps](super::Memory::HAS_STEPS) starts over.
    CleanedUp,
}

#[tick_path]
impl Pickup {
    pub(crate) fn is_some(self) -> bool {
        self as u8 >= Self::Restored as u8
    }

    pub(crate) fn is_plain(self) -> bool {
        self as u8 == Self::None as u8
    }

    pub(crate) fn shared(self) -> Self {
        if self.is_some() { self } else { Self::Shared }
    }

    pub(crate) fn was_suspended(self) -> bool {
        self as u8 >= Self::Suspended as u8
    }

    /// How a parent ends the run of a child that has not had this tick. One that is suspended has been halted already.
    pub(crate) fn cut(self) -> Cut {
        if self.was_suspended() { Cut::Discard } else { Cut::Halt }
    }
}

/// The next child to tick.
#[derive(Clone, Copy)]
pub struct Step {
    pub(crate) entry: Entry,
    pub(crate) child: usize,
}

#[tick_path]
impl Step {
    pub(crate) fn start(child: usize) -> Self {
        Self { child, entry: Entry::Start }
    }

    /// Resumes the child if it is running, and starts it otherwise.
    pub(crate) fn to(child: usize, is_running: bool) -> Self {
        Self { child, entry: if is_running { Entry::Resume } else { Entry::Start } }
    }

    /// To the child of a decorator that runs exactly when the child does.
    pub(crate) fn through(entry: Entry) -> Self {
        Self { child: 0, entry: if matches!(entry, Entry::Resume) { Entry::Resume } else { Entry::Start } }
    }
}

/// How a whole tree's run is cut short.
#[derive(Clone, Copy)]
pub enum End {
    /// Follows the running branches down. The tree must be running.
    Cut(Cut),
    /// Ends whatever has started, whether the tree is running, idle or cut short by a panic.
    Stop,
}

/// What a parent asks of a tree, for code that cannot be generic. Only a tick has a meaningful status.
pub enum Call<'a> {
    TickAsChild(Entry, Pickup),
    End(End),
    Forecast { is_sure: bool, answer: &'a mut Forecast },
    Transfer(&'a mut dyn Lend),
}
