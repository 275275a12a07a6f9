use std::cell::{Cell, RefCell};
use std::fmt;
use std::panic::resume_unwind;
use std::rc::Rc;
use std::time::Duration;

use bt_core::prelude::*;

use crate::timetable::Timetable;

pub type BoxedTree = Box<dyn bt_core::DynTree<World>>;

/// A call to a leaf, by the leaf's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Start(u32),
    Tick(u32, Status),
    Halt(u32),
    Check(u32, bool),
    Cleanup(u32),
    Skip(u32),
    /// The `context` closure of a subtree.
    Part(u32),
    /// The start of a custom node, and its end or halt.
    Enter(u32),
    Leave(u32),
}

/// The notation of the conformance traces.
impl fmt::Display for Call {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Start(id) => write!(formatter, "+a{id}"),
            Self::Tick(id, status) => write!(formatter, "a{id}={status:.1}"),
            Self::Halt(id) => write!(formatter, "!a{id}"),
            Self::Check(id, answer) => write!(formatter, "c{id}={:.1}", Status::from(answer)),
            Self::Cleanup(id) => write!(formatter, "~f{id}"),
            Self::Skip(id) => write!(formatter, "a{id}=K"),
            Self::Part(id) => write!(formatter, "@{id}"),
            Self::Enter(id) => write!(formatter, "+n{id}"),
            Self::Leave(id) => write!(formatter, "~n{id}"),
        }
    }
}

/// A context that makes every choice from a list, and logs every leaf call. Clones share both.
#[derive(Clone, Default)]
pub struct World {
    pub now: Duration,
    /// The leaf calls that panic, counted from the first.
    pub panics_at: Vec<usize>,
    /// Past its end, every choice is 0.
    choices: Vec<u8>,
    /// How many options each choice so far had.
    options: Rc<RefCell<Vec<u8>>>,
    log: Rc<RefCell<Vec<Call>>>,
    calls: Rc<Cell<usize>>,
    /// Takes the place of the choices.
    pub(crate) timetable: Option<Rc<Timetable>>,
}

impl World {
    pub fn new(choices: impl Into<Vec<u8>>) -> Self {
        Self { choices: choices.into(), ..Self::default() }
    }

    /// A world whose leaves answer in this order, written with the letters S, F, R and K, for skipped.
    pub fn answering(letters: &str) -> Self {
        Self::new(letters.chars().filter_map(|letter| "SFRK".find(letter)?.try_into().ok()).collect::<Vec<u8>>())
    }

    /// A world whose choices depend only on the time.
    pub fn timed(seed: u64) -> Self {
        Self { timetable: Some(Timetable::new(seed).into()), ..Self::default() }
    }

    pub fn pass_to(&mut self, now: Duration) {
        self.now = now;
        self.timetable.as_ref().unwrap().pass_to(now);
    }

    pub fn choose(&self, options: u8) -> u8 {
        self.choose_for(u32::MAX, options)
    }

    pub(crate) fn choose_for(&self, leaf: u32, options: u8) -> u8 {
        if let Some(timetable) = &self.timetable {
            return timetable.choose(leaf, options);
        }
        let mut made = self.options.borrow_mut();
        made.push(options);
        self.choices.get(made.len() - 1).map_or(0, |choice| choice % options)
    }

    /// Makes the next choice only if it is the fourth of four.
    pub(crate) fn chooses_to_skip(&self) -> bool {
        let next = self.choices.get(self.options.borrow().len());
        next.is_some_and(|choice| choice % 4 == 3) && self.choose(4) == 3
    }

    /// The world that makes the next combination of the choices that this one met, like an odometer.
    pub fn next_combination(&self) -> Option<Self> {
        let options = self.options.borrow();
        let mut choices = self.choices.clone();
        choices.resize(options.len(), 0);
        let last = choices.iter().zip(&*options).rposition(|(choice, options)| choice + 1 < *options)?;
        choices.truncate(last + 1);
        choices[last] += 1;
        Some(Self::new(choices))
    }

    pub fn ask(&self, id: u32) -> bool {
        let answer = self.choose_for(id, 2) == 0;
        self.record(Call::Check(id, answer));
        answer
    }

    pub fn clean_up(&self, id: u32) {
        self.record(Call::Cleanup(id));
    }

    /// For a projected subtree. It never panics.
    pub fn part(&mut self, id: u32) -> &mut Self {
        self.log(Call::Part(id));
        self
    }

    pub fn take_calls(&self) -> Vec<Call> {
        self.log.take()
    }

    /// The calls since the last time, in the notation of the traces.
    pub fn take_log(&self) -> String {
        self.take_calls().iter().map(Call::to_string).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn will_panic(&self) -> bool {
        self.panics_at.contains(&self.calls.get())
    }

    pub(crate) fn log(&self, call: Call) {
        self.log.borrow_mut().push(call);
    }

    /// Logs it, and may panic.
    pub(crate) fn record(&self, call: Call) {
        self.log(call);
        let panics = self.will_panic();
        self.calls.set(self.calls.get() + 1);
        if panics {
            // Unlike `panic!`, this prints nothing.
            resume_unwind(Box::new(call));
        }
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        self.now
    }
}
