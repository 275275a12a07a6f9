use core::error::Error;
use core::fmt;

use super::mismatch::Mismatch;
use super::name::Name;

/// Why a snapshot could not be taken or restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SnapshotError {
    /// The variable, parameter or key of this name has a value that cannot be stored.
    Unstorable(&'static str),
    /// The condition of this name has fields, and no [`save_progress`](crate::Condition::save_progress).
    UnsavedCondition(Name),
    /// The node of this name is marked `#[stateful]`, so its closures hold state that nothing can see.
    Stateful(Name),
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
    /// The snapshot has format 1, and the feature `format-1` is off.
    OlderFormat,
    /// The part of the tree that was live has changed. [`migrate`](crate::Tree::migrate) keeps what it can.
    Changed(Mismatch),
    /// The snapshot has format 1, and is of a tree with other keywords, labels, variables or children.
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
                 and it must come back from CBOR as it was, which `Some(None)` and a `char` under serde's `flatten`, `tag` or \
                 `untagged` do not"
            ),
            Self::Unstorable(name) => write!(formatter, "`{name}` cannot be stored without bt-core's feature `serde`"),
            Self::UnsavedCondition(node) => write!(
                formatter,
                "`{node}` has fields, and does not say what to save: give the condition a `save_progress`, which is empty if \
                 they never change"
            ),
            Self::Stateful(node) => write!(
                formatter,
                "`{node}` is marked `#[stateful]`, and no snapshot can see what a closure has captured: keep that in a \
                 variable of `with`, a `mut` parameter or the context"
            ),
            Self::BufferTooSmall(needed) => write!(formatter, "the snapshot needs a buffer of {needed} bytes"),
            Self::Interrupted => formatter.write_str("the tree's last call panicked: halt it before a snapshot"),
            Self::Running => formatter.write_str("the tree is running: halt it on its old context before restoring"),
            Self::CutShort => formatter.write_str("the snapshot is cut short"),
            Self::Damaged => formatter.write_str("the snapshot is damaged, or is no snapshot"),
            Self::NewerFormat(format) => write!(formatter, "the snapshot has format {format}, from a later release"),
            Self::OlderFormat => {
                formatter.write_str("the snapshot has format 1, which needs bt-core's feature `format-1`")
            }
            Self::Changed(mismatch) => write!(formatter, "the tree has changed since the snapshot: {mismatch}"),
            Self::OtherShape => formatter.write_str(
                "the snapshot has format 1, and is of a tree with other keywords, labels, variables or children",
            ),
            Self::Unreadable(name) => write!(formatter, "the snapshot's `{name}` does not read as its present type"),
        }
    }
}

impl Error for SnapshotError {}
