//! All that dies with the process, and the file from which it comes back.

use std::error::Error;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use bt_core::{DynTree, Migration, Restored, Tree};
use serde::{Deserialize, Serialize};

use crate::robot::Robot;

pub type Outcome<T> = Result<T, Box<dyn Error>>;

/// They share a file, so that the place in the queue and the reports cannot disagree.
#[derive(Serialize, Deserialize)]
struct Checkpoint {
    tree: Vec<u8>,
    reports: Vec<Option<String>>,
}

pub struct Process {
    pub tree: Box<dyn DynTree<Robot>>,
    pub robot: Robot,
    /// What did not fit, if an earlier release wrote the file.
    pub migration: Migration,
}

impl Process {
    /// A file that cannot be read is an error: to begin again would repeat the jobs.
    pub fn start(mut tree: impl Tree<Robot> + 'static, path: &Path) -> Outcome<Self> {
        let (mut robot, mut migration) = (Robot::default(), Migration::default());
        match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            bytes => {
                let checkpoint: Checkpoint = serde_json::from_slice(&bytes?)?;
                robot.reports = checkpoint.reports;
                migration = tree.migrate(&checkpoint.tree, &mut robot, Restored::StartAgain)?;
            }
        }
        Ok(Self { tree: Box::new(tree), robot, migration })
    }

    /// Writes beside the old file. `commit` syncs the new one and renames it, so a crash leaves one of them whole.
    pub fn write(&mut self, path: &Path) -> Outcome<AtomicWriteFile> {
        let checkpoint = Checkpoint { tree: self.tree.snapshot(&mut self.robot)?, reports: self.robot.reports.clone() };
        let mut file = AtomicWriteFile::open(path)?;
        std::io::Write::write_all(&mut file, &serde_json::to_vec(&checkpoint)?)?;
        Ok(file)
    }
}
