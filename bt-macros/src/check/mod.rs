//! Finds the mistakes that need more than one node's syntax.

pub mod flow;
mod lints;
pub mod statuses;
mod structure;

use crate::ast::Input;
use crate::errors::Errors;

pub fn input(input: &mut Input, errors: &mut Errors) {
    structure::check(&mut input.root, input.item.as_ref(), errors);
    lints::check(&input.root, errors);
}
