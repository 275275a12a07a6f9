//! Ordinary and unusual ways of typing a tree.

use bt_core::describe::Describe;
use bt_core::export;
use bt_core::prelude::*;
use bt_tests::{Act, Ask, World};

use crate::assert_trace;

#[rustfmt::skip]
#[path = "syntax/crlf.rs"]
mod crlf;

#[test]
fn angle_brackets_give_the_same_tree() {
    let braces = tree! { context = World; priority { invert { condition(Ask(0)) } => sequence { retry(2) { action(Act(1)) } } } };
    let angles = tree! { context = World; priority<invert<condition(Ask(0))>=>sequence<retry(2)<action(Act(1))>>> };
    assert_eq!(export::text(&braces).to_string(), export::text(&angles).to_string());
    assert_trace(angles, &["tick 0: c0=F +a1 a1=F -> R"]);
}

#[test]
fn patterns_and_comparisons_parse_inside_angle_brackets() {
    let mut tree = tree! { context = i8; switch(|n| *n) <-1 | 1 => always_success, n if n > 5 => always_running, _ => always_failure,> };
    assert_eq!([-1, 6, 0].map(|mut n| tree.tick(&mut n)), [Status::Success, Status::Running, Status::Failure]);
}

#[test]
fn comments_trailing_commas_and_any_label_are_fine() {
    let tree = tree! {
        context = World; // the blackboard
        /// A doc comment.
        "장애물 → \"회피\"": sequence { /* nothing yet, */
            r#"raw "label""#: action(Act(0),),
            "": always_success(),
        },
    };
    let labels: Vec<_> = tree.nodes().map(|node| node.label().unwrap()).collect();
    assert_eq!(labels, ["장애물 → \"회피\"", "raw \"label\"", ""]);
}

macro_rules! guarded {
    ($context:ty, $label:literal, $guard:expr, $limit:expr, $count:expr, $pattern:pat, $kind:ident { $($child:tt)* }, $last:expr) => {
        tree! {
            context = $context;
            $label: $kind { condition($guard), timeout($limit) { retry($count) { $($child)* } }, switch(|w| w.choose(1)) { $pattern => $last } }
        }
    };
}

macro_rules! named {
    ($(#[$attribute:meta])* $visibility:vis $name:ident($parameter:ident: $ty:ty) = $test:expr) => {
        tree! { $(#[$attribute])* $visibility struct $name($parameter: $ty); context = $ty; condition($test) }
    };
}

named!(#[derive(Clone)] Above(limit: u8) = |n| *n > limit);

#[test]
fn a_users_macro_can_produce_a_tree() {
    let tree = guarded!(World, "made", |w| w.ask(0), 2s, 2, _, sequence { action(Act(1)) }, action(Act(2)));
    assert_trace(tree, &["tick 0: c0=S +a1 a1=F -> R", "tick 1999: +a1 a1=S +a2 a2=S -> S"]);
    assert_eq!(Above::new(1).clone().tick(&mut 2), Status::Success);
}

#[test]
fn a_macros_expression_keeps_its_precedence() {
    macro_rules! doubled {
        ($sum:expr) => {
            tree! {
                context = Vec<u8>;
                switch(|log| log.len()) {
                    len if len + 6 != $sum * 2 => always_failure,
                    _ => sequence { effect(|log| log.extend(vec![$sum * 2, $sum])), subtree(tree! { context = Vec<u8>; effect(|log| log.push($sum * 3)) }) },
                }
            }
        };
    }
    let mut log = Vec::new();
    doubled!(1 + 2).tick(&mut log);
    assert_eq!(log, [6, 3, 9]);
}

#[test]
fn a_closure_action_gets_each_call() {
    let mut tree = tree! {
        context = String;
        action(|log| { log.push('t'); Status::Running }, start = |log| log.push('s'), halt = |log| log.push('h'))
    };
    let mut log = String::new();
    tree.tick(&mut log);
    tree.tick(&mut log);
    tree.halt(&mut log);
    assert_eq!(log, "stth");
}

#[test]
fn every_kind_of_function_is_a_leaf() {
    fn step(total: &mut u32) -> Status {
        *total += 1;
        Status::Success
    }
    fn double(total: &mut u32) {
        *total *= 2;
    }
    let is_odd = |total: &u32| total % 2 == 1;
    let mut tree = tree! {
        context = u32;
        fallback {
            sequence {
                action(step, start = double, halt = double),
                condition(is_odd),
                finally(double) { effect(double) },
                condition(|&total| -> bool { total > 0 }),
                effect(|total| { if *total > 0 { return; } *total = 99; }),
            },
            effect(|_| todo!()),
        }
    };
    let mut total = 1;
    assert_eq!((tree.tick(&mut total), total), (Status::Success, 12));
}

/// Nothing that the macro emits may resolve to one of these, or hide one.
#[allow(dead_code, non_camel_case_types, unused_macros)]
mod crowded {
    struct Status;
    struct Tree;
    struct Option;
    struct Some;
    struct Duration;
    struct bool;
    struct usize;
    mod core {}
    mod nodes {}
    fn sequence() {}
    macro_rules! line {
        () => {
            compile_error!()
        };
    }

    bt_core::tree! {
        pub struct Named(context: u8, root: u8);
        context = u8;
        switch(|n| *n + context) { 3 => effect(|n| *n = root), _ => always_failure }
    }

    #[test]
    fn users_names_do_not_collide() {
        let (context, closure, make, future, done, sequence) = (1, 2, 3, 4, 5, 6);
        let mut tree = bt_core::tree! {
            context = u8;
            sequence {
                condition(|_: &u8| closure == 2),
                future(|_| async move { make + future }, halt = |_| (), done = |n, output| *n = output + context + done + sequence),
            }
        };
        let mut total = 2;
        bt_core::Tree::tick(&mut Named::new(1, 9), &mut total);
        assert_eq!(total, 9);
        bt_core::Tree::tick(&mut tree, &mut total);
        assert_eq!(total, 19);
    }
}

#[test]
fn a_macros_fragment_of_any_kind_stays_whole() {
    struct Holder {
        call: fn() -> u8,
    }
    macro_rules! with {
        ($pattern:pat, $range:pat, $choice:expr, $block:block, $field:expr, $literal:expr, $ty:ty) => {
            tree! {
                context = u8;
                switch(|n| *n) {
                    n @ $pattern if n > 1 => sequence {
                        repeat(|_| $choice - 2) { effect(|n| if let m @ $pattern = *n { $block *n += m; }) },
                        effect(|n| { *n += $field(); if $literal.call as usize != 0 { *n += 1; } }),
                        condition(|n| matches!(n, &$range) && { let shown: &$ty = n; shown.to_string() == "7" }),
                    },
                    _ => always_failure,
                }
            }
        };
    }
    let holder = Holder { call: || 2 };
    let mut tree = with!(
        1 | 2,
        6..=7,
        if holder.call as usize == 0 { 0 } else { 3 },
        {
            std::hint::spin_loop();
        },
        holder.call,
        Holder { call: || 0 },
        dyn ToString + Send
    );
    assert_eq!([1, 2].map(|mut n| tree.tick(&mut n)), [Status::Failure, Status::Success]);
}
