//! One node as two values: `bt_core::nodes::<keyword>::Node::new(..)`, and a tuple of its children.

use proc_macro2::{Literal as Token, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Expr, parse_quote_spanned};

use super::form::{Form, Part};
use super::scope::{Scope, generated};
use super::{arguments, closure, future};
use crate::ast::{Argument, Node, unwrapped};
use crate::keywords::{Keyword, Kind, Literal, STAND_IN, State, WIDEST_TUPLE, tuple_widths};

/// The node's logic and its children, with a comma between.
pub fn expand(form: &mut impl Form, node: &Node) -> Part {
    let Some(keyword) = form.scope().rejected.keyword(node) else { return stand_in(form, node) };
    if let Some(make) = node.argument(Kind::MakeFuture) {
        return Part::joined(&[future::logic(form, node, &make.expr), list(form.scope(), &[], node.name.span())]);
    }
    let arguments: Vec<Part> =
        keyword.params.iter().filter_map(|param| arguments::expand(form, node, param.kind)).collect();
    if keyword.params.iter().any(|param| param.kind.stands_beside()) {
        return Part::joined(&[logic(form.scope(), node, keyword, &[]), Part::tuple(node.name.span(), &arguments)]);
    }
    let children = if let Some(tree) = node.argument(Kind::Tree) {
        subtree(form, node, tree)
    } else {
        let children: Vec<Part> = node.children.iter().map(|child| expand(form, child)).collect();
        list(form.scope(), &children, node.name.span())
    };
    Part::joined(&[logic(form.scope(), node, keyword, &arguments), children])
}

pub fn list(scope: &Scope<'_>, children: &[Part], span: Span) -> Part {
    let support = scope.support(span);
    let Some(missing) = tuple_widths().find_map(|width| width.checked_sub(children.len())) else {
        let (first, second) = children.split_at(children.len().div_ceil(2 * WIDEST_TUPLE) * WIDEST_TUPLE);
        let halves = [first, second].map(|half| list(scope, half, span));
        return Part::tuple_struct(&quote_spanned!(generated(span)=> #support::Halves), span, &halves);
    };
    let (Part { ty, value }, filling) = (Part::joined(children), vec![quote!(, #support::Absent, ()); missing]);
    Part {
        ty: quote_spanned!(generated(span)=> (#ty #(#filling)*)),
        value: quote_spanned!(generated(span)=> (#value #(#filling)*)),
    }
}

/// The type takes the node's constants, and then one type for each argument of `new`.
pub fn logic(scope: &Scope<'_>, node: &Node, keyword: &Keyword, arguments: &[Part]) -> Part {
    let constants = constants(node, keyword, scope.can_skip);
    let (types, values) = (arguments.iter().map(|part| &part.ty), arguments.iter().map(|part| &part.value));
    let (module, span) = (scope.module(node), generated(node.name.span()));
    let inferred = arguments.iter().map(|_| quote_spanned!(span=> _));
    Part {
        ty: quote_spanned!(span=> #module::Node<#(#constants,)* #(#types),*>),
        value: quote_spanned!(span=> #module::Node::<#(#constants,)* #(#inferred),*>::new(#(#values),*)),
    }
}

fn constants(node: &Node, keyword: &Keyword, can_skip: bool) -> Vec<TokenStream> {
    let number = |value: usize| Token::usize_unsuffixed(value).into_token_stream();
    let bits = node.children.len().div_ceil(8);
    let bytes = |state: &State| match state {
        State::BitPerChild => bits,
        State::SkipBitPerChild => bits * usize::from(can_skip),
        State::SkipFlag => usize::from(can_skip),
    };
    let mut constants: Vec<TokenStream> = keyword.state.iter().map(bytes).map(number).collect();
    for quorum in keyword.params.iter().map(|param| param.kind).filter(|kind| kind.is_quorum()) {
        constants.push(number(node.quorum(quorum)));
        if quorum == Kind::Successes {
            constants.push((node.literal(quorum) == Some(Literal::All)).into_token_stream());
        }
    }
    constants
}

fn subtree(form: &mut impl Form, node: &Node, tree: &Argument) -> Part {
    let (span, can_skip) = (generated(node.name.span()), form.scope().can_skip);
    let support = form.scope().support(span);
    if let Some(lens) = node.argument(Kind::Lens) {
        let tree = form.value(node, tree, Some("IsSomeTree"));
        form.through_lens(tree, &lens.expr)
    } else {
        let Part { ty, value } = form.value(node, tree, Kind::Tree.signature().value_check);
        Part {
            ty: quote_spanned!(span=> #support::Subtree<#can_skip, #ty>),
            value: quote_spanned!(span=> #support::Subtree::<#can_skip, _>(#value)),
        }
    }
}

/// Takes the place of a node in error. Its closures and children are still compiled, so that their
/// own mistakes show in the same run, and the editor can complete inside them.
fn stand_in(form: &mut impl Form, node: &Node) -> Part {
    let span = node.name.span();
    let mut compiled: Vec<TokenStream> = node.children.iter().map(|child| expand(form, child).value).collect();
    for argument in &node.arguments {
        if let Expr::Closure(closure) = unwrapped(&argument.expr)
            && closure.inputs.len() == 1
            && form.scope().context.is_some()
            && !matches!(argument.param.kind, Kind::Scrutinee | Kind::Lens)
        {
            // This kind may change the context and return anything.
            let closure = closure::typed(form.scope(), closure, Kind::MakeFuture);
            let holder = parse_quote_spanned!(generated(span)=> |_| { let _ = #closure; });
            compiled.push(form.function(&holder, Kind::Hook).value);
        }
    }
    let (library, name) = (form.scope().library(span), format_ident!("{}", STAND_IN.name));
    let ty = quote!(#library::nodes::#name::Node);
    let value = quote!({ #(let _ = (#compiled,);)* #ty::new() });
    Part::joined(&[Part { ty, value }, list(form.scope(), &[], span)])
}
