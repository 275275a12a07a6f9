//! Ticking only when the tree asks gives the same starts, ends and halts as ticking at every step.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Wake, Waker};
use std::time::Duration;

use bt_core::prelude::*;
use bt_tests::{Call, World, seeded};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::{Subject, subjects};

const STEP: Duration = Duration::from_millis(10);
const STEPS: u32 = 150;

#[derive(Default)]
struct Flag(AtomicBool);

impl Wake for Flag {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// What the leaves saw at each step, and how many ticks there were. It ends with the tree.
fn run(subject: &Subject, seed: u64, ticks_every_step: bool) -> (Vec<(u32, Call)>, u32) {
    let (mut tree, mut world, flag) = (subject.build(), World::timed(seed), Arc::<Flag>::default());
    let (waker, mut due_at, mut calls, mut ticks) = (Waker::from(flag.clone()), Some(Duration::ZERO), Vec::new(), 0);
    for step in 0..STEPS {
        world.pass_to(STEP * step);
        let is_asked = flag.0.swap(false, Ordering::Relaxed) || due_at.is_some_and(|due| due <= world.now);
        let status = if ticks_every_step {
            tree.tick(&mut world)
        } else if is_asked {
            let (status, due) = tree.tick_waking(&mut world, &waker, &mut ());
            due_at = due.wait(STEP).map(|wait| world.now + wait);
            status
        } else {
            continue;
        };
        ticks += 1;
        let matters = |call: &Call| !matches!(call, Call::Tick(_, Status::Running) | Call::Check(..) | Call::Part(_));
        calls.extend(world.take_calls().into_iter().filter(matters).map(|call| (step, call)));
        if !status.is_running() {
            calls.push((step, Call::Tick(u32::MAX, status)));
            break;
        }
    }
    (calls, ticks)
}

#[test]
fn ticking_only_when_asked_changes_nothing_but_the_number_of_ticks() {
    let (all, asked) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    let compare = |(subject, seed): (Subject, u64)| {
        let (always, when_asked) = (run(&subject, seed, true), run(&subject, seed, false));
        all.set(all.get() + always.1);
        asked.set(asked.get() + when_asked.1);
        prop_assert_eq!(always.0, when_asked.0);
        Ok(())
    };
    TestRunner::new(seeded(6000)).run(&(subjects(), any::<u64>()), compare).unwrap();
    println!("{} ticks of {}", asked.get(), all.get());
    assert!(asked.get() * 10 < all.get() * 7);
}
