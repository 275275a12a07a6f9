//! An inline tree with no `context` line. If a leaf suits no context, rustc finds no `tick` and prints the tree's whole
//! type. It looks behind `Deref` first, and what it finds there fails with a short message.

use core::ops::Deref;

use super::root::{Root, Witness};
use crate::model::Status;

#[derive(Clone)]
pub struct NoContextLine;

impl<C> Witness<C> for NoContextLine {}

impl<T, P, N, K> Deref for Root<T, NoContextLine, P, N, K> {
    type Target = Stuck;

    fn deref(&self) -> &Stuck {
        &Stuck
    }
}

pub struct Stuck;

#[diagnostic::on_unimplemented(
    message = "this tree cannot run: a leaf has the wrong type, or `Tree` is not in scope",
    label = "cannot run",
    note = "begin the tree with `context = YourType;`, and the error will point at the leaf",
    note = "a tree within a tree goes into `subtree(..)`",
    note = "for the methods of a tree, write `use bt_core::prelude::*;`"
)]
pub trait CanRun<Unknown> {}

#[expect(clippy::unused_self, reason = "no call compiles")]
impl Stuck {
    pub fn tick<C, Unknown>(&self, _: &mut C) -> Status
    where
        Self: CanRun<Unknown>,
    {
        Status::Failure
    }
}
