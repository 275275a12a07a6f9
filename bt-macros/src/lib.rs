//! The procedural macro behind `bt_core::tree!`: parse, check, expand. Depend on `bt-core` instead.
//!
//! What nodes do is written in `bt-core`; this crate only calls their constructors.

mod ast;
mod check;
mod errors;
mod expand;
mod keywords;
mod leaf_type;
mod parse;
mod suggest;
#[cfg(test)]
mod tests;

use proc_macro2::TokenStream;

use crate::errors::Errors;

/// Takes the path of `bt-core`, a semicolon, and the user's tokens.
#[doc(hidden)]
#[proc_macro]
pub fn tree(tokens: proc_macro::TokenStream) -> proc_macro::TokenStream {
    compile(tokens.into()).into()
}

fn compile(tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    match parse::input(tokens, &mut errors) {
        Ok(mut input) => {
            check::input(&mut input, &mut errors);
            expand::input(&input, &errors)
        }
        Err(error) => error.into_compile_error(),
    }
}
