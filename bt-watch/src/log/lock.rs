//! Keeps a second writer out of a folder. The system drops the lock when its program dies, so the file itself means nothing.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use fs4::{FileExt, TryLockError};

use super::open_file::OpenFile;

pub const FILE_NAME: &str = "bt-watch.lock";

pub struct Lock(OpenFile);

impl Lock {
    pub fn take(folder: &Path) -> io::Result<Self> {
        let path = folder.join(FILE_NAME);
        let file = match File::options().write(true).create(true).truncate(false).open(&path) {
            // Another user's run has left it. Only network disks need more than reading for a lock.
            Err(error) if error.kind() == ErrorKind::PermissionDenied && path.exists() => File::open(&path),
            opened => opened,
        }?;
        match FileExt::try_lock(&file) {
            Ok(()) => OpenFile::new(file, path).map(Self),
            Err(TryLockError::WouldBlock) => {
                Err(io::Error::new(ErrorKind::ResourceBusy, "another watch is logging there; give each its own folder"))
            }
            Err(TryLockError::Error(error)) => {
                Err(io::Error::new(error.kind(), format!("cannot lock {FILE_NAME}: {error}")))
            }
        }
    }

    /// A lock on a file that has been deleted keeps nobody out.
    pub fn is_in_place(&self) -> bool {
        self.0.is_in_place()
    }
}

impl Drop for Lock {
    /// Closing would not do: a child process that is just being started shares the open file.
    fn drop(&mut self) {
        _ = FileExt::unlock(self.0.file());
    }
}
