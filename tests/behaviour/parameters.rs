//! A named tree holds one value for each parameter, and closures use it as they would a variable.

use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_core::prelude::*;

#[test]
fn what_start_stores_is_there_for_halt() {
    tree! {
        #[derive(Clone)]
        struct Go(mut goal: Option<u32>);
        context = Vec<u32>;
        action(move |_| { assert!(goal.is_some()); Status::Running }, start = |_| goal = Some(7), halt = |cancelled| cancelled.extend(goal.take()))
    }
    let (mut tree, mut cancelled) = (Go::new(None), Vec::new());
    tree.tick(&mut cancelled);
    let mut clone = tree.clone();
    tree.halt(&mut cancelled);
    clone.halt(&mut cancelled);
    assert_eq!(cancelled, [7, 7]);
}

#[derive(Clone, Debug)]
struct Point {
    level: u32,
}

macro_rules! bump {
    ($name:ident by $step:expr) => {
        $name += $step
    };
}

macro_rules! bind {
    ($name:ident) => {
        let $name = "shadow";
    };
}

#[test]
fn rustc_resolves_the_names_in_any_macro() {
    tree! {
        struct Macros(limit: u32, level: u32, width: usize, mut id: u32, word: String);
        context = String;
        sequence {
            condition(|_| matches!(Some(9), Some(limit) if limit > 3) && matches!(Some(1), Some(n) if n < limit)),
            effect(|page| write!(page, "{level:width$}|").is_ok()),
            effect(|page| write!(page, "{id}|", id = id + 1).is_ok()),
            effect(|page| write!(page, "{:?}|", vec![Point { level }; 2][1].level).is_ok()),
            effect(|page| { bump!(id by 10); *page += stringify!(id); }),
            effect(|page| { bind!(word); *page += word; }),
            effect(|page| { macro_rules! twice { () => { id * 2 }; } *page += &twice!().to_string(); }),
            effect(|page| page.extend([1].iter().map(move |n| format!("|{word}{}", n + id)))),
        }
    }
    let mut page = String::new();
    assert_eq!(Macros::new(2, 5, 3, 1, "hi".into()).tick(&mut page), Status::Success);
    assert_eq!(page, "  5|2|5|idshadow22|hi12");
}

#[test]
fn a_parameter_keeps_its_value_through_a_panic() {
    tree! {
        struct Fragile(mut notes: Vec<u32>);
        context = u32;
        effect(|sum| { notes.push(*sum); assert!(notes.len() > 1, "{notes:?}"); *sum = notes.iter().sum(); })
    }
    let (mut tree, mut sum) = (Fragile::new(Vec::new()), 4);
    assert!(catch_unwind(AssertUnwindSafe(|| tree.tick(&mut sum))).is_err());
    tree.tick(&mut sum);
    assert_eq!(sum, 8);
}

#[test]
fn every_kind_of_closure_shares_them() {
    tree! { struct Add; context = u32; effect(|n| *n += 1) }
    tree! {
        struct Shared(mut slot: usize, mut laps: u32);
        context = [u32; 2];
        sequence {
            effect(|_| (slot, laps) = (1, 1)),
            hysteresis(move |_| laps, on_below = 2 * laps, off_above = 9),
            switch(|_| slot) { n if matches!(n, 1 if laps == 1) => always_success, _ => always_failure },
            repeat(|_| laps) { subtree(Add::new(), context = |slots| { assert_eq!(slot, 1); &mut slots[slot] }) },
        }
    }
    let mut slots = [0; 2];
    assert_eq!((Shared::new(0, 0).tick(&mut slots), slots), (Status::Success, [0, 1]));
}

#[test]
fn one_that_no_closure_mentions_need_not_be_clone() {
    struct Unique;
    impl Condition<Option<u8>> for Unique {
        fn check(&mut self, _: &Option<u8>) -> bool {
            true
        }
    }
    tree! {
        struct Owner(unique: Unique);
        context = Option<u8>;
        sequence { condition(unique), condition(|r| matches!(r, Some(unique) if *unique > 0) && r.is_some_and(|unique| unique > 0)) }
    }
    assert_eq!(Owner::new(Unique).tick(&mut Some(1)), Status::Success);
}
