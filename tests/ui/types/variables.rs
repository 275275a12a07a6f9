use bt_core::prelude::*;

struct Arm;

tree! { struct Wait; context = Arm; clock = inherited; sleep(1s) }

fn main() {
    let _ = tree! { context = u32; with(goal: bool = |n| *n) { always_success } };
    let _ = tree! { context = u32; action(make = |n| *n) };
    let _ = tree! { context = Arm; subtree(Wait::new()) };
    let _ = tree! { context = (Arm,); subtree(Wait::new(), context = |r| &mut r.0, clock = inherited) };
}
