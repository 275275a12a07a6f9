use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use similar::TextDiff;

use crate::model::Event;
use crate::tree::Describe;

/// Compares two logs entry by entry.
///
/// # Panics
///
/// If they differ, with a diff: `-` marks what was expected and `+` what happened instead.
#[track_caller]
pub fn assert_same_log(actual: impl IntoIterator<Item: Display>, expected: impl IntoIterator<Item: Display>) {
    let (actual, expected) = (lines(actual), lines(expected));
    assert!(
        actual == expected,
        "the logs differ\n{}",
        TextDiff::from_lines(&expected, &actual).unified_diff().header("expected", "actual")
    );
}

fn lines(log: impl IntoIterator<Item: Display>) -> String {
    log.into_iter().map(|entry| format!("{entry}").replace('\n', "\n\t") + "\n").collect()
}

/// Writes out the events of nodes, with their names.
///
/// ```
/// use bt_core::{prelude::*, testing::{assert_same_log, event_log}};
///
/// let mut tree = tree! { "wait": always_running };
/// let mut events = Vec::new();
/// tree.tick_observed(&mut (), &mut events);
/// tree.halt_observed(&mut (), &mut events);
/// assert_same_log(event_log(&tree, events), ["tick wait", "wait: Running", "halt wait"]);
/// ```
pub fn event_log(tree: &impl Describe, events: impl IntoIterator<Item = Event>) -> Vec<String> {
    let describe = |event: Event| {
        let name = tree.node(event.node()).map_or("(a node of another tree)", |node| node.name());
        Some(match event {
            Event::Tick(_) => format!("tick {name}"),
            Event::Result(_, status) => format!("{name}: {status}"),
            Event::Skipped(_) => format!("{name}: Skipped"),
            Event::Fault(_, fault) => format!("{name}: {fault}"),
            Event::Halt(_) => format!("halt {name}"),
            Event::Interrupted(_) => format!("interrupted {name}"),
            Event::Began(_) | Event::Ended | Event::Unwinding(_) => return None,
        })
    };
    events.into_iter().filter_map(describe).collect()
}
