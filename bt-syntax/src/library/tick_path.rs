//! Keeps inlining out of the nodes' text. `bt-core`'s `dispatch/inlining.rs` says why it is wanted.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, ExprCall, ExprMethodCall, ImplItemFn, Item, ItemFn, Token, TraitItemFn, parse_quote};

/// Marks each function in `item`, and each closure that is an argument, `#[inline(always)]`, unless it has
/// an `#[inline]` of its own.
pub fn tick_path(item: TokenStream) -> TokenStream {
    syn::parse2::<Item>(item).map_or_else(syn::Error::into_compile_error, |mut item| {
        AlwaysInline.visit_item_mut(&mut item);
        item.into_token_stream()
    })
}

struct AlwaysInline;

fn mark(attributes: &mut Vec<Attribute>) {
    if !attributes.iter().any(|attribute| attribute.path().is_ident("inline")) {
        attributes.push(parse_quote!(#[inline(always)]));
    }
}

/// Stable Rust allows attributes on no other closures.
fn mark_closures(arguments: &mut Punctuated<Expr, Token![,]>) {
    for argument in arguments {
        if let Expr::Closure(closure) = argument {
            mark(&mut closure.attrs);
        }
    }
}

impl VisitMut for AlwaysInline {
    fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
        mark(&mut function.attrs);
        visit_mut::visit_item_fn_mut(self, function);
    }

    fn visit_impl_item_fn_mut(&mut self, function: &mut ImplItemFn) {
        mark(&mut function.attrs);
        visit_mut::visit_impl_item_fn_mut(self, function);
    }

    fn visit_trait_item_fn_mut(&mut self, function: &mut TraitItemFn) {
        if function.default.is_some() {
            mark(&mut function.attrs);
        }
        visit_mut::visit_trait_item_fn_mut(self, function);
    }

    fn visit_expr_call_mut(&mut self, call: &mut ExprCall) {
        mark_closures(&mut call.args);
        visit_mut::visit_expr_call_mut(self, call);
    }

    fn visit_expr_method_call_mut(&mut self, call: &mut ExprMethodCall) {
        mark_closures(&mut call.args);
        visit_mut::visit_expr_method_call_mut(self, call);
    }
}
