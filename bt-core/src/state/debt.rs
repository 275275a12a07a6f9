use bt_macros::tick_path;

use crate::archive::Archive;
use crate::protocol::{Entry, Forget, Pickup};

/// Whether the user's code is owed an end. It is set before the code starts and cleared before it is halted, so it stays
/// true to life if either panics.
#[derive(Clone, Copy)]
pub(crate) enum Debt {
    None,
    Started,
    /// It was running when a snapshot was taken, but its progress is lost.
    Inherited,
}

#[tick_path]
impl Debt {
    pub(crate) fn needs_start(self, entry: Entry, pickup: Pickup) -> bool {
        // The flag alone would do, but an optimized tick mostly knows the other two without looking.
        if cfg!(debug_assertions) || !pickup.is_plain() { !self.is_started() } else { entry.starts() }
    }

    pub(crate) fn is_started(self) -> bool {
        self as u8 == Self::Started as u8
    }

    pub(crate) fn is_owed(self) -> bool {
        self as u8 != Self::None as u8
    }

    pub(crate) fn forget(&mut self, what: Forget) {
        if matches!(what, Forget::Debts) {
            *self = Self::None;
        }
    }

    pub(crate) fn restore(&mut self, archive: &Archive<'_>, has_progress: bool) {
        if archive.carries_on() {
            *self = if has_progress { Self::Started } else { Self::Inherited };
        }
    }
}
