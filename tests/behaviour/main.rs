//! What each feature does, case by case. Clippy's pedantic lints also cover the code generated here.

mod accepted;
mod contexts;
mod custom;
mod describe;
mod erased;
mod exports;
mod futures;
mod kept_memory;
mod limits;
mod monitor;
mod named;
mod observers;
mod odd_values;
mod panics;
mod replay;
mod runner;
mod settings;
mod size;
mod syntax;
mod test_kit;

use std::time::Duration;

use bt_core::Tree;
use bt_tests::World;

/// Checks a tree against lines in the notation of the conformance traces, plus `reset:`.
#[track_caller]
fn assert_trace(mut tree: impl Tree<World>, lines: &[&str]) {
    let answers: String = lines.join(" ").split(' ').filter_map(|word| Some(word.split_once('=')?.1)).collect();
    let mut world = World::answering(&answers);
    let run = |line: &&str| {
        let (head, _) = line.split_once(':').unwrap();
        let mut result = String::new();
        match head.split_once(' ') {
            Some((_, millis)) => {
                world.now = Duration::from_millis(millis.parse().unwrap());
                result = format!("-> {:.1}", tree.tick(&mut world));
            }
            None if head == "halt" => tree.halt(&mut world),
            None => tree.reset(&mut world),
        }
        format!("{head}: {} {result}", world.take_log()).split_whitespace().collect::<Vec<_>>().join(" ")
    };
    bt_core::testing::assert_same_log(lines.iter().map(run), lines);
}

/// Labels that would be markup, if an output forgot to escape them.
fn hostile_labels() -> impl Tree<()> {
    bt_core::tree! {
        "</script>": parallel_all {
            "a\"b": always_success, "x --> y": always_success, "&amp;": always_success,
            "two\nlines": always_success, "장애물": always_success, "back\\slash\0": always_success,
        }
    }
}
