use bt_macros::tick_path;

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

    /// Halts each member, lowest first.
    pub(crate) fn halt<C, L, K: Children<C, L>>(&self, children: &mut K, context: &mut C, env: &mut Env<L, impl Link>) {
        let mut running = self.first_from(0);
        while let Some(child) = running {
            children.halt(child, context, env.locals, env.link);
            running = self.first_from(child + 1);
        }
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

#[tick_path]
pub(crate) fn has_bit(bytes: &[u8], index: usize) -> bool {
    index / 8 < bytes.len() && bytes[index / 8] & (1 << (index % 8)) != 0
}
