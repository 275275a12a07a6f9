//! What users of other libraries reported that they could not write.

use bt_core::prelude::*;
use bt_core::testing::suspend_at_every_tick;
use bt_tests::{Act, Ask};

use crate::assert_both_forms;

#[test]
fn a_repeat_of_three_that_is_paused_on_its_third_leg_makes_three_drops() {
    #[derive(Default)]
    struct Courier {
        paused: bool,
        metres: u32,
        drops: u32,
    }
    let build = || {
        let tree = tree! {
            context = Courier;
            priority {
                condition(|c| c.paused) => always_running,
                _ => resumable {
                    repeat(3) {
                        sequence {
                            action(|c| if c.metres < 2 { c.metres += 1; Status::Running } else { Status::Success }, halt = |_| {}),
                            effect(|c| (c.metres, c.drops) = (0, c.drops + 1)),
                        }
                    }
                },
            }
        };
        (tree, Courier::default())
    };
    let (mut tree, mut courier) = build();
    while courier.drops < 2 {
        tree.tick(&mut courier);
    }
    courier.paused = true;
    tree.tick(&mut courier);
    courier.paused = false;
    while tree.tick(&mut courier).is_running() {}
    assert_eq!(courier.drops, 3);
    assert_eq!(suspend_at_every_tick(20, build, |_| {}, |_| {}, |courier| courier.drops == 3), Ok(6));
}

#[test]
fn a_second_leg_begins_with_the_first_remedy() {
    assert_both_forms!(
        [repeat(2) {
            reset_after { recovery(retries = 3) { action(Act(0)), round_robin(wrap_around = true) { action(Act(1)), action(Act(2)) } } }
        }],
        ["tick 0: +a0 a0=F +a1 a1=S +a0 a0=S -> R", "tick 0: +a0 a0=F +a1 a1=S +a0 a0=S -> S"],
    );
}

#[test]
fn a_stuck_robot_backs_up_which_clears_stuck_and_still_spins() {
    let mut tree = tree! {
        context = (bool, String);
        priority {
            #[latch] condition(|(stuck, _)| *stuck) => yielding_sequence {
                effect(|(stuck, log)| { *stuck = false; *log += "back " }),
                effect(|(_, log)| *log += "spin "),
            },
            _ => effect(|(_, log)| *log += "drive"),
        }
    };
    let mut robot = (true, String::new());
    for _ in 0..3 {
        tree.tick(&mut robot);
    }
    assert_eq!(robot.1, "back spin drive");
}

#[test]
fn a_while_loop_tells_its_end_from_an_error() {
    assert_both_forms!(
        [repeat_while(|w| w.ask(0)) { action(Act(1)) }],
        ["tick 0: c0=S +a1 a1=S -> R", "tick 0: c0=F -> S", "tick 0: c0=S +a1 a1=F -> F"],
    );
}

#[test]
fn five_obstacles_far_apart_do_not_use_up_two_retries() {
    struct Rover {
        metres: u32,
        last_trouble: u32,
        obstacles: Vec<u32>,
    }
    let outcome = |obstacles: &[u32]| {
        let mut tree = tree! {
            context = Rover;
            recovery(retries = 2, refill = |r| r.metres - std::mem::replace(&mut r.last_trouble, r.metres) > 10) {
                action(
                    |r| match r.metres {
                        120 => Status::Success,
                        here if r.obstacles.contains(&here) => Status::Failure,
                        _ => { r.metres += 1; Status::Running }
                    },
                    halt = |_| {},
                ),
                effect(|r| r.obstacles.retain(|&at| at != r.metres)),
            }
        };
        let mut rover = Rover { metres: 0, last_trouble: 0, obstacles: obstacles.to_vec() };
        (0..200).map(|_| tree.tick(&mut rover)).find(|status| !status.is_running())
    };
    assert_eq!(outcome(&[20, 40, 60, 80, 100]), Some(Status::Success));
    assert_eq!(outcome(&[20, 21, 22]), Some(Status::Failure));
}

#[test]
fn speech_beside_two_jobs_does_not_end_them() {
    assert_both_forms!(
        [parallel { #[background] "speak": action(Act(0)), action(Act(1)), action(Act(2)) }],
        ["tick 0: +a0 a0=S +a1 a1=S +a2 a2=R -> R", "tick 0: a2=R -> R", "tick 0: a2=S -> S"],
    );
}

#[test]
fn a_guard_is_asked_between_a_slow_step_and_the_next() {
    assert_both_forms!(
        [reactive_sequence { condition(Ask(0)), yielding_sequence(every_step = true) { action(Act(1)), action(Act(2)) } }],
        ["tick 0: c0=S +a1 a1=R -> R", "tick 0: c0=S a1=S -> R", "tick 0: c0=F -> F"],
    );
}
