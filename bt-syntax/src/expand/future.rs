//! The `future` leaf, whose `done` closure needs the type of another closure's output.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::{Expr, ExprClosure, Pat, parse_quote_spanned};

use super::closure;
use super::form::{Form, Part};
use super::scope::{Scope, generated, start_of};
use crate::ast::{Node, unwrapped};
use crate::keywords::Kind;

pub fn logic(form: &mut impl Form, node: &Node, make: &Expr) -> Part {
    let span = generated(start_of(make));
    let (make, halt) = (form.function(make, Kind::MakeFuture).value, form.hook(node, Kind::Halt).value);
    let scope = form.scope();
    let (support, module, context) = (scope.support(span), scope.module(node), scope.context_or_inferred(span));
    let done = match node.argument(Kind::Done).map(|done| unwrapped(&done.expr)) {
        Some(Expr::Closure(done)) => knowing_output(scope, done),
        Some(function) => {
            let done = parse_quote_spanned!(span=> move |context, output| function(context, output));
            let done = closure::typed(scope, &done, Kind::Done);
            quote_spanned!(span=> { let mut function = #function; #done })
        }
        None => closure::typed(scope, &parse_quote_spanned!(span=> |_, output| output), Kind::Done),
    };
    let value = quote_spanned!(span=> {
        let make = #make;
        let future = #support::future_of::<#context, _>(&make);
        let done = #done;
        #module::Node::new::<#context>(make, future, #halt, done)
    });
    Part::inferred(value)
}

/// Passes `done` through a bound, which tells rustc the output's type before it checks the body.
fn knowing_output(scope: &Scope<'_>, done: &ExprClosure) -> TokenStream {
    let span = generated(done.inputs_begin.span);
    let (typed, context) = (closure::typed(scope, done, Kind::Done), scope.context_or_inferred(span));
    if matches!(done.inputs.last(), Some(Pat::Type(_))) {
        typed
    } else if borrows(scope.context.to_token_stream()) {
        // The library's bound would pin the context's lifetime. This one names the type, and so cannot.
        quote_spanned!(span=> {
            fn __taking_output<__F, __Done>(_: ::core::marker::PhantomData<__F>, done: __Done) -> __Done
            where
                __F: ::core::future::Future,
                __Done: ::core::ops::FnMut(&mut #context, __F::Output) -> ::core::primitive::bool,
            {
                done
            }
            __taking_output(future, #typed)
        })
    } else {
        let support = scope.support(span);
        quote_spanned!(span=> #support::taking_output::<#context, _, _>(future, #typed))
    }
}

/// Whether a type has an elided lifetime: `'_`, or `&` without one.
fn borrows(ty: TokenStream) -> bool {
    let tokens: Vec<TokenTree> = ty.into_iter().collect();
    let is_punct = |token: &TokenTree, mark: char| matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark);
    tokens.iter().any(|token| matches!(token, TokenTree::Group(group) if borrows(group.stream())))
        || tokens.windows(2).any(|pair| {
            (is_punct(&pair[0], '\'') && pair[1].to_string() == "_")
                || (is_punct(&pair[0], '&') && !is_punct(&pair[1], '\''))
        })
}
