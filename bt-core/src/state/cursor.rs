use bt_macros::tick_path;

use crate::archive::Archive;
use crate::protocol::{Entry, Facts};

/// The one child, or arm, of a node that is running. It means nothing while the node is idle.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor(u8);

#[tick_path]
impl Cursor {
    pub(crate) const FIRST: Self = Self(0);

    pub(crate) fn get(self) -> usize {
        self.0 as usize
    }

    #[expect(clippy::cast_possible_truncation, reason = "`tree!` allows 255 children")]
    pub(crate) fn set(&mut self, index: usize) {
        self.0 = index as u8;
    }

    /// The running child if `entry` resumes, and otherwise the first.
    pub(crate) fn first_child(self, entry: Entry, children: Facts) -> usize {
        match children.runners {
            _ if entry.starts() => 0,
            1 => children.last_runner as usize,
            _ => self.get(),
        }
    }

    pub(crate) fn transfer(&mut self, archive: &mut Archive<'_>) {
        archive.field(&mut self.0);
        if self.get() >= archive.children {
            archive.require(false);
            self.0 = 0;
        }
    }
}
