//! Writes full signatures onto the user's closures.
//!
//! A signature that is written out stays general over a borrowed context's lifetime, and puts a type
//! error inside the closure. One inferred from a bound does neither.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::{Expr, ExprClosure, Pat, ReturnType, parse_quote_spanned};

use super::{Scope, early_exit, generated, start_of};
use crate::ast::{Arm, Node, unwrapped};

/// What a function of the context is for, which fixes its signature.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Condition,
    Step,
    Hook,
    /// Returns `()` or `bool`, and is rewritten to return `bool`.
    Outcome,
    Setting(Setting),
    /// The index of a `switch` arm.
    Choice,
    Zone,
    /// Reads the context and returns anything.
    Reading,
    /// Changes the context and returns anything.
    Making,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Count,
    Duration,
    Flag,
}

impl Setting {
    pub fn ty(self, span: Span) -> TokenStream {
        match self {
            Self::Count => quote_spanned!(generated(span)=> ::core::primitive::u32),
            Self::Duration => quote_spanned!(generated(span)=> ::core::time::Duration),
            Self::Flag => quote_spanned!(generated(span)=> ::core::primitive::bool),
        }
    }
}

impl Role {
    pub fn writes(self) -> bool {
        matches!(self, Self::Step | Self::Hook | Self::Outcome | Self::Making)
    }

    pub fn output(self, scope: &Scope<'_>, span: Span) -> Option<TokenStream> {
        let library = scope.library(span);
        Some(match self {
            Self::Condition | Self::Outcome => Setting::Flag.ty(span),
            Self::Setting(setting) => setting.ty(span),
            Self::Step => quote_spanned!(generated(span)=> #library::Status),
            Self::Hook => quote_spanned!(generated(span)=> ()),
            Self::Choice => quote_spanned!(generated(span)=> #library::nodes::switch::Arm),
            Self::Zone => quote_spanned!(generated(span)=> #library::nodes::hysteresis::Zone),
            Self::Reading | Self::Making => return None,
        })
    }

    pub fn parameter(self, scope: &Scope<'_>, span: Span) -> TokenStream {
        let context = scope.context_or_inferred(span);
        if self.writes() {
            quote_spanned!(generated(span)=> &mut #context)
        } else {
            quote_spanned!(generated(span)=> &#context)
        }
    }
}

/// The closure itself, or one that calls the function.
pub fn as_closure(function: &Expr) -> ExprClosure {
    match unwrapped(function) {
        Expr::Closure(closure) => closure.clone(),
        _ => parse_quote_spanned!(generated(start_of(function))=> |__context| (#function)(__context)),
    }
}

/// Whether the user wrote part of the signature, which might then be wrong.
pub fn has_own_signature(closure: &ExprClosure) -> bool {
    matches!(closure.inputs.first(), Some(Pat::Type(_))) || matches!(closure.output, ReturnType::Type(..))
}

pub fn typed(scope: &Scope<'_>, closure: &ExprClosure, role: Role) -> TokenStream {
    let ExprClosure { attrs, lifetimes, capture, inputs_begin, inputs, inputs_end, output, body, .. } = closure;
    let span = inputs_begin.span;
    let inputs = inputs.iter().enumerate().map(|(position, input)| match input {
        Pat::Type(_) => input.to_token_stream(),
        _ if position > 0 => input.to_token_stream(),
        _ => {
            let ty = role.parameter(scope, span);
            quote_spanned!(generated(span)=> #input: #ty)
        }
    });
    let rest = match (role.output(scope, span), output) {
        (Some(ty), _) if role == Role::Outcome => {
            // The inner closure catches the body's `return`s.
            let engine = scope.engine(span);
            let body = if matches!(output, ReturnType::Default) {
                quote_spanned!(generated(span)=> { #body })
            } else {
                body.to_token_stream()
            };
            quote_spanned!(generated(span)=> -> #ty { let outcome = (|| #output #body)(); <_ as #engine::Outcome>::succeeded(outcome) })
        }
        (Some(ty), ReturnType::Default) => quote_spanned!(generated(span)=> -> #ty { #body }),
        (None, ReturnType::Default) => quote_spanned!(generated(span)=> { #body }),
        (_, ReturnType::Type(..)) => quote_spanned!(generated(span)=> #output #body),
    };
    quote_spanned!(generated(span)=> #(#attrs)* #lifetimes #capture #inputs_begin #(#inputs),* #inputs_end #rest)
}

/// A closure from the context to the index of the `switch` arm that matches.
pub fn choice(scope: &Scope<'_>, scrutinee: &Expr, node: &Node) -> Expr {
    let mut closure = as_closure(scrutinee);
    let arms = node.children.iter().enumerate().filter_map(|(index, child)| match &child.arm {
        Some(Arm::Pattern(pattern)) => {
            // With the user's span throughout, rustc suggests a missing arm in their file.
            let mut index = Literal::usize_suffixed(index);
            index.set_span(child.name.span());
            Some(quote_spanned!(child.name.span()=> #pattern => #index))
        }
        _ => None,
    });
    let span = start_of(scrutinee);
    let (library, result) = (scope.library(span), result_of(scope, &closure));
    closure.body = parse_quote_spanned!(generated(span)=> #library::nodes::switch::Arm(match (#result) { #(#arms,)* }));
    closure.output = ReturnType::Default;
    Expr::Closure(closure)
}

/// `|r| &mut r.arm` as `|r, visit| visit.run(&mut r.arm)`.
pub fn visitor(scope: &Scope<'_>, lens: &Expr, tree: &TokenStream) -> ExprClosure {
    let mut closure = as_closure(lens);
    let span = start_of(lens);
    let (engine, body) = (scope.engine(span), result_of(scope, &closure));
    closure.body = parse_quote_spanned!(generated(span)=> __visit.run(#body));
    closure.inputs.push(Pat::Type(parse_quote_spanned!(generated(span)=> __visit: #engine::Visit<'_, #tree>)));
    closure.output = ReturnType::Default;
    closure
}

/// What the closure gives, as an expression within a longer body.
fn result_of(scope: &Scope<'_>, closure: &ExprClosure) -> TokenStream {
    let ExprClosure { inputs_begin, output, body, .. } = closure;
    if !early_exit::needs_own_closure(closure) {
        return body.to_token_stream();
    }
    let engine = scope.engine(inputs_begin.span);
    quote_spanned!(generated(inputs_begin.span)=> #engine::call_once(|| #output #body))
}
