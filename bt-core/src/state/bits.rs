use bt_macros::tick_path;

use crate::archive::Archive;
use crate::protocol::{Cut, Entry, Env, Link, Siblings};

/// A set of child indices. `tree!` sizes it to the node; indices beyond it are never members.
#[derive(Clone)]
pub(crate) struct Bits<const BYTES: usize>([u8; BYTES]);

#[tick_path]
impl<const BYTES: usize> Bits<BYTES> {
    pub(crate) const EMPTY: Self = Self([0; BYTES]);

    pub(crate) fn contains(&self, index: usize) -> bool {
        index / 8 < BYTES && self.0[index / 8] & (1 << (index % 8)) != 0
    }

    pub(crate) fn set(&mut self, index: usize, member: bool) {
        if index / 8 < BYTES {
            let byte = &mut self.0[index / 8];
            let bit = 1 << (index % 8);
            *byte = if member { *byte | bit } else { *byte & !bit };
        }
    }

    pub(crate) fn without(&self, others: &Self) -> Self {
        Self(core::array::from_fn(|byte| self.0[byte] & !others.0[byte]))
    }

    /// The lowest member from `index` on.
    pub(crate) fn first_from(&self, mut index: usize) -> Option<usize> {
        while index < BYTES * 8 {
            let rest = self.0[index / 8] >> (index % 8);
            if rest != 0 {
                return Some(index + rest.trailing_zeros() as usize);
            }
            index = (index / 8 + 1) * 8;
        }
        None
    }

    /// Ends the run of each member, lowest first. The children from `unticked` on have not had this tick, which has that `entry`.
    pub(crate) fn cut<C, L, K: Siblings<C, L>>(
        &self,
        unticked: usize,
        entry: impl Entry,
        children: &mut K,
        context: &mut C,
        env: &mut Env<L, impl Link>,
    ) {
        let mut running = self.first_from(0);
        while let Some(child) = running {
            let cut = if child >= unticked { entry.cut() } else { Cut::Halt };
            children.cut(child, cut, Some(context), env.locals, env.link);
            running = self.first_from(child + 1);
        }
    }

    /// It takes a bit for each child, even where the set has no room since it is always empty. It gives the saved set, with each
    /// member at its present place. If it `needs_all`, a member that is gone makes the node start over.
    pub(crate) fn transfer(&mut self, needs_all: bool, archive: &mut Archive<'_>) -> Self {
        self.transfer_to(needs_all, archive, &|archive, member| archive.place_of(member))
    }

    /// The same, where `place_of` says what has become of a saved member.
    pub(crate) fn transfer_to(
        &mut self,
        needs_all: bool,
        archive: &mut Archive<'_>,
        place_of: &dyn Fn(&Archive<'_>, usize) -> Option<usize>,
    ) -> Self {
        let (mut saved, children) = (Self::EMPTY, archive.saved_children());
        for index in 0..children.div_ceil(8) {
            let byte = archive.exchange(self.0.get(index).copied().unwrap_or(0));
            for member in (0..8).filter(|bit| byte >> bit & 1 == 1).map(|bit| index * 8 + bit) {
                archive.require(member < children);
                let place = place_of(archive, member).filter(|place| place / 8 < BYTES);
                archive.fits(place.is_some() || !needs_all);
                saved.set(place.unwrap_or(usize::MAX), true);
            }
        }
        archive.set(self, saved.clone());
        saved
    }
}
