use super::{Holder, Kind, Rivalry, Stake, kinds};

/// One node of one `tree!` call.
#[derive(Debug, PartialEq, Eq)]
pub struct Row {
    pub kind: &'static Kind,
    pub source: &'static str,
    pub label: Option<&'static str>,
    pub arm: Option<&'static str>,
    pub is_guard: bool,
    /// Literal arguments by parameter name. Durations are nanoseconds, and `forever` is -1.
    pub literals: &'static [(&'static str, i128)],
    pub file: &'static str,
    pub line: u32,
    /// This row and the rows beneath it. A subtree's nodes are in its own table.
    pub rows: usize,
    #[cfg(feature = "import")]
    pub written: Option<&'static super::Written>,
}

impl Row {
    /// What most rows of a table have in common. Each has its own kind, source, line and size.
    #[must_use]
    pub const fn plain(file: &'static str) -> Self {
        Self {
            kind: kinds::ANY,
            source: "",
            label: None,
            arm: None,
            is_guard: false,
            literals: &[],
            file,
            line: 0,
            rows: 1,
            #[cfg(feature = "import")]
            written: None,
        }
    }
}

/// The description of one `tree!` call.
pub trait Table {
    /// In reading order. They are linked in only if something reads them.
    const ROWS: &'static [Row];

    /// A hash of the rows, without their files and lines.
    const FINGERPRINT: u64;

    /// A hash of what a snapshot depends on. It is the same with every compiler.
    const SHAPE: u64;

    /// In reading order.
    const HOLDERS: &'static [Holder] = &[];

    /// Those that the macro could not settle.
    const RIVALRIES: &'static [Rivalry] = &[];

    const STAKES: &'static [Stake] = &[];
}
