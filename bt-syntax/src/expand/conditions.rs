//! Has rustc answer a `#[cfg(..)]`, which `parse` then reads.

use proc_macro2::{Span, TokenStream};
use quote::quote_spanned;

use crate::ast::Input;

/// `tokens` are all that the macro was given.
pub fn ask(input: &Input, condition: &TokenStream, tokens: TokenStream) -> TokenStream {
    let (span, library, rest) =
        (Span::mixed_site(), &input.library, tokens.into_iter().skip(1).collect::<TokenStream>());
    let [with, without] = [true, false]
        .map(|answer| quote_spanned!(span=> #library::engine::tree! { #library (#condition) #answer #rest }));
    if input.item.is_some() {
        quote_spanned!(span=> #[cfg(#condition)] #with #[cfg(not(#condition))] #without)
    } else {
        quote_spanned!(span=> { #[cfg(#condition)] let tree = #with; #[cfg(not(#condition))] let tree = #without; tree })
    }
}
