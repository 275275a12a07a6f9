//! The ways in which a run ends early.

use bt_macros::tick_path;

/// How a run is cut short. One walk, `dispatch::node::cut!`, carries each of these down the tree.
///
/// The first four follow the running children, and halt the user's code that they meet. The last three are *sweeps*. They
/// visit every node and go by what each one [owes](super::Memory::owes_end), so they work when the parents are out of date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// Each node keeps its place, for a later tick to carry on.
    Suspend,
    /// `Suspend`, beneath a `finally`. It holds down to the first node with [steps](super::Memory::HAS_STEPS).
    SuspendToSteps,
    /// The node is part of a suspension, but will not keep its place.
    StartOver,
    /// The run is over.
    Halt,
    /// The run was suspended, and will not be carried on. Only its values are left to drop.
    Discard,
    /// Gives every end that is owed.
    Sweep,
    /// `Sweep`, of a node that was running when something panicked. Observers hear of that.
    AfterPanic,
    /// Writes off every end that is owed, and calls none of the user's code. It comes with no context.
    GiveUp,
}

#[tick_path]
impl Cut {
    #[must_use]
    pub fn keeps_place(self) -> bool {
        self as u8 <= Self::SuspendToSteps as u8
    }

    #[must_use]
    pub fn sweeps(self) -> bool {
        self as u8 >= Self::Sweep as u8
    }

    /// What this means for a node with steps.
    pub(crate) fn at_steps(self) -> Self {
        if matches!(self, Self::SuspendToSteps) { Self::StartOver } else { self }
    }
}
