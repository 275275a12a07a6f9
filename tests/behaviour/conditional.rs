//! `#[cfg(..)]` on a child or an arm. What is left out names things that do not exist.

use bt_core::describe::Describe;
use bt_core::prelude::*;
use bt_tests::{Act, Ask, World};

use crate::{assert_both_forms, assert_trace};

#[test]
fn a_child_is_kept_or_left_out_before_thresholds_are_counted() {
    assert_both_forms!(
        [parallel {
            #[cfg(test)] action(Act(0)),
            #[cfg(any())] action(Missing),
            "label": #[cfg(test)] #[cfg(not(test))] sequence { #[cfg(test)] action(Missing) },
            #[cfg(all(test, not(any())))] action(Act(1)),
        }],
        ["tick 0: +a0 a0=S +a1 a1=S -> S"],
    );
}

#[test]
fn a_whole_arm_is_left_out() {
    assert_both_forms!(
        [priority {
            #[cfg(any())] condition(Missing) => action(Missing),
            condition(Ask(0)) => #[cfg(any())] action(Missing),
            #[cfg(test)] #[latch] condition(Ask(1)) => action(Act(2)),
            #[cfg(test)] _ => switch(|_| true) {
                #[cfg(any())] Missing => always_failure,
                _ => random(|_| 0) { #[cfg(any())] 9 => always_failure, 1 => action(Act(3)) },
            },
            #[cfg(not(test))] _ => action(Missing),
        }],
        ["tick 0: c1=F +a3 a3=R -> R", "tick 0: c1=S !a3 +a2 a2=R -> R", "tick 0: a2=S -> S"],
    );
}

#[test]
fn locals_parameters_variables_and_lines_survive() {
    tree! {
        struct Named(id: u32);
        context = World;
        with(more: u32 = |_| 1) { sequence { #[cfg(test)] condition(|w| w.ask(id + *more)) } }
    }
    assert_trace(Named::new(4), &["tick 0: c5=S -> S"]);

    let tree = 7;
    let inline = tree! { context = World; sequence { #[cfg(test)] condition(move |w| w.ask(tree)) } };
    let line = line!() - 1;
    assert_eq!(inline.nodes().map(|node| node.line()).collect::<Vec<_>>(), [line; 2]);
    assert_trace(inline, &["tick 0: c7=S -> S"]);
}
