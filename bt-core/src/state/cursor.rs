use bt_macros::tick_path;

use crate::archive::Archive;
use crate::protocol::{Entry, Facts, is_rarely};

/// The one child, or arm, of a node that is running. It means nothing while the node is idle.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor(u8);

#[tick_path]
impl Cursor {
    pub(crate) const FIRST: Self = Self(0);
    /// No child has this index.
    pub(crate) const FRESH: Self = Self(u8::MAX);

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

    /// Whether it names no child, since the node is to start over.
    pub(crate) fn is_fresh(self) -> bool {
        self.0 == Self::FRESH.0
    }

    /// The same, asked in a tick.
    pub(crate) fn starts<E: Entry>(self) -> bool {
        E::STARTS || (E::MAY_PICK_UP && is_rarely(self.is_fresh()))
    }

    /// The child that a tick with the entry `E` resumes, unless it starts at the first.
    pub(crate) fn resumed<E: Entry>(self, children: Facts) -> Option<usize> {
        if self.starts::<E>() { None } else { Some(self.running(children)) }
    }

    /// If only one child can run, this need not read the cursor.
    pub(crate) fn running(self, children: Facts) -> usize {
        if children.runners == 1 { children.last_runner as usize } else { self.get() }
    }

    /// It gives the saved child's present place.
    pub(crate) fn transfer(&mut self, archive: &mut Archive<'_>) -> usize {
        let saved = archive.exchange(self.0);
        let place = archive.child(saved.into()).unwrap_or(0);
        if archive.restores() {
            self.set(place);
        }
        place
    }

    /// For a cursor that says whose turn is next. If that child is gone, it is the first's.
    pub(crate) fn transfer_turn(&mut self, archive: &mut Archive<'_>) {
        let saved = usize::from(archive.exchange(self.0));
        archive.require(saved < archive.saved_children());
        if archive.restores() {
            self.set(archive.place_of(saved).filter(|_| saved > 0).unwrap_or(0));
        }
    }

    /// For a cursor that says how many children are done. It stays as it is, whichever child comes next.
    pub(crate) fn transfer_count(&mut self, archive: &mut Archive<'_>) {
        let saved = archive.exchange(self.0);
        archive.keep_places();
        archive.fits(usize::from(saved) < archive.children);
        archive.set(self, if usize::from(saved) < archive.children { Self(saved) } else { Self::FIRST });
    }
}
