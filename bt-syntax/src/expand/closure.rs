//! Writes full signatures onto the user's closures.
//!
//! A signature that is written out stays general over a borrowed context's lifetime, and puts a type
//! error inside the closure. One inferred from a bound does neither.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::{Expr, ExprClosure, Pat, ReturnType, parse_quote_spanned};

use super::early_exit;
use super::scope::{Scope, generated, start_of};
use crate::ast::{Arm, Node, unwrapped};
use crate::keywords::{Kind, Output};

/// The return type of a closure in this place, unless that is the user's choice.
pub fn output(scope: &Scope<'_>, kind: Kind, near: Span) -> Option<TokenStream> {
    let (library, span) = (scope.library(near), generated(near));
    Some(match kind.signature().output {
        Output::Nothing => quote_spanned!(span=> ()),
        Output::Bool | Output::Outcome => quote_spanned!(span=> ::core::primitive::bool),
        Output::Count => quote_spanned!(span=> ::core::primitive::u32),
        Output::Duration => quote_spanned!(span=> ::core::time::Duration),
        Output::Status => quote_spanned!(span=> #library::Status),
        Output::Arm => quote_spanned!(span=> #library::nodes::switch::Arm),
        Output::Zone => quote_spanned!(span=> #library::nodes::hysteresis::Zone),
        Output::Anything => return None,
    })
}

/// The type of its first parameter.
pub fn parameter(scope: &Scope<'_>, kind: Kind, span: Span) -> TokenStream {
    let context = scope.context_or_inferred(span);
    if kind.signature().writes {
        quote_spanned!(generated(span)=> &mut #context)
    } else {
        // Placed in the user's text, it would draw rustc's advice to write `mut` there, which does not help.
        quote_spanned!(Span::mixed_site()=> &#context)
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

pub fn typed(scope: &Scope<'_>, closure: &ExprClosure, kind: Kind) -> TokenStream {
    let ExprClosure { attrs, lifetimes, capture, inputs_begin, inputs, inputs_end, output, body, .. } = closure;
    let span = inputs_begin.span;
    let inputs = inputs.iter().enumerate().map(|(position, input)| match input {
        Pat::Type(_) => input.to_token_stream(),
        _ if position > 0 => input.to_token_stream(),
        _ => {
            let ty = parameter(scope, kind, span);
            quote_spanned!(generated(span)=> #input: #ty)
        }
    });
    let rest = match (self::output(scope, kind, span), output) {
        (Some(ty), _) if kind.signature().output == Output::Outcome => {
            // The inner closure catches the body's `return`s.
            let support = scope.support(span);
            let body = if matches!(output, ReturnType::Default) {
                quote_spanned!(generated(span)=> { #body })
            } else {
                body.to_token_stream()
            };
            quote_spanned!(generated(span)=> -> #ty { let outcome = (|| #output #body)(); <_ as #support::Outcome>::succeeded(outcome) })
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
    let (support, body) = (scope.support(span), result_of(scope, &closure));
    closure.body = parse_quote_spanned!(generated(span)=> __visit.run(#body));
    closure.inputs.push(Pat::Type(parse_quote_spanned!(generated(span)=> __visit: #support::Visit<'_, #tree>)));
    closure.output = ReturnType::Default;
    closure
}

/// What the closure gives, as an expression within a longer body.
fn result_of(scope: &Scope<'_>, closure: &ExprClosure) -> TokenStream {
    let ExprClosure { inputs_begin, output, body, .. } = closure;
    if !early_exit::needs_own_closure(closure) {
        return body.to_token_stream();
    }
    let support = scope.support(inputs_begin.span);
    quote_spanned!(generated(inputs_begin.span)=> #support::call_once(|| #output #body))
}
