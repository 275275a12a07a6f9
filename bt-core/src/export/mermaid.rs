use core::fmt::{self, Write};

use super::diagram::{caption, escaped, is_question};
use super::printer::printer;
use crate::tree::Describe;

/// A Mermaid flowchart.
///
/// By default Mermaid draws at most 500 edges, which is 501 nodes, and reads at most 50,000 characters.
/// For more, raise its `maxEdges` and `maxTextSize`, or use [`dot`](super::dot).
///
/// ```
/// use bt_core::{export, prelude::*};
///
/// let tree = tree! { invert { always_failure } };
/// assert!(export::mermaid(&tree).to_string().contains("n0 --> n1"));
/// ```
#[must_use]
pub fn mermaid(tree: &impl Describe) -> impl fmt::Display {
    printer(|formatter| {
        writeln!(formatter, "flowchart TD")?;
        for node in tree.nodes() {
            let (open, close) = if is_question(node) { ("([", "])") } else { ("[", "]") };
            writeln!(formatter, "  n{}{open}\"{}\"{close}", node.id(), caption(node, escape))?;
            match (node.parent(), node.arm()) {
                (Some(parent), Some(arm)) => {
                    writeln!(formatter, "  n{parent} -->|\"{}\"| n{}", escaped(arm, escape), node.id())?;
                }
                (Some(parent), None) => writeln!(formatter, "  n{parent} --> n{}", node.id())?,
                (None, _) => {}
            }
        }
        Ok(())
    })
}

/// Mermaid reads HTML, Markdown, maths and icon names in a label, so all other marks become codes.
fn escape(before: &str, character: char, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    match character {
        '\n' => formatter.write_str("<br>"),
        // It takes any line with `direction LR` in it for that statement.
        _ if (character == ' ' || character.is_control()) && before.ends_with("direction") => {
            formatter.write_str("#32;")
        }
        _ if character.is_control() => formatter.write_char(' '),
        _ if character.is_alphanumeric() || " ,()=".contains(character) => formatter.write_char(character),
        _ => write!(formatter, "#{};", u32::from(character)),
    }
}
