use bt_core::prelude::*;

fn main() {
    let _ = tree! { context = u32; with(goal: u32 = |n| *n) { condition(|_| { *goal = 1; true }) } };
}
