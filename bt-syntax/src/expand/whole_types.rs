//! Has rustc explain a leaf's type that lacks its generic arguments. `bt_core::support::whole_types` says how.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Type;
use syn::spanned::Spanned;

use super::scope::Scope;
use crate::ast::{generated, is_same_type};

/// Those that were read from an expression.
#[derive(Default)]
pub struct ReadTypes(Vec<Type>);

impl ReadTypes {
    pub fn note(&mut self, ty: &Type) {
        if matches!(ty, Type::Path(path) if path.path.segments.iter().all(|segment| segment.arguments.is_none()))
            && !self.0.iter().any(|known| is_same_type(known, ty))
        {
            self.0.push(ty.clone());
        }
    }

    pub fn checks(&self, scope: &Scope<'_>) -> Option<TokenStream> {
        let support = scope.support(self.0.first()?.span());
        let (numbers, types) = (0..self.0.len(), &self.0);
        let questions = self.0.iter().enumerate().map(|(number, ty)| {
            quote_spanned!(generated(ty.span())=> __whole::IsWhole::require(__Asked::<#number, __whole::Broken>::VERDICT);)
        });
        Some(quote!(#[allow(dead_code)] const _: () = {
            use #support::whole_types::{self as __whole, Sound as _};
            struct __Asked<const NUMBER: ::core::primitive::usize, T>(T);
            impl<const NUMBER: ::core::primitive::usize> __whole::Sound for __Asked<NUMBER, __whole::Broken> {}
            #(impl __Asked<#numbers, <#types as __whole::Spelt>::Verdict> { const VERDICT: __whole::Broken = __whole::Broken; })*
            fn __ask() { #(#questions)* }
        };))
    }
}
