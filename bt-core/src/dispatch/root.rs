use core::fmt;
use core::marker::PhantomData;

use super::children::Children;
use super::inlining::{self, weight_of_tree};
use super::node;
use crate::model::{Event, Status, Table};
use crate::protocol::{AnyLink, Call, Entry, Forget, Link, Locals, Logic, Memory, Reply, Search, Shape, on_unwind};
use crate::tree::{Describe, Tree};

/// Ties a tree to its context without storing the type, which may borrow.
pub trait Witness<C> {}

impl<C, F: Fn(&mut C)> Witness<C> for F {}

/// The witness of a tree that names no context.
#[derive(Clone)]
pub struct AnyContext;

impl<C> Witness<C> for AnyContext {}

/// Where a tree stands between calls. One that a parent owns stays `Idle`: the parent keeps track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Idle,
    Running,
    /// The last call panicked.
    Interrupted,
}

/// What `tree!` returns. It stands in for the root node's parent.
pub struct Root<T, W, P, N, K> {
    logic: N,
    children: K,
    locals: Locals<P>,
    phase: Phase,
    witness: W,
    table: PhantomData<fn() -> T>,
}

impl<T, W, P, N, K> Root<T, W, P, N, K> {
    #[inline(always)]
    pub fn new(witness: W, parameters: P, logic: N, children: K) -> Self {
        Self { logic, children, locals: Locals(parameters), phase: Phase::Idle, witness, table: PhantomData }
    }

    #[inline(always)]
    fn tick_node<C>(&mut self, entry: Entry, context: &mut C, link: impl Link) -> Reply
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        inlining::tick::<(), C, _, N, K>(&mut self.logic, &mut self.children, entry, context, &mut self.locals, link)
            .into()
    }

    #[inline(always)]
    fn tick_noting_panics<C>(&mut self, entry: Entry, context: &mut C, link: impl Link) -> Status
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        on_unwind(
            self,
            #[inline(always)]
            |root| root.tick_node(entry, context, link).status,
            |root| root.phase = Phase::Interrupted,
        )
    }

    /// Nearly every tick resumes, so that has code of its own.
    #[inline]
    fn resume<C>(&mut self, context: &mut C, link: impl Link) -> Status
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        let status = self.tick_noting_panics(Entry::Resume, context, link);
        if !status.is_running() {
            self.phase = Phase::Idle;
        }
        status
    }

    #[inline(never)]
    fn start<C>(&mut self, entry: Entry, context: &mut C, link: impl Link) -> Status
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        if self.phase == Phase::Interrupted {
            self.recover(context, link);
        }
        let entry = if entry == Entry::Again { Entry::Again } else { Entry::Start };
        let status = self.tick_noting_panics(entry, context, link);
        if status.is_running() {
            self.phase = Phase::Running;
        }
        status
    }

    #[inline]
    fn tick_as_child<C>(&mut self, mut entry: Entry, context: &mut C, link: impl Link) -> Reply
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        if entry.starts() && self.phase != Phase::Idle && self.hand_over(context, link) {
            entry = Entry::Resume;
        }
        self.tick_node(entry, context, link)
    }

    /// Leaves the bookkeeping of a tree that was used before it became a subtree to its parent. Returns
    /// whether it is running.
    #[cold]
    fn hand_over<C>(&mut self, context: &mut C, link: impl Link) -> bool
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        if self.phase == Phase::Interrupted {
            self.recover(context, link);
        }
        core::mem::replace(&mut self.phase, Phase::Idle) == Phase::Running
    }

    #[inline]
    fn halt_node<C>(&mut self, context: &mut C, link: impl Link)
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        self.phase = Phase::Interrupted;
        node::halt(&mut self.logic, &mut self.children, context, &mut self.locals, link);
        self.phase = Phase::Idle;
    }

    #[cold]
    #[inline(never)]
    fn stop<C>(&mut self, context: &mut C, link: impl Link)
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        match self.phase {
            Phase::Idle => {}
            Phase::Running => self.halt_node(context, link),
            Phase::Interrupted => link.report(Event::Interrupted),
        }
        self.phase = Phase::Interrupted;
        node::settle(&mut self.logic, &mut self.children, context, &mut self.locals, link);
        self.phase = Phase::Idle;
    }

    #[cold]
    fn recover<C>(&mut self, context: &mut C, link: impl Link)
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        self.stop(context, link);
        node::forget(&mut self.logic, &mut self.children, Forget::Progress);
    }
}

impl<C, T: Table, W: Witness<C>, P, N: Logic<C, Locals<P>>, K: Children<C, Locals<P>>> Tree<C> for Root<T, W, P, N, K> {
    #[inline(always)]
    fn __call<R: Link>(&mut self, call: Call, context: &mut C, link: R) -> Reply {
        match call {
            Call::Tick(_) if self.phase == Phase::Running => return self.resume(context, link).into(),
            Call::Tick(entry) => return self.start(entry, context, link).into(),
            Call::TickAsChild(entry) => return self.tick_as_child(entry, context, link),
            Call::Halt => self.halt_node(context, link),
            Call::Stop => self.stop(context, link),
        }
        Status::Failure.into()
    }
}

impl<T: Table, W, P, N: Memory, K: Shape> Describe for Root<T, W, P, N, K> {
    const __WEIGHT: usize = weight_of_tree(T::ROWS);
}

impl<T: Table, W, P, N: Memory, K: Shape> Shape for Root<T, W, P, N, K> {
    #[inline]
    fn __siblings(&self) -> usize {
        1
    }

    #[inline]
    fn __size(&self) -> u32 {
        1 + self.children.__size()
    }

    fn __search(&self, search: &mut Search) {
        search.read_from(T::ROWS);
        node::search(&self.children, search);
    }

    #[inline]
    fn __fingerprint(&self, hash: u64) -> u64 {
        // An odd factor loses no bits, and makes the order of subtrees count.
        self.children.__fingerprint(hash.wrapping_mul(31).wrapping_add(T::FINGERPRINT))
    }

    #[inline]
    fn __owes_end(&self) -> bool {
        self.logic.owes_end() || self.children.__owes_end()
    }

    #[inline]
    fn __stand_down(&mut self, _: usize, link: AnyLink<'_>) {
        node::stand_down(&mut self.logic, &mut self.children, link);
        self.phase = Phase::Idle;
    }

    #[inline]
    fn __forget(&mut self, what: Forget) {
        node::forget(&mut self.logic, &mut self.children, what);
        self.phase = Phase::Idle;
    }
}

impl<T, W: Clone, P: Clone, N: Clone, K: Clone> Clone for Root<T, W, P, N, K> {
    fn clone(&self) -> Self {
        Self {
            logic: self.logic.clone(),
            children: self.children.clone(),
            locals: self.locals.clone(),
            witness: self.witness.clone(),
            ..*self
        }
    }
}

impl<T: Table, W, P, N, K> fmt::Debug for Root<T, W, P, N, K> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let root = T::ROWS.first().map_or("", |row| row.label.unwrap_or(row.source));
        formatter.debug_struct("Tree").field("root", &root).field("phase", &self.phase).finish_non_exhaustive()
    }
}
