//! The closures of a named tree. Each is a [`Closure`], whose body is an impl on the tree's struct.

use core::marker::PhantomData;

use bt_macros::tick_path;

use crate::dispatch::{Lens, Root, Visit, traits_of_node};
use crate::model::Status;
use crate::protocol::{Locals, Memory, Reads, Siblings, Traits, Writes};

/// Closure number `ID` of the tree `Owner`.
pub struct Closure<Owner, const ID: usize>(PhantomData<fn() -> Owner>);

impl<Owner, const ID: usize> Closure<Owner, ID> {
    pub const NEW: Self = Self(PhantomData);
}

impl<Owner, const ID: usize> Clone for Closure<Owner, ID> {
    fn clone(&self) -> Self {
        Self::NEW
    }
}

pub trait ReadBody<const ID: usize, P, C, T> {
    fn call(parameters: &mut P, context: &C) -> T;
}

pub trait WriteBody<const ID: usize, P, C, T> {
    fn call(parameters: &mut P, context: &mut C) -> T;
}

pub trait LensBody<const ID: usize, P, C, T> {
    fn call(parameters: &mut P, context: &mut C, visit: Visit<'_, T>) -> Status;
}

#[tick_path]
impl<Owner: ReadBody<ID, P, C, T>, const ID: usize, P, C, T> Reads<C, Locals<P>, T> for Closure<Owner, ID> {
    fn read(&mut self, context: &C, locals: &mut Locals<P>) -> T {
        Owner::call(&mut locals.0, context)
    }
}

#[tick_path]
impl<Owner: WriteBody<ID, P, C, T>, const ID: usize, P, C, T> Writes<C, Locals<P>, T> for Closure<Owner, ID> {
    fn write(&mut self, context: &mut C, locals: &mut Locals<P>) -> T {
        Owner::call(&mut locals.0, context)
    }
}

#[tick_path]
impl<Owner: LensBody<ID, P, C, T>, const ID: usize, P, C, T> Lens<C, Locals<P>, T> for Closure<Owner, ID> {
    fn lead(&mut self, context: &mut C, locals: &mut Locals<P>, visit: Visit<'_, T>) -> Status {
        Owner::call(&mut locals.0, context, visit)
    }
}

/// Of the tree that a struct holds. `_root` is not called: it spares writing the tree's type again. Reading the root's
/// own constant would take one more level of rustc's recursion limit.
pub const fn traits_of<Owner, W, P, N: Memory, K: Siblings>(_root: fn(&Owner) -> &Root<Owner, W, P, N, K>) -> Traits {
    traits_of_node::<N, K>()
}
