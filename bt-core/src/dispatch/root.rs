use core::marker::PhantomData;
use core::time::Duration;
use core::{fmt, mem};

use bt_macros::tick_path;

use super::inlining::{Weight, is_cut_as_subtree, is_light, traits_of_node};
use super::node;
use crate::model::{Claims, Event, Status, Table};
use crate::protocol::{
    Answer, AnyLink, Archive, Children, Cut, End, Entry, Env, Fingerprint, Forecast, Forget, Inherited, Link, Locals,
    Logic, Memory, Phase, Pickup, Search, Shape, Siblings, Traits, Variables,
};
use crate::tree::{Describe, Tree};

/// Ties a tree to its context without storing the type, which may borrow.
pub trait Witness<C> {}

impl<C, F: Fn(&mut C)> Witness<C> for F {}

/// The witness of a named tree, whose own impl names the context.
#[derive(Clone)]
pub struct AnyContext;

impl<C> Witness<C> for AnyContext {}

/// Notes a panic that passes it. The ordinary path pays nothing.
struct Watch<'a>(&'a mut Phase);

impl Drop for Watch<'_> {
    #[inline]
    fn drop(&mut self) {
        *self.0 = Phase::Interrupted;
    }
}

/// What `tree!` returns. It stands in for the root node's parent.
pub struct Root<T, W, P, N, K, Now = ()> {
    logic: N,
    children: K,
    locals: Locals<P, Now>,
    phase: Phase,
    witness: W,
    table: PhantomData<fn() -> T>,
}

#[tick_path]
impl<T, W, P, N, K> Root<T, W, P, N, K> {
    pub const fn new(witness: W, held: P, logic: N, children: K) -> Self {
        Self { logic, children, locals: Locals(held, ()), phase: Phase::Idle, witness, table: PhantomData }
    }
}

#[tick_path]
impl<T, W, P, N, K> Root<T, W, P, N, K, Inherited> {
    pub const fn inheriting_clock(witness: W, held: P, logic: N, children: K) -> Self {
        let locals = Locals(held, Inherited(Duration::ZERO));
        Self { logic, children, locals, phase: Phase::Idle, witness, table: PhantomData }
    }

    pub(super) fn at(&mut self, now: Duration) -> &mut Self {
        self.locals.1.0 = now;
        self
    }
}

#[tick_path]
impl<T, W, P, N, K, Now> Root<T, W, P, N, K, Now> {
    pub fn locals(&self) -> &P {
        &self.locals.0
    }

    pub fn locals_mut(&mut self) -> &mut P {
        &mut self.locals.0
    }
}

#[tick_path]
impl<T, W, P: Variables, N, K, Now> Root<T, W, P, N, K, Now> {
    /// Ticks a tree that keeps track of its own runs.
    fn run<C, To: Link>(&mut self, entry: Entry, pickup: Pickup, context: &mut C, link: To) -> Status
    where
        K: Children<C, Locals<P, Now>>,
        N: Logic<C, Locals<P, Now>, K>,
    {
        let watch = Watch(&mut self.phase);
        let env = &mut Env { locals: &mut self.locals, link, pickup };
        let answer = node::tick!(N, K, Weight::<K>::IS_CUT, self.logic, self.children, entry, context, env, link);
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
    fn follow<C, To: Link>(&mut self, entry: Entry, pickup: Pickup, context: &mut C, link: To) -> Status
    where
        K: Children<C, Locals<P, Now>>,
        N: Logic<C, Locals<P, Now>, K>,
    {
        let env = &mut Env { locals: &mut self.locals, link, pickup };
        let answer = node::tick!(
            N,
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
    fn resume_apart<C>(&mut self, pickup: Pickup, context: &mut C, link: impl Link) -> Status
    where
        K: Children<C, Locals<P, Now>>,
        N: Logic<C, Locals<P, Now>, K>,
    {
        self.follow(Entry::Resume, pickup, context, link)
    }

    fn start<C>(&mut self, entry: Entry, context: &mut C, link: impl Link) -> Status
    where
        K: Children<C, Locals<P, Now>>,
        N: Logic<C, Locals<P, Now>, K>,
    {
        if self.phase_again() as u8 >= Phase::Interrupted as u8
            && let Some(status) = self.pick_up(context, link)
        {
            return status;
        }
        self.run(if matches!(entry, Entry::Again) { Entry::Again } else { Entry::Start }, Pickup::None, context, link)
    }

    /// Ticks a tree that was restored, or else recovers from a panic. With this copy of the tick, no other has to ask
    /// whether an action needs a new start.
    #[cold]
    #[inline(never)]
    fn pick_up<C>(&mut self, context: &mut C, link: impl Link) -> Option<Status>
    where
        K: Children<C, Locals<P, Now>>,
        N: Logic<C, Locals<P, Now>, K>,
    {
        let pickup = self.pickup_or_recover(context, link)?;
        Some(self.run(Entry::Resume, pickup.shared(), context, link))
    }

    fn pickup_or_recover<C>(&mut self, context: &mut C, link: impl Link) -> Option<Pickup>
    where
        K: Children<C, Locals<P, Now>>,
        N: Logic<C, Locals<P, Now>, K>,
    {
        let Some(pickup) = self.phase.pickup().filter(|_| Phase::may_pick_up()) else {
            self.recover(context, link);
            return None;
        };
        self.end_the_run_that_died(context, link);
        self.phase = Phase::Running;
        Some(pickup)
    }

    fn end_the_run_that_died<C>(&mut self, context: &mut C, link: impl Link)
    where
        K: Children<C, Locals<P, Now>>,
        N: Logic<C, Locals<P, Now>, K>,
    {
        if Phase::may_pick_up() && matches!(self.phase, Phase::Restarted) {
            self.cut(Cut::suspension(), context, link);
        }
    }

    /// One copy of a large tree's tick both starts it and picks it up.
    #[inline(never)]
    fn start_apart<C>(&mut self, context: &mut C, link: impl Link) -> Status
    where
        K: Children<C, Locals<P, Now>>,
        N: Logic<C, Locals<P, Now>, K>,
    {
        let (mut entry, mut pickup) = (Entry::Start, Pickup::Shared);
        if self.phase as u8 >= Phase::Interrupted as u8
            && let Some(own) = self.pickup_or_recover(context, link)
        {
            (entry, pickup) = (Entry::Resume, own);
        }
        self.run(entry, pickup.shared(), context, link)
    }

    /// The fence keeps LLVM from merging a test of this with the test before it, which would slow every resume.
    fn phase_again(&self) -> Phase {
        #[cfg(not(debug_assertions))]
        core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::Acquire);
        self.phase
    }

    /// Leaves the bookkeeping to the parent of a tree that was used before it became a subtree, and says how it
    /// resumes, if it does.
    #[cold]
    #[inline(never)]
    fn hand_over<C>(&mut self, context: &mut C, link: impl Link) -> Option<Pickup>
    where
        K: Children<C, Locals<P, Now>>,
        N: Logic<C, Locals<P, Now>, K>,
    {
        if matches!(self.phase, Phase::Interrupted) {
            self.recover(context, link);
        }
        let pickup = self.phase.pickup();
        self.end_the_run_that_died(context, link);
        self.phase = Phase::Idle;
        pickup
    }

    #[inline]
    fn cut<C, To: Link>(&mut self, cut: Cut, context: &mut C, link: To)
    where
        K: Children<C, Locals<P, Now>>,
        N: Logic<C, Locals<P, Now>, K>,
    {
        self.phase = Phase::Interrupted;
        node::cut!(N, K, self.logic, self.children, cut, context, &mut self.locals, node::report_halt!(link));
        self.phase = Phase::Idle;
    }

    #[cold]
    #[inline(never)]
    fn stop<C, To: Link>(&mut self, context: &mut C, link: To)
    where
        K: Children<C, Locals<P, Now>>,
        N: Logic<C, Locals<P, Now>, K>,
    {
        if matches!(self.phase, Phase::Running) || (Phase::may_pick_up() && self.phase_again().is_running()) {
            self.cut(Cut::Halt, context, link);
        } else if matches!(self.phase, Phase::Interrupted) {
            link.report(Event::Interrupted);
        }
        self.phase = Phase::Interrupted;
        node::settle!(N, K, self.logic, self.children, context, &mut self.locals, link);
        self.phase = Phase::Idle;
    }

    #[cold]
    #[inline(never)]
    fn recover<C>(&mut self, context: &mut C, link: impl Link)
    where
        K: Children<C, Locals<P, Now>>,
        N: Logic<C, Locals<P, Now>, K>,
    {
        self.stop(context, link);
        node::forget!(N, K, self.logic, self.children, Forget::AT_HALT, &mut self.locals);
    }
}

#[tick_path]
impl<C, T: Table, W: Witness<C>, P: Variables, K, N, Now> Tree<C> for Root<T, W, P, N, K, Now>
where
    K: Children<C, Locals<P, Now>>,
    N: Logic<C, Locals<P, Now>, K>,
{
    fn __tick<const AS_CHILD: bool, To: Link>(
        &mut self,
        mut entry: Entry,
        mut pickup: Pickup,
        context: &mut C,
        link: To,
    ) -> Status {
        if AS_CHILD {
            if entry.starts()
                && !matches!(self.phase_again(), Phase::Idle)
                && let Some(own) = self.hand_over(context, link)
            {
                let own = if Phase::may_pick_up() { own } else { Pickup::None };
                // With a copy for this, a light tree's start need not test its entry.
                if const { !cfg!(debug_assertions) && is_light::<T>(Self::__TRAITS) } {
                    return self.resume_apart(own, context, link);
                }
                (entry, pickup) = (Entry::Resume, own);
            }
            self.follow(entry, pickup, context, link)
        } else if matches!(self.phase, Phase::Running) {
            // Nearly every tick resumes, so that has code of its own.
            self.run(Entry::Resume, Pickup::None, context, link)
        } else if const { is_light::<T>(Self::__TRAITS) } || matches!(entry, Entry::Again) {
            self.start(entry, context, link)
        } else {
            self.start_apart(context, link)
        }
    }

    fn __end<To: Link>(&mut self, end: End, context: &mut C, link: To) {
        match end {
            End::Cut(cut) => self.cut(cut, context, link),
            End::Stop => self.stop(context, link),
        }
    }

    #[inline]
    fn __forecast(&mut self, is_sure: bool, context: &mut C) -> Forecast {
        node::forecast(&mut self.logic, &mut self.children, is_sure, context, &mut self.locals)
    }

    #[inline]
    fn __transfer(&mut self, context: &mut C, archive: &mut Archive<'_>) {
        self.locals.0.transfer_lasting(archive);
        let locals = &mut self.locals;
        node::transfer!(
            N,
            K,
            archive.life,
            archive,
            self.logic,
            self.children,
            transfer(&mut self.children)(context, locals)
        );
    }
}

impl<T: Table, W, P: Variables, N: Memory, K: Siblings, Now> Describe for Root<T, W, P, N, K, Now> {
    const __TRAITS: Traits = traits_of_node::<N, K>();
    const __CLAIMS: Claims = Claims::of_tree::<T>(&K::SUBTREES);
}

impl<T: Table, W, P: Variables, N: Memory, K: Siblings, Now> Shape for Root<T, W, P, N, K, Now> {
    #[inline]
    fn __size(&self) -> u32 {
        1 + self.children.size()
    }

    fn __search(&self, search: &mut Search) {
        search.read_from(T::ROWS);
        node::search(&self.logic, &self.children, search.life, search);
    }

    #[inline]
    fn __fingerprint(&self, hash: u64, of: Fingerprint) -> u64 {
        let own = if matches!(of, Fingerprint::OfShape) { T::SHAPE } else { T::FINGERPRINT };
        // An odd factor loses no bits, and makes the order of subtrees count.
        self.children.fingerprint(hash.wrapping_mul(31).wrapping_add(own), of)
    }

    #[inline]
    fn __owes_end(&self) -> bool {
        self.logic.owes_end() || self.children.owes_end()
    }

    #[inline]
    fn __phase(&self) -> Phase {
        self.phase
    }

    #[inline]
    fn __set_phase(&mut self, phase: Phase) {
        self.phase = phase;
    }

    #[inline]
    fn __is_timing(&self) -> bool {
        node::is_timing(&self.logic, &self.children)
    }

    #[inline]
    fn __stand_down(&mut self, cut: Cut, link: AnyLink<'_>) {
        node::stand_down(&mut self.logic, &mut self.children, cut, &mut self.locals, link);
        self.phase = Phase::Idle;
    }

    fn __forget(&mut self, what: Forget) {
        // A subtree may have a run of its own, from before it was put there. Only a halt, or giving up its debts, ends that.
        let is_in_own_run = self.phase.is_running() || matches!(self.phase, Phase::Interrupted);
        if is_in_own_run && !what.has(Forget::TURNS.and(Forget::DEBTS)) {
            return;
        }
        node::forget!(N, K, self.logic, self.children, what, &mut self.locals);
        self.phase = Phase::Idle;
    }

    fn __transfer_memory(&mut self, archive: &mut Archive<'_>) {
        let outer = archive.now;
        // Only an inherited clock takes room.
        archive.now = outer.filter(|_| size_of::<Now>() > 0);
        let variables: &mut dyn Variables = &mut self.locals.0;
        variables.transfer_lasting(archive);
        node::transfer!(N, K, archive.life, archive, self.logic, self.children, transfer_memory()(variables));
        archive.now = outer;
    }
}

impl<T, W: Clone, P: Clone, N: Clone, K: Clone, Now: Clone> Clone for Root<T, W, P, N, K, Now> {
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

impl<T: Table, W, P, N, K, Now> fmt::Debug for Root<T, W, P, N, K, Now> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let root = T::ROWS.first().map_or("", |row| row.label.unwrap_or(row.source));
        formatter.debug_struct("Tree").field("root", &root).field("phase", &self.phase).finish_non_exhaustive()
    }
}
