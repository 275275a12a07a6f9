//! The closures of a named tree. Each is a [`Closure`], whose body is an impl on the tree's struct.

use core::marker::PhantomData;

use super::{Call, Lens, Reads, Visit, Watch, Writes};
use crate::{Condition, Status};

/// Closure number `ID` of the tree `Owner`, with its clones of the tree's parameters.
pub struct Closure<Owner, const ID: usize, Captures>(Captures, PhantomData<fn() -> Owner>);

impl<Owner, const ID: usize, Captures> Closure<Owner, ID, Captures> {
    #[inline(always)]
    pub fn new(captures: Captures) -> Self {
        Self(captures, PhantomData)
    }
}

impl<Owner, const ID: usize, Captures: Clone> Clone for Closure<Owner, ID, Captures> {
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

pub trait ReadBody<const ID: usize, Captures, C, T> {
    fn call(captures: &mut Captures, context: &C) -> T;
}

pub trait WriteBody<const ID: usize, Captures, C, T> {
    fn call(captures: &mut Captures, context: &mut C) -> T;
}

pub trait LensBody<const ID: usize, Captures, C, T> {
    fn call(captures: &mut Captures, context: &mut C, visit: Visit<'_, T>) -> Status;
}

impl<Owner: ReadBody<ID, Captures, C, T>, const ID: usize, Captures, C, T> Reads<C, T>
    for Closure<Owner, ID, Captures>
{
    #[inline(always)]
    fn read(&mut self, context: &C) -> T {
        Owner::call(&mut self.0, context)
    }
}

#[diagnostic::do_not_recommend]
impl<Owner: ReadBody<ID, Captures, C, bool>, const ID: usize, Captures, C> Condition<C>
    for Closure<Owner, ID, Captures>
{
    #[inline(always)]
    fn check(&mut self, context: &C) -> bool {
        Owner::call(&mut self.0, context)
    }
}

impl<Owner: WriteBody<ID, Captures, C, T>, const ID: usize, Captures, C, T> Writes<C, T>
    for Closure<Owner, ID, Captures>
{
    #[inline(always)]
    fn write(&mut self, context: &mut C) -> T {
        Owner::call(&mut self.0, context)
    }
}

impl<Owner: LensBody<ID, Captures, C, T>, const ID: usize, Captures, C, T> Lens<C, T> for Closure<Owner, ID, Captures> {
    #[inline(always)]
    fn call<W: Watch>(&mut self, tree: &mut T, call: Call, context: &mut C, watch: W) -> Status {
        Owner::call(&mut self.0, context, Visit::new(tree, call, &watch))
    }
}
