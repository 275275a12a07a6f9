use proc_macro2::TokenStream;

use super::scope::Scope;
use super::variables::Variables;
use super::{inline, named};
use crate::ast::Input;
use crate::check::Rejected;
use crate::errors::Errors;

pub fn input(input: &Input, rejected: &Rejected<'_>, errors: &Errors) -> TokenStream {
    let scope = Scope {
        library: &input.library,
        context: input.context.clone(),
        rejected,
        can_skip: input.can_skip,
        inherits_clock: input.inherits_clock,
        variables: Variables::of(&input.root),
    };
    match &input.item {
        Some(item) => named::tree(scope, item, &input.root, errors),
        None => inline::tree(scope, &input.root, errors),
    }
}
