use bt_macros::tick_path;

use crate::archive::Archive;
use crate::protocol::{Entry, Forget, Phase, Pickup};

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

    /// Whether code that needs a start must first be halted, for the run that a snapshot interrupted.
    pub(crate) fn is_inherited(self, pickup: Pickup) -> bool {
        pickup.is_some() && Phase::may_pick_up() && self as u8 == Self::Inherited as u8
    }

    pub(crate) fn is_started(self) -> bool {
        self as u8 == Self::Started as u8
    }

    pub(crate) fn is_owed(self) -> bool {
        self as u8 != Self::None as u8
    }

    pub(crate) fn forget(&mut self, what: Forget) {
        if what.has(Forget::DEBTS) {
            *self = Self::None;
        }
    }

    pub(crate) fn restore(&mut self, archive: &Archive<'_>, has_progress: bool) {
        if archive.restores_run() {
            *self = if has_progress { Self::Started } else { Self::Inherited };
        }
    }
}
