//! Helps rustc with the closures of a tree.

use core::marker::PhantomData;

use crate::protocol::Writes;

/// An optional closure that was left out.
#[derive(Clone)]
pub struct DoNothing;

impl<C, L> Writes<C, L, ()> for DoNothing {
    #[inline(always)]
    fn write(&mut self, _: &mut C, _: &mut L) {}
}

/// The bound lets the closure return a borrow of what it captured.
#[inline(always)]
pub fn call_once<T>(body: impl FnOnce() -> T) -> T {
    body()
}

/// Carries the future's type to the code that checks `done`.
#[must_use]
pub fn future_of<C, F: Future>(_: &impl FnMut(&mut C) -> F) -> PhantomData<F> {
    PhantomData
}

/// Tells rustc the type of `done`'s second parameter before it checks the body.
pub fn taking_output<C, F: Future, Done: FnMut(&mut C, F::Output) -> bool>(_: PhantomData<F>, done: Done) -> Done {
    done
}
