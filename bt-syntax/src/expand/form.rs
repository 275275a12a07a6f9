use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;

use super::scope::{Scope, generated};
use crate::ast::{Argument, Node};
use crate::keywords::Kind;

/// A piece of the tree. Only a named tree spells out types; elsewhere they are `_`.
#[derive(Clone)]
pub struct Part {
    pub ty: TokenStream,
    pub value: TokenStream,
}

impl Part {
    pub fn inferred(value: TokenStream) -> Self {
        Self { ty: quote!(_), value }
    }

    pub fn unit_struct(path: TokenStream) -> Self {
        Self { ty: path.clone(), value: path }
    }

    /// With commas between.
    pub fn joined(parts: &[Self]) -> Self {
        let (types, values) = (parts.iter().map(|part| &part.ty), parts.iter().map(|part| &part.value));
        Self { ty: quote!(#(#types),*), value: quote!(#(#values),*) }
    }

    pub fn tuple(span: Span, fields: &[Self]) -> Self {
        let Self { ty, value } = Self::joined(fields);
        Self { ty: quote_spanned!(generated(span)=> (#ty,)), value: quote_spanned!(generated(span)=> (#value,)) }
    }

    pub fn tuple_struct(path: &TokenStream, span: Span, fields: &[Self]) -> Self {
        let Self { ty, value } = Self::joined(fields);
        Self {
            ty: quote_spanned!(generated(span)=> #path<#ty>),
            value: quote_spanned!(generated(span)=> #path(#value)),
        }
    }
}

/// What differs between a tree that is an expression and one that is an item.
pub trait Form {
    fn scope(&self) -> &Scope<'_>;

    /// Whether the argument is code to call with the context, and not a value to store.
    fn is_function(&self, node: &Node, argument: &Argument) -> bool;

    fn function(&mut self, function: &Expr, kind: Kind) -> Part;

    /// A value of the user's type, which the trait `check` in `support::check` vouches for.
    fn value(&mut self, node: &Node, argument: &Argument, check: Option<&'static str>) -> Part;

    /// A count, duration or flag that is neither a literal nor a function.
    fn stored(&mut self, argument: &Argument) -> Part;

    fn band(&mut self, gauge: &Expr, on: &Expr, off: &Expr) -> Part;

    /// A `Projected` that reaches `tree` through `lens`.
    fn through_lens(&mut self, tree: Part, lens: &Expr) -> Part;

    /// An optional closure.
    fn hook(&mut self, node: &Node, kind: Kind) -> Part {
        if let Some(argument) = node.argument(kind) {
            return self.function(&argument.expr, kind);
        }
        let support = self.scope().support(node.name.span());
        Part::unit_struct(quote!(#support::DoNothing))
    }
}
