//! Answers that depend only on the time, for leaves that may be asked seldom or often.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::task::Waker;
use std::time::Duration;

use bt_core::wake::Next;

#[derive(Default)]
pub struct Timetable {
    seed: u64,
    pub now: RefCell<Duration>,
    /// Who to wake, and when, by the leaf's number.
    alarms: RefCell<BTreeMap<u32, (Duration, Waker)>>,
}

impl Timetable {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    fn draw(&self, of: impl Hash) -> u32 {
        let mut hasher = DefaultHasher::new();
        (self.seed, of).hash(&mut hasher);
        u32::try_from(hasher.finish() >> 32).unwrap()
    }

    /// A leaf keeps its answer for stretches of a length of its own. Gives this stretch's number, and its end.
    fn stretch(&self, leaf: u32) -> (u32, Duration) {
        let length = Duration::from_millis(30) * (1 + self.draw(leaf) % 15);
        let number = u32::try_from(self.now.borrow().as_nanos() / length.as_nanos()).unwrap();
        (number, length * (number + 1))
    }

    /// The last option is the likeliest, as it is Running.
    pub fn choose(&self, leaf: u32, options: u8) -> u8 {
        let draw = self.draw((leaf, self.stretch(leaf).0)) % u32::from(options + options / 3);
        u8::try_from(draw).unwrap().min(options - 1)
    }

    pub fn wake_at_next_change(&self, leaf: u32, waker: &Waker) {
        self.alarms.borrow_mut().insert(leaf, (self.stretch(leaf).1, waker.clone()));
    }

    /// Each leaf has one of the ways to say when its answer may change.
    pub fn next_tick(&self, leaf: u32, waker: &Waker) -> Next {
        match self.draw((leaf, "way")) % 7 {
            0 => Next::Period,
            1..4 => Next::After(self.stretch(leaf).1.saturating_sub(*self.now.borrow())),
            _ => {
                self.wake_at_next_change(leaf, waker);
                Next::OnWake
            }
        }
    }

    pub fn pass_to(&self, now: Duration) {
        self.now.replace(now);
        self.alarms.borrow_mut().retain(|_, (time, waker)| {
            if *time <= now {
                waker.wake_by_ref();
            }
            *time > now
        });
    }
}
