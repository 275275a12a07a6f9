use bt_macros::tick_path;

use crate::archive::Archive;
use crate::protocol::{Children, Env, Link};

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

    /// Halts each member, lowest first. The children after `ticked` have not had this tick.
    pub(crate) fn halt<C, L, K: Children<C, L>>(
        &self,
        ticked: usize,
        children: &mut K,
        context: &mut C,
        env: &mut Env<L, impl Link>,
    ) {
        let mut running = self.first_from(0);
        while let Some(child) = running {
            if !(env.pickup.was_suspended() && child > ticked) {
                children.halt(child, context, env.locals, env.link);
            }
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

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

#[tick_path]
pub(crate) fn has_bit(bytes: &[u8], index: usize) -> bool {
    index / 8 < bytes.len() && bytes[index / 8] & (1 << (index % 8)) != 0
}
