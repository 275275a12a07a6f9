use core::fmt;

/// What a node answers to a tick.
///
/// There will never be a fourth variant. Put the reason for a failure in the context.
///
/// ```
/// use bt_core::Status;
///
/// let answers = [Status::from(true), Status::from(false), Status::Running];
/// assert_eq!(answers.map(Status::is_success), [true, false, false]);
/// assert_eq!(answers.map(Status::is_failure), [false, true, false]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Status {
    /// The node finished and did its job.
    Success,
    /// The node finished without doing its job.
    Failure,
    /// The node needs another tick, or a halt.
    Running,
}

impl Status {
    /// Whether this is [`Status::Success`].
    #[inline]
    #[must_use]
    pub const fn is_success(self) -> bool {
        matches!(self, Self::Success)
    }

    /// Whether this is [`Status::Failure`].
    #[inline]
    #[must_use]
    pub const fn is_failure(self) -> bool {
        matches!(self, Self::Failure)
    }

    /// Whether this is [`Status::Running`].
    #[inline]
    #[must_use]
    pub const fn is_running(self) -> bool {
        matches!(self, Self::Running)
    }
}

/// `true` is [`Status::Success`] and `false` is [`Status::Failure`].
impl From<bool> for Status {
    #[inline]
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Success => "Success",
            Self::Failure => "Failure",
            Self::Running => "Running",
        })
    }
}
