//! Where a `future` leaf keeps its future. A tree can move between ticks, and a future that has been polled may not.

use core::marker::PhantomData;
use core::pin::Pin;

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
pub struct OwnSlot<F>(Option<Pin<alloc::boxed::Box<Option<F>>>>);

#[cfg(feature = "alloc")]
impl<F> OwnSlot<F> {
    #[must_use]
    pub const fn new(_: PhantomData<F>) -> Self {
        Self(None)
    }
}

#[cfg(feature = "alloc")]
impl<F: Future> Slot for OwnSlot<F> {
    type Future = F;

    #[inline]
    fn get(&mut self) -> Option<Pin<&mut Option<F>>> {
        self.0.as_mut().map(Pin::as_mut)
    }

    #[inline]
    fn put(&mut self, future: F) {
        self.0.get_or_insert_with(|| alloc::boxed::Box::pin(None)).set(Some(future));
    }
}

#[cfg(not(feature = "alloc"))]
pub struct OwnSlot<F>(Option<F>);

#[cfg(not(feature = "alloc"))]
#[diagnostic::on_unimplemented(
    message = "without the feature `alloc` of `bt-core`, this `future` needs `storage`",
    label = "it is not `Unpin`, so it cannot live in the tree",
    note = "write `let slot = core::pin::pin!(None);` before the tree, and add `storage = slot`"
)]
pub trait LivesInTree {}

#[cfg(not(feature = "alloc"))]
#[diagnostic::do_not_recommend]
impl<F: Unpin> LivesInTree for F {}

#[cfg(not(feature = "alloc"))]
impl<F> OwnSlot<F> {
    #[must_use]
    pub const fn new(_: PhantomData<F>) -> Self
    where
        F: LivesInTree,
    {
        Self(None)
    }
}

#[cfg(not(feature = "alloc"))]
impl<F: Future + Unpin> Slot for OwnSlot<F> {
    type Future = F;

    #[inline]
    fn get(&mut self) -> Option<Pin<&mut Option<F>>> {
        Some(Pin::new(&mut self.0))
    }
}
