use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use super::Pickup;

/// Where a tree stands between calls. One that a parent owns is never in a run: the parent keeps track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Idle,
    Running,
    /// Idle, after a tick that skipped the root.
    Skipped,
    /// The last call panicked.
    Interrupted,
    /// Its next tick has this [`Pickup`].
    Suspended,
    Restored,
}

/// In a program that never sets this, link-time optimization drops the code with which each tree picks up a run.
static SOME_TREE_PICKS_UP: AtomicBool = AtomicBool::new(false);

impl Phase {
    /// The phase of a tree whose next tick has `pickup`.
    #[inline]
    pub(crate) fn before(pickup: Pickup) -> Self {
        SOME_TREE_PICKS_UP.store(true, Relaxed);
        match pickup {
            Pickup::None | Pickup::Shared => Self::Running,
            Pickup::Suspended => Self::Suspended,
            Pickup::Restored => Self::Restored,
        }
    }

    /// How the next tick resumes, if it does.
    #[inline]
    pub(crate) fn pickup(self) -> Option<Pickup> {
        match self {
            Self::Running => Some(Pickup::None),
            Self::Suspended => Some(Pickup::Suspended),
            Self::Restored => Some(Pickup::Restored),
            Self::Idle | Self::Skipped | Self::Interrupted => None,
        }
    }

    #[inline]
    pub(crate) fn may_pick_up() -> bool {
        SOME_TREE_PICKS_UP.load(Relaxed)
    }
}
