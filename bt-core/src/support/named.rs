//! The closures of a named tree. Each is a [`Closure`], whose body is an impl on the tree's struct.

use core::marker::PhantomData;

use bt_macros::tick_path;

use crate::dispatch::{Lens, Root, Visit, facts_of};
use crate::protocol::{Answer, Archive, Facts, Locals, Memory, Reads, Structure, Takes, Variables, Writes};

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

pub trait TakeBody<const ID: usize, P, C, A, T> {
    fn call(parameters: &mut P, context: &mut C, argument: A) -> T;
}

pub trait LensBody<const ID: usize, P, C, T> {
    fn call(parameters: &mut P, context: Option<&mut C>, visit: Visit<'_, '_, T>) -> Answer;
}

#[tick_path]
impl<Owner: ReadBody<ID, P, C, T>, const ID: usize, P, Now, C, T> Reads<C, Locals<P, Now>, T> for Closure<Owner, ID> {
    fn read(&mut self, context: &C, locals: &mut Locals<P, Now>) -> T {
        Owner::call(&mut locals.0, context)
    }
}

#[tick_path]
impl<Owner: WriteBody<ID, P, C, T>, const ID: usize, P, Now, C, T> Writes<C, Locals<P, Now>, T> for Closure<Owner, ID> {
    fn write(&mut self, context: &mut C, locals: &mut Locals<P, Now>) -> T {
        Owner::call(&mut locals.0, context)
    }
}

#[tick_path]
impl<Owner: TakeBody<ID, P, C, A, T>, const ID: usize, P, Now, C, A, T> Takes<C, Locals<P, Now>, A, T>
    for Closure<Owner, ID>
{
    fn take(&mut self, context: &mut C, argument: A, locals: &mut Locals<P, Now>) -> T {
        Owner::call(&mut locals.0, context, argument)
    }
}

#[tick_path]
impl<Owner: LensBody<ID, P, C, T>, const ID: usize, P, Now, C, T> Lens<C, Locals<P, Now>, T> for Closure<Owner, ID> {
    fn lead(&mut self, context: Option<&mut C>, locals: &mut Locals<P, Now>, visit: Visit<'_, '_, T>) -> Answer {
        Owner::call(&mut locals.0, context, visit)
    }
}

/// The parameters and variables of the tree `Owner`.
pub struct Held<Owner, P, V> {
    pub parameters: P,
    pub variables: V,
    owner: PhantomData<fn() -> Owner>,
}

#[tick_path]
impl<Owner, P, V> Held<Owner, P, V> {
    pub const fn new(parameters: P, variables: V) -> Self {
        Self { parameters, variables, owner: PhantomData }
    }
}

impl<Owner, P: Clone, V: Clone> Clone for Held<Owner, P, V> {
    fn clone(&self) -> Self {
        Self::new(self.parameters.clone(), self.variables.clone())
    }
}

/// Saves or restores the parameters that closures change.
pub trait Lasting<P> {
    fn transfer(parameters: &mut P, archive: &mut Archive<'_>);
}

#[tick_path]
impl<Owner: Lasting<P>, P, V: Variables> Variables for Held<Owner, P, V> {
    fn clear(&mut self, variable: usize) {
        self.variables.clear(variable);
    }

    fn transfer(&mut self, variable: usize, archive: &mut Archive<'_>) {
        self.variables.transfer(variable, archive);
    }

    fn transfer_lasting(&mut self, archive: &mut Archive<'_>) {
        Owner::transfer(&mut self.parameters, archive);
    }
}

/// Of the tree that a struct holds. `_root` is not called: it spares writing the tree's type again. Reading the root's
/// own constant would take one more level of rustc's recursion limit.
#[expect(clippy::type_complexity, reason = "only generated code meets it")]
pub const fn root_facts<Owner, W, P, N: Memory, K: Structure, Now>(
    _root: fn(&Owner) -> &Root<Owner, W, P, N, K, Now>,
) -> Facts {
    facts_of::<N>(K::FACTS)
}
