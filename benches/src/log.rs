//! Lets a test see the leaf calls of the very code that is timed.

use std::cell::RefCell;

use bt_core::Status;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Check(usize),
    Tick(usize),
    Halt(usize),
    Effect(usize),
    Read(usize),
    /// What a whole tick returned.
    Answer(Status),
}

pub trait Log: Default + Send + 'static {
    const IS_RECORDED: bool;

    fn note(call: Call);
}

/// For timing: it compiles to nothing.
#[derive(Default)]
pub struct Plain;

impl Log for Plain {
    const IS_RECORDED: bool = false;

    #[inline]
    fn note(_: Call) {}
}

#[derive(Default)]
pub struct Recorded;

thread_local!(static CALLS: RefCell<Vec<Call>> = const { RefCell::new(Vec::new()) });

impl Recorded {
    pub fn take() -> Vec<Call> {
        CALLS.take()
    }
}

impl Log for Recorded {
    const IS_RECORDED: bool = true;

    fn note(call: Call) {
        CALLS.with_borrow_mut(|calls| calls.push(call));
    }
}
