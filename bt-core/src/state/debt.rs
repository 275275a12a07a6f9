use bt_macros::tick_path;

use crate::archive::Archive;
use crate::protocol::{Entry, is_rarely};

/// Whether the user's code is owed an end. It is set before the code starts and cleared before it is halted, so it stays
/// right if either panics.
#[derive(Clone, Copy)]
pub(crate) enum Debt {
    None,
    Started,
    /// The code was running when a snapshot was taken, but its progress is lost. It must be halted and started again.
    Inherited,
    /// The same, for an action whose `make` has been edited since. It is made again after its halt.
    Outdated,
}

#[tick_path]
impl Debt {
    /// Whether this tick must start the code. In a run that is picked up, it must unless the code was restored whole.
    pub(crate) fn needs_start<E: Entry>(self) -> bool {
        E::STARTS || (E::MAY_PICK_UP && is_rarely(!self.is_started()))
    }

    /// Asked before a start: whether the code must first be halted.
    pub(crate) fn pays_inherited<E: Entry>(&mut self) -> bool {
        E::MAY_PICK_UP && self.is_inherited() && self.pays()
    }

    /// Clears the debt, and says whether there was one.
    pub(crate) fn pays(&mut self) -> bool {
        let was_owed = self.is_owed();
        *self = Self::None;
        was_owed
    }

    pub(crate) fn is_started(self) -> bool {
        self as u8 == Self::Started as u8
    }

    pub(crate) fn is_inherited(self) -> bool {
        self as u8 >= Self::Inherited as u8
    }

    pub(crate) fn is_owed(self) -> bool {
        self as u8 != Self::None as u8
    }

    pub(crate) fn restore(&mut self, archive: &Archive<'_>, has_progress: bool) {
        if archive.inherits_debt() {
            *self = if has_progress { Self::Started } else { Self::Inherited };
        }
    }
}
