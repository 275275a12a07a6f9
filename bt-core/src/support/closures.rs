//! Helps rustc with the closures of a tree.

use core::marker::PhantomData;

use crate::protocol::{Locals, Reads, Writes};

/// The bound lets the closure return a borrow of what it captured.
#[inline(always)]
pub fn call_once<T>(body: impl FnOnce() -> T) -> T {
    body()
}

/// Carries the type of what `make` gives to the code that checks `done`.
#[must_use]
pub fn output_of<C, P, T>(_make: &impl Writes<C, Locals<P>, T>) -> PhantomData<T> {
    PhantomData
}

/// The same, for the value of a `restart_on`.
#[must_use]
pub fn reading_of<C, P, T>(_source: &impl Reads<C, Locals<P>, T>) -> PhantomData<T> {
    PhantomData
}

#[must_use]
pub fn future_output<F: Future>(_: PhantomData<F>) -> PhantomData<F::Output> {
    PhantomData
}

/// These tell rustc the type of `done`'s second parameter before it checks the body. Their bound also settles whether it may change
/// what it captured.
macro_rules! takings {
    ($($name:ident: $Fn:ident($($P:ident)?)),+) => {$(
        pub fn $name<C, $($P,)? A, T, Done: $Fn(&mut C, A $(, &mut $P)?) -> T>(_: PhantomData<A>, done: Done) -> Done {
            done
        }
    )+};
}

takings!(taking: Fn(), taking_with_locals: Fn(P), taking_mut: FnMut(), taking_mut_with_locals: FnMut(P));

/// As a method, it borrows a subtree's context that is a value, and passes on one that is a `&mut`.
pub trait AsPart {
    #[inline(always)]
    fn __as_part(&mut self) -> &mut Self {
        self
    }
}

impl<T> AsPart for T {}

/// Holds a closure's body that does not parse, which rustc then reports.
#[doc(hidden)]
#[macro_export]
macro_rules! __as_written {
    ($($body:tt)*) => {{ $($body)* }};
}
pub use __as_written as as_written;
