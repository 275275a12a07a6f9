use super::rejected::Rejected;
use super::{lints, structure};
use crate::ast::Input;
use crate::errors::Errors;

pub fn input<'a>(input: &'a Input, errors: &mut Errors) -> Rejected<'a> {
    let mut rejected = Rejected::default();
    structure::check(&input.root, input.item.as_ref(), &mut rejected, errors);
    lints::check(&input.root, &rejected, errors);
    rejected
}
