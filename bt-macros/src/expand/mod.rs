//! Turns a checked tree into constructor calls. A tree with errors is expanded too, with stand-ins,
//! so that code which uses it reports nothing further.

mod captures;
mod closure;
mod future;
mod inline;
mod named;
mod node;
mod rows;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, Type};

use self::closure::{Role, Setting};
use crate::ast::{Argument, Input, Node};
use crate::errors::Errors;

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
    fn value(&mut self, node: &Node, argument: &Argument, check: &str) -> Part;

    /// A count, duration or flag that is neither a literal nor a function.
    fn stored(&mut self, expr: &Expr, setting: Setting) -> Part;

    fn band(&mut self, gauge: &Expr, on: &Expr, off: &Expr) -> Part;

    /// An `Embedded` that reaches `tree` through `lens`.
    fn through_lens(&mut self, tree: Part, lens: &Expr) -> Part;

    /// Blames `node` if the context has no clock.
    fn require_clock(&mut self, node: &Node, part: Part) -> Part;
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

    /// `HasClock::pass`, with the context's tokens moved to `node` so that rustc blames the node.
    fn clock_check(&self, node: &Node) -> Option<TokenStream> {
        let span = node.name.span();
        let (engine, context) = (self.engine(span), relocated(self.context.as_ref()?.to_token_stream(), span));
        Some(quote_spanned!(generated(span)=> <#context as #engine::check::HasClock<(), _>>::pass))
    }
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

fn relocated(tokens: TokenStream, span: Span) -> TokenStream {
    let relocate = |token: TokenTree| {
        let moved = token.span().located_at(span);
        let mut token = match token {
            TokenTree::Group(group) => {
                proc_macro2::Group::new(group.delimiter(), relocated(group.stream(), span)).into()
            }
            other => other,
        };
        token.set_span(moved);
        token
    };
    tokens.into_iter().map(relocate).collect()
}
