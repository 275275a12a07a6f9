/// The methods of a `Tree` that is another's. `$call` leads from the tree and its context to the other's.
#[doc(hidden)]
#[macro_export]
macro_rules! __tree_of {
    ($inline:meta, $C:ty, |$this:ident, $context:ident| $call:expr) => {
        #[$inline]
        fn __tick<const __AS_CHILD: ::core::primitive::bool, __To: $crate::protocol::Link>(
            &mut self,
            __entry: $crate::protocol::Entry,
            __pickup: $crate::protocol::Pickup,
            $context: &mut $C,
            __link: __To,
        ) -> $crate::Status {
            let $this = self;
            let (__tree, __context) = $call;
            $crate::Tree::__tick::<__AS_CHILD, __To>(__tree, __entry, __pickup, __context, __link)
        }

        #[$inline]
        fn __end<__To: $crate::protocol::Link>(
            &mut self,
            __end: $crate::protocol::End,
            $context: &mut $C,
            __link: __To,
        ) {
            let $this = self;
            let (__tree, __context) = $call;
            $crate::Tree::__end(__tree, __end, __context, __link);
        }

        fn __forecast(&mut self, __is_sure: ::core::primitive::bool, $context: &mut $C) -> $crate::protocol::Forecast {
            let $this = self;
            let (__tree, __context) = $call;
            $crate::Tree::__forecast(__tree, __is_sure, __context)
        }

        #[inline]
        fn __transfer(&mut self, $context: &mut $C, __archive: &mut $crate::protocol::Archive<'_>) {
            let $this = self;
            let (__tree, __context) = $call;
            $crate::Tree::__transfer(__tree, __context, __archive);
        }
    };
}
pub use __tree_of as tree_of;
