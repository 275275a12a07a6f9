//! A list of values of different types, as a balanced tree, so that a long one stays within rustc's recursion limit.

/// `FIRST` is the length of the first half.
#[derive(Clone)]
pub struct Both<const FIRST: usize, A, B>(pub A, pub B);

#[derive(Clone)]
pub struct One<T>(pub T);
