use bt_core::prelude::*;

#[derive(Clone, Copy)]
struct Goal;

tree! { struct Untyped; context = u32; restart_on(|goal| *goal) { always_running } }

fn main() {
    tree! { context = Goal; restart_on(|goal| *goal) { always_running } }.tick(&mut Goal);
}
