//! Finds the actuators that a node's type names with `#[uses(..)]` beside `#[derive(Ports)]`.
//!
//! Generic code cannot ask whether a type has a trait, so generated code asks where the type is known. An inherent method or constant
//! whose impl does not apply gives way to one behind `Deref`, or to a trait's.

#![expect(clippy::unused_self, reason = "a probe works by the choice of a method")]

use core::marker::PhantomData;
use core::ops::Deref;

use crate::dispatch::Root;
use crate::model::{List, Names};

pub trait Uses {
    const NAMES: Names;
}

impl<T: Uses> Uses for &mut T {
    const NAMES: Names = T::NAMES;
}

#[cfg(feature = "alloc")]
impl<T: Uses> Uses for alloc::boxed::Box<T> {
    const NAMES: Names = T::NAMES;
}

pub struct TypeOf<T>(pub PhantomData<T>);

impl<T> TypeOf<T> {
    #[inline(always)]
    #[must_use]
    pub const fn value(_: &T) -> Self {
        Self(PhantomData)
    }
}

impl<T: Uses> TypeOf<T> {
    pub const USES: Names = T::NAMES;

    #[inline(always)]
    #[must_use]
    pub const fn uses(&self) -> Self {
        Self(PhantomData)
    }
}

pub trait UsesNothing {
    const USES: Names = &[];
}

impl<T> UsesNothing for TypeOf<T> {}

pub struct NoUses;

impl NoUses {
    #[inline(always)]
    #[must_use]
    pub const fn uses(&self) -> Self {
        Self
    }
}

impl<T> Deref for TypeOf<T> {
    type Target = NoUses;

    #[inline(always)]
    fn deref(&self) -> &NoUses {
        &NoUses
    }
}

/// What `uses` gave for each value in an inline tree, as nested pairs. The tree's table has this for a parameter.
pub trait UsesList {
    const LIST: List<Names>;
}

impl UsesList for NoUses {
    const LIST: List<Names> = List::one(&(&[] as Names));
}

impl<T: Uses> UsesList for TypeOf<T> {
    const LIST: List<Names> = List::one(&T::NAMES);
}

impl<A: UsesList, B: UsesList> UsesList for (A, B) {
    const LIST: List<Names> = List::of_all(&[A::LIST, B::LIST]);
}

#[must_use]
pub const fn uses_at(list: &List<Names>, number: usize) -> Names {
    if let Some(names) = list.get(number) { names } else { &[] }
}

/// Tells rustc the type of an inline tree's table.
#[inline(always)]
pub fn with_table<T, W, P, N, K, Now>(tree: Root<T, W, P, N, K, Now>, _: T) -> Root<T, W, P, N, K, Now> {
    tree
}
