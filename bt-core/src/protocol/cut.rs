//! The ways in which a run ends early, and what nodes forget.

use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use bt_macros::tick_path;

/// How a run is cut short. All but `Discard` halt the user's code that is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// Each node keeps its place, for a later tick to carry on.
    Suspend,
    /// `Suspend`, beneath a `finally`. It holds down to the first node with [steps](super::Memory::HAS_STEPS).
    SuspendToSteps,
    /// The node is part of a suspension, but will start over.
    StartOver,
    /// The run is over.
    Halt,
    /// The run was suspended, and will not be carried on. Only its values are left to drop.
    Discard,
}

/// In a program that never sets this, link-time optimization drops the code that stops timers.
static SOME_TREE_SUSPENDS: AtomicBool = AtomicBool::new(false);

#[tick_path]
impl Cut {
    /// Each suspension must begin with this, or [`stops_timers`](Self::stops_timers) would not know.
    pub(crate) fn suspension() -> Self {
        SOME_TREE_SUSPENDS.store(true, Relaxed);
        Self::Suspend
    }

    pub(crate) fn stops_timers(self) -> bool {
        self.keeps_place() && SOME_TREE_SUSPENDS.load(Relaxed)
    }

    pub(crate) fn keeps_place(self) -> bool {
        self as u8 <= Self::SuspendToSteps as u8
    }

    /// What this means for a node with steps.
    pub(crate) fn at_steps(self) -> Self {
        if matches!(self, Self::SuspendToSteps) { Self::StartOver } else { self }
    }
}

/// A set of things to forget.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Forget(u8);

#[tick_path]
impl Forget {
    /// The ends that are owed, when their context cannot be reached.
    pub const DEBTS: Self = Self(1);
    /// The user's values that live as long as a run, such as variables. Those that a `resumable` has suspended stay.
    pub const VALUES: Self = Self(1 << 1);
    /// The progress that each `resumable` has suspended.
    pub const SUSPENSIONS: Self = Self(1 << 2);
    /// Whose turn it is in a `round_robin`.
    pub const TURNS: Self = Self(1 << 3);
    /// The timer of each `cooldown`. It is a limit on the world, and outlasts a job.
    pub const COOLING: Self = Self(1 << 4);
    /// The rest of what the manual calls kept memory.
    pub const KEPT: Self = Self(1 << 5);

    /// What was about a value that is gone.
    pub const PROGRESS: Self = Self::VALUES.and(Self::SUSPENSIONS);
    pub const AT_HALT: Self = Self::VALUES.and(Self::TURNS);
    pub const AT_NEXT_ITEM: Self = Self::AT_HALT.and(Self::SUSPENSIONS).and(Self::KEPT);
    pub const AT_RESET: Self = Self::AT_NEXT_ITEM.and(Self::COOLING);

    #[must_use]
    pub const fn and(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }

    #[must_use]
    pub fn has(self, part: Self) -> bool {
        self.0 & part.0 != 0
    }
}
