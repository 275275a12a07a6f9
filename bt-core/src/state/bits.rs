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

    /// It takes a bit for each child, even where the set has no room since it is always empty.
    pub(crate) fn transfer(&mut self, archive: &mut Archive<'_>) {
        for index in 0..archive.children.div_ceil(8) {
            let saved = archive.exchange(self.0.get(index).copied().unwrap_or(0));
            match self.0.get_mut(index) {
                Some(byte) => *byte = saved,
                None => archive.require(saved == 0),
            }
        }
        archive.require(self.first_from(archive.children).is_none());
    }
}
