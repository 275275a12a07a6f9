//! A tree as text, or for other tools. Labels stay text in each format, whatever they hold.
//!
//! Each function returns a value to print, and all but `xml` need no allocator. For text with
//! statuses, print an `observe::Monitor`.

mod dot;
mod mermaid;
mod text;
#[cfg(feature = "xml")]
mod xml;

use core::fmt::{self, Write};

pub use dot::dot;
pub use mermaid::mermaid;
#[cfg(feature = "alloc")]
pub(crate) use text::TextLine;
pub use text::text;
#[cfg(feature = "xml")]
pub use xml::xml;

use crate::describe::NodeInfo;

/// Prints by calling a closure.
struct Printer<F>(F);

fn printer(print: impl Fn(&mut fmt::Formatter<'_>) -> fmt::Result) -> impl fmt::Display {
    Printer(print)
}

impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> fmt::Display for Printer<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0(formatter)
    }
}

/// Writes one character in a diagram's language.
type Escape = fn(char, &mut fmt::Formatter<'_>) -> fmt::Result;

fn escaped(text: &str, escape: Escape) -> impl fmt::Display {
    printer(move |formatter| text.chars().try_for_each(|character| escape(character, formatter)))
}

/// A box in a diagram: the label, if any, above the source text, which is cut if long.
fn caption(node: NodeInfo, escape: Escape) -> impl fmt::Display {
    const LONGEST_SOURCE: usize = 60;
    printer(move |formatter| {
        if let Some(label) = node.label() {
            write!(formatter, "{}{}", escaped(label, escape), escaped("\n", escape))?;
        }
        let mut source = node.source().chars();
        source.by_ref().take(LONGEST_SOURCE).try_for_each(|character| escape(character, formatter))?;
        source.next().map_or(Ok(()), |_| formatter.write_char('…'))
    })
}

/// Diagrams draw these with round ends.
fn is_question(node: NodeInfo) -> bool {
    matches!(node.kind(), "condition" | "hysteresis")
}
