use std::io;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// A thread whose end can be awaited for a while. A dead disk must not keep a program from exiting.
#[derive(Debug)]
pub struct Worker(std::sync::Mutex<Receiver<()>>);

impl Worker {
    pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        let (done, end) = mpsc::channel();
        thread::Builder::new().name(name.into()).spawn(move || {
            work();
            drop(done);
        })?;
        Ok(Self(end.into()))
    }

    /// Whether it ended in time.
    pub fn wait(self, patience: Duration) -> bool {
        self.0.into_inner().is_ok_and(|end| end.recv_timeout(patience) != Err(mpsc::RecvTimeoutError::Timeout))
    }
}
