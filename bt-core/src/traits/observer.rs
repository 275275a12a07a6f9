use crate::model::Event;

/// Hears every [`Event`] of a tree, in order.
///
/// `()` ignores them, a pair feeds two observers, and a `Vec<Event>` keeps all that are [of a node](Event::is_of_a_node). An
/// observer that wraps another passes on every event, also those that it does not know.
pub trait Observer {
    /// Called in the middle of a tick or halt, so it should be quick.
    fn event(&mut self, event: Event);

    /// Lets a `Runner` without an observer take the plain path.
    #[doc(hidden)]
    #[inline]
    fn __ignores_events(&self) -> bool {
        false
    }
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
        if event.is_of_a_node() {
            self.push(event);
        }
    }
}
