//! Turns a checked tree into constructor calls. A tree with errors is expanded too, with stand-ins,
//! so that code which uses it reports nothing further.

mod captures;
mod closure;
mod early_exit;
mod future;
mod inline;
mod named;
mod node;
mod rows;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Type};

use self::closure::{Role, Setting};
use crate::ast::{Argument, Input, Node};
use crate::errors::Errors;
use crate::keywords::Kind;

pub fn input(input: &Input, errors: &Errors) -> TokenStream {
    match &input.item {
        Some(item) => named::tree(input, item, errors),
        None => inline::tree(input, errors),
    }
}

/// A piece of the tree. Only a named tree spells out types; elsewhere they are `_`.
struct Part {
    ty: TokenStream,
    value: TokenStream,
}

/// What differs between a tree that is an expression and one that is an item.
trait Form {
    fn scope(&self) -> &Scope<'_>;

    /// Whether the argument is code to call with the context, and not a value to store.
    fn is_function(&self, node: &Node, argument: &Argument) -> bool;

    fn function(&mut self, function: &Expr, role: Role) -> Part;

    /// A value of the user's type, which the trait `check` in `engine::check` vouches for.
    fn value(&mut self, node: &Node, argument: &Argument, check: &'static str) -> Part;

    /// A count, duration or flag that is neither a literal nor a function.
    fn stored(&mut self, expr: &Expr, setting: Setting) -> Part;

    fn band(&mut self, gauge: &Expr, on: &Expr, off: &Expr) -> Part;

    /// An `Embedded` that reaches `tree` through `lens`.
    fn through_lens(&mut self, tree: Part, lens: &Expr) -> Part;
}

/// What generated code can refer to.
struct Scope<'a> {
    library: &'a TokenTree,
    context: Option<Type>,
}

impl Scope<'_> {
    /// The path of `bt-core`. It keeps its own hygiene, but errors point at `span`.
    fn library(&self, span: Span) -> TokenTree {
        let mut library = self.library.clone();
        library.set_span(library.span().located_at(span));
        library
    }

    fn engine(&self, span: Span) -> TokenStream {
        let library = self.library(span);
        quote_spanned!(generated(span)=> #library::engine)
    }

    fn context_or_inferred(&self, span: Span) -> TokenStream {
        self.context.as_ref().map_or_else(|| quote_spanned!(generated(span)=> _), ToTokens::to_token_stream)
    }

    /// `value`, unchanged if `ty` passes the trait `check` of `engine::check`. If not, rustc blames `span`.
    fn provided(&self, ty: impl ToTokens, check: &str, span: Span, value: &TokenStream) -> TokenStream {
        let (engine, context, check) =
            (self.engine(span), self.context_or_inferred(span), Ident::new(check, generated(span)));
        quote_spanned!(generated(span)=> <_ as #engine::check::#check<#context, _>>::pass(::core::marker::PhantomData::<#ty>, #value))
    }

    /// A missing clock is one mistake, however many nodes need it, so only the first is blamed.
    fn provided_clock(&self, root: &Node, tree: TokenStream) -> TokenStream {
        match (&self.context, first_with_clock(root)) {
            (Some(context), Some(node)) => self.provided(context, "HasClock", node.name.span(), &tree),
            _ => tree,
        }
    }
}

fn first_with_clock(node: &Node) -> Option<&Node> {
    let is_time = |argument: &Argument| matches!(argument.param.kind, Kind::Duration | Kind::Period);
    if node.keyword.is_some() && node.arguments.iter().any(is_time) {
        return Some(node);
    }
    node.children.iter().find_map(first_with_clock)
}

/// A span for our tokens: shown at the user's, but unable to see or shadow their variables, and
/// exempt from their lints.
fn generated(near: Span) -> Span {
    Span::mixed_site().located_at(near)
}

/// The first token's span. Joining spans is not stable, and costs a pass over the tokens.
fn start_of(expr: &Expr) -> Span {
    match expr {
        Expr::Closure(closure) => closure.inputs_begin.span,
        _ => expr.span(),
    }
}
