//! What a parent tells a child that it ticks.

use bt_macros::tick_path;

use super::Cut;

/// How this tick relates to the child's previous one. The parent knows, so an idle child need not read its own memory.
///
/// The first two start a run, and the others resume one. A parent hands its own entry to each child that it resumes, so
/// most nodes need only ask [`starts`](Self::starts).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Start,
    /// A new run within one run of a `pipeline_sequence`. Only `rate` and custom nodes tell it from `Start`.
    Again,
    /// The child answered Running in its last tick, and nothing has happened to it since.
    Resume,
    /// The run comes from a snapshot. An action that saved no progress must be halted and started again.
    Restored,
    /// The run was suspended. Its actions have been halted, and must be started again.
    Suspended,
    /// `Suspended`, beneath a `finally` that has cleaned up. The first node with [steps](super::Memory::HAS_STEPS) starts over.
    CleanedUp,
}

// The casts are for unoptimized builds, where `==` is a call and `matches!` costs three times as much.
#[tick_path]
impl Entry {
    #[must_use]
    pub fn starts(self) -> bool {
        (self as u8) < Self::Resume as u8
    }

    #[must_use]
    pub fn resumes(self) -> bool {
        self as u8 >= Self::Resume as u8
    }

    /// Whether this is `Resume` itself, the entry of nearly every tick.
    pub(crate) fn is_plain(self) -> bool {
        self as u8 == Self::Resume as u8
    }

    /// Whether it resumes a run that was restored or suspended.
    pub(crate) fn picks_up(self) -> bool {
        self as u8 > Self::Resume as u8
    }

    pub(crate) fn was_suspended(self) -> bool {
        self as u8 >= Self::Suspended as u8
    }

    /// The entry of a child, given whether its parent left it running.
    pub(crate) fn of_child(self, is_running: bool) -> Self {
        if self.resumes() && is_running { self } else { Self::Start }
    }

    /// The entry of a decorator's child, which runs exactly when the decorator does.
    pub(crate) fn passed_on(self) -> Self {
        if self as u8 == Self::Again as u8 { Self::Start } else { self }
    }

    /// What this means for a node with steps.
    pub(crate) fn at_steps(self) -> Self {
        if self as u8 == Self::CleanedUp as u8 { Self::Start } else { self }
    }

    /// How to end the run of a child that has not had this tick. A suspended child has been halted already.
    pub(crate) fn cut(self) -> Cut {
        if self.was_suspended() { Cut::Discard } else { Cut::Halt }
    }
}
