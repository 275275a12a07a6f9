//! Each kind of generated code, under strict lints. `.ci/consumer` compiles this in editions 2021 and 2024.

#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, missing_debug_implementations, rust_2018_idioms, unreachable_pub, unused_qualifications)]
#![deny(unused_results, trivial_casts, clippy::pedantic, clippy::nursery)]

use std::time::Duration;

use bt_core::prelude::*;

/// A context.
#[derive(Debug)]
pub struct Robot {
    name: String,
    level: f32,
    laps: u32,
    time: Duration,
}

impl Clock for Robot {
    fn now(&self) -> Duration {
        self.time
    }
}

#[derive(Clone)]
struct Wait;

impl Action<Robot> for Wait {
    fn tick(&mut self, _: &mut Robot) -> Status {
        Status::Running
    }

    fn halt(&mut self, _: &mut Robot) {}
}

tree! {
    /// A tree without parameters.
    #[derive(Clone, Debug)]
    pub struct Idle;
    context = Duration;
    sleep(100000000s)
}

tree! {
    /// A tree with parameters.
    #[derive(Clone, Debug)]
    pub struct Named(name: String, limit: f32, laps: u32);
    context = Robot;
    priority {
        hysteresis(|r| r.level, on_below = limit, off_above = 2.0) => repeat(laps) { action(Wait) },
        condition(|r| r.name == name || matches!(r.laps, done if done > laps)) => subtree(Idle::new(), context = |r| &mut r.time),
        _ => switch(|r| { if r.name.is_empty() { return 0; } r.laps }) { 0 => effect(|r| r.name.clear()), _ => action(|_| Status::Running, halt = |r| r.laps = 0) },
    }
}

/// A tree as an expression.
#[must_use]
pub fn inline(pause: Duration) -> impl Tree<Robot> {
    tree! {
        context = Robot;
        parallel(success = 2) {
            sequence { condition(|r| r.name.is_empty()), hysteresis(|r| r.level, on = 1.0, off = 1.5), effect(|r| r.laps > 0) },
            finally(|r| r.name.clear()) { delay(pause) { retry(|r| r.laps) { action(Wait) } } },
            switch(|r| r.name.as_str()) { "a" => subtree(Idle::new(), context = |r| &mut r.time), _ => effect(|_| todo!()) },
            future(|r| { let laps = r.laps; async move { laps } }, halt = |_| (), done = |r, laps| r.laps = laps),
            future(|_| async {}, halt = |r| r.name.clear()),
        }
    }
}
