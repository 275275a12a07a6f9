use core::fmt;

use super::{NodeId, Row};

/// One node, as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeInfo {
    pub(crate) id: NodeId,
    pub(crate) parent: Option<NodeId>,
    pub(crate) depth: u32,
    /// This node and all beneath it.
    pub(crate) size: u32,
    pub(crate) row: &'static Row,
}

impl NodeInfo {
    /// The id that [events](crate::observe::Event) use for this node.
    #[must_use]
    pub fn id(&self) -> NodeId {
        self.id
    }

    /// The parent; the root has none.
    #[must_use]
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// How many ancestors the node has.
    #[must_use]
    pub fn depth(&self) -> usize {
        self.depth as usize
    }

    /// Whether the node has no children.
    #[must_use]
    pub fn is_leaf(&self) -> bool {
        self.size == 1
    }

    /// This node and all beneath it.
    #[cfg(feature = "alloc")]
    pub(crate) fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (self.id.0..self.id.0 + self.size).map(NodeId)
    }

    /// The keyword, such as `"retry"`.
    #[must_use]
    pub fn kind(&self) -> &'static str {
        self.row.kind.keyword
    }

    /// The `"label":` written before the node, or its `name` in the XML.
    #[must_use]
    pub fn label(&self) -> Option<&'static str> {
        self.row.label
    }

    /// The label; failing that, an imported node's ID, a leaf's source text or another node's keyword.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.row.label.or(self.imported_id()).unwrap_or(if self.is_leaf() {
            self.row.source
        } else {
            self.row.kind.keyword
        })
    }

    #[cfg_attr(not(feature = "import"), expect(clippy::unused_self, reason = "it depends on the feature"))]
    pub(crate) fn imported_id(&self) -> Option<&'static str> {
        #[cfg(feature = "import")]
        return self.row.written.map(|written| written.id);
        #[cfg(not(feature = "import"))]
        None
    }

    /// The source text without label and children, such as `"retry(3)"`. Its spacing may vary.
    #[must_use]
    pub fn source(&self) -> &'static str {
        self.row.source
    }

    /// The source text between the parentheses, or `""`.
    #[must_use]
    pub fn arguments(&self) -> &'static str {
        let after_keyword = self.row.source.split_once('(').map_or("", |(_, rest)| rest);
        after_keyword.strip_suffix(')').unwrap_or("")
    }

    /// The node's part in an arm: its pattern, score or weight, and `"if"`, `"latch"`, `"then"` or `"else"`
    /// under `priority`. A child of a parallel node may be `"background"`.
    #[must_use]
    pub fn arm(&self) -> Option<&'static str> {
        self.row.arm
    }

    /// The source file, as `file!()` gives it, or the XML file.
    #[must_use]
    pub fn file(&self) -> &'static str {
        self.row.file
    }

    /// The line of the keyword, from 1.
    #[must_use]
    pub fn line(&self) -> u32 {
        self.row.line
    }
}

/// The label in quotes, if any, and the source text, on one line: `"dock": retry(3)`.
impl fmt::Display for NodeInfo {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(label) = self.row.label {
            write!(formatter, "{label:?}: ")?;
        }
        formatter.write_str(self.row.source)
    }
}

/// Its [name](NodeInfo::name) and id.
#[cfg(feature = "defmt")]
impl defmt::Format for NodeInfo {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        defmt::write!(formatter, "{=str} (node {})", self.name(), self.id);
    }
}
