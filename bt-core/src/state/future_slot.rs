//! Where a `future` leaf keeps its future. A tree can move between ticks, and a future that has been polled may not.

use core::marker::PhantomData;
use core::pin::Pin;

pub use own::{OwnSlot, own_slot, pin_in_tree};

pub trait Slot {
    type Future: Future;

    /// `None` if there never was one.
    fn get(&mut self) -> Option<Pin<&mut Option<Self::Future>>>;

    fn put(&mut self, future: Self::Future) {
        if let Some(mut slot) = self.get() {
            slot.set(Some(future));
        }
    }
}

/// The caller's.
impl<F: Future> Slot for Pin<&mut Option<F>> {
    type Future = F;

    #[inline]
    fn get(&mut self) -> Option<Pin<&mut Option<F>>> {
        Some(self.as_mut())
    }
}

/// Tells rustc what the caller's storage holds.
#[must_use]
pub const fn pinned<F>(_: PhantomData<F>, storage: Pin<&mut Option<F>>) -> Pin<&mut Option<F>> {
    storage
}

/// The slot of a future without `storage`.
#[cfg(feature = "alloc")]
mod own {
    use alloc::boxed::Box;

    use super::{PhantomData, Pin, Slot};

    pub struct OwnSlot<F>(Option<Pin<Box<Option<F>>>>);

    impl<F> OwnSlot<F> {
        pub const EMPTY: Self = Self(None);
    }

    #[must_use]
    pub const fn own_slot<F>(_: PhantomData<F>, _: fn(&mut Option<F>)) -> OwnSlot<F> {
        OwnSlot::EMPTY
    }

    /// The macro cannot see the features, so it writes this call in any case.
    pub fn pin_in_tree<F>(_: &mut Option<F>) {}

    impl<F: Future> Slot for OwnSlot<F> {
        type Future = F;

        #[inline]
        fn get(&mut self) -> Option<Pin<&mut Option<F>>> {
            self.0.as_mut().map(Pin::as_mut)
        }

        #[inline]
        fn put(&mut self, future: F) {
            self.0.get_or_insert_with(|| Box::pin(None)).set(Some(future));
        }
    }
}

#[cfg(not(feature = "alloc"))]
mod own {
    use super::{PhantomData, Pin, Slot};

    #[diagnostic::on_unimplemented(
        message = "without the feature `alloc` of `bt-core`, this `future` needs `storage`",
        label = "it is not `Unpin`, so it cannot live in the tree",
        note = "write `let slot = core::pin::pin!(None);` before the tree, and add `storage = slot`"
    )]
    pub trait LivesInTree: Unpin {}

    #[diagnostic::do_not_recommend]
    impl<F: Unpin> LivesInTree for F {}

    /// A named tree's.
    pub struct OwnSlot<F>(Option<F>);

    impl<F> OwnSlot<F> {
        pub const EMPTY: Self = Self(None);
    }

    impl<F: Future + LivesInTree> Slot for OwnSlot<F> {
        type Future = F;

        #[inline]
        fn get(&mut self) -> Option<Pin<&mut Option<F>>> {
            Some(Pin::new(&mut self.0))
        }
    }

    /// An inline tree's. The bound is in the body of the closure that pins, so rustc reports it once, and not at each use of the tree.
    pub struct PinnedBy<F, P>(Option<F>, P);

    pub const fn own_slot<F, P: Fn(&mut Option<F>) -> Pin<&mut Option<F>>>(
        _: PhantomData<F>,
        pin: P,
    ) -> PinnedBy<F, P> {
        PinnedBy(None, pin)
    }

    #[inline]
    pub fn pin_in_tree<F: LivesInTree>(slot: &mut Option<F>) -> Pin<&mut Option<F>> {
        Pin::new(slot)
    }

    impl<F: Future, P: Fn(&mut Option<F>) -> Pin<&mut Option<F>>> Slot for PinnedBy<F, P> {
        type Future = F;

        #[inline]
        fn get(&mut self) -> Option<Pin<&mut Option<F>>> {
            Some(self.1(&mut self.0))
        }
    }
}
