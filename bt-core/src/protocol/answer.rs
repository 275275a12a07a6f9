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
    pub(crate) fn is_running(self) -> bool {
        matches!(self, Self::Running)
    }
}

#[tick_path]
impl From<Status> for Answer {
    fn from(status: Status) -> Self {
        match status {
            Status::Success => Self::Success,
            Status::Failure => Self::Failure,
            Status::Running => Self::Running,
        }
    }
}

#[tick_path]
impl From<bool> for Answer {
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

/// An [`Answer`] in two parts, so that a reader who knows only three statuses need not test for a fourth.
#[derive(Clone, Copy)]
pub struct Reply {
    /// Success, if skipped.
    pub(crate) status: Status,
    skipped: bool,
}

#[tick_path]
impl Reply {
    pub(crate) fn answer(self, heeds_skips: bool) -> Answer {
        if heeds_skips && self.skipped { Answer::Skipped } else { self.status.into() }
    }
}

#[tick_path]
impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        let status = match answer {
            Answer::Success | Answer::Skipped => Status::Success,
            Answer::Failure => Status::Failure,
            Answer::Running => Status::Running,
        };
        Self { status, skipped: matches!(answer, Answer::Skipped) }
    }
}

#[tick_path]
impl From<Status> for Reply {
    fn from(status: Status) -> Self {
        Self { status, skipped: false }
    }
}
