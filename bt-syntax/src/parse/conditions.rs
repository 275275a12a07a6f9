//! `#[cfg(..)]`. A macro cannot evaluate one, so it expands to two calls of itself, one for each answer, and rustc keeps one.

use proc_macro2::{Delimiter, TokenTree};
use syn::parse::ParseStream;
use syn::{Attribute, LitBool, Meta, Result};

use super::parser::Parser;

impl Parser<'_> {
    /// Those so far: each a condition in parentheses, and `true` or `false`.
    pub(super) fn answers(&mut self, stream: ParseStream<'_>) -> Result<()> {
        while let Some((TokenTree::Group(condition), _)) = stream.cursor().token_tree()
            && condition.delimiter() == Delimiter::Parenthesis
        {
            stream.parse::<TokenTree>()?;
            self.answers.push((condition.stream().to_string(), stream.parse::<LitBool>()?.value));
        }
        Ok(())
    }

    pub(super) fn holds(&mut self, attribute: &Attribute) -> bool {
        let (fault, help) = match &attribute.meta {
            _ if self.depth == 0 => {
                ("a tree cannot do without its root", "put the attribute on a child, or on the whole tree")
            }
            Meta::List(list) if !list.tokens.is_empty() => {
                let text = list.tokens.to_string();
                if let Some(&(_, answer)) = self.answers.iter().find(|(known, _)| *known == text) {
                    return answer;
                }
                self.open_condition.get_or_insert_with(|| list.tokens.clone());
                return true;
            }
            _ => ("`cfg` needs a condition", "write one such as `#[cfg(feature = \"arm\")]`"),
        };
        self.errors.report(attribute, fault, help);
        true
    }
}
