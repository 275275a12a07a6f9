use core::fmt;

use super::printer::printer;
use crate::model::NodeInfo;
use crate::tree::Describe;

/// An indented outline, one node a line.
///
/// ```
/// use bt_core::{export, prelude::*};
///
/// let tree = tree! { "dock": retry(3) { always_failure } };
/// assert_eq!(export::text(&tree).to_string(), "\"dock\": retry(3)\n  always_failure\n");
/// ```
#[must_use]
pub fn text(tree: &impl Describe) -> impl fmt::Display {
    printer(|formatter| tree.nodes().try_for_each(|node| writeln!(formatter, "{}", TextLine(node))))
}

pub(crate) struct TextLine(pub NodeInfo);

impl fmt::Display for TextLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:indent$}", "", indent = self.0.depth() * 2)?;
        if let Some(arm) = self.0.arm() {
            write!(formatter, "[{arm}] ")?;
        }
        self.0.fmt(formatter)
    }
}
