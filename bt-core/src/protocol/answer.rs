//! What a child tells its parent.

use bt_macros::tick_path;

use crate::model::Status;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Success,
    Failure,
    Running,
    /// The node has ended, or never began, with no result. No keyword of `tree!` answers this of its
    /// own accord, but each parent has a rule for it.
    Skipped,
}

#[tick_path]
impl Answer {
    #[must_use]
    pub fn of(status: Status) -> Self {
        match status {
            Status::Success => Self::Success,
            Status::Failure => Self::Failure,
            Status::Running => Self::Running,
        }
    }

    pub(crate) fn success_if(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }

    pub(crate) fn is_running(self) -> bool {
        self as u8 == Self::Running as u8
    }

    /// For those who know only three statuses.
    pub(crate) fn status(self) -> Status {
        match self {
            Self::Success | Self::Skipped => Status::Success,
            Self::Failure => Status::Failure,
            Self::Running => Status::Running,
        }
    }
}
