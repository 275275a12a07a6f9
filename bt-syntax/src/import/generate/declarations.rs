//! Collects items. What is asked for twice, as by two calls of a subtree, is declared once.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use crate::ast::generated;
use crate::errors::shortened;
use crate::import::place::{Mistake, Place};

pub struct Declarations {
    pub items: TokenStream,
    /// Where errors point.
    pub span: Span,
    is_cloned: bool,
    names: HashMap<String, Ident>,
    checks: HashSet<String>,
}

impl Declarations {
    pub fn new(span: Span, is_cloned: bool) -> Self {
        Self { items: TokenStream::new(), span, is_cloned, names: HashMap::new(), checks: HashSet::new() }
    }

    pub fn derive_clone(&self) -> Option<TokenStream> {
        self.is_cloned.then(|| quote!(#[derive(::core::clone::Clone)]))
    }

    /// The name of what `identity` stands for, and whether that is new and still to be declared.
    pub fn name(&mut self, prefix: &str, identity: impl std::fmt::Display) -> (Ident, bool) {
        let (next, mut is_new) = (self.names.len(), false);
        let name = self.names.entry(format!("{prefix} {identity}")).or_insert_with(|| {
            is_new = true;
            format_ident!("__{prefix}{next}")
        });
        (name.clone(), is_new)
    }

    pub fn constant(&mut self, ty: &TokenStream, value: &TokenStream) -> Ident {
        let (name, is_new) = self.name("CONSTANT", format_args!("{ty} {value}"));
        self.items.extend(is_new.then(|| quote!(const #name: #ty = #value;)));
        name
    }

    /// A type that stands for code: the `body` of its impl of `implements`.
    pub fn code(&mut self, implements: &TokenStream, body: &TokenStream) -> Ident {
        let (name, is_new) = self.name("Code", format_args!("{implements} {body}"));
        let clone = self.derive_clone();
        self.items.extend(is_new.then(
            || quote!(#clone #[derive(::core::default::Default)] struct #name; impl #implements for #name { #body }),
        ));
        name
    }

    /// A `&'static Spot`.
    pub fn spot(&mut self, place: &Place, subject: &str) -> Ident {
        let (file, line, subject) = (&place.source.name, place.line(), shortened(subject, 120));
        let (name, is_new) = self.name("SPOT", format_args!("{place} {subject}"));
        self.items.extend(is_new.then(
            || quote!(const #name: &__import::Spot = &__import::Spot { file: #file, line: #line, subject: #subject };),
        ));
        name
    }

    /// Fails `cargo check` unless `holds`. Each `\0` in the mistake's fault stands for one of `blanks`, which are constants.
    pub fn require(&mut self, holds: &TokenStream, mistake: &Mistake, blanks: &[&TokenStream]) {
        let message = message(mistake, blanks);
        if self.checks.insert(format!("{holds} {message}")) {
            self.items.extend(quote_spanned! {generated(self.span)=>
                const _: () = if !(#holds) { ::core::panic!("{}", __import::Message::of(&[#message]).as_str()) };
            });
        }
    }
}

/// Marks a blank. No file that holds it is read.
pub const BLANK: char = '\0';

fn message(Mistake { place, fault, help }: &Mistake, blanks: &[&TokenStream]) -> TokenStream {
    let (before, between) =
        place.as_ref().map_or((String::new(), "\nhelp: ".into()), |place| (format!("{place}: "), place.quotation()));
    let pieces =
        |text: &str| text.split(BLANK).map(|piece| shortened(piece, 400)).collect::<Vec<_>>().join(&BLANK.to_string());
    let whole = format!("{before}{}{between}{}", pieces(fault), pieces(help));
    let mut blanks = blanks.iter();
    whole.split(BLANK).map(|piece| blanks.next().map_or(quote!(#piece,), |blank| quote!(#piece, #blank,))).collect()
}
