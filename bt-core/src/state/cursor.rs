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

    pub(crate) fn replace(&mut self, index: usize) -> usize {
        let old = self.get();
        self.set(index);
        old
    }

    /// Where a tick with the entry `E` begins: at the running child, or at the first.
    pub(crate) fn first_child<E: Entry>(self, children: Facts) -> usize {
        if E::STARTS { 0 } else { self.running(children) }
    }

    /// If only one child can run, this need not read the cursor.
    pub(crate) fn running(self, children: Facts) -> usize {
        if children.runners == 1 { children.last_runner as usize } else { self.get() }
    }

    pub(crate) fn transfer(&mut self, archive: &mut Archive<'_>) {
        archive.field(&mut self.0);
        if self.get() >= archive.children {
            archive.require(false);
            self.0 = 0;
        }
    }
}
