use proc_macro2::{Span, TokenStream, TokenTree};
use syn::Error;

use crate::errors::Errors;

/// Each file beside this one adds the methods for its part of the grammar.
pub struct Parser<'a> {
    pub errors: &'a mut Errors,
    /// Those that must not make a node count as unsound.
    pub late_errors: Vec<Error>,
    pub library: Option<TokenTree>,
    /// The `}` of the innermost list of children that has one.
    pub closing: Option<Span>,
    pub depth: usize,
    /// A limit was passed. Parsing stops, and this is the tree's only error.
    pub refusal: Option<Error>,
    /// What rustc has said of each `#[cfg(..)]`, by the condition's text.
    pub answers: Vec<(String, bool)>,
    pub open_condition: Option<TokenStream>,
}

impl<'a> Parser<'a> {
    pub fn new(errors: &'a mut Errors) -> Self {
        Self {
            errors,
            late_errors: Vec::new(),
            library: None,
            closing: None,
            depth: 0,
            refusal: None,
            answers: Vec::new(),
            open_condition: None,
        }
    }
}
