use std::cell::{Cell, RefCell};
use std::fmt;
use std::panic::resume_unwind;
use std::time::Duration;

use bt_core::prelude::*;
use bt_core::{Children, Control};

const STATUSES: [Status; 3] = [Status::Success, Status::Failure, Status::Running];

/// A call to a leaf, by the leaf's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Start(u32),
    Tick(u32, Status),
    Halt(u32),
    Check(u32, bool),
    Cleanup(u32),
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
        }
    }
}

/// A context that makes every choice from a list, and logs every leaf call.
#[derive(Clone, Default)]
pub struct World {
    pub now: Duration,
    /// The leaf calls that panic, counted from the first.
    pub panics_at: Vec<usize>,
    /// Past its end, every choice is 0.
    choices: Vec<u8>,
    /// How many options each choice so far had.
    options: RefCell<Vec<u8>>,
    log: RefCell<Vec<Call>>,
    calls: Cell<usize>,
}

impl World {
    pub fn new(choices: impl Into<Vec<u8>>) -> Self {
        Self { choices: choices.into(), ..Self::default() }
    }

    /// A world whose leaves answer in this order, written with the letters S, F and R.
    pub fn answering(letters: &str) -> Self {
        Self::new(letters.chars().filter_map(|letter| "SFR".find(letter)?.try_into().ok()).collect::<Vec<u8>>())
    }

    pub fn choose(&self, options: u8) -> u8 {
        let mut made = self.options.borrow_mut();
        made.push(options);
        self.choices.get(made.len() - 1).map_or(0, |choice| choice % options)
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
        let answer = self.choose(2) == 0;
        self.record(Call::Check(id, answer));
        answer
    }

    pub fn clean_up(&self, id: u32) {
        self.record(Call::Cleanup(id));
    }

    pub fn take_calls(&self) -> Vec<Call> {
        self.log.take()
    }

    /// The calls since the last time, in the notation of the traces.
    pub fn take_log(&self) -> String {
        self.take_calls().iter().map(Call::to_string).collect::<Vec<_>>().join(" ")
    }

    fn will_panic(&self) -> bool {
        self.panics_at.contains(&self.calls.get())
    }

    fn record(&self, call: Call) {
        self.log.borrow_mut().push(call);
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

#[derive(Clone)]
pub struct Act(pub u32);

impl Action<World> for Act {
    fn start(&mut self, world: &mut World) {
        world.record(Call::Start(self.0));
    }

    fn tick(&mut self, world: &mut World) -> Status {
        // A tick that panics has not ended its run.
        let status = if world.will_panic() { Status::Running } else { STATUSES[usize::from(world.choose(3))] };
        world.record(Call::Tick(self.0, status));
        status
    }

    fn halt(&mut self, world: &mut World) {
        world.record(Call::Halt(self.0));
    }
}

#[derive(Clone)]
pub struct Ask(pub u32);

impl Condition<World> for Ask {
    fn check(&mut self, world: &World) -> bool {
        world.ask(self.0)
    }
}

/// A control that misbehaves: it ticks and halts any index, out of range or twice, abandons running
/// children, and answers whatever they did.
#[derive(Clone)]
pub struct Rogue;

impl Control<World> for Rogue {
    fn tick(&mut self, children: &mut impl Children<World>) -> Status {
        let past_the_end = u8::try_from(children.len()).unwrap();
        for _ in 0..children.context().choose(3) {
            let index = children.context().choose(past_the_end + 1).into();
            if children.context().choose(3) == 2 {
                children.halt(index);
            } else {
                children.tick(index);
            }
        }
        STATUSES[usize::from(children.context().choose(3))]
    }
}
