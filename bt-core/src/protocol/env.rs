use core::ops::ControlFlow;
use core::task::Waker;
use core::time::Duration;

use bt_macros::tick_path;

use super::{Answer, Entry, Step, Time, Wake};

/// All that a node can reach in a tick besides the context: the tree's locals, the time, the caller who
/// schedules ticks, and its own children. Observers hear of what it does to those.
///
/// What a tree does not use compiles to nothing.
#[tick_path]
pub trait Env<C, L> {
    fn locals(&mut self) -> &mut L;

    fn now(&mut self, context: &C) -> Duration
    where
        L: Time<C>,
    {
        self.locals().now(context)
    }

    /// Tells the caller when this node has more to do. `when` runs only if the caller listens.
    fn wake(&self, when: impl FnOnce() -> Wake);

    fn waker(&self) -> &Waker;

    /// The answer of a node that could go on at once, but gives the tick back.
    fn yield_tick(&self) -> Answer {
        self.wake(|| Wake::Now);
        Answer::Running
    }

    /// How many there are.
    fn children(&self) -> usize;

    /// Ticks the child of `first`, and hands its index and answer to `next`, which stops or names a
    /// **later** child. `None` means that the walk went past the last child.
    fn walk<B>(
        &mut self,
        first: Step,
        context: &mut C,
        next: impl FnMut(usize, Answer) -> ControlFlow<B, Step>,
    ) -> Option<B>;

    /// The same, over guards. One that runs, which the macro cannot rule out for subtrees and custom nodes,
    /// is halted and answers Failure.
    fn walk_guards<B>(
        &mut self,
        first: Step,
        context: &mut C,
        next: impl FnMut(usize, Answer) -> ControlFlow<B, Step>,
    ) -> Option<B>;

    /// Ticks one child. Past the last, it fails.
    fn tick(&mut self, step: Step, context: &mut C) -> Answer {
        self.walk(step, context, |_, answer| ControlFlow::Break(answer)).unwrap_or(Answer::Failure)
    }

    /// Ticks the child of a decorator that runs exactly when the child does.
    fn tick_child(&mut self, entry: Entry, context: &mut C) -> Answer {
        self.tick(Step::to(0, entry.resumes()), context)
    }

    /// Calls `round` until it breaks: for a node that goes back to an earlier child within one tick.
    fn in_rounds(&mut self, round: impl FnMut(&mut Self) -> ControlFlow<Answer>) -> Answer;

    /// Calls `tick` once, with the child that this node left running: `remembered`, unless the run is new.
    fn knowing_running(
        &mut self,
        entry: Entry,
        remembered: usize,
        tick: impl FnMut(&mut Self, Option<usize>) -> Answer,
    ) -> Answer;

    /// Halts a running child. Past the last, it does nothing.
    fn halt(&mut self, child: usize, context: &mut C);

    /// Ticks or halts a child through `call`, for a node that may catch a panic from it.
    fn expecting_panic<T>(&mut self, call: impl FnOnce(&mut Self) -> T) -> T;

    /// After such a panic: ends all that has started in the children, and sends them back to their start.
    /// Observers hear which `was_running`.
    fn recover(&mut self, context: &mut C, was_running: impl Fn(usize) -> bool);
}
