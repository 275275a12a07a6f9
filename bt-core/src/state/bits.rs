use bt_macros::tick_path;

/// A set of child indices. `tree!` sizes it to the node; indices beyond it are never members.
#[derive(Clone)]
pub(crate) struct Bits<const BYTES: usize>([u8; BYTES]);

#[tick_path]
impl<const BYTES: usize> Bits<BYTES> {
    pub(crate) const EMPTY: Self = Self([0; BYTES]);

    pub(crate) fn contains(&self, index: usize) -> bool {
        self.0.get(index / 8).is_some_and(|byte| byte & (1 << (index % 8)) != 0)
    }

    pub(crate) fn set(&mut self, index: usize, member: bool) {
        if BYTES > 0
            && let Some(byte) = self.0.get_mut(index / 8)
        {
            let bit = 1 << (index % 8);
            *byte = if member { *byte | bit } else { *byte & !bit };
        }
    }

    /// The lowest member from `start` on.
    pub(crate) fn first_from(&self, start: usize) -> Option<usize> {
        let mut index = start;
        while index < BYTES * 8 {
            if self.contains(index) {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    /// Names the members below `end`, lowest first.
    pub(crate) fn each(&self, end: usize, mut name: impl FnMut(usize)) {
        for index in 0..end {
            if self.contains(index) {
                name(index);
            }
        }
    }
}
