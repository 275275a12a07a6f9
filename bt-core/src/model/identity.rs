/// What a snapshot knows a node by, besides its keyword and its label. The macro hashes the node's tokens, so spacing and comments
/// do not count. Each hash is 0 where there is nothing to hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Identity {
    /// What it names: its variable, its function, or its ID in XML.
    pub subject: u32,
    /// Its `switch` pattern, and the names of its thresholds.
    pub pattern: u32,
    /// Its arguments, but for the settings.
    pub text: u32,
    /// The nodes beneath it, as far as its own table has them.
    pub contents: u32,
    /// Its counts, durations and flags that are no literals.
    pub settings: u32,
    /// The variables that the closure which ends its run mentions: a bit for each, by its number modulo 32.
    pub variables_at_end: u32,
    /// Its subject is the type of its value, which only rustc knows.
    pub is_typed: bool,
    pub is_background: bool,
    /// A closure among its settings reads only parameters that never change.
    pub has_fixed_setting: bool,
    /// It is a subtree whose part of the context is a field, and so is always there.
    pub part_is_field: bool,
}

impl Identity {
    pub const NONE: Self = Self {
        subject: 0,
        pattern: 0,
        text: 0,
        contents: 0,
        settings: 0,
        variables_at_end: 0,
        is_typed: false,
        is_background: false,
        has_fixed_setting: false,
        part_is_field: false,
    };
}
