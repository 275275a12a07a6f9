use syn::parse::ParseStream;
use syn::{Token, token};

use super::tokens::skip_until;

/// What a list of children stands in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bracket {
    Brace,
    Angle,
}

impl Bracket {
    pub fn opens(stream: ParseStream<'_>) -> bool {
        stream.peek(token::Brace) || stream.peek(token::Bracket) || stream.peek(Token![<])
    }

    pub fn closes(self, stream: ParseStream<'_>) -> bool {
        stream.is_empty() || (self == Self::Angle && stream.peek(Token![>]))
    }

    /// Skips what is left of a child that cannot be read.
    pub fn skip_to_next(self, stream: ParseStream<'_>) {
        skip_until(stream, |stream| self.closes(stream) || stream.peek(Token![,]) || stream.peek(Token![=>]));
    }
}
