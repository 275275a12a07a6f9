/// How a tree goes on from a snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Restored {
    /// For a process that restarted. The next tick first suspends the run that died: each action that was running gets its `halt`,
    /// and each `finally` its call. The tree then carries on from its place, and those actions get `start` again. Timers stand still
    /// until that tick.
    StartAgain,
    /// For a game that saved its context too. The run goes on exactly, with no `start`. An action or a control that has fields
    /// and does not [save them](crate::snapshot) is halted and started again, as a `future` is.
    CarryOn,
}

/// Where a node stood when the snapshot was taken. Its parent knows. An idle node's own state is stale, and is left out.
///
/// A record holds the number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Life {
    Idle = 0,
    /// Idle, and its next entry is `Again`.
    Rerun = 1,
    Suspended = 2,
    /// Suspended beneath a `finally`, which holds down to the first node with steps.
    SuspendedToSteps = 3,
    Running = 4,
    /// It has no run, but its parent will resume it, and it must then start. Only a migration leaves a node so.
    Starting = 5,
    /// Idle, and its parent remembers it as done. Only the parent says this: the node itself is told `Idle`.
    Passed = 6,
}

impl Life {
    #[must_use]
    pub fn is_in_run(self) -> bool {
        matches!(self, Self::Suspended | Self::SuspendedToSteps | Self::Running)
    }

    /// Whether its parent will resume it.
    #[must_use]
    pub fn is_awaited(self) -> bool {
        self.is_in_run() || self == Self::Starting
    }

    /// What this means for a node with steps.
    #[must_use]
    pub fn at_steps(self) -> Self {
        if self == Self::SuspendedToSteps { Self::Idle } else { self }
    }
}
