//! Small trees under every sequence of outcomes, clock steps and halts.

use bt_core::{Tree, tree};
use bt_syntax::keywords::Kind;
use bt_tests::{Act, Ask, Command, Referee, Rogue, World, spec};

use crate::{SAMPLES, sample_trees};

const COMMANDS: [Command; 3] = [Command::Tick(0), Command::Tick(100), Command::Halt];

/// Tries every list of `steps` commands. A tree without a clock needs only one kind of tick.
fn explore<T: Tree<World>>(build: impl Fn() -> T, steps: usize, timed: bool) {
    let choices = &COMMANDS[usize::from(!timed)..];
    let (mut next, mut runs) = (Some(World::default()), 0);
    while let Some(mut world) = next {
        let commands: Vec<_> = (0..steps).map(|_| choices[usize::from(world.choose(2 + u8::from(timed)))]).collect();
        Referee::watch(&mut build(), &mut world, commands);
        next = world.next_combination();
        runs += 1;
    }
    assert!(runs > choices.len().pow(steps.try_into().unwrap()), "only {runs} runs");
}

/// Directly over actions, and then over futures and subtrees.
#[test]
fn each_parent() {
    for (spec, build) in SAMPLES.iter().zip(sample_trees()).take(2 * spec::each_parent(true).len()) {
        println!("{spec}");
        // A custom node has many choices of its own.
        let steps = if spec.keyword.param(Kind::Control).is_some() { 1 } else { 3 };
        explore(build, steps, spec.keyword.params.iter().any(|param| param.kind.is_time()));
    }
}

macro_rules! explore {
    ($($name:ident, $steps:literal, $timed:literal: [$($tree:tt)+])+) => {$(
        #[test]
        fn $name() {
            explore(|| tree! { context = World; $($tree)+ }, $steps, $timed);
        }
    )+};
}

explore! {
    sequence, 4, false: [sequence { action(Act(0)), action(Act(1)), action(Act(2)) }]
    fallback, 4, false: [fallback { action(Act(0)), sequence { action(Act(1)), action(Act(2)) } }]
    reactive_sequence, 4, false: [reactive_sequence { action(Act(0)), action(Act(1)), action(Act(2)) }]
    reactive_fallback, 4, false: [reactive_fallback { reactive_sequence { condition(Ask(0)), action(Act(1)) }, action(Act(2)) }]
    yielding, 4, false: [yielding_fallback { resuming_sequence { action(Act(0)), action(Act(1)) }, action(Act(2)) }]
    parallel, 3, false: [parallel(success = 2, failure = 2) { action(Act(0)), action(Act(1)), action(Act(2)) }]
    parallel_all, 4, false: [parallel_all { action(Act(0)), action(Act(1)) }]
    if_then_else, 4, false: [if_then_else { action(Act(0)), action(Act(1)), action(Act(2)) }]
    while_do_else, 4, false: [while_do_else { condition(Ask(0)), action(Act(1)), action(Act(2)) }]
    try_catch, 4, false: [try_catch { action(Act(0)), action(Act(1)), action(Act(2)) }]
    recovery, 4, false: [recovery(retries = 1) { action(Act(0)), action(Act(1)) }]
    round_robin, 4, false: [round_robin { action(Act(0)), action(Act(1)), action(Act(2)) }]
    priority, 4, false: [priority { subtree(tree! { action(Act(0)) }) => action(Act(1)), _ => action(Act(2)) }]
    switch, 4, false: [switch(|w| w.choose(2)) { 0 => action(Act(0)), _ => action(Act(1)) }]
    loops, 4, false: [keep_running_until_failure { retry(2) { repeat(2) { finally(|w| w.clean_up(0)) { action(Act(0)) } } } }]
    pipeline, 4, true: [pipeline_sequence { rate(100ms) { action(Act(0)) }, action(Act(1)) }]
    timers, 4, true: [fallback { cooldown(100ms) { timeout(100ms) { action(Act(0)) } }, delay(100ms) { run_once { action(Act(1)) } } }]
    resumable, 4, true: [resumable { timeout(200ms) { parallel { action(Act(0)), finally(|w| w.clean_up(1)) { action(Act(1)) } } } }]
    nested_resumable, 4, false: [resumable { reactive_sequence { condition(Ask(0)), resumable { repeat(2) { action(Act(1)) } } } }]
    rogue_control, 2, false: [decorator(Rogue(1)) { action(Act(0)) }]
}
