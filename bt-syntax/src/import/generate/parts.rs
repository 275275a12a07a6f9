//! Pieces that many nodes are made of.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::blackboard::Blackboard;
use crate::expand::form::Part;

/// A type whose value is its `Default`.
pub fn by_default(ty: TokenStream) -> Part {
    Part { value: quote!(<#ty as ::core::default::Default>::default()), ty }
}

pub fn built(ty: TokenStream, argument: &TokenStream) -> Part {
    Part { value: quote!(<#ty>::new(#argument)), ty }
}

/// A function on `__keys`, whose `body` ends with a value of the type `output`.
pub fn function(name: &str, more_parameters: &TokenStream, output: &TokenStream, body: &TokenStream) -> TokenStream {
    let name = format_ident!("{name}");
    quote!(#[inline] fn #name(__keys: &mut __Keys #more_parameters) -> __import::OrFault<#output> { ::core::result::Result::Ok({ #body }) })
}

/// A type that implements `Code`.
pub fn code(board: &mut Blackboard<'_>, output: &TokenStream, body: &TokenStream) -> Ident {
    let run = function("run", &TokenStream::new(), output, body);
    board.types.declarations.code(&quote!(__import::Code<__Keys, #output>), &run)
}
