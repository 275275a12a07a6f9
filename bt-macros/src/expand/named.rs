//! A tree as a struct with a name.
//!
//! A closure's type cannot be written, so each becomes an `engine::Closure<Name, ID, Captures>`,
//! and its body an impl on the struct. The struct is the only name that this adds to the module.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprClosure, parse_quote_spanned};

use super::closure::{self, Role, Setting};
use super::{Form, Part, Scope, captures, generated, node, rows, start_of};
use crate::ast::{Argument, Input, Item, Node, Parameter};
use crate::errors::Errors;
use crate::leaf_type;

pub fn tree(input: &Input, item: &Item, errors: &Errors) -> TokenStream {
    let Item { attributes, visibility, name, parameters } = item;
    let scope = Scope { library: &input.library, context: input.context.clone() };
    let mut form = Named { scope, item, bodies: Vec::new(), clones: Vec::new(), checks: Vec::new() };
    let unreadable = Node::unreadable(name.span());
    let root = if input.context.is_some() { &input.root } else { &unreadable };
    let Part { ty, value } = node::expand(&mut form, root);

    let span = generated(name.span());
    let Named { scope, bodies, clones, checks, .. } = form;
    let (library, engine, rows) = (scope.library(span), scope.engine(span), rows::table(&scope, root));
    let (generics, context) = match &scope.context {
        Some(context) => (None, context.to_token_stream()),
        None => (Some(quote!(<__Context>)), quote!(__Context)),
    };
    let parameters = parameters.iter().map(|Parameter { name, ty }| quote_spanned!(span=> #name: #ty));
    let checked = |root: TokenStream, subtrees_only: bool| {
        let wanted = checks.iter().filter(|check| check.name.ends_with("Tree") || !subtrees_only);
        let passes = wanted.map(|Check { ty, name }| scope.provided(ty, name, ty.span(), &quote_spanned!(span=> root)));
        quote_spanned!(span=> { let root = #root; #(let root = #passes;)* root })
    };
    let shape = checked(quote_spanned!(span=> &self.root), true);
    let shape_mut = checked(quote_spanned!(span=> &mut self.root), true);
    let tree = scope.provided_clock(root, checked(quote_spanned!(span=> &mut self.root), false));
    let cfgs = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    quote_spanned! {span=>
        #errors

        #(#attributes)*
        #visibility struct #name {
            root: #engine::Root<#name, #engine::AnyContext, #ty>,
        }

        #(#cfgs)*
        const _: () = {
            impl #name {
                /// Builds the tree, idle.
                #[must_use]
                #visibility fn new(#(#parameters),*) -> Self {
                    #(#clones)*
                    Self { root: #engine::Root::new(#engine::AnyContext, #value) }
                }
            }

            impl #generics #library::Tree<#context> for #name {
                #[inline]
                fn __call<__W: #engine::Watch>(&mut self, __call: #engine::Call, __context: &mut #context, __watch: __W) -> #library::Status {
                    #library::Tree::__call(#tree, __call, __context, __watch)
                }
            }

            impl #library::describe::Describe for #name {
                const __WEIGHT: ::core::primitive::usize = #engine::weight_of_tree(<Self as #engine::Table>::ROWS);
            }

            impl #engine::Shape for #name {
                #[inline]
                fn __size(&self) -> ::core::primitive::u32 {
                    #engine::Shape::__size(#shape)
                }

                fn __search(&self, __search: &mut #engine::Search) {
                    #engine::Shape::__search(#shape, __search);
                }

                fn __owes_end(&self) -> ::core::primitive::bool {
                    #engine::Shape::__owes_end(#shape)
                }

                fn __forget(&mut self, __scope: #engine::Scope) {
                    #engine::Shape::__forget(#shape_mut, __scope);
                }
            }

            impl #engine::Table for #name { #rows }

            #(#bodies)*
        };
    }
}

struct Named<'a> {
    scope: Scope<'a>,
    item: &'a Item,
    /// An impl for each closure.
    bodies: Vec<TokenStream>,
    /// Statements that clone parameters for closures, before any leaf can move them.
    clones: Vec<TokenStream>,
    checks: Vec<Check>,
}

/// A leaf's type, and the trait in `engine::check` that it must pass.
struct Check {
    ty: TokenStream,
    name: &'static str,
}

/// How a closure's body is called: the engine's trait, and its last type argument.
struct Signature {
    body_trait: &'static str,
    last_type: TokenStream,
    role: Role,
    /// A second parameter, as its name and type.
    extra: Option<(TokenStream, TokenStream)>,
}

impl Named<'_> {
    fn hoist(&mut self, mut closure: ExprClosure, Signature { body_trait, last_type, role, extra }: Signature) -> Part {
        let span = generated(closure.inputs_begin.span);
        let captured = captures::rewrite(&mut closure, &self.item.parameters);
        let (names, types): (Vec<_>, Vec<_>) = captured.iter().map(|captured| (&captured.name, &captured.ty)).unzip();
        let (id, owner, body_trait) = (self.bodies.len(), &self.item.name, Ident::new(body_trait, span));
        let (engine, context) = (self.scope.engine(span), self.scope.context_or_inferred(span));
        let (parameter, output) = (role.parameter(&self.scope, span), role.output(&self.scope, span));
        let closure = closure::typed(&self.scope, &closure, role);
        let (extra_name, extra_type) = extra.map(|(name, ty)| (quote!(, #name), quote!(: #ty))).unzip();
        self.bodies.push(quote_spanned! {span=>
            impl #engine::#body_trait<#id, (#(#types,)*), #context, #last_type> for #owner {
                #[inline]
                fn call((#(#names,)*): &mut (#(#types,)*), __context: #parameter #extra_name #extra_type) -> #output {
                    (#closure)(__context #extra_name)
                }
            }
        });
        let ty = quote_spanned!(span=> #engine::Closure::<#owner, #id, (#(#types,)*)>);
        let variable = format_ident!("__closure_{id}", span = span);
        self.clones.push(quote_spanned!(span=> let #variable = #ty::new((#(::core::clone::Clone::clone(&#names),)*));));
        Part { ty, value: variable.into_token_stream() }
    }
}

impl Form for Named<'_> {
    fn scope(&self) -> &Scope<'_> {
        &self.scope
    }

    fn is_function(&self, node: &Node, argument: &Argument) -> bool {
        leaf_type::is_function(node, argument, self.item)
    }

    fn function(&mut self, function: &Expr, role: Role) -> Part {
        let body_trait = if role.writes() { "WriteBody" } else { "ReadBody" };
        let last_type = role.output(&self.scope, start_of(function)).unwrap_or_default();
        self.hoist(closure::as_closure(function), Signature { body_trait, last_type, role, extra: None })
    }

    fn value(&mut self, node: &Node, argument: &Argument, check: &'static str) -> Part {
        let (ty, expr) = (leaf_type::of(node, argument, self.item).to_token_stream(), &argument.expr);
        let span = generated(ty.span());
        if !self.checks.iter().any(|earlier| earlier.name == check && earlier.ty.to_string() == ty.to_string()) {
            self.checks.push(Check { ty: ty.clone(), name: check });
        }
        Part { value: quote_spanned!(span=> ::core::convert::identity::<#ty>(#expr)), ty }
    }

    fn stored(&mut self, expr: &Expr, setting: Setting) -> Part {
        let span = generated(start_of(expr));
        let (engine, ty) = (self.scope.engine(span), setting.ty(span));
        let ty = quote_spanned!(span=> #engine::Stored::<#ty>);
        Part { value: quote_spanned!(span=> #ty(#expr)), ty }
    }

    /// The thresholds are evaluated in the body, so that their type is never named.
    fn band(&mut self, gauge: &Expr, on: &Expr, off: &Expr) -> Part {
        let span: Span = generated(start_of(gauge));
        let (library, gauge) =
            (self.scope.library(span), closure::typed(&self.scope, &closure::as_closure(gauge), Role::Reading));
        let zone = parse_quote_spanned!(span=> |__context| #library::nodes::hysteresis::Zone::of(&(#gauge)(__context), &(#on), &(#off)));
        self.function(&zone, Role::Zone)
    }

    fn through_lens(&mut self, tree: Part, lens: &Expr) -> Part {
        let span = generated(start_of(lens));
        let (engine, Part { ty, value }) = (self.scope.engine(span), tree);
        let extra = Some((quote_spanned!(span=> __visit), quote_spanned!(span=> #engine::Visit<'_, #ty>)));
        let signature = Signature { body_trait: "LensBody", last_type: ty.clone(), role: Role::Step, extra };
        let Part { ty: lens_type, value: lens } = self.hoist(closure::visitor(&self.scope, lens, &ty), signature);
        Part {
            ty: quote_spanned!(span=> #engine::Embedded<#ty, #lens_type>),
            value: quote_spanned!(span=> #engine::Embedded(#value, #lens)),
        }
    }
}
