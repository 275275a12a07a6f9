//! The hash that tells whether a snapshot fits a tree. What goes into it is part of the snapshot's format.

use crc::{CRC_64_XZ, Crc, Digest};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::Type;
use syn::ext::IdentExt;

use crate::ast::Parameter;

static HASH: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);

pub struct Shape(Digest<'static, u64>);

impl Default for Shape {
    fn default() -> Self {
        Self(HASH.digest())
    }
}

impl Shape {
    pub fn word(&mut self, word: &str) {
        self.0.update(word.as_bytes());
        // No UTF-8 has this byte.
        self.0.update(&[0xff]);
    }

    pub fn node(&mut self, name: &str, label: Option<&str>, children: usize) {
        for word in [name, label.unwrap_or(""), &children.to_string()] {
            self.word(word);
        }
    }

    /// The stored bytes do not say what type they have, so a new type must make a new shape.
    pub fn variable(&mut self, Parameter { name, ty }: &Parameter) {
        self.word(&name.unraw().to_string());
        self.names_in(Type::to_token_stream(ty));
    }

    /// Without the modules that lead to them, and without lifetimes.
    fn names_in(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let is = |index: usize, mark: char| matches!(tokens.get(index), Some(TokenTree::Punct(punct)) if punct.as_char() == mark);
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => self.names_in(group.stream()),
                TokenTree::Ident(name) if !is(index + 1, ':') && !is(index.wrapping_sub(1), '\'') => {
                    self.word(&name.unraw().to_string());
                }
                _ => {}
            }
        }
    }

    pub fn finish(self) -> u64 {
        self.0.finalize()
    }
}
