use core::marker::PhantomData;
use core::{fmt, mem};

use super::children::Children;
use super::inlining::{self, weight_of_tree};
use super::node;
use crate::model::{Event, Status, Table};
use crate::protocol::{Answer, AnyLink, End, Entry, Forget, Link, Locals, Logic, Memory, Search, Shape, on_unwind};
use crate::tree::{Describe, Tree};

/// Ties a tree to its context without storing the type, which may borrow.
pub trait Witness<C> {}

impl<C, F: Fn(&mut C)> Witness<C> for F {}

/// The witness of a tree that names no context.
#[derive(Clone)]
pub struct AnyContext;

impl<C> Witness<C> for AnyContext {}

/// Where a tree stands between calls. One that a parent owns is never `Running`: the parent keeps track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Idle,
    Running,
    /// The last call panicked.
    Interrupted,
    /// Idle, after a tick that skipped the root.
    Skipped,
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
    fn tick_node<C>(&mut self, entry: Entry, context: &mut C, link: impl Link) -> Status
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        let answer = inlining::tick::<(), C, _, N, K>(
            &mut self.logic,
            &mut self.children,
            entry,
            context,
            &mut self.locals,
            link,
        );
        if const { N::SKIPS || K::TRAITS.can_skip } {
            match (answer, self.phase) {
                (Answer::Skipped, _) => self.phase = Phase::Skipped,
                (Answer::Success | Answer::Failure | Answer::Running, Phase::Skipped) => self.phase = Phase::Idle,
                (Answer::Success | Answer::Failure | Answer::Running, _) => {}
            }
        }
        answer.status()
    }

    /// Nearly every tick resumes, so that has code of its own.
    #[inline]
    fn resume_node<C>(&mut self, context: &mut C, link: impl Link) -> Status
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        self.tick_node(Entry::Resume, context, link)
    }

    #[inline]
    fn start_node<C>(&mut self, context: &mut C, link: impl Link, entry: Entry) -> Status
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        self.tick_node(if entry == Entry::Again { Entry::Again } else { Entry::Start }, context, link)
    }

    #[inline(always)]
    fn noting_panics(&mut self, tick: impl FnOnce(&mut Self) -> Status) -> Status {
        on_unwind(
            self,
            #[inline(always)]
            |root| tick(root),
            |root| root.phase = Phase::Interrupted,
        )
    }

    #[inline]
    fn resume<C>(&mut self, context: &mut C, link: impl Link) -> Status
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        let status = self.noting_panics(
            #[inline(always)]
            |root| root.resume_node(context, link),
        );
        if !(status.is_running() || (const { N::SKIPS || K::TRAITS.can_skip } && self.phase == Phase::Skipped)) {
            self.phase = Phase::Idle;
        }
        status
    }

    #[inline(always)]
    fn start<C>(&mut self, context: &mut C, link: impl Link, entry: Entry) -> Status
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        if self.phase == Phase::Interrupted {
            self.recover(context, link);
        }
        let status = self.noting_panics(
            #[inline(always)]
            |root| root.start_node(context, link, entry),
        );
        if status.is_running() {
            self.phase = Phase::Running;
        }
        status
    }

    #[inline(never)]
    fn start_apart<C>(&mut self, context: &mut C, link: impl Link) -> Status
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        self.start(context, link, Entry::Start)
    }

    #[inline(always)]
    fn tick_as_child<C>(&mut self, entry: Entry, context: &mut C, link: impl Link) -> Status
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        if entry.resumes() {
            self.resume_node(context, link)
        } else if self.phase == Phase::Idle {
            self.start_node(context, link, entry)
        } else {
            self.hand_over(context, link, entry)
        }
    }

    /// Ticks a tree that was used before it became a subtree, and leaves the bookkeeping to its parent.
    #[cold]
    #[inline(never)]
    fn hand_over<C>(&mut self, context: &mut C, link: impl Link, entry: Entry) -> Status
    where
        N: Logic<C, Locals<P>>,
        K: Children<C, Locals<P>>,
    {
        if self.phase == Phase::Interrupted {
            self.recover(context, link);
        }
        let is_running = mem::replace(&mut self.phase, Phase::Idle) == Phase::Running;
        self.tick_node(if is_running { Entry::Resume } else { entry }, context, link)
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
            Phase::Idle | Phase::Skipped => {}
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
    fn __tick<const AS_CHILD: bool, R: Link>(&mut self, entry: Entry, context: &mut C, link: R) -> Status {
        if AS_CHILD {
            self.tick_as_child(entry, context, link)
        } else if self.phase == Phase::Running {
            self.resume(context, link)
        } else if entry == Entry::Again {
            self.start(context, link, Entry::Again)
        } else {
            self.start_apart(context, link)
        }
    }

    #[inline(always)]
    fn __end<R: Link>(&mut self, end: End, context: &mut C, link: R) {
        match end {
            End::Halt => self.halt_node(context, link),
            End::Stop => self.stop(context, link),
        }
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
    fn __was_skipped(&self) -> bool {
        self.phase == Phase::Skipped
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
