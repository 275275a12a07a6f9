use std::fmt;
use std::io::ErrorKind;
use std::sync::{Mutex, PoisonError};

use crate::feed::Lost;

/// What a log lacks. The default is a log that is whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Losses {
    /// How many ticks it says nothing of.
    pub ticks: u64,
    /// How many notes it lacks.
    pub notes: u64,
    /// Why it cannot be written now, such as `StorageFull`.
    pub error: Option<ErrorKind>,
}

impl Losses {
    /// Whether nothing is lost, and nothing is wrong.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the log has lost {} ticks and {} notes", self.ticks, self.notes)?;
        self.error.map_or(Ok(()), |error| write!(formatter, ", and cannot be written: {error}"))
    }
}

/// What the writer's thread tells the program. The lock is never held over a call to the system.
#[derive(Debug, Default)]
pub struct Health(Mutex<(Lost, Option<ErrorKind>)>);

impl Health {
    pub(super) fn report(&self, lost: Lost, error: Option<ErrorKind>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = (lost, error);
    }

    pub fn losses(&self, mut unsent: Lost) -> Losses {
        let (unwritten, error) = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        unsent += unwritten;
        Losses { ticks: unsent.ticks, notes: unsent.notes, error }
    }
}
