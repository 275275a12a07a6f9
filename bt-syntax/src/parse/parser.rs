use syn::Error;

use crate::errors::Errors;

/// Each file beside this one adds the methods for its part of the grammar.
pub struct Parser<'a> {
    pub errors: &'a mut Errors,
    pub depth: usize,
    /// A limit was passed. Parsing stops, and this is the tree's only error.
    pub refusal: Option<Error>,
}
