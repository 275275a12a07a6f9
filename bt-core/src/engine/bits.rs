/// A set of child indices. `tree!` sizes it to the node; indices beyond it are never members.
#[derive(Clone)]
pub(crate) struct Bits<const BYTES: usize>([u8; BYTES]);

impl<const BYTES: usize> Bits<BYTES> {
    pub(crate) const EMPTY: Self = Self([0; BYTES]);

    #[inline(always)]
    pub(crate) fn contains(&self, index: usize) -> bool {
        self.0.get(index / 8).is_some_and(|byte| byte & (1 << (index % 8)) != 0)
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, member: bool) {
        if let Some(byte) = self.0.get_mut(index / 8) {
            let bit = 1 << (index % 8);
            *byte = if member { *byte | bit } else { *byte & !bit };
        }
    }

    /// The lowest member from `start` on.
    #[inline(always)]
    pub(crate) fn first_from(&self, start: usize) -> Option<usize> {
        (start..BYTES * 8).find(|&index| self.contains(index))
    }

    /// Halts the members, first to last.
    #[inline(always)]
    pub(crate) fn halt_each<C>(&self, children: &mut impl super::ChildNodes<C>) {
        for index in 0..children.len() {
            if self.contains(index) {
                children.halt(index);
            }
        }
    }
}
