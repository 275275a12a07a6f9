//! Makes a struct the tree that it holds.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use super::scope::Scope;
use crate::ast::{Node, generated};

/// A leaf's type, and the trait in `support::check` that it must pass.
pub struct Check {
    pub ty: TokenStream,
    pub name: &'static str,
    pub is_subtree: bool,
}

/// All that makes the struct a tree, but its table. `field` leads from the struct to its `Root`.
pub fn impls(scope: &Scope<'_>, name: &Ident, root: &Node, field: &TokenStream, checks: &[Check]) -> TokenStream {
    let span = generated(name.span());
    let (library, support) = (scope.library(span), scope.support(span));
    let (generics, context) = match &scope.context {
        Some(context) => (None, context.to_token_stream()),
        None => (Some(quote!(<__Context>)), quote!(__Context)),
    };
    let context = if scope.inherits_clock { quote_spanned!(span=> #library::Clocked<'_, #context>) } else { context };
    let inner = scope.inherits_clock.then(|| quote_spanned!(span=> .0));
    let checked = |root: TokenStream, subtrees_only: bool| {
        let wanted = checks.iter().filter(|check| check.is_subtree || !subtrees_only);
        let passes =
            wanted.map(|Check { ty, name, .. }| scope.provided(ty, name, ty.span(), &quote_spanned!(span=> root)));
        quote_spanned!(span=> { let root = #root; #(let root = #passes;)* root })
    };
    let shared = checked(quote_spanned!(span=> &__tree.#field #inner), true);
    let exclusive = checked(quote_spanned!(span=> &mut __tree.#field #inner), true);
    let tree = scope.provided_clock(root, checked(quote_spanned!(span=> &mut self.#field), false));
    quote_spanned! {span=>
        impl #generics #library::Tree<#context> for #name {
            #[inline]
            fn __tick<const __AS_CHILD: ::core::primitive::bool, __K: #support::Link>(
                &mut self, __entry: #support::Entry, __pickup: #support::Pickup, __context: &mut #context, __link: __K,
            ) -> #library::Status {
                #library::Tree::__tick::<__AS_CHILD, __K>(#tree, __entry, __pickup, __context, __link)
            }

            #[inline]
            fn __end<__K: #support::Link>(&mut self, __end: #support::End, __context: &mut #context, __link: __K) {
                #library::Tree::__end(#tree, __end, __context, __link);
            }

            fn __suspend<__K: #support::Link>(&mut self, __context: &mut #context, __link: __K) {
                #library::Tree::__suspend(#tree, __context, __link);
            }

            #[inline]
            fn __transfer(&mut self, __context: &mut #context, __archive: &mut #support::Archive<'_>) {
                #library::Tree::__transfer(#tree, __context, __archive);
            }
        }

        impl #library::describe::Describe for #name {
            const __TRAITS: #support::Traits = #support::traits_of(|__tree: &Self| #shared);
        }

        impl #support::Shape for #name {
            #support::shape_of!(|__tree| #shared, #exclusive);
        }
    }
}
