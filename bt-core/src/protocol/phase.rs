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
    /// Restored with `StartAgain`. The run that died is owed its ends, so the next tick first suspends it.
    Restarted,
    /// Its next tick has the [`Pickup`] of this name.
    Restored,
    Suspended,
    CleanedUp,
}

/// In a program that never sets this, link-time optimization drops the code with which each tree picks up a run.
static SOME_TREE_PICKS_UP: AtomicBool = AtomicBool::new(false);

impl Phase {
    /// Each phase after `Interrupted` must pass through this, or [`may_pick_up`](Self::may_pick_up) would not know.
    #[inline]
    pub(crate) fn announced(self) -> Self {
        SOME_TREE_PICKS_UP.store(true, Relaxed);
        self
    }

    /// How the next tick resumes, if it does.
    #[inline]
    pub(crate) fn pickup(self) -> Option<Pickup> {
        match self {
            Self::Running => Some(Pickup::None),
            Self::Restored => Some(Pickup::Restored),
            Self::Restarted | Self::Suspended => Some(Pickup::Suspended),
            Self::CleanedUp => Some(Pickup::CleanedUp),
            Self::Idle | Self::Skipped | Self::Interrupted => None,
        }
    }

    #[inline]
    pub(crate) fn is_running(self) -> bool {
        matches!(self, Self::Running | Self::Restarted | Self::Restored)
    }

    #[inline]
    pub(crate) fn may_pick_up() -> bool {
        SOME_TREE_PICKS_UP.load(Relaxed)
    }
}
