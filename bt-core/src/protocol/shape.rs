use super::{AnyLink, Cut, Forget, Phase, Search};
use crate::archive::Archive;

/// Which of its table's hashes tells a tree from others.
#[derive(Clone, Copy)]
pub enum Fingerprint {
    OfRows,
    OfShape,
}

/// What a tree can do without a context. It works through `dyn`.
pub trait Shape {
    /// The number of nodes. A method, since a constant cannot see through a box.
    #[doc(hidden)]
    fn __size(&self) -> u32;

    /// Offers each node to `search`, in order.
    #[doc(hidden)]
    fn __search(&self, search: &mut Search);

    /// Mixes the fingerprint of each table into `hash`.
    #[doc(hidden)]
    fn __fingerprint(&self, hash: u64, of: Fingerprint) -> u64;

    #[doc(hidden)]
    fn __owes_end(&self) -> bool;

    #[doc(hidden)]
    fn __phase(&self) -> Phase;

    #[doc(hidden)]
    fn __set_phase(&mut self, phase: Phase);

    /// Whether a timer is counting in a tree that is running.
    #[doc(hidden)]
    fn __is_timing(&self) -> bool;

    /// Cuts short the run of a tree that is running, and needs no context for that.
    #[doc(hidden)]
    fn __stand_down(&mut self, cut: Cut, link: AnyLink<'_>);

    #[doc(hidden)]
    fn __forget(&mut self, what: Forget);

    /// Saves or restores a tree whose context is out of reach. The archive gives the root's life.
    #[doc(hidden)]
    fn __transfer_memory(&mut self, archive: &mut Archive<'_>);
}

/// The methods of a [`Shape`] that is another's, which the two expressions lead to.
#[doc(hidden)]
#[macro_export]
macro_rules! __shape_of {
    (|$this:ident| $shared:expr, $exclusive:expr) => {
        #[inline]
        fn __size(&self) -> ::core::primitive::u32 {
            let $this = self;
            $crate::protocol::Shape::__size($shared)
        }

        fn __search(&self, search: &mut $crate::protocol::Search) {
            let $this = self;
            $crate::protocol::Shape::__search($shared, search);
        }

        #[inline]
        fn __fingerprint(
            &self,
            hash: ::core::primitive::u64,
            of: $crate::protocol::Fingerprint,
        ) -> ::core::primitive::u64 {
            let $this = self;
            $crate::protocol::Shape::__fingerprint($shared, hash, of)
        }

        #[inline]
        fn __owes_end(&self) -> ::core::primitive::bool {
            let $this = self;
            $crate::protocol::Shape::__owes_end($shared)
        }

        #[inline]
        fn __phase(&self) -> $crate::protocol::Phase {
            let $this = self;
            $crate::protocol::Shape::__phase($shared)
        }

        #[inline]
        fn __set_phase(&mut self, phase: $crate::protocol::Phase) {
            let $this = self;
            $crate::protocol::Shape::__set_phase($exclusive, phase);
        }

        #[inline]
        fn __is_timing(&self) -> ::core::primitive::bool {
            let $this = self;
            $crate::protocol::Shape::__is_timing($shared)
        }

        #[inline]
        fn __stand_down(&mut self, cut: $crate::protocol::Cut, link: $crate::protocol::AnyLink<'_>) {
            let $this = self;
            $crate::protocol::Shape::__stand_down($exclusive, cut, link);
        }

        #[inline]
        fn __forget(&mut self, what: $crate::protocol::Forget) {
            let $this = self;
            $crate::protocol::Shape::__forget($exclusive, what);
        }

        #[inline]
        fn __transfer_memory(&mut self, archive: &mut $crate::protocol::Archive<'_>) {
            let $this = self;
            $crate::protocol::Shape::__transfer_memory($exclusive, archive);
        }
    };
}
pub use __shape_of as shape_of;

impl<T: Shape> Shape for &mut T {
    shape_of!(|pointer| &**pointer, &mut **pointer);
}

#[cfg(feature = "alloc")]
impl<T: Shape + ?Sized> Shape for alloc::boxed::Box<T> {
    shape_of!(|pointer| &**pointer, &mut **pointer);
}
