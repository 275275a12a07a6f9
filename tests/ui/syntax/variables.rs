use bt_core::prelude::*;

struct Drive(u32);

fn main() {
    let _ = tree! { context = u32; with(|n| *n) { always_success } };
    let _ = tree! { context = u32; with(goal = |n| *n) { always_success } };
    let _ = tree! { context = u32; with(goal: u32 = 3) { always_success } };
    let _ = tree! { context = u32; for_each(job: u32 = |n| Some(*n)) { always_success } };
    let _ = tree! { context = u32; with(goal: u32 = |n| *n) { action(Drive(*goal)) } };
    let _ = tree! { context = u32; with(laps: u32 = |n| *n) { repeat(*laps) { always_success } } };
    let _ = tree! { context = u32; with(goal: u32 = |n| *n) { subtree(go_to(*goal)) } };
    let _ = tree! { context = u32; action(make = |n| Drive(*n), halt = |_| {}) };
    let _ = tree! { context = u32; action(Drive(1), done = |_, _| {}) };
    let _ = tree! { context = u32; subtree(part(), context = |n| n, clock = outer) };
}

tree! { struct Unnamed; context = u32; action(make = |n| build(*n)) }

fn build(goal: u32) -> Drive {
    Drive(goal)
}
