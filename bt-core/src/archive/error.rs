use core::error::Error;
use core::fmt;

/// Why a snapshot could not be taken or restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SnapshotError {
    /// The variable, parameter or key of this name has a value that cannot be stored.
    Unstorable(&'static str),
    /// The snapshot needs a buffer of this many bytes.
    BufferTooSmall(usize),
    /// The tree's last call panicked, so it does not know where it stands.
    Interrupted,
    /// The tree is running, and its halt belongs to the context that it ran on.
    Running,
    /// The bytes end before the snapshot does.
    CutShort,
    /// The bytes have been changed, or never were a snapshot.
    Damaged,
    /// The snapshot has this format, which a later release wrote.
    NewerFormat(u16),
    /// The snapshot is of a tree with other keywords, labels, variables or children.
    OtherShape,
    /// What the snapshot holds under this name does not read as the type that it has now.
    Unreadable(&'static str),
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unstorable(name) if cfg!(feature = "serde") => write!(
                formatter,
                "`{name}` cannot be stored: its type must be `Serialize + DeserializeOwned` where the tree is written, \
                 and must not be untagged, flattened or skip fields"
            ),
            Self::Unstorable(name) => write!(formatter, "`{name}` cannot be stored without bt-core's feature `serde`"),
            Self::BufferTooSmall(needed) => write!(formatter, "the snapshot needs a buffer of {needed} bytes"),
            Self::Interrupted => formatter.write_str("the tree's last call panicked: halt it before a snapshot"),
            Self::Running => formatter.write_str("the tree is running: halt it on its old context before restoring"),
            Self::CutShort => formatter.write_str("the snapshot is cut short"),
            Self::Damaged => formatter.write_str("the snapshot is damaged, or is no snapshot"),
            Self::NewerFormat(format) => write!(formatter, "the snapshot has format {format}, from a later release"),
            Self::OtherShape => {
                formatter.write_str("the snapshot is of a tree with other keywords, labels, variables or children")
            }
            Self::Unreadable(name) => write!(formatter, "the snapshot's `{name}` does not read as its present type"),
        }
    }
}

impl Error for SnapshotError {}
