use proc_macro2::TokenStream;

use crate::ast::Input;
use crate::errors::Errors;
use crate::{check, expand, parse};

/// The whole of `tree!`. It takes the path of `bt-core`, a semicolon, and the user's tokens.
pub fn tree(tokens: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    match parse::input(tokens.clone(), &mut errors) {
        Ok(ref input @ Input { open_condition: Some(ref condition), .. }) => expand::ask(input, condition, tokens),
        Ok(input) => {
            let rejected = check::input(&input, &mut errors);
            expand::input(&input, &rejected, &errors)
        }
        Err(error) => error.into_compile_error(),
    }
}
