use bt_macros::tick_path;

use crate::archive::Archive;
use crate::protocol::Entry;

/// Whether the user's code is owed an end. It is set before the code starts and cleared before it is halted, so it stays
/// right if either panics.
#[derive(Clone, Copy)]
pub(crate) enum Debt {
    None,
    Started,
    /// The code was running when a snapshot was taken, but its progress is lost. It must be halted and started again.
    Inherited,
}

#[tick_path]
impl Debt {
    /// A tick asks this first, and halts the code if it is true.
    pub(crate) fn pays_inherited(&mut self, entry: impl Entry) -> bool {
        entry.picks_up() && self.is_inherited() && self.pays()
    }

    /// A tick asks this second, and starts the code if it is true.
    pub(crate) fn starts<E: Entry>(&mut self, entry: E) -> bool {
        let starts = E::STARTS || (entry.picks_up() && !self.is_started());
        if starts {
            *self = Self::Started;
        }
        starts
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
        self as u8 == Self::Inherited as u8
    }

    pub(crate) fn is_owed(self) -> bool {
        self as u8 != Self::None as u8
    }

    pub(crate) fn restore(&mut self, archive: &Archive<'_>, has_progress: bool) {
        if archive.restores_run() {
            *self = if has_progress { Self::Started } else { Self::Inherited };
        }
    }
}
