use alloc::boxed::Box;

use super::{Describe, Tree, call_through};
use crate::model::Status;
use crate::protocol::{AnyLink, Archive, Call, End, Entry, Forecast, Link, Pickup, Shape, Traits, Unlinked};

/// Any tree behind a pointer: `Box<dyn DynTree<C>>` is a [`Tree<C>`]. Needs the feature `alloc`.
///
/// Use it to choose among trees at run time, or to keep different trees in one collection. A boxed
/// tree works as a subtree and with observers, and costs one virtual call a tick. Add `+ Send` or
/// `+ Sync` as needed; for a borrowed context write `dyn for<'a> DynTree<View<'a>>`.
///
/// Every tree implements this trait; do not implement it yourself.
///
/// ```
/// use bt_core::{DynTree, prelude::*};
///
/// let mut moods: Vec<Box<dyn DynTree<i32>>> = vec![
///     Box::new(tree! { effect(|score: &mut i32| *score += 1) }),
///     Box::new(tree! { repeat(2) { effect(|score: &mut i32| *score *= 10) } }),
/// ];
/// let mut score = 0;
/// for mood in &mut moods {
///     mood.tick(&mut score);
/// }
/// assert_eq!(score, 10);
/// ```
pub trait DynTree<C>: Shape {
    #[doc(hidden)]
    fn __tick_erased(&mut self, entry: Entry, context: &mut C, link: AnyLink<'_>) -> Status;

    #[doc(hidden)]
    fn __call_erased(&mut self, call: Call<'_>, context: &mut C, link: AnyLink<'_>) -> Status;
}

impl<C, T: Tree<C>> DynTree<C> for T {
    fn __tick_erased(&mut self, entry: Entry, context: &mut C, link: AnyLink<'_>) -> Status {
        match link {
            None => self.__tick::<false, _>(entry, Pickup::None, context, Unlinked),
            Some(link) => self.__tick::<false, _>(entry, Pickup::None, context, link),
        }
    }

    fn __call_erased(&mut self, call: Call<'_>, context: &mut C, link: AnyLink<'_>) -> Status {
        call_through(self, call, context, link)
    }
}

impl<C, T: DynTree<C> + ?Sized> Tree<C> for Box<T> {
    #[inline]
    fn __tick<const AS_CHILD: bool, K: Link>(
        &mut self,
        entry: Entry,
        pickup: Pickup,
        context: &mut C,
        link: K,
    ) -> Status {
        if AS_CHILD {
            (**self).__call_erased(Call::TickAsChild(entry, pickup), context, link.erased())
        } else {
            (**self).__tick_erased(entry, context, link.erased())
        }
    }

    #[inline]
    fn __end<K: Link>(&mut self, end: End, context: &mut C, link: K) {
        (**self).__call_erased(Call::End(end), context, link.erased());
    }

    fn __forecast(&mut self, is_sure: bool, context: &mut C) -> Forecast {
        let mut forecast = Forecast::Unknown;
        (**self).__call_erased(Call::Forecast { is_sure, answer: &mut forecast }, context, None);
        forecast
    }

    fn __transfer(&mut self, context: &mut C, archive: &mut Archive<'_>) {
        (**self).__call_erased(Call::Transfer(archive), context, None);
    }
}

impl<T: Shape + ?Sized> Describe for Box<T> {
    const __TRAITS: Traits = Traits::UNKNOWN;
}
