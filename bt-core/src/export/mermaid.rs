use core::fmt::{self, Write};

use super::{caption, escaped, is_question, printer};
use crate::describe::Describe;

/// A Mermaid flowchart.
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
fn escape(character: char, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    match character {
        '\n' => formatter.write_str("<br>"),
        _ if character.is_control() => formatter.write_char(' '),
        _ if character.is_alphanumeric() || " ,()=".contains(character) => formatter.write_char(character),
        _ => write!(formatter, "#{};", u32::from(character)),
    }
}
