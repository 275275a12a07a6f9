use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::Error;

/// Every mistake found so far, so that one `cargo check` reports them all.
#[derive(Default)]
pub struct Errors(Vec<Error>);

impl Errors {
    pub fn push(&mut self, error: Error) {
        self.0.push(error);
    }

    pub fn report(&mut self, tokens: impl ToTokens, fault: impl Display, help: impl Display) {
        self.push(mistake(tokens, fault, help));
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Keeps the first `count` errors.
    pub fn truncate(&mut self, count: usize) {
        self.0.truncate(count);
    }
}

impl ToTokens for Errors {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.0.iter().map(Error::to_compile_error));
    }
}

/// An error that says what is wrong with `tokens`, and what to write instead.
pub fn mistake(tokens: impl ToTokens, fault: impl Display, help: impl Display) -> Error {
    Error::new_spanned(tokens, format!("{fault}\nhelp: {help}"))
}

/// Fit for a message: no longer than `longest`, and with nothing that a terminal would obey.
pub fn shortened(text: &str, longest: usize) -> String {
    let shown = text.chars().take(longest).map(|character| if character.is_control() { ' ' } else { character });
    shown.chain(text.chars().nth(longest).map(|_| '…')).collect()
}
