//! A tree as a struct with a name.
//!
//! A closure's type cannot be written, so each becomes a `support::Closure<Name, ID>`, and its body an
//! impl on the struct. The struct is the only name that this adds to the module.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprClosure, Pat, parse_quote_spanned};

use super::form::{Form, Part};
use super::item::{self, Check};
use super::parameters::Parameters;
use super::scope::{Scope, start_of};
use super::{closure, node, rows};
use crate::ast::{Argument, Item, Node, Parameter, generated};
use crate::errors::Errors;
use crate::keywords::Kind;
use crate::leaf_type;
use crate::mentions::{self, Use};

pub fn tree(scope: Scope<'_>, item: &Item, root: &Node, errors: &Errors) -> TokenStream {
    let Item { attributes, visibility, name, parameters } = item;
    let unreadable = Node::unreadable(name.span());
    let root = if scope.context.is_some() { root } else { &unreadable };
    let mut form = Named { scope, item, bodies: Vec::new(), checks: Vec::new() };
    let Part { ty, value } = node::expand(&mut form, root);

    let span = generated(name.span());
    let held = Parameters::new(parameters, &form.bodies.iter().map(|body| &*body.uses).collect::<Vec<_>>());
    let Part { ty: held_type, value: held_value } = held.storage(&form.scope, name);
    let bodies = form.bodies.iter().enumerate().map(|(id, body)| form.body_impl(id, body, &held, &held_type));
    let (support, traits) =
        (form.scope.support(span), item::impls(&form.scope, name, root, &quote_spanned!(span=> root), &form.checks));
    let (rows, lasting) =
        (rows::table(&form.scope, root, &held.changed().collect::<Vec<_>>()), held.lasting(&form.scope, name));
    let mut root = Part {
        ty: quote_spanned!(span=> #support::Root<#name, #support::AnyContext, #held_type, #ty>),
        value: quote_spanned!(span=> #support::Root::new(#support::AnyContext, #held_value, #value)),
    };
    if form.scope.inherits_clock {
        let value = root.value;
        root = Part {
            ty: quote_spanned!(span=> #support::NeedsClock<#support::Root<#name, #support::AnyContext, #held_type, #ty, #support::Inherited>>),
            value: quote_spanned!(span=> #support::NeedsClock(#value.inheriting_clock())),
        };
    }
    let Part { ty, value } = root;
    let parameters = parameters.iter().map(|Parameter { name, ty }| quote_spanned!(span=> #name: #ty));
    let cfgs = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    quote_spanned! {span=>
        #errors

        #(#attributes)*
        #visibility struct #name {
            root: #ty,
        }

        #(#cfgs)*
        const _: () = {
            impl #name {
                /// Builds the tree, idle.
                #[must_use]
                #visibility fn new(#(#parameters),*) -> Self {
                    Self { root: #value }
                }
            }

            #traits

            impl #support::Table for #name { #rows }

            #lasting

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
    /// Of each parameter.
    uses: Vec<Use>,
    needs_variables: bool,
    /// The type of the subtree that the closure leads to, or of the action that it makes or takes.
    subject: Option<TokenStream>,
}

impl Named<'_> {
    fn hoist(&mut self, mut closure: ExprClosure, kind: Kind, subject: Option<TokenStream>) -> Part {
        let span = generated(closure.inputs_begin.span);
        let (support, owner, id) = (self.scope.support(span), &self.item.name, self.bodies.len());
        let needs_variables = closure::bind_variables(&self.scope, &mut closure, kind);
        let names: Vec<&Ident> = self.item.parameters.iter().map(|parameter| &parameter.name).collect();
        let uses = mentions::resolve(&mut closure, &names);
        self.bodies.push(Body { closure, kind, uses, needs_variables, subject });
        let ty = quote_spanned!(span=> #support::Closure::<#owner, #id>);
        Part { value: quote_spanned!(span=> #ty::NEW), ty }
    }

    fn require(&mut self, ty: &TokenStream, check: Option<&'static str>, is_subtree: bool) {
        if let Some(name) = check
            && !self.checks.iter().any(|earlier| earlier.name == name && earlier.ty.to_string() == ty.to_string())
        {
            self.checks.push(Check { ty: ty.clone(), name, is_subtree });
        }
    }

    fn body_impl(&self, id: usize, body: &Body, held: &Parameters<'_>, held_type: &TokenStream) -> TokenStream {
        let Body { closure, kind, uses, needs_variables, subject } = body;
        let (span, owner) = (generated(closure.inputs_begin.span), &self.item.name);
        let (support, context) = (self.scope.support(span), self.scope.context_or_inferred(span));
        let writes = closure::writes(closure, *kind);
        let parameter = closure::parameter(&self.scope, writes, span);
        let output = closure::output(&self.scope, *kind, span).or_else(|| subject.clone());
        let second = match kind {
            Kind::Lens => Some(quote_spanned!(span=> #support::Visit<'_, #subject>)),
            Kind::Finished => subject.clone(),
            _ => closure::second_parameter(&self.scope, *kind, span),
        };
        let (body_trait, last_types) = match &second {
            _ if *kind == Kind::Lens => ("LensBody", quote!(#subject)),
            Some(second) => ("TakeBody", quote!(#second, #output)),
            None => (if writes { "WriteBody" } else { "ReadBody" }, quote!(#output)),
        };
        let (body_trait, name) =
            (Ident::new(body_trait, span), second.as_ref().map(|_| quote_spanned!(span=> , __second)));
        let (closure, arguments) =
            (closure::typed(&self.scope, closure, *kind), quote_spanned!(span=> __context #name));
        let inline = if *kind == Kind::Lens { quote!(#[inline(always)]) } else { quote!(#[inline]) };
        let variables = needs_variables.then(|| quote_spanned!(span=> let __variables = &mut __held.variables;));
        let (call, second) = (held.call(&closure, &arguments, uses, &support, span), second.iter());
        quote_spanned! {span=>
            impl #support::#body_trait<#id, #held_type, #context, #last_types> for #owner {
                #inline
                fn call(__held: &mut #held_type, __context: #parameter #(, __second: #second)*) -> #output {
                    #variables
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
        self.require(&ty, check, argument.param.kind == Kind::Tree);
        Part { value: quote_spanned!(span=> ::core::convert::identity::<#ty>(#expr)), ty }
    }

    fn stored(&mut self, Argument { expr, param, .. }: &Argument) -> Part {
        let span = generated(start_of(expr));
        let (support, ty) = (self.scope.support(span), closure::output(&self.scope, param.kind, span));
        let ty = quote_spanned!(span=> #support::Stored::<#ty>);
        Part { value: quote_spanned!(span=> #ty(#expr)), ty }
    }

    fn band(&mut self, gauge: &Expr, on: &Expr, off: &Expr) -> Part {
        self.function(&closure::zone(&self.scope, gauge, on, off), Kind::On)
    }

    fn through_lens(&mut self, Part { ty, value }: Part, lens: &Expr) -> (TokenStream, TokenStream) {
        let (span, can_skip) = (generated(start_of(lens)), self.scope.can_skip);
        let (support, visitor) = (self.scope.support(span), closure::visitor(&self.scope, lens, &ty));
        let Part { ty: lens_type, value: lens } = self.hoist(visitor, Kind::Lens, Some(ty));
        (lens_type, quote_spanned!(span=> #support::Projected::<#can_skip, _, _>(#value, #lens)))
    }

    fn made(&mut self, node: &Node, make: &Argument) -> Part {
        let (span, action) = (generated(start_of(&make.expr)), leaf_type::of(node, make, self.item));
        let (codec, action) = (action.as_ref().map(|ty| self.scope.codec(ty)), action.to_token_stream());
        self.require(&action, Kind::Action.signature().value_check, false);
        let make = self.hoist(closure::in_place(&make.expr, Kind::MakeAction), Kind::MakeAction, Some(action.clone()));
        let done = if let Some(done) = node.argument(Kind::Finished) {
            let mut done = closure::in_place(&done.expr, Kind::Finished);
            if let Some(second) = done.inputs.last_mut().filter(|second| !matches!(second, Pat::Type(_))) {
                *second = Pat::Type(parse_quote_spanned!(span=> #second: #action));
            }
            self.hoist(done, Kind::Finished, Some(action.clone()))
        } else {
            self.hook(node, Kind::Finished)
        };
        let (module, Part { ty, value }) = (self.scope.module(node), Part::joined(&[make, done]));
        Part {
            ty: quote_spanned!(span=> #module::Made<#action, #ty>),
            value: quote_spanned!(span=> #module::Made::new(#codec, #value)),
        }
    }
}
