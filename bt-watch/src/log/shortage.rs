//! How much history a log gives up to a full disk.
//!
//! Alone on the disk, a log fills again whatever it frees, and so keeps its size. If it shrinks, another program is taking the space,
//! and deleting on would destroy the history for nothing. So the log stops at two thirds of its size. After ten minutes it gives up
//! one more file, to learn whether the other program has stopped, and after each such trial it waits twice as long.

use std::io::{self, ErrorKind};
use std::time::Duration;

const FIRST_WAIT: Duration = Duration::from_secs(600);

pub fn is_lack_of_space(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
}

pub struct Shortage {
    /// A log that is no larger deletes nothing, but for a trial.
    floor_bytes: u64,
    /// By the wall clock.
    latest_deletion: u64,
    wait: Duration,
}

impl Shortage {
    pub const NONE: Self = Self { floor_bytes: 0, latest_deletion: 0, wait: FIRST_WAIT };

    /// Whether a log that wants `log_bytes` in all, and does not get them, may delete its oldest file now.
    pub fn allows_deleting(&mut self, oldest_bytes: u64, log_bytes: u64, wall: u64) -> bool {
        self.floor_bytes = self.floor_bytes.max(log_bytes / 3 * 2);
        if self.floor_bytes > 0 && log_bytes <= self.floor_bytes {
            if Duration::from_nanos(wall.abs_diff(self.latest_deletion)) < self.wait {
                return false;
            }
            // The trial succeeds if the log gets half of that file's space back.
            (self.floor_bytes, self.wait) = (log_bytes.saturating_sub(oldest_bytes / 2), self.wait.saturating_mul(2));
        }
        self.latest_deletion = wall;
        true
    }

    pub fn end_if_there_is_room(&mut self, log_bytes: u64, free_bytes: u64) {
        if free_bytes / 2 > log_bytes {
            *self = Self::NONE;
        }
    }
}
