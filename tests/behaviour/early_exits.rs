//! `return`, `?` and `-> T` mean what they do in Rust, in every closure of both forms.

use std::time::Duration;

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;

#[derive(Default)]
struct Car {
    estop: bool,
    gear: usize,
    name: String,
    trailer: Option<(u8, u8)>,
    wheels: [Box<u8>; 2],
}

impl Clock for Car {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

macro_rules! neutral_if {
    ($stop:expr) => {
        if $stop {
            return 0;
        }
    };
}

tree! { struct Brake; context = u8; effect(|wheel| *wheel += 1) }

/// One tick of each form gives the first status with the emergency stop pressed, and the second without.
macro_rules! both_forms {
    ($($name:ident: [$($tree:tt)+] => $expected:expr;)+) => {$(
        #[test]
        fn $name() {
            tree! { struct Named; context = Car; $($tree)+ }
            let car = |estop| Car { estop, gear: 3, name: "Auto".into(), trailer: (!estop).then_some((1, 2)), ..Car::default() };
            assert_eq!([true, false].map(|estop| tree! { context = Car; $($tree)+ }.tick(&mut car(estop))), $expected);
            assert_eq!([true, false].map(|estop| Named::new().tick(&mut car(estop))), $expected);
        }
    )+};
}

both_forms! {
    a_switch_matches_what_is_returned:
        [switch(|r| { if r.estop { return 0; } r.gear }) { 1..=5 => always_running, _ => always_failure }] => [Failure, Running];
    a_switch_matches_what_a_macro_returns:
        [switch(|r| { neutral_if!(r.estop); r.gear }) { 1..=5 => always_running, _ => always_failure }] => [Failure, Running];
    a_switch_matches_what_a_question_mark_returns:
        [switch(|r| Some(r.trailer?.1)) { Some(2) => always_running, _ => always_failure }] => [Failure, Running];
    a_switch_may_return_a_borrow:
        [switch(|r| { if r.estop { return ""; } &r.name }) { "Auto" => always_running, _ => always_failure }] => [Failure, Running];
    a_switch_coerces_to_its_return_type:
        [switch(|r| -> &str { &r.name }) { "Auto" => always_running, _ => always_failure }] => [Running, Running];
    a_switch_may_still_borrow_from_a_temporary:
        [switch(|r| format!("{}!", r.name).as_str()) { "Auto!" => always_running, _ => always_failure }] => [Running, Running];
    a_subtree_runs_on_the_part_that_is_returned:
        [sequence {
            subtree(Brake::new(), context = |r| { if r.estop { return &mut *r.wheels[0]; } &mut *r.wheels[1] }),
            condition(|r| *r.wheels[0] == 1),
        }] => [Success, Failure];
    a_subtree_coerces_to_its_return_type:
        [subtree(Brake::new(), context = |r| -> &mut u8 { &mut r.wheels[0] })] => [Success, Success];
    a_condition: [condition(|r| { if r.estop { return false; } r.gear > 0 })] => [Failure, Success];
    an_effect: [effect(|r| -> bool { if r.estop { return false; } r.gear > 0 })] => [Failure, Success];
    an_action: [action(|r| { if r.estop { return Failure; } Running }, halt = |_| ())] => [Failure, Running];
    a_reading: [hysteresis(|r| Some(r.trailer?.1), on_above = Some(1), off_below = Some(0))] => [Failure, Success];
    a_count: [retry(|r| { neutral_if!(r.estop); 2 }) { always_success }] => [Failure, Success];
    a_duration: [sleep(|r| { if r.estop { return Duration::ZERO; } Duration::MAX })] => [Success, Running];
}
