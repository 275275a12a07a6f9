//! Refuses state that no snapshot could see. rustc's errors show these names and lines, so those give the advice.

use core::ops::Deref;

macro_rules! closure_checks {
    ($($Taking:ident($($A:ident),+)),+) => {$(
        pub enum $Taking {}

        impl $Taking {
            #[inline(always)]
            pub fn keep_state_in_a_variable_of_with_or_a_mut_parameter<$($A,)+ T, F>(_: &F)
            where
                F: Fn($($A),+) -> T, // To keep the state in the closure, mark the node `#[stateful]`. Then no snapshot can be taken.
            {
            }
        }
    )+};
}

closure_checks!(Taking1(A), Taking2(A, B), Taking3(A, B, C));

/// A parameter of a named tree that is not `mut`.
pub struct DeclareThisParameterMutToChangeIt<'a, T>(pub &'a T);

impl<T> Deref for DeclareThisParameterMutToChangeIt<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.0
    }
}
