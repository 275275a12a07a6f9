//! Plays lines in the notation of the conformance traces, plus `reset:`.

use std::time::Duration;

use bt_core::Tree;
use bt_core::observe::{Monitor, Observer};

use crate::referee::Command;
use crate::world::World;

/// Makes each line's call, with the leaves answering as written. Returns what happened, in the same notation.
pub fn play_trace(mut tree: impl Tree<World>, lines: &[&str], observed: bool) -> Vec<String> {
    let answers: String = lines.join(" ").split(' ').filter_map(|word| Some(word.split_once('=')?.1)).collect();
    let mut world = World::answering(&answers);
    let mut monitor = observed.then(|| Monitor::new(&tree));
    let run = |line: &&str| {
        let (head, _) = line.split_once(':').unwrap();
        let command = match head {
            "halt" => Command::Halt,
            "reset" => Command::Reset,
            _ => {
                world.now = Duration::from_millis(head.strip_prefix("tick ").unwrap().parse().unwrap());
                Command::Tick(0)
            }
        };
        let status = command.run(&mut tree, &mut world, monitor.as_mut().map(|monitor| monitor as &mut dyn Observer));
        let result = status.map(|status| format!("-> {status:.1}")).unwrap_or_default();
        format!("{head}: {} {result}", world.take_log()).split_whitespace().collect::<Vec<_>>().join(" ")
    };
    lines.iter().map(run).collect()
}
