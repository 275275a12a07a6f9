//! The same input under `fallback` and `reactive_fallback`. Only the reactive one looks again.

use bt_core::prelude::*;

#[derive(Default)]
struct Robot {
    sees_target: bool,
    searching: bool,
}

struct Search;

impl Action<Robot> for Search {
    fn tick(&mut self, robot: &mut Robot) -> Status {
        robot.searching = true;
        Status::Running
    }

    fn halt(&mut self, robot: &mut Robot) {
        robot.searching = false;
    }
}

fn show(name: &str, mut tree: impl Tree<Robot>) {
    println!("{name}");
    let mut robot = Robot::default();
    for sees_target in [false, false, true] {
        robot.sees_target = sees_target;
        let status = tree.tick(&mut robot);
        println!("  sees the target: {sees_target:5}  ->  {status}, searching: {}", robot.searching);
    }
}

fn main() {
    show("fallback", tree! { context = Robot; fallback { condition(|r| r.sees_target), action(Search) } });
    show(
        "reactive_fallback",
        tree! { context = Robot; reactive_fallback { condition(|r| r.sees_target), action(Search) } },
    );
}
