//! The struct of a named tree, as its impls spell it.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Generics, Path, Token, Type, TypeParamBound, parse_quote};

use crate::ast::{Item, generated};

pub struct Owner<'a> {
    pub item: &'a Item,
    /// The struct's own, and one for each `impl Trait` in the context.
    with_context: Generics,
}

impl<'a> Owner<'a> {
    /// Turns each `impl Trait` in `context` into a parameter.
    pub fn new(item: &'a Item, context: &mut Option<Type>) -> Self {
        let mut owner = Self { item, with_context: item.generics.clone() };
        match context {
            Some(context) => owner.visit_type_mut(context),
            None => owner.with_context.params.push(parse_quote!(__Context)),
        }
        owner
    }

    pub fn span(&self) -> Span {
        generated(self.item.name.span())
    }

    pub fn is_generic(&self) -> bool {
        !self.item.generics.params.is_empty()
    }

    /// Whether the context can be named only within [`impl_with_context`](Self::impl_with_context).
    pub fn has_open_context(&self) -> bool {
        self.with_context.params.len() > self.item.generics.params.len()
    }

    /// As `P` and `P::Leaf` do.
    pub fn begins_with_parameter(&self, ty: &Type) -> bool {
        let first = if let Type::Path(ty) = ty { ty.path.segments.first() } else { None };
        self.with_context.type_params().any(|param| first.is_some_and(|first| first.ident == param.ident))
    }

    /// All of an impl before its braces. With no trait it is the inherent one.
    pub fn impl_of(&self, implemented: Option<&TokenStream>) -> TokenStream {
        self.header(&self.item.generics, implemented)
    }

    pub fn impl_with_context(&self, implemented: &TokenStream) -> TokenStream {
        self.header(&self.with_context, Some(implemented))
    }

    fn header(&self, generics: &Generics, implemented: Option<&TokenStream>) -> TokenStream {
        let ((parameters, _, bounds), implemented) = (generics.split_for_impl(), implemented.into_iter());
        quote_spanned!(self.span()=> impl #parameters #(#implemented for)* #self #bounds)
    }

    /// The struct, around a field `root` of this type, and the impls that take the place of derives.
    pub fn declaration(&self, root: &TokenStream) -> (TokenStream, TokenStream) {
        let Item { attributes, visibility, name, generics, .. } = self.item;
        let (span, bounds, mut attributes) = (self.span(), &generics.where_clause, attributes.clone());
        if !self.is_generic() {
            return (quote_spanned!(span=> #(#attributes)* #visibility struct #name #bounds { root: #root }), quote!());
        }
        // A derive would ask its trait of every parameter, the context's too.
        let clone = take_derive(&mut attributes, "Clone").then(|| {
            let mut generics = generics.clone();
            generics.make_where_clause().predicates.push(parse_quote!(#root: ::core::clone::Clone));
            let (header, value) = (
                self.header(&generics, Some(&quote!(::core::clone::Clone))),
                self.value(&quote_spanned!(span=> ::core::clone::Clone::clone(&self.root))),
            );
            quote_spanned!(span=> #header { fn clone(&self) -> Self { #value } })
        });
        let debug = take_derive(&mut attributes, "Debug").then(|| {
            let (header, name) = (self.impl_of(Some(&quote!(::core::fmt::Debug))), name.to_string());
            quote_spanned!(span=> #header {
                fn fmt(&self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    __formatter.debug_struct(#name).field("root", &self.root).finish()
                }
            })
        });
        let lifetimes = generics.lifetimes().map(|param| &param.lifetime);
        let types = generics.type_params().map(|param| &param.ident);
        let marker = quote!(::core::marker::PhantomData<fn() -> (#(&#lifetimes (),)* #(*const #types,)*)>);
        (
            quote_spanned!(span=> #(#attributes)* #visibility struct #name #generics #bounds { root: #root, generics: #marker }),
            quote!(#clone #debug),
        )
    }

    pub fn value(&self, root: &TokenStream) -> TokenStream {
        let marker = self.is_generic().then(|| quote!(generics: ::core::marker::PhantomData));
        quote_spanned!(self.span()=> Self { root: #root, #marker })
    }
}

impl ToTokens for Owner<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.item.name.to_tokens(tokens);
        self.item.generics.split_for_impl().1.to_tokens(tokens);
    }
}

impl VisitMut for Owner<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(self, ty);
        let Type::ImplTrait(bounded) = ty else { return };
        // rustc's messages show this name.
        let first = bounded.bounds.iter().find_map(|bound| match bound {
            TypeParamBound::Trait(bound) => bound.path.segments.last(),
            _ => None,
        });
        let number = self.with_context.params.len() - self.item.generics.params.len();
        let mut name: Ident = first.map_or(format_ident!("Impl"), |first| format_ident!("Impl{}", first.ident));
        if number > 0 {
            name = format_ident!("{name}{number}");
        }
        name.set_span(generated(bounded.impl_token.span));
        let bounds = &bounded.bounds;
        self.with_context.params.push(parse_quote!(#name: #bounds));
        *ty = parse_quote!(#name);
    }
}

/// Whether it was there.
fn take_derive(attributes: &mut [Attribute], name: &str) -> bool {
    let mut was_there = false;
    for attribute in attributes.iter_mut().filter(|attribute| attribute.path().is_ident("derive")) {
        if let Ok(paths) = attribute.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated) {
            let (taken, others): (Vec<Path>, Vec<Path>) =
                paths.into_iter().partition(|path| path.segments.last().is_some_and(|last| last.ident == name));
            was_there |= !taken.is_empty();
            *attribute = parse_quote!(#[derive(#(#others),*)]);
        }
    }
    was_there
}
