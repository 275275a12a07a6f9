//! What DOT and Mermaid share.

use core::fmt;

use super::printer::printer;
use crate::model::{NodeInfo, Role};

/// Writes a character in a diagram's language, given the text before it.
pub type Escape = fn(&str, char, &mut fmt::Formatter<'_>) -> fmt::Result;

pub fn escaped(text: &str, escape: Escape) -> impl fmt::Display {
    printer(move |formatter| {
        text.char_indices().try_for_each(|(at, character)| escape(&text[..at], character, formatter))
    })
}

/// A box in a diagram: the label, if any, above the source text, which is cut if long.
pub fn caption(node: NodeInfo, escape: Escape) -> impl fmt::Display {
    const LONGEST_SOURCE: usize = 60;
    printer(move |formatter| {
        if let Some(label) = node.label() {
            write!(formatter, "{}{}", escaped(label, escape), escaped("\n", escape))?;
        }
        match node.source().char_indices().nth(LONGEST_SOURCE) {
            Some((cut, _)) => write!(formatter, "{}…", escaped(&node.source()[..cut], escape)),
            None => write!(formatter, "{}", escaped(node.source(), escape)),
        }
    })
}

/// Diagrams draw these with round ends.
pub fn is_question(node: NodeInfo) -> bool {
    node.row.kind.role == Role::Question
}
