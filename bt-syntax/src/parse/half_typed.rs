//! Reads a closure whose body is not yet Rust, so that an editor can complete in it. The node is expanded as if it
//! were sound, and as a rule rustc reports the body.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Error, Expr};

use super::parser::Parser;
use crate::ast::generated;

impl Parser<'_> {
    /// `None` unless the tokens begin as a closure does. `error` is what is wrong with them.
    pub(super) fn half_typed(&mut self, tokens: TokenStream, error: &Error) -> Option<Expr> {
        let mended = with_missing_names(tokens);
        if let Ok(closure) = syn::parse2(mended.clone()) {
            return Some(Expr::Closure(closure));
        }
        if let Ok(closure) = syn::parse2(quote!(#mended ::core::default::Default::default())) {
            self.late_errors.push(error.clone());
            return Some(Expr::Closure(closure));
        }
        let mut bars = 0;
        let mut tokens = mended.into_iter();
        let head: TokenStream = std::iter::from_fn(|| {
            (bars < 2).then(|| tokens.next()).flatten().inspect(|token| bars += usize::from(is_mark(token, '|')))
        })
        .collect();
        let (library, body) = (self.library.as_ref()?, tokens.collect::<TokenStream>());
        syn::parse2(quote!(#head #library::support::as_written!(#body))).ok().map(Expr::Closure)
    }
}

/// Puts a name after each `.` or `::` that lacks one.
fn with_missing_names(tokens: TokenStream) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut mended = TokenStream::new();
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else {
            mended.extend([token.clone()]);
            let follows = |mark| {
                let before = index.checked_sub(1).map(|before| &tokens[before]);
                matches!(before, Some(TokenTree::Punct(punct)) if punct.as_char() == mark && punct.spacing() == Spacing::Joint)
            };
            let next = tokens.get(index + 1);
            let needs_name = (is_mark(token, '.') && !follows('.')) || (is_mark(token, ':') && follows(':'));
            let has_none = match next {
                Some(TokenTree::Punct(next)) => {
                    !matches!((next.as_char(), is_mark(token, '.')), ('.', true) | ('<' | '*', false))
                }
                Some(TokenTree::Group(next)) => is_mark(token, '.') && next.delimiter() != Delimiter::None,
                Some(TokenTree::Ident(_) | TokenTree::Literal(_)) => false,
                None => true,
            };
            if needs_name && has_none {
                Ident::new("a_name_is_missing", generated(token.span())).to_tokens(&mut mended);
            }
            continue;
        };
        let mut inner = Group::new(group.delimiter(), with_missing_names(group.stream()));
        inner.set_span(group.span());
        inner.to_tokens(&mut mended);
    }
    mended
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}
