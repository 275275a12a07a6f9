//! Looking at, and skipping, tokens of any kind.

use proc_macro2::TokenTree;
use syn::Result;
use syn::parse::ParseStream;
use syn::parse::discouraged::Speculative;

/// Parses on a fork, so that a failure consumes nothing and leaves no half-read group behind.
pub fn attempt<T>(stream: ParseStream<'_>, parse: impl FnOnce(ParseStream<'_>) -> Result<T>) -> Result<T> {
    let fork = stream.fork();
    let parsed = parse(&fork)?;
    stream.advance_to(&fork);
    Ok(parsed)
}

pub fn next_token(stream: ParseStream<'_>) -> Option<TokenTree> {
    stream.parse().ok()
}

pub fn peek_token(stream: ParseStream<'_>) -> Option<TokenTree> {
    stream.cursor().token_tree().map(|(token, _)| token)
}

pub fn skip_until(stream: ParseStream<'_>, stop: impl Fn(ParseStream<'_>) -> bool) {
    while !stop(stream) && next_token(stream).is_some() {}
}

pub fn skip_rest(stream: ParseStream<'_>) {
    skip_until(stream, |_| false);
}
