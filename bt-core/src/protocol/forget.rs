use bt_macros::tick_path;

/// Kinds of memory that outlast a tick of an idle node. A node says which kind it [keeps](super::Memory::KEEPS), and
/// a halt or a reset says which kinds must go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Forget(u8);

#[tick_path]
impl Forget {
    pub const NOTHING: Self = Self(0);
    /// The user's values that live as long as a run, such as variables. Those that a `resumable` has suspended stay.
    pub const VALUES: Self = Self(1);
    /// The run that a `resumable` has suspended.
    pub const SUSPENSIONS: Self = Self(1 << 1);
    /// Whose turn it is in a `round_robin`.
    pub const TURNS: Self = Self(1 << 2);
    /// The timer of a `cooldown`. It is a limit on the world, and so outlasts an item of a `for_each`.
    pub const COOLING: Self = Self(1 << 3);
    /// The rest of what the manual calls kept memory.
    pub const KEPT: Self = Self(1 << 4);
    /// The keys of an imported tree that the program has not declared.
    pub const KEYS: Self = Self(1 << 5);

    /// When a variable goes, all progress beneath it goes too, since it was about that value.
    pub const PROGRESS: Self = Self::VALUES.and(Self::SUSPENSIONS);
    pub const BETWEEN_RUNS: Self = Self::SUSPENSIONS.and(Self::TURNS).and(Self::COOLING).and(Self::KEPT);
    pub const AT_HALT: Self = Self::VALUES.and(Self::TURNS);
    pub const AT_NEXT_ITEM: Self = Self::AT_HALT.and(Self::SUSPENSIONS).and(Self::KEPT);
    pub const AT_RESTORE: Self = Self::AT_NEXT_ITEM.and(Self::COOLING);
    pub const AT_RESET: Self = Self::AT_RESTORE.and(Self::KEYS);

    #[must_use]
    pub const fn and(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }

    /// Whether the two have a kind in common.
    #[must_use]
    pub const fn has(self, kinds: Self) -> bool {
        self.0 & kinds.0 != 0
    }
}
