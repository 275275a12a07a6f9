//! What an imported node's row holds of the XML.

/// A node's element, respelt as format 4 and with the attributes that were supplied from elsewhere.
#[derive(Debug, PartialEq, Eq)]
pub struct Written {
    /// The node's ID, or for a subtree the tree's.
    pub id: &'static str,
    /// All but `ID` and `name`.
    pub attributes: &'static [(&'static str, &'static str)],
    /// `None` for a built-in node.
    pub ports: Option<&'static [PortInfo]>,
    pub uses: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PortInfo {
    pub name: &'static str,
    pub direction: Direction,
    pub need: Need,
    pub is_text: bool,
    /// As it is written in the struct, without an `Option`.
    pub type_name: &'static str,
    /// The field's doc comment.
    pub description: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Input,
    Output,
    Inout,
}

/// What becomes of an input that has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Required,
    KeepsDefault,
    Optional,
}
