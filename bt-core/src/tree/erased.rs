use alloc::boxed::Box;

use super::interface::tick_root;
use super::{Call, Describe, Tree};
use crate::protocol::{
    Answer, AnyEntry, AnyLink, AnyTree, Archive, Cut, Entry, Facts, Forecast, Link, Pickup, ResumeWith, Start, Unlinked,
};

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
pub trait DynTree<C>: AnyTree {
    #[doc(hidden)]
    fn __tick_erased(&mut self, entry: AnyEntry, context: &mut C, link: AnyLink<'_>) -> Answer;

    #[doc(hidden)]
    fn __call_erased(&mut self, call: Call<'_, '_>, context: Option<&mut C>, link: AnyLink<'_>);
}

impl<C, T: Tree<C>> DynTree<C> for T {
    fn __tick_erased(&mut self, entry: AnyEntry, context: &mut C, link: AnyLink<'_>) -> Answer {
        fn tick<C, T: Tree<C>>(tree: &mut T, entry: AnyEntry, context: &mut C, link: impl Link) -> Answer {
            let start = match entry {
                AnyEntry::Start(start) => start,
                AnyEntry::Resume(Pickup::None) => Start::New,
                // The box hides from its parent that it cannot run, so a migration may leave it to be resumed.
                AnyEntry::Resume(_) if const { T::__FACTS.runners == 0 } => Start::New,
                AnyEntry::Resume(pickup) => return tree.__tick(ResumeWith::<true>(pickup), context, link),
            };
            tick_root(tree, start, context, link)
        }

        match link {
            None => tick(self, entry, context, Unlinked),
            Some(link) => tick(self, entry, context, link),
        }
    }

    fn __call_erased(&mut self, call: Call<'_, '_>, context: Option<&mut C>, link: AnyLink<'_>) {
        call.make(self, context, link);
    }
}

impl<C, T: DynTree<C> + ?Sized> Tree<C> for Box<T> {
    #[inline]
    fn __tick<E: Entry, To: Link>(&mut self, entry: E, context: &mut C, link: To) -> Answer {
        (**self).__tick_erased(entry.erased(), context, link.erased())
    }

    #[inline]
    fn __cut<To: Link>(&mut self, cut: Cut, context: Option<&mut C>, link: To) {
        (**self).__call_erased(Call::Cut(cut), context, link.erased());
    }

    fn __forecast(&mut self, is_sure: bool, context: &mut C) -> Forecast {
        let mut forecast = Forecast::Unknown;
        (**self).__call_erased(Call::Forecast { is_sure, answer: &mut forecast }, Some(context), None);
        forecast
    }

    fn __transfer(&mut self, context: Option<&mut C>, archive: &mut Archive<'_>) {
        (**self).__call_erased(Call::Transfer(archive), context, None);
    }
}

impl<T: AnyTree + ?Sized> Describe for Box<T> {
    const __FACTS: Facts = Facts::UNKNOWN;
}
