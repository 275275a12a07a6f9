use core::fmt;
use core::marker::PhantomData;

use super::{Call, Entry, Nodes, Scope, Search, Shape, Table, Watch, weight_of_tree};
use crate::describe::Describe;
use crate::observe::Event;
use crate::{Status, Tree};

/// Ties a tree to its context without storing the type, which may borrow.
pub trait Witness<C> {}

impl<C, F: Fn(&mut C)> Witness<C> for F {}

/// The witness of a tree that names no context.
#[derive(Clone)]
pub struct AnyContext;

impl<C> Witness<C> for AnyContext {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Idle,
    Running,
    /// Inside a call. Seen from outside, it means that the call panicked.
    Interrupted,
}

/// Marks the phase only while unwinding, so that an ordinary tick stores nothing.
#[inline(always)]
fn interruptible<T>(phase: &mut Phase, call: impl FnOnce() -> T) -> T {
    struct OnUnwind<'a>(&'a mut Phase);

    impl Drop for OnUnwind<'_> {
        #[inline(always)]
        fn drop(&mut self) {
            *self.0 = Phase::Interrupted;
        }
    }

    let on_unwind = OnUnwind(phase);
    let result = call();
    core::mem::forget(on_unwind);
    result
}

/// What `tree!` returns. It stands in for the root node's parent.
pub struct Root<T, K, N> {
    node: N,
    phase: Phase,
    witness: K,
    table: PhantomData<fn() -> T>,
}

impl<T, K, N> Root<T, K, N> {
    #[inline(always)]
    pub fn new(witness: K, node: N) -> Self {
        Self { node, phase: Phase::Idle, witness, table: PhantomData }
    }

    /// The root's own phase decides. `expected`, the parent's view, says which path to keep short.
    #[inline(always)]
    fn tick_root<C>(&mut self, expected: Entry, context: &mut C, watch: impl Watch) -> Status
    where
        N: Nodes<C>,
    {
        if self.phase == Phase::Running {
            self.resume_root(context, watch)
        } else if expected.starts() && self.phase == Phase::Idle {
            self.start_root(expected, context, watch)
        } else {
            self.restart_root(context, watch)
        }
    }

    #[inline]
    fn resume_root<C>(&mut self, context: &mut C, watch: impl Watch) -> Status
    where
        N: Nodes<C>,
    {
        let status = interruptible(
            &mut self.phase,
            #[inline(always)]
            || self.node.tick_only::<false, _>(Entry::Resume, context, watch),
        );
        if !status.is_running() {
            self.phase = Phase::Idle;
        }
        status
    }

    #[inline(never)]
    fn restart_root<C>(&mut self, context: &mut C, watch: impl Watch) -> Status
    where
        N: Nodes<C>,
    {
        if self.phase == Phase::Interrupted {
            self.rewind_root(Scope::Progress, context, watch);
        }
        self.start_root(Entry::Start, context, watch)
    }

    #[inline]
    fn start_root<C>(&mut self, start: Entry, context: &mut C, watch: impl Watch) -> Status
    where
        N: Nodes<C>,
    {
        let entry = if start == Entry::Again { Entry::Again } else { Entry::Start };
        let status = interruptible(
            &mut self.phase,
            #[inline(always)]
            || self.node.tick_only::<false, _>(entry, context, watch),
        );
        if status.is_running() {
            self.phase = Phase::Running;
        }
        status
    }

    #[inline]
    fn halt_root<C>(&mut self, context: &mut C, watch: impl Watch)
    where
        N: Nodes<C>,
    {
        if self.phase == Phase::Running {
            self.phase = Phase::Interrupted;
            self.node.halt(0, context, watch);
            self.phase = Phase::Idle;
        }
    }

    #[cold]
    #[inline(never)]
    fn rewind_root<C>(&mut self, scope: Scope, context: &mut C, watch: impl Watch)
    where
        N: Nodes<C>,
    {
        if self.phase == Phase::Interrupted {
            watch.report(Event::Interrupted);
        }
        self.halt_root(context, watch);
        self.phase = Phase::Interrupted;
        self.node.rewind(scope, context, watch);
        self.phase = Phase::Idle;
    }
}

impl<C, T: Table, K: Witness<C>, N: Nodes<C>> Tree<C> for Root<T, K, N> {
    #[inline(always)]
    fn __call<W: Watch>(&mut self, call: Call, context: &mut C, watch: W) -> Status {
        match call {
            Call::Tick(entry) => return self.tick_root(entry, context, watch),
            Call::Halt => self.halt_root(context, watch),
            Call::Rewind(scope) => self.rewind_root(scope, context, watch),
        }
        Status::Failure
    }
}

impl<T: Table, K, N: Shape> Describe for Root<T, K, N> {
    const __WEIGHT: usize = weight_of_tree(T::ROWS);
}

impl<T: Table, K, N: Shape> Shape for Root<T, K, N> {
    #[inline]
    fn __size(&self) -> u32 {
        self.node.__size()
    }

    fn __search(&self, search: &mut Search) {
        search.read_from(T::ROWS);
        self.node.__search(search);
    }

    fn __owes_end(&self) -> bool {
        self.node.__owes_end()
    }

    fn __forget(&mut self, scope: Scope) {
        self.phase = Phase::Idle;
        self.node.__forget(scope);
    }
}

impl<T, K: Clone, N: Clone> Clone for Root<T, K, N> {
    fn clone(&self) -> Self {
        Self { node: self.node.clone(), witness: self.witness.clone(), ..*self }
    }
}

impl<T: Table, K, N> fmt::Debug for Root<T, K, N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let root = T::ROWS.first().map_or("", |row| row.label.unwrap_or(row.source));
        formatter.debug_struct("Tree").field("root", &root).field("phase", &self.phase).finish_non_exhaustive()
    }
}
