//! A tree as a struct with a name.
//!
//! A closure's type cannot be written, so each becomes a `support::Closure<Name, ID>`, and its body an
//! impl on the struct. The struct is the only name that this adds to the module.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprClosure, parse_quote_spanned};

use super::form::{Form, Part};
use super::item::{self, Check};
use super::mentions::{self, Access};
use super::parameters::Parameters;
use super::scope::{Scope, generated, start_of};
use super::{closure, node, rows};
use crate::ast::{Argument, Item, Node, Parameter};
use crate::errors::Errors;
use crate::keywords::Kind;
use crate::leaf_type;

pub fn tree(scope: Scope<'_>, item: &Item, root: &Node, errors: &Errors) -> TokenStream {
    let Item { attributes, visibility, name, parameters } = item;
    let unreadable = Node::unreadable(name.span());
    let root = if scope.context.is_some() { root } else { &unreadable };
    let mut form = Named { scope, item, bodies: Vec::new(), checks: Vec::new() };
    let Part { ty, value } = node::expand(&mut form, root);

    let span = generated(name.span());
    let held = Parameters::new(parameters, &form.bodies.iter().map(|body| &*body.accesses).collect::<Vec<_>>());
    let Part { ty: held_type, value: held_value } = held.storage(span);
    let bodies = form.bodies.iter().enumerate().map(|(id, body)| form.body_impl(id, body, &held, &held_type));
    let (support, traits) =
        (form.scope.support(span), item::impls(&form.scope, name, root, &quote_spanned!(span=> root), &form.checks));
    let rows = rows::table(&form.scope, root);
    let parameters = parameters.iter().map(|Parameter { name, ty }| quote_spanned!(span=> #name: #ty));
    let cfgs = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    quote_spanned! {span=>
        #errors

        #(#attributes)*
        #visibility struct #name {
            root: #support::Root<#name, #support::AnyContext, #held_type, #ty>,
        }

        #(#cfgs)*
        const _: () = {
            impl #name {
                /// Builds the tree, idle.
                #[must_use]
                #visibility fn new(#(#parameters),*) -> Self {
                    Self { root: #support::Root::new(#support::AnyContext, #held_value, #value) }
                }
            }

            #traits

            impl #support::Table for #name { #rows }

            #(#bodies)*
        };
    }
}

struct Named<'a> {
    scope: Scope<'a>,
    item: &'a Item,
    bodies: Vec<Body>,
    checks: Vec<Check>,
}

struct Body {
    closure: ExprClosure,
    kind: Kind,
    /// To each parameter.
    accesses: Vec<Access>,
    /// The type of the subtree, if the closure leads to one.
    visits: Option<TokenStream>,
}

impl Named<'_> {
    fn hoist(&mut self, mut closure: ExprClosure, kind: Kind, visits: Option<TokenStream>) -> Part {
        let span = generated(closure.inputs_begin.span);
        let (support, owner, id) = (self.scope.support(span), &self.item.name, self.bodies.len());
        let accesses = mentions::resolve(&mut closure, &self.item.parameters);
        self.bodies.push(Body { closure, kind, accesses, visits });
        let ty = quote_spanned!(span=> #support::Closure::<#owner, #id>);
        Part { value: quote_spanned!(span=> #ty::NEW), ty }
    }

    fn body_impl(&self, id: usize, body: &Body, held: &Parameters<'_>, held_type: &TokenStream) -> TokenStream {
        let Body { closure, kind, accesses, visits } = body;
        let (span, owner) = (generated(closure.inputs_begin.span), &self.item.name);
        let (support, context) = (self.scope.support(span), self.scope.context_or_inferred(span));
        let (parameter, output) =
            (closure::parameter(&self.scope, *kind, span), closure::output(&self.scope, *kind, span));
        let body_trait = match visits {
            Some(_) => "LensBody",
            None if kind.signature().writes => "WriteBody",
            None => "ReadBody",
        };
        let (body_trait, last_type) = (Ident::new(body_trait, span), visits.as_ref().or(output.as_ref()));
        let visit = visits.as_ref().map(|_| quote_spanned!(span=> , __visit));
        let visit_type = visits.as_ref().map(|tree| quote_spanned!(span=> : #support::Visit<'_, #tree>));
        let (closure, arguments) =
            (closure::typed(&self.scope, closure, *kind), quote_spanned!(span=> __context #visit));
        let inline = if visits.is_some() { quote!(#[inline(always)]) } else { quote!(#[inline]) };
        let call = held.call(&closure, &arguments, accesses, &support, span);
        quote_spanned! {span=>
            impl #support::#body_trait<#id, #held_type, #context, #last_type> for #owner {
                #inline
                fn call(__parameters: &mut #held_type, __context: #parameter #visit #visit_type) -> #output {
                    #call
                }
            }
        }
    }
}

impl Form for Named<'_> {
    fn scope(&self) -> &Scope<'_> {
        &self.scope
    }

    fn is_function(&self, node: &Node, argument: &Argument) -> bool {
        leaf_type::is_function(node, argument, self.item)
    }

    fn function(&mut self, function: &Expr, kind: Kind) -> Part {
        self.hoist(closure::as_closure(function), kind, None)
    }

    fn value(&mut self, node: &Node, argument: &Argument, check: Option<&'static str>) -> Part {
        let (ty, expr) = (leaf_type::of(node, argument, self.item).to_token_stream(), &argument.expr);
        let span = generated(ty.span());
        if let Some(name) = check
            && !self.checks.iter().any(|earlier| earlier.name == name && earlier.ty.to_string() == ty.to_string())
        {
            self.checks.push(Check { ty: ty.clone(), name, is_subtree: argument.param.kind == Kind::Tree });
        }
        Part { value: quote_spanned!(span=> ::core::convert::identity::<#ty>(#expr)), ty }
    }

    fn stored(&mut self, Argument { expr, param, .. }: &Argument) -> Part {
        let span = generated(start_of(expr));
        let (support, ty) = (self.scope.support(span), closure::output(&self.scope, param.kind, span));
        let ty = quote_spanned!(span=> #support::Stored::<#ty>);
        Part { value: quote_spanned!(span=> #ty(#expr)), ty }
    }

    /// The thresholds are evaluated in the body, so that their type is never named.
    fn band(&mut self, gauge: &Expr, on: &Expr, off: &Expr) -> Part {
        let span: Span = generated(start_of(gauge));
        let gauge = ExprClosure { capture: None, ..closure::as_closure(gauge) };
        let (library, gauge) = (self.scope.library(span), closure::typed(&self.scope, &gauge, Kind::Gauge));
        let zone = parse_quote_spanned!(span=> |__context| #library::nodes::hysteresis::Zone::of(&(#gauge)(__context), &(#on), &(#off)));
        self.function(&zone, Kind::On)
    }

    fn through_lens(&mut self, Part { ty, value }: Part, lens: &Expr) -> Part {
        let (span, can_skip) = (generated(start_of(lens)), self.scope.can_skip);
        let (support, visitor) = (self.scope.support(span), closure::visitor(&self.scope, lens, &ty));
        let Part { ty: lens_type, value: lens } = self.hoist(visitor, Kind::Lens, Some(ty.clone()));
        Part {
            ty: quote_spanned!(span=> #support::Projected<#can_skip, #ty, #lens_type>),
            value: quote_spanned!(span=> #support::Projected::<#can_skip, _, _>(#value, #lens)),
        }
    }
}
