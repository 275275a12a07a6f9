//! The one value that a named tree holds for each parameter that its closures mention.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote_spanned};

use super::form::Part;
use super::mentions::Access;
use crate::ast::Parameter;

pub struct Parameters<'a>(Vec<Slot<'a>>);

struct Slot<'a> {
    parameter: &'a Parameter,
    /// In the `struct` line.
    position: usize,
    /// Some closure moves it out for a call, so it is held in an `Option`.
    is_lent: bool,
}

impl<'a> Parameters<'a> {
    /// `closures` has each closure's access to each parameter.
    pub fn new(parameters: &'a [Parameter], closures: &[&[Access]]) -> Self {
        let slot = |(position, parameter): (usize, &'a Parameter)| {
            let accesses = || closures.iter().map(|accesses| accesses[position]);
            let is_lent = accesses().any(|access| access == Access::Variable);
            accesses().any(|access| access != Access::None).then_some(Slot { parameter, position, is_lent })
        };
        Self(parameters.iter().enumerate().filter_map(slot).collect())
    }

    /// A tuple of clones, since a leaf may take the parameter itself.
    pub fn storage(&self, span: Span) -> Part {
        let store = |&Slot { parameter: Parameter { name, ty }, is_lent, .. }: &Slot<'_>| {
            let clone = quote_spanned!(span=> ::core::clone::Clone::clone(&#name));
            if is_lent {
                (
                    quote_spanned!(span=> ::core::option::Option<#ty>,),
                    quote_spanned!(span=> ::core::option::Option::Some(#clone),),
                )
            } else {
                (quote_spanned!(span=> #ty,), quote_spanned!(span=> #clone,))
            }
        };
        let (types, values): (TokenStream, TokenStream) = self.0.iter().map(store).unzip();
        Part { ty: quote_spanned!(span=> (#types)), value: quote_spanned!(span=> (#values)) }
    }

    /// Statements that call `closure` on `arguments`, with what it mentions of `__parameters` in scope.
    pub fn call(
        &self,
        closure: &TokenStream,
        arguments: &TokenStream,
        accesses: &[Access],
        support: &TokenStream,
        span: Span,
    ) -> TokenStream {
        let (mut before, mut lent, mut slots) = (TokenStream::new(), Vec::<&Ident>::new(), Vec::new());
        for (index, &Slot { parameter: Parameter { name, .. }, position, is_lent }) in self.0.iter().enumerate() {
            let index = syn::Index::from(index);
            let place = quote_spanned!(span=> &mut __parameters.#index);
            before.extend(match accesses[position] {
                Access::None => continue,
                Access::Variable => {
                    let slot = format_ident!("__slot_{position}", span = span);
                    lent.push(name);
                    slots.push(slot.clone());
                    quote_spanned!(span=> let #slot = #place; let mut #name = #support::take(#slot); let _ = &mut #name;)
                }
                Access::Reference | Access::OnlyReference if is_lent => quote_spanned!(span=> let #name = #support::borrow(#place);),
                Access::Reference | Access::OnlyReference => quote_spanned!(span=> let #name = #place;),
            });
        }
        if lent.is_empty() {
            return quote_spanned!(span=> #before (#closure)(#arguments));
        }
        quote_spanned! {span=>
            #before
            let __output = #support::lend((#arguments,), |__arguments| {
                let ::core::option::Option::Some((#arguments,)) = __arguments else {
                    #(*#slots = ::core::option::Option::Some(::core::clone::Clone::clone(&#lent));)*
                    return ::core::option::Option::None;
                };
                ::core::option::Option::Some((#closure)(#arguments))
            });
            #(*#slots = ::core::option::Option::Some(#lent);)*
            __output
        }
    }
}
