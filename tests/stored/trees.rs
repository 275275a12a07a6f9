//! The trees of the samples. A `future` cannot carry on, and is stored as an action that saves nothing.

use std::time::Duration;

use bt_core::prelude::*;
use bt_core::snapshot::{Reader, Writer};
use bt_core::{Children, Control, Ports, SnapshotError, include_tree};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dice {
    state: u32,
    now: Duration,
    /// All that closures and leaves have seen.
    digest: u32,
}

impl Dice {
    pub fn next_frame(&mut self) -> &mut Self {
        self.now += Duration::from_millis(10);
        self.roll();
        self
    }

    fn roll(&mut self) -> u32 {
        self.state = self.state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.state >> 29
    }

    fn see(&mut self, value: u32) {
        self.digest = self.digest.wrapping_mul(31).wrapping_add(value);
    }
}

impl Clock for Dice {
    fn now(&self) -> Duration {
        self.now
    }
}

#[derive(Clone, Default, Ports, Serialize, Deserialize)]
#[ports(action)]
struct Work {
    ticks: u32,
}

impl Action<Dice> for Work {
    fn start(&mut self, _: &mut Dice) {
        self.ticks = 0;
    }

    fn tick(&mut self, dice: &mut Dice) -> Status {
        self.ticks += 1;
        dice.see(self.ticks);
        match dice.roll() {
            0..=2 => Status::Success,
            3 => Status::Failure,
            _ => Status::Running,
        }
    }

    fn halt(&mut self, dice: &mut Dice) {
        dice.see(0);
    }

    fn save_progress(&self, to: &mut Writer<'_>) {
        to.value(&self.ticks);
    }

    fn restore_progress(&mut self, from: &mut Reader<'_>) -> Result<(), SnapshotError> {
        self.ticks = from.value()?;
        Ok(())
    }
}

#[derive(Clone)]
struct Last;

impl Control<Dice> for Last {
    fn tick(&mut self, children: &mut impl Children<Dice>) -> Status {
        children.tick(children.len() - 1)
    }
}

tree! { #[derive(Clone)] struct Job; context = Dice; action(Work::default()) }
tree! { #[derive(Clone)] struct Wait; context = u32; clock = inherited; cooldown(45ms) { sleep(25ms) } }

tree! {
    #[derive(Clone)]
    pub struct EveryNode(mut total: u32);
    context = Dice;
    #[allow(all)]
    parallel_all {
        #[background] always_running,
        repeat(forever) { force_success { sequence { subtree(Job::new()), fallback { subtree(Job::new()), always_success } } } },
        retry(forever) { force_failure { reactive_fallback { reactive_sequence { condition(|d| !d.state.is_multiple_of(3)), subtree(Job::new()) }, always_failure } } },
        keep_running_until_failure { force_success { resuming_sequence { yielding_sequence { subtree(Job::new()), effect(|d| { total += 1; d.see(total) }) }, yielding_fallback(every_step = true) { subtree(Job::new()), subtree(Job::new()) } } } },
        repeat(forever) { force_success { parallel(success = 2, failure = 2) { if_then_else { subtree(Job::new()), subtree(Job::new()) }, try_catch { subtree(Job::new()), subtree(Job::new()) }, invert { subtree(Job::new()) } } } },
        repeat(forever) { force_success { while_do_else { hysteresis(|d| d.state % 9, on = 2, off = 6), resumable { timeout(|d| d.now / 2) { repeat(4) { delay(15ms) { always_success } } } } } } },
        repeat(forever) { force_success { pipeline_sequence { rate(35ms) { force_success { subtree(Job::new()) } }, recovery(retries = 2) { subtree(Job::new()), round_robin(wrap_around = true) { subtree(Job::new()), subtree(Job::new()) } } } } },
        repeat(forever) { force_success { priority { #[latch] condition(|d| d.state % 2 == 1) => retry(|_| 2) { subtree(Job::new()) }, _ => run_once { delay(1ms) { subtree(Job::new()) } } } } },
        repeat(forever) { force_success { switch(|d| d.state % 5) { 0 => control(Last) { always_success, sleep(5ms) }, _ => decorator(Last) { finally(|d| d.see(1)) { action(|_| Status::Running, halt = |d| d.see(2)) } } } } },
        repeat(forever) { force_success { for_each(name: String = |_, index| (index < 3).then(|| "é".repeat(index))) { with(seen: u32 = |d| d.state) { action::<Work>(make = |_| Work::default(), done = |d, _| d.see(*seen ^ name.bytes().map(u32::from).sum::<u32>())) } } } },
        repeat_while(|_| true) { force_success { utility(margin = 0.25) { |d| f32::from(d.state % 4 == 1) => reset_after { subtree(Job::new()) }, |_| 0.5 => random(|d| d.roll()) { 1 => subtree(Job::new()), 2 => sleep(15ms) } } } },
        repeat(forever) { force_success { subtree(Wait::new(), context = |d| &mut d.digest, clock = inherited) } },
    }
}

include_tree! {
    #[derive(Clone)]
    struct Imported;
    context = Dice;
    files = ["stored/imported.xml"];
    allow = [all];
    blackboard { queue: Vec<i32>, name: String }
}

pub fn imported() -> impl Tree<Dice> + Clone {
    let mut tree = Imported::new().unwrap();
    tree.blackboard_mut().set_queue((1..20).collect());
    tree.blackboard_mut().set_name("left".into());
    tree
}

tree! {
    /// It is often suspended, so that its snapshots have long records.
    #[derive(Clone)]
    pub struct Pausing;
    context = Dice;
    priority(fall_through = true) {
        condition(|d| d.now.as_millis() % 70 >= 50) => always_running,
        condition(|d| d.state >> 31 == 1) => always_failure,
        _ => resumable {
            finally(|d| d.see(1)) {
                restart_on::<u64>(|d| d.now.as_secs()) {
                    repeat(forever) { force_success { cooldown(25ms) { timeout(45ms) { sequence { subtree(Job::new()), subtree(Job::new()) } } } } }
                }
            }
        },
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Hopper(u32);

impl Hopper {
    fn load(&mut self) -> u32 {
        self.0 += 1;
        self.0
    }

    fn size(&self) -> u32 {
        self.0
    }
}

tree! { struct Dose(mut hopper: Hopper, scoop: Hopper, mut total: u32); context = u32; effect(|out| { total += scoop.size(); *out = total + 100 * hopper.load() }) }
tree! { pub struct Feeding; context = u32; repeat(9) { sequence { subtree(Dose::new(Hopper(0), Hopper(1), 0)), subtree(Dose::new(Hopper(0), Hopper(2), 0)) } } }

#[derive(Clone, Default)]
struct EveryOther<const FIRST: bool>(bool);

impl<const FIRST: bool> Condition<Dice> for EveryOther<FIRST> {
    fn check(&mut self, _: &Dice) -> bool {
        self.0 ^= true;
        self.0 == FIRST
    }

    fn save_progress(&self, to: &mut Writer<'_>) {
        to.value(&self.0);
    }

    fn restore_progress(&mut self, from: &mut Reader<'_>) -> Result<(), SnapshotError> {
        self.0 = from.value()?;
        Ok(())
    }
}

fn look(dice: &mut Dice) {
    dice.see(3);
}

tree! {
    #[derive(Clone)]
    pub struct Remembering;
    context = Dice;
    "rounds": repeat(forever) {
        force_success { "rönd": sequence { effect(look), "turn": condition(EveryOther::<true>::default()), "job": subtree(Job::new()) } }
    }
}
