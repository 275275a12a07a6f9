//! Asks for a tree's claims, and for the mistakes that depend on them. The caller panics with the message, so that the error names no long type.

use core::marker::PhantomData;

use crate::dispatch::Root;
use crate::model::{Claims, Message, Table};
use crate::protocol::Structure;

/// Leads from a struct to the tree that it holds. It is never called, but spares writing the type again.
type Way<Owner, W, P, N, K, Now> = fn(&Owner) -> &Root<Owner, W, P, N, K, Now>;

#[must_use]
pub const fn claims_of<Owner: Table, W, P, N, K: Structure, Now>(_: Way<Owner, W, P, N, K, Now>) -> Claims {
    Claims::of_tree::<Owner>(&K::SUBTREES)
}

#[must_use]
pub const fn conflict_of<Owner: Table, W, P, N, K: Structure, Now>(_: Way<Owner, W, P, N, K, Now>) -> Option<Message> {
    Claims::mistake::<Owner>(&K::SUBTREES)
}

/// For an inline tree, where rustc infers `T` and `K` from [`without_conflict`].
#[must_use]
pub const fn conflict_in<T: Table, K: Structure>() -> (Option<Message>, PhantomData<(T, K)>) {
    (Claims::mistake::<T>(&K::SUBTREES), PhantomData)
}

#[inline(always)]
pub const fn without_conflict<T, W, P, N, K, Now>(
    tree: Root<T, W, P, N, K, Now>,
    _: PhantomData<(T, K)>,
) -> Root<T, W, P, N, K, Now> {
    tree
}
