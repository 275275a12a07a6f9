use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use same_file::Handle;

/// A file and the path that it was opened by. Writing goes on without an error after the file is deleted or moved, so this can tell.
#[derive(Clone)]
pub struct OpenFile {
    handle: Arc<Handle>,
    pub path: PathBuf,
}

impl OpenFile {
    pub fn new(file: File, path: PathBuf) -> io::Result<Self> {
        Ok(Self { handle: Handle::from_file(file)?.into(), path })
    }

    pub fn file(&self) -> &File {
        self.handle.as_file()
    }

    pub fn is_in_place(&self) -> bool {
        // A file that is there but cannot be opened, as when the program has no descriptors left, is no reason to stop writing.
        self.path.is_file() && Handle::from_path(&self.path).ok().is_none_or(|there| there == *self.handle)
    }
}
