//! What a parent tells a child that it ticks: to start a run, or to resume one.
//!
//! The parent knows which, so an idle child need not read its own memory. And since each entry is a type, a node's tick is compiled
//! once for starting and once for resuming, and neither copy has to ask.

use bt_macros::tick_path;

use super::Cut;

/// [`Start`], [`Resume`] or [`ResumeWith`]. A parent hands its own entry to each child that it resumes.
#[tick_path]
pub trait Entry: Copy {
    const STARTS: bool = false;

    /// Whether it can have a [`Pickup`]. Where it cannot, nodes have no code for one.
    const MAY_PICK_UP: bool = false;

    /// Whether that can be [`Pickup::CleanedUp`].
    const UNDER_FINALLY: bool = false;

    fn erased(self) -> AnyEntry;

    /// The entry for a decorator's child, which runs exactly when the decorator does.
    #[must_use]
    fn passed_on(self) -> Self {
        self
    }

    fn pickup(self) -> Pickup {
        Pickup::None
    }

    fn is_again(self) -> bool {
        matches!(self.erased(), AnyEntry::Start(Start::Again))
    }

    /// Whether it resumes a run that was restored or suspended.
    fn picks_up(self) -> bool {
        !matches!(self.pickup(), Pickup::None)
    }

    fn was_suspended(self) -> bool {
        matches!(self.pickup(), Pickup::Suspended | Pickup::CleanedUp)
    }

    /// How to end the run of a child that has not had this tick. A suspended child has been halted already.
    fn cut(self) -> Cut {
        if self.was_suspended() { Cut::Discard } else { Cut::Halt }
    }
}

#[derive(Clone, Copy)]
pub enum Start {
    New,
    /// A new run within one run of a `pipeline_sequence`. Only `rate` and custom nodes tell it from `New`.
    Again,
}

#[tick_path]
impl Entry for Start {
    const STARTS: bool = true;

    fn erased(self) -> AnyEntry {
        AnyEntry::Start(self)
    }

    fn passed_on(self) -> Self {
        Self::New
    }
}

/// The child answered Running in its last tick, and nothing has happened to it since.
#[derive(Clone, Copy)]
pub struct Resume;

#[tick_path]
impl Entry for Resume {
    fn erased(self) -> AnyEntry {
        AnyEntry::Resume(Pickup::None)
    }
}

/// The child answered Running in its last tick, and may have been restored or suspended since.
#[derive(Clone, Copy)]
pub struct ResumeWith<const UNDER_FINALLY: bool>(pub Pickup);

#[tick_path]
impl<const UNDER_FINALLY: bool> Entry for ResumeWith<UNDER_FINALLY> {
    const MAY_PICK_UP: bool = true;
    const UNDER_FINALLY: bool = UNDER_FINALLY;

    fn erased(self) -> AnyEntry {
        AnyEntry::Resume(self.0)
    }

    fn pickup(self) -> Pickup {
        self.0
    }
}

/// What has happened to a run since its last tick. Most nodes can ignore it.
#[derive(Clone, Copy)]
pub enum Pickup {
    None,
    /// The run comes from a snapshot. An action that saved no progress must be halted and started again.
    Restored,
    /// The run was suspended. Its actions have been halted, and must be started again.
    Suspended,
    /// `Suspended`, beneath a `finally` that has cleaned up. The first node with [steps](super::Memory::HAS_STEPS) starts over.
    CleanedUp,
}

/// An entry for code that cannot be generic: a closure, or a method behind `dyn`.
#[derive(Clone, Copy)]
pub enum AnyEntry {
    Start(Start),
    Resume(Pickup),
}
