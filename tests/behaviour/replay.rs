//! What the recorder stores. `tests/web` checks what the page draws from it.

use bt_core::prelude::*;
use bt_core::replay::Recorder;
use bt_tests::{Act, Ask, World};
use serde_json::{Value, json};

fn page(recorder: &Recorder) -> String {
    let mut page = Vec::new();
    recorder.write_html(&mut page).unwrap();
    String::from_utf8(page).unwrap()
}

/// The header and the frames.
fn data(recorder: &Recorder) -> (Value, Value) {
    let page = page(recorder);
    let (_, rest) = page.split_once(r#"id="recording">"#).unwrap();
    let (header, frames, _): (_, _, Value) = serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap();
    (header, frames)
}

fn guarded() -> impl Tree<World> {
    tree! { context = World; reactive_fallback { condition(Ask(0)), retry(forever) { action(Act(1)) } } }
}

fn record(mut recorder: Recorder, ticks: impl IntoIterator<Item = &'static str>) -> Recorder {
    let mut tree = guarded();
    for answers in ticks {
        tree.tick_observed(&mut World::answering(answers), &mut recorder);
    }
    recorder
}

#[test]
fn only_changes_halts_and_failures_of_work_are_stored() {
    let (header, frames) = data(&record(Recorder::new(&guarded()), ["FR", "FR", "FR", "FFR", "S", "S", "S"]));
    assert_eq!(
        (&header["ticks"], &header["firstTick"], &header["nodes"][3]["parent"]),
        (&json!(7), &json!(0), &json!(2))
    );
    let expected = json!([
        [0, [1, 8 + 3, 16 + 1, 24 + 1], [], [], ""],
        [3, [], [], [[3, 3]], ""],
        [4, [2, 8 + 2, 16 + 4, 24 + 4], [[2, 1]], [], ""],
        [5, [16, 24], [], [], ""],
        [6, [], [], [], ""],
    ]);
    assert_eq!(frames, expected);
}

#[test]
fn a_failure_is_told_once_with_its_cause() {
    let mut tree =
        tree! { context = World; fallback { sequence { action(Act(0)), condition(Ask(1)) }, condition(Ask(2)) } };
    let mut recorder = Recorder::new(&tree);
    for answers in ["R", "SFF", "SFF"] {
        tree.tick_observed(&mut World::answering(answers), &mut recorder);
    }
    let (_, frames) = data(&recorder);
    assert_eq!((&frames[1][3], &frames[2][3]), (&json!([[1, 3], [0, 4]]), &json!([[0, 4]])));
}

#[test]
fn notes_join_the_latest_tick_and_a_halt_is_a_tick() {
    let (mut tree, mut world) = (guarded(), World::answering("FR"));
    let mut recorder = Recorder::new(&tree);
    assert_eq!(data(&recorder).1, json!([]));
    recorder.note("before");
    tree.tick_observed(&mut world, &mut recorder);
    recorder.note(42);
    tree.halt_observed(&mut world, &mut recorder);
    let (_, frames) = data(&recorder);
    assert_eq!((&frames[0][4], &frames[1][2]), (&json!("before\n42"), &json!([[0, null]])));
}

#[test]
fn the_oldest_ticks_go_when_memory_is_full_and_their_states_stay() {
    let ticks = || std::iter::repeat_n(["FR", "S"], 5000).flatten();
    assert_eq!(record(Recorder::new(&guarded()), ticks()).dropped_ticks(), 0);

    let mut recorder = None;
    let memory = allocation_counter::measure(|| {
        recorder = Some(record(Recorder::new(&guarded()).memory_limit(20_000), ticks()));
    });
    assert!((10_000..20_000 + 4 * 300).contains(&memory.bytes_current), "{memory:?}");

    let recorder = recorder.unwrap();
    let (header, frames) = data(&recorder);
    assert!((9000..9990).contains(&recorder.dropped_ticks()));
    assert_eq!(
        (&header["firstTick"], &frames[0][0]),
        (&json!(recorder.dropped_ticks()), &json!(recorder.dropped_ticks()))
    );
    assert_eq!(
        header["initial"],
        [json!([2, 2, 4, 4]), json!([1, 3, 1, 1])][usize::from(recorder.dropped_ticks() % 2 == 1)]
    );
}

#[test]
fn a_very_busy_tick_takes_no_more_memory_than_a_quiet_one() {
    let mut tree = tree! { recovery(retries = 10_000) { always_failure, always_success } };
    let mut recorder = Recorder::new(&tree);
    let memory = allocation_counter::measure(|| _ = tree.tick_observed(&mut (), &mut recorder));
    assert!(memory.bytes_max < 300, "{memory:?}");
    assert_eq!(data(&recorder).1[0][1], json!([3, 8 + 3, 16 + 2]));
}

#[test]
fn labels_notes_and_the_title_cannot_end_the_script() {
    let mut tree = crate::hostile_labels();
    let mut recorder = Recorder::new(&tree).title("<!--<script>");
    tree.tick_observed(&mut (), &mut recorder);
    recorder.note("</script><b>");
    let (header, frames) = data(&recorder);
    assert_eq!(
        [&header["title"], &header["nodes"][0]["label"], &frames[0][4]],
        ["<!--<script>", "</script>", "</script><b>"]
    );
    assert_eq!(page(&recorder).matches("</script>").count(), 2);
    assert!(!page(&recorder).contains("\nimport "));
}

#[test]
fn a_write_error_is_passed_on() {
    let error = Recorder::new(&guarded()).write_html(&mut [0u8; 100][..]).unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::WriteZero);
}

#[test]
fn a_repeated_tick_takes_no_room() {
    let mut tree = tree! { context = World; action(Act(0)) };
    let mut recorder = Recorder::new(&tree).memory_limit(1000);
    for answer in std::iter::repeat_n("F", 300_000).chain(["S", "F"]) {
        tree.tick_observed(&mut World::answering(answer), &mut recorder);
        recorder.note("the same");
    }
    let (header, frames) = data(&recorder);
    assert_eq!((recorder.dropped_ticks(), &header["repeats"]), (0, &json!([[0, 299_999]])));
    assert_eq!(frames.as_array().unwrap().iter().map(|frame| &frame[0]).collect::<Vec<_>>(), [0, 300_000, 300_001]);
}

#[test]
fn ticks_with_a_gap_or_another_note_are_no_repeats_and_repeats_are_dropped_together() {
    let mut tree = tree! { always_running };
    let mut record = |notes: &[&str], limit| {
        let mut recorder = Recorder::new(&tree).memory_limit(limit);
        for note in notes {
            tree.tick_observed(&mut (), &mut recorder);
            recorder.note(note);
        }
        recorder
    };
    let notes = ["a", "a", "a", "", "a", "b", "b", ""];
    assert_eq!(data(&record(&notes, 1000)).0["repeats"], json!([[0, 2], [5, 1]]));
    assert_eq!(record(&notes, 400).dropped_ticks(), 3);
}

#[test]
fn a_huge_note_is_cut_and_the_history_stays() {
    let mut recorder = record(Recorder::new(&guarded()).memory_limit(4002), ["FR", "S"]);
    recorder.note("é".repeat(2001));
    recorder.note("more");
    let recorder = record(recorder, ["FR", "S"]);
    assert_eq!((recorder.dropped_ticks(), &data(&recorder).1[1][4]), (0, &json!("é".repeat(500) + "…")));
}

#[test]
fn the_page_tells_of_another_trees_ticks() {
    let (header, frames) = data(&record(Recorder::new(&tree! { always_success }), ["FR", "S"]));
    assert_eq!((&header["ticks"], &frames[0][1]), (&json!(2), &json!([])));
    assert!(frames[1][4].as_str().unwrap().contains("another tree"));
}

#[test]
fn a_halt_after_a_panic_is_one_tick_in_which_all_that_ran_is_halted() {
    let (mut tree, mut world) = (guarded(), World::answering("FR"));
    let mut recorder = Recorder::new(&tree);
    world.panics_at = vec![3];
    tree.tick_observed(&mut world, &mut recorder);
    let tick = std::panic::AssertUnwindSafe(|| tree.tick_observed(&mut world, &mut recorder));
    assert!(std::panic::catch_unwind(tick).is_err());
    tree.halt_observed(&mut world, &mut recorder);
    assert_eq!(data(&recorder).1[2], json!([2, [4, 8 + 4, 16 + 4, 24 + 4], [[0, null]], [], ""]));
}

#[test]
fn a_recorder_keeps_the_trees_time_and_each_tracked_value() {
    let (mut tree, mut recorder) = (guarded(), Recorder::new(&guarded()));
    recorder.track("mode", "auto");
    for second in [3, 5] {
        recorder.set_time(std::time::Duration::from_secs(second));
        recorder.track("second", second);
        tree.tick_observed(&mut World::answering("FR"), &mut recorder);
    }
    let data = bt_tests::page::Data::of_recorder(&recorder);
    let values: Vec<_> = data.ticks().into_values().map(|shown| json!(shown.values)).collect();
    assert_eq!(values, [json!({ "mode": "auto", "second": "3" }), json!({ "mode": "auto", "second": "5" })]);
    assert_eq!(data.last("times"), 5_000_000);
}
