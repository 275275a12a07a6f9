use std::path::PathBuf;
use std::time::Duration;

/// Where a log goes, and how much of it is kept.
///
/// Files are named as in `000042_2026-12-28T07-50-23Z.mcap`, and each opens on its own. Old ones are deleted whole, those of earlier
/// runs too, so give each tree its own folder. Files with other names are never touched.
#[derive(Clone, Debug)]
#[must_use]
pub struct Log {
    pub(super) folder: PathBuf,
    file_bytes: u64,
    pub(super) file_age: Duration,
    pub(super) kept_bytes: u64,
    pub(super) kept_age: Duration,
}

impl Log {
    /// A new file each hour or 16 MiB, and 1 GiB in all. The folder is made if need be.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let (file_age, kept_age) = (Duration::from_secs(3600), Duration::MAX);
        Self { folder: folder.into(), file_bytes: 16 << 20, file_age, kept_bytes: 1 << 30, kept_age }
    }

    /// Begins a new file once one has this size, or a quarter of what is [kept](Self::keep_bytes).
    pub fn rotate_at_bytes(self, file_bytes: u64) -> Self {
        Self { file_bytes, ..self }
    }

    /// Begins a new file once one spans this time.
    pub fn rotate_after(self, file_age: Duration) -> Self {
        Self { file_age, ..self }
    }

    /// Deletes the oldest files, so that all stay within this size. A file holds at least the tree's description and one tick.
    pub fn keep_bytes(self, kept_bytes: u64) -> Self {
        Self { kept_bytes, ..self }
    }

    /// Whenever a file is begun, also deletes those that were last written longer ago than this.
    pub fn keep_for(self, kept_age: Duration) -> Self {
        Self { kept_age, ..self }
    }

    pub(super) fn file_bytes(&self) -> u64 {
        self.file_bytes.min(self.kept_bytes / 4)
    }
}
