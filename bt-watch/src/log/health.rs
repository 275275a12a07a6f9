use std::fmt;
use std::io::{self, ErrorKind, Write};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::feed::Lost;

/// What a log lacks of this run. The default is a log that is whole.
///
/// Old files that the log deleted are no loss, and neither are finished files that someone took from a working log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Losses {
    /// How many ticks it says nothing of.
    pub ticks: u64,
    /// How many notes it lacks.
    pub notes: u64,
    /// Why it cannot be written now, such as `StorageFull`. An error whose cost is unknown, such as a failed sync, stays for good.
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

/// What the log's threads tell the program. The lock is never held over a call to the system.
#[derive(Debug, Default)]
pub struct Health {
    latest: Mutex<(Lost, Option<ErrorKind>)>,
    lasting_error: OnceLock<ErrorKind>,
}

impl Health {
    pub(super) fn report(&self, lost: Lost, error: Option<ErrorKind>) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = (lost, error);
    }

    /// For an error after which nobody can count what is lost.
    pub(super) fn report_for_good(&self, error: &io::Error) {
        if self.lasting_error.set(error.kind()).is_ok() {
            warn(error);
        }
    }

    pub fn losses(&self, mut unsent: Lost) -> Losses {
        let (unwritten, error) = *self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        unsent += unwritten;
        Losses { ticks: unsent.ticks, notes: unsent.notes, error: error.or(self.lasting_error.get().copied()) }
    }
}

/// For programs that never ask for their losses. `eprintln!` would panic if standard error is a file on the same full disk.
pub fn warn(problem: impl fmt::Display) {
    _ = io::stderr().write_all(format!("bt-watch: {problem}\n").as_bytes());
}
