use core::marker::PhantomData;
use core::{fmt, mem};

use bt_macros::tick_path;

use super::inlining::{Weight, is_cut_as_subtree, is_light, traits_of_node};
use super::node;
use crate::model::{Event, Status, Table};
use crate::protocol::{
    Answer, AnyLink, Children, End, Entry, Env, Forget, Link, Locals, Logic, Memory, Search, Shape, Siblings, Traits,
};
use crate::tree::{Describe, Tree};

/// Ties a tree to its context without storing the type, which may borrow.
pub trait Witness<C> {}

impl<C, F: Fn(&mut C)> Witness<C> for F {}

/// The witness of a tree that names no context.
#[derive(Clone)]
pub struct AnyContext;

impl<C> Witness<C> for AnyContext {}

/// Where a tree stands between calls. One that a parent owns is never `Running`: the parent keeps track.
#[derive(Clone, Copy, Debug)]
enum Phase {
    Idle,
    Running,
    /// Idle, after a tick that skipped the root.
    Skipped,
    /// The last call panicked.
    Interrupted,
}

/// Notes a panic that passes it. The ordinary path pays nothing.
struct Watch<'a>(&'a mut Phase);

impl Drop for Watch<'_> {
    #[inline]
    fn drop(&mut self) {
        *self.0 = Phase::Interrupted;
    }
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

#[tick_path]
impl<T, W, P, N, K> Root<T, W, P, N, K> {
    pub fn new(witness: W, parameters: P, logic: N, children: K) -> Self {
        Self { logic, children, locals: Locals(parameters), phase: Phase::Idle, witness, table: PhantomData }
    }

    pub fn locals(&self) -> &P {
        &self.locals.0
    }

    pub fn locals_mut(&mut self) -> &mut P {
        &mut self.locals.0
    }

    /// Ticks a tree that keeps track of its own runs.
    fn run<C, To: Link>(&mut self, entry: Entry, context: &mut C, link: To) -> Status
    where
        K: Children<C, Locals<P>>,
        N: Logic<C, Locals<P>, K>,
    {
        let watch = Watch(&mut self.phase);
        let env = &mut Env { locals: &mut self.locals, link };
        let answer = node::tick!(K, Weight::<K>::IS_CUT, self.logic, self.children, entry, context, env, link);
        mem::forget(watch);
        if answer.is_running() {
            if entry.starts() {
                self.phase = Phase::Running;
            }
            return Status::Running;
        }
        if const { traits_of_node::<N, K>().can_skip } {
            self.phase = if matches!(answer, Answer::Skipped) { Phase::Skipped } else { Phase::Idle };
        } else if entry.resumes() {
            self.phase = Phase::Idle;
        }
        answer.status()
    }

    /// Ticks a tree whose parent keeps track.
    fn follow<C, To: Link>(&mut self, entry: Entry, context: &mut C, link: To) -> Status
    where
        K: Children<C, Locals<P>>,
        N: Logic<C, Locals<P>, K>,
    {
        let env = &mut Env { locals: &mut self.locals, link };
        let answer = node::tick!(
            K,
            const { is_cut_as_subtree(traits_of_node::<N, K>()) },
            self.logic,
            self.children,
            entry,
            context,
            env,
            link
        );
        if const { traits_of_node::<N, K>().can_skip } {
            self.phase = if matches!(answer, Answer::Skipped) { Phase::Skipped } else { Phase::Idle };
        }
        answer.status()
    }

    #[cold]
    #[inline(never)]
    fn resume_apart<C>(&mut self, context: &mut C, link: impl Link) -> Status
    where
        K: Children<C, Locals<P>>,
        N: Logic<C, Locals<P>, K>,
    {
        self.follow(Entry::Resume, context, link)
    }

    fn start<C>(&mut self, entry: Entry, context: &mut C, link: impl Link) -> Status
    where
        K: Children<C, Locals<P>>,
        N: Logic<C, Locals<P>, K>,
    {
        if matches!(self.phase_again(), Phase::Interrupted) {
            self.recover(context, link);
        }
        self.run(if matches!(entry, Entry::Again) { Entry::Again } else { Entry::Start }, context, link)
    }

    #[inline(never)]
    fn start_apart<C>(&mut self, context: &mut C, link: impl Link) -> Status
    where
        K: Children<C, Locals<P>>,
        N: Logic<C, Locals<P>, K>,
    {
        self.start(Entry::Start, context, link)
    }

    /// The fence keeps LLVM from merging a test of this with the test before it, which would slow every resume.
    fn phase_again(&self) -> Phase {
        #[cfg(not(debug_assertions))]
        core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::Acquire);
        self.phase
    }

    /// Leaves the bookkeeping to the parent of a tree that was used before it became a subtree, and says whether
    /// the tree was running.
    #[cold]
    #[inline(never)]
    fn hand_over<C>(&mut self, context: &mut C, link: impl Link) -> bool
    where
        K: Children<C, Locals<P>>,
        N: Logic<C, Locals<P>, K>,
    {
        if matches!(self.phase, Phase::Interrupted) {
            self.recover(context, link);
        }
        matches!(mem::replace(&mut self.phase, Phase::Idle), Phase::Running)
    }

    #[inline]
    fn halt_node<C, To: Link>(&mut self, context: &mut C, link: To)
    where
        K: Children<C, Locals<P>>,
        N: Logic<C, Locals<P>, K>,
    {
        self.phase = Phase::Interrupted;
        node::halt!(N, K, self.logic, self.children, context, &mut self.locals, link);
        self.phase = Phase::Idle;
    }

    #[cold]
    #[inline(never)]
    fn stop<C, To: Link>(&mut self, context: &mut C, link: To)
    where
        K: Children<C, Locals<P>>,
        N: Logic<C, Locals<P>, K>,
    {
        match self.phase {
            Phase::Idle | Phase::Skipped => {}
            Phase::Running => self.halt_node(context, link),
            Phase::Interrupted => link.report(Event::Interrupted),
        }
        self.phase = Phase::Interrupted;
        node::settle!(N, K, self.logic, self.children, context, &mut self.locals, link);
        self.phase = Phase::Idle;
    }

    #[cold]
    #[inline(never)]
    fn recover<C>(&mut self, context: &mut C, link: impl Link)
    where
        K: Children<C, Locals<P>>,
        N: Logic<C, Locals<P>, K>,
    {
        self.stop(context, link);
        node::forget!(K, self.logic, self.children, Forget::Progress);
    }
}

#[tick_path]
impl<C, T: Table, W: Witness<C>, P, K: Children<C, Locals<P>>, N: Logic<C, Locals<P>, K>> Tree<C>
    for Root<T, W, P, N, K>
{
    fn __tick<const AS_CHILD: bool, To: Link>(&mut self, mut entry: Entry, context: &mut C, link: To) -> Status {
        if AS_CHILD {
            if entry.starts() && !matches!(self.phase_again(), Phase::Idle) && self.hand_over(context, link) {
                // With a copy for this, a light tree's start need not test its entry.
                if const { !cfg!(debug_assertions) && is_light::<T>(Self::__TRAITS) } {
                    return self.resume_apart(context, link);
                }
                entry = Entry::Resume;
            }
            self.follow(entry, context, link)
        } else if matches!(self.phase, Phase::Running) {
            // Nearly every tick resumes, so that has code of its own.
            self.run(Entry::Resume, context, link)
        } else if const { is_light::<T>(Self::__TRAITS) } || matches!(entry, Entry::Again) {
            self.start(entry, context, link)
        } else {
            self.start_apart(context, link)
        }
    }

    fn __end<To: Link>(&mut self, end: End, context: &mut C, link: To) {
        match end {
            End::Halt => self.halt_node(context, link),
            End::Stop => self.stop(context, link),
        }
    }
}

impl<T: Table, W, P, N: Memory, K: Siblings> Describe for Root<T, W, P, N, K> {
    const __TRAITS: Traits = traits_of_node::<N, K>();
}

impl<T: Table, W, P, N: Memory, K: Siblings> Shape for Root<T, W, P, N, K> {
    #[inline]
    fn __size(&self) -> u32 {
        1 + self.children.size()
    }

    fn __search(&self, search: &mut Search) {
        search.read_from(T::ROWS);
        node::search(&self.children, search);
    }

    #[inline]
    fn __fingerprint(&self, hash: u64) -> u64 {
        // An odd factor loses no bits, and makes the order of subtrees count.
        self.children.fingerprint(hash.wrapping_mul(31).wrapping_add(T::FINGERPRINT))
    }

    #[inline]
    fn __owes_end(&self) -> bool {
        self.logic.owes_end() || self.children.owes_end()
    }

    #[inline]
    fn __was_skipped(&self) -> bool {
        matches!(self.phase, Phase::Skipped)
    }

    #[inline]
    fn __stand_down(&mut self, link: AnyLink<'_>) {
        node::stand_down(&mut self.logic, &mut self.children, link);
        self.phase = Phase::Idle;
    }

    fn __forget(&mut self, what: Forget) {
        node::forget!(K, self.logic, self.children, what);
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
