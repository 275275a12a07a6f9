use core::fmt::{self, Write};

use super::diagram::{caption, escaped, is_question};
use super::printer::printer;
use crate::tree::Describe;

/// A Graphviz graph.
///
/// ```
/// use bt_core::{export, prelude::*};
///
/// let tree = tree! { invert { always_failure } };
/// assert!(export::dot(&tree).to_string().contains("n0 -> n1"));
/// ```
#[must_use]
pub fn dot(tree: &impl Describe) -> impl fmt::Display {
    printer(|formatter| {
        writeln!(formatter, "digraph tree {{\n  ordering=out;\n  node [shape=box, fontname=\"sans-serif\"];")?;
        for node in tree.nodes() {
            let style = if is_question(node) { ", style=rounded" } else { "" };
            writeln!(formatter, "  n{} [label=\"{}\"{style}];", node.id(), caption(node, escape))?;
            if let Some(parent) = node.parent() {
                let arm = escaped(node.arm().unwrap_or(""), escape);
                writeln!(formatter, "  n{parent} -> n{} [label=\"{arm}\"];", node.id())?;
            }
        }
        writeln!(formatter, "}}")
    })
}

fn escape(_: &str, character: char, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    match character {
        '"' | '\\' => write!(formatter, "\\{character}"),
        '\n' => formatter.write_str("\\n"),
        // Graphviz expands entities in plain labels too.
        '&' => formatter.write_str("&amp;"),
        _ if character.is_control() => formatter.write_char(' '),
        _ => formatter.write_char(character),
    }
}
