//! Reads the user's tokens. After a mistake it notes an error and reads on.

mod arguments;
mod children;
mod depth;
mod fragments;
mod header;
mod node;
mod prefix;
mod quantity;

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser as _};
use syn::{Error, Result, Token};

use crate::ast::{Input, Node};
use crate::errors::{Errors, mistake};

/// Fails only if the macro was called without going through `bt_core::tree!`.
pub fn input(tokens: TokenStream, errors: &mut Errors) -> Result<Input> {
    let (tokens, too_deep) = depth::prune(tokens);
    let mut parser = Parser { errors, depth: 0, refusal: too_deep };
    (|stream: ParseStream<'_>| parser.input(stream)).parse2(tokens)
}

struct Parser<'a> {
    errors: &'a mut Errors,
    depth: usize,
    /// A limit was passed. Parsing stops, and this is the tree's only error.
    refusal: Option<Error>,
}

impl Parser<'_> {
    fn input(&mut self, stream: ParseStream<'_>) -> Result<Input> {
        let library: TokenTree = stream.parse()?;
        stream.parse::<Token![;]>()?;
        let item = self.item(stream);
        let context = self.context(stream, item.as_ref());
        let header_errors = self.errors.count();
        let mut root = self.root(stream);
        skip_rest(stream);
        if let Some(refusal) = self.refusal.take() {
            self.errors.truncate(header_errors);
            self.errors.push(refusal);
            root = Node::unreadable(Span::call_site());
        }
        Ok(Input { library, item, context, root })
    }

    fn root(&mut self, stream: ParseStream<'_>) -> Node {
        if stream.is_empty() {
            let error = "this tree is empty\nhelp: write a root node, such as `sequence { .. }`";
            self.errors.push(Error::new(Span::call_site(), error));
            return Node::unreadable(Span::call_site());
        }
        let root = self.node(stream, children::Bracket::Brace);
        if stream.peek(Token![,]) || stream.peek(Token![;]) {
            next_token(stream);
        }
        if let Some(extra) = next_token(stream)
            && root.keyword.is_some()
        {
            let help = "put the nodes under one parent, such as `sequence { .. }`";
            self.errors.push(mistake(extra, "a tree has one root, and it has ended before this", help));
        }
        root
    }
}

/// Parses on a fork, so that a failure consumes nothing and leaves no half-read group behind.
fn attempt<T>(stream: ParseStream<'_>, parse: impl FnOnce(ParseStream<'_>) -> Result<T>) -> Result<T> {
    let fork = stream.fork();
    let parsed = parse(&fork)?;
    stream.advance_to(&fork);
    Ok(parsed)
}

fn next_token(stream: ParseStream<'_>) -> Option<TokenTree> {
    stream.parse().ok()
}

fn peek_token(stream: ParseStream<'_>) -> Option<TokenTree> {
    stream.cursor().token_tree().map(|(token, _)| token)
}

fn skip_until(stream: ParseStream<'_>, stop: impl Fn(ParseStream<'_>) -> bool) {
    while !stop(stream) && next_token(stream).is_some() {}
}

fn skip_rest(stream: ParseStream<'_>) {
    skip_until(stream, |_| false);
}
