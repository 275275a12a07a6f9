//! The user's functions of the context. The closures of a named tree cannot implement the `Fn` traits,
//! and need the tree's locals too.

use bt_macros::tick_path;

use crate::traits::Condition;

pub trait Reads<C, L, T> {
    fn read(&mut self, context: &C, locals: &mut L) -> T;
}

#[tick_path]
impl<C, L, T, F: FnMut(&C) -> T> Reads<C, L, T> for F {
    fn read(&mut self, context: &C, _: &mut L) -> T {
        self(context)
    }
}

pub trait Writes<C, L, T> {
    fn write(&mut self, context: &mut C, locals: &mut L) -> T;
}

#[tick_path]
impl<C, L, T, F: FnMut(&mut C) -> T> Writes<C, L, T> for F {
    fn write(&mut self, context: &mut C, _: &mut L) -> T {
        self(context)
    }
}

/// An `Action` or a `Condition`, in a place that could hold closures instead.
#[derive(Clone)]
pub struct Value<T>(pub T);

#[tick_path]
impl<C, L, T: Condition<C>> Reads<C, L, bool> for Value<T> {
    fn read(&mut self, context: &C, _: &mut L) -> bool {
        self.0.check(context)
    }
}
