//! The hash by which a snapshot of format 1 knows its tree. What goes into it must never change.

use crc::{CRC_64_XZ, Crc};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Type;
use syn::ext::IdentExt;

use crate::ast::Parameter;

static HASH: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);

/// The bytes to hash.
#[derive(Default)]
pub struct Shape(pub Vec<u8>);

impl Shape {
    pub fn word(&mut self, word: &str) {
        self.0.extend(word.as_bytes());
        // No UTF-8 has this byte.
        self.0.push(0xff);
    }

    pub fn node(&mut self, name: &str, label: Option<&str>, children: usize) {
        for word in [name, label.unwrap_or(""), &children.to_string()] {
            self.word(word);
        }
    }

    pub fn variable(&mut self, Parameter { name, ty, .. }: &Parameter) {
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

    /// An item of a `support::Table` impl. Each parameter is a `support::HeldParameter`.
    pub fn finish(self, support: &TokenStream, parameters: &[TokenStream]) -> TokenStream {
        let nodes = HASH.checksum(&self.0);
        quote!(const SHAPE: #support::Shape = #support::Shape { nodes: #nodes, parameters: &[#(#parameters),*] };)
    }
}
