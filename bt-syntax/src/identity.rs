//! What a snapshot knows a node by: `bt_core::support::Identity`. What goes into each hash is part of the snapshot's format.

use crc::{CRC_32_ISO_HDLC, Crc};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{format_ident, quote};

static HASH: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Of no words it is 0.
pub fn hash<Word: AsRef<[u8]>>(words: impl IntoIterator<Item = Word>) -> u32 {
    let mut digest = HASH.digest();
    for word in words {
        digest.update(word.as_ref());
        // No UTF-8 has this byte.
        digest.update(&[0xff]);
    }
    digest.finalize()
}

/// Each token as text. Spacing, comments and a trailing comma make no difference.
pub fn words(tokens: TokenStream) -> Vec<String> {
    let mut words = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                words.extend(self::words(group.stream()));
            }
            TokenTree::Group(group) => {
                words.push("(".into());
                words.extend(self::words(group.stream()));
                words.push(")".into());
            }
            other => words.push(other.to_string()),
        }
    }
    words.pop_if(|last| last == ",");
    words
}

#[derive(Clone, Default)]
pub struct Identity {
    pub subject: u32,
    pub pattern: u32,
    pub text: u32,
    pub contents: u32,
    pub settings: u32,
    pub variables_at_end: u32,
    /// The names of the fields that are true.
    pub flags: Vec<&'static str>,
}

impl Identity {
    /// One hash of the node with all beneath it. Its parent's `contents` is a hash of these.
    pub fn whole(&self, keyword: &str, is_background: bool) -> [u8; 4] {
        let parts = [self.subject, self.pattern, self.text, self.contents, is_background.into(), hash([keyword])];
        hash(parts.map(u32::to_le_bytes)).to_le_bytes()
    }

    pub fn tokens(&self, support: &TokenStream) -> TokenStream {
        let Self { subject, pattern, text, contents, settings, variables_at_end, flags } = self;
        let hashes = [
            ("subject", subject),
            ("pattern", pattern),
            ("text", text),
            ("contents", contents),
            ("settings", settings),
            ("variables_at_end", variables_at_end),
        ];
        let hashes = hashes
            .into_iter()
            .filter(|(_, hash)| **hash != 0)
            .map(|(name, hash)| (format_ident!("{name}"), quote!(#hash)));
        let (names, values): (Vec<_>, Vec<_>) =
            hashes.chain(flags.iter().map(|flag| (format_ident!("{flag}"), quote!(true)))).unzip();
        quote!(#support::Identity { #(#names: #values,)* ..#support::Identity::NONE })
    }
}
