use crate::model::{Event, NodeId};

/// Hears every [`Event`] of a tree, in order.
///
/// `()` ignores them, a pair feeds two observers, and a `Vec<Event>` keeps them all.
pub trait Observer {
    /// Called in the middle of a tick or halt, so it should be quick.
    fn event(&mut self, event: Event);

    /// Not an `Event`, since an observer that panicked at one during unwinding would abort the process.
    #[doc(hidden)]
    #[inline]
    fn __notice(&mut self, _: Notice<'_>) {}

    /// Lets a `Runner` without an observer take the plain path.
    #[doc(hidden)]
    #[inline]
    fn __ignores_events(&self) -> bool {
        false
    }
}

/// What only this crate's own observers need to know.
#[derive(Clone, Copy)]
pub enum Notice<'a> {
    /// A tick or halt begins, of the tree whose fingerprint this works out.
    Call(&'a dyn Fn() -> u64),
    /// The tick or halt is over.
    Returned,
    /// A panic is leaving this node.
    Unwinding(NodeId),
}

impl Observer for () {
    #[inline]
    fn event(&mut self, _: Event) {}

    #[inline]
    fn __ignores_events(&self) -> bool {
        true
    }
}

/// Passes everything on to each observer that `$each` yields.
macro_rules! forward_observer {
    ([$($generics:tt)+] $Holder:ty, |$holder:ident| $($each:expr),+) => {
        impl<$($generics)+> Observer for $Holder {
            #[inline]
            fn event(&mut self, event: Event) {
                let $holder = self;
                $(if let Some(observer) = $each {
                    observer.event(event);
                })+
            }

            #[inline]
            fn __notice(&mut self, notice: Notice<'_>) {
                let $holder = self;
                $(if let Some(observer) = $each {
                    observer.__notice(notice);
                })+
            }
        }
    };
}

forward_observer!([O: Observer + ?Sized] &mut O, |pointer| Some(&mut **pointer));
forward_observer!([O: Observer] Option<O>, |option| option);
forward_observer!([A: Observer, B: Observer] (A, B), |pair| Some(&mut pair.0), Some(&mut pair.1));
#[cfg(feature = "alloc")]
forward_observer!([O: Observer + ?Sized] alloc::boxed::Box<O>, |pointer| Some(&mut **pointer));

#[cfg(feature = "alloc")]
impl Observer for alloc::vec::Vec<Event> {
    fn event(&mut self, event: Event) {
        self.push(event);
    }
}
