//! What a parent can tell a child.

/// How a tick relates to the child's previous one. The parent knows this already, so an idle child
/// need not read its own memory to find out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// A new run.
    Start,
    /// The child answered Running last time and has not been halted.
    Resume,
    /// A new run, within one run of a `pipeline_sequence`. Only `rate` tells it from `Start`.
    Again,
}

impl Entry {
    #[inline(always)]
    pub(crate) fn resume_if(running: bool) -> Self {
        if running { Self::Resume } else { Self::Start }
    }

    #[inline(always)]
    pub(crate) fn resumes(self) -> bool {
        matches!(self, Self::Resume)
    }

    #[inline(always)]
    pub(crate) fn starts(self) -> bool {
        !self.resumes()
    }
}

/// The next child to tick.
#[derive(Clone, Copy)]
pub struct Step {
    pub(crate) index: usize,
    pub(crate) entry: Entry,
}

impl Step {
    #[inline(always)]
    pub(crate) fn new(index: usize, running: bool) -> Self {
        Self { index, entry: Entry::resume_if(running) }
    }

    #[inline(always)]
    pub(crate) fn start(index: usize) -> Self {
        Self::new(index, false)
    }
}

/// What a rewind forgets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// All but the kept memory: `Tree::halt`.
    Progress,
    /// `Tree::reset`.
    Everything,
}

/// A request to a whole tree. Only `Tick` has a meaningful answer.
#[derive(Clone, Copy)]
pub enum Call {
    Tick(Entry),
    /// Follows the running branch down, as when a parent preempts it.
    Halt,
    /// Visits every node, so it also works after a panic has left parents out of date.
    Rewind(Scope),
}

/// The part of a node's logic that needs no context.
pub trait Memory {
    /// Whether user code has started and is owed an end.
    #[inline(always)]
    fn owes_end(&self) -> bool {
        false
    }

    /// Drops what outlives a run.
    #[inline(always)]
    fn forget(&mut self, _: Scope) {}
}
