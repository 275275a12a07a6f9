//! What rust-analyzer makes of a tree. `tests/editor/run` installs it.

mod client;

use std::sync::{LazyLock, Mutex, PoisonError};

use client::{CURSOR, Editor};
use serde_json::{Value, json};

const TYPES: &str = "use bt_core::prelude::*;
pub struct Arm { pub angle: f32 }
pub struct Robot { pub battery: f32, pub arm: Arm }
impl Clock for Robot { fn now(&self) -> std::time::Duration { todo!() } }
tree! { pub struct Wave; context = Arm; always_success }
";

/// Each has the parameter `speed`, and a place for the root.
const FORMS: [&str; 2] = [
    "pub fn build(speed: f32) -> impl Tree<Robot> { tree! { context = Robot;\nROOT\n} }",
    "tree! { pub struct Patrol(speed: f32); context = Robot;\nROOT\n}",
];

fn ask(method: &str, text: &str, params: Value) -> Value {
    static EDITOR: LazyLock<Mutex<Editor>> = LazyLock::new(|| Mutex::new(Editor::start()));
    EDITOR.lock().unwrap_or_else(PoisonError::into_inner).ask(method, text, params)
}

fn files(root: &str) -> [String; 2] {
    FORMS.map(|form| format!("{TYPES}{}\n", form.replace("ROOT", root)))
}

/// Each root must offer the word, in both forms: alone, and between two mistakes.
fn offers(cases: &[(&str, &str)]) {
    let mut missed = Vec::new();
    for &(root, word) in cases {
        let among_errors = format!("sequence {{ sleep(3), {root}, retry(2), sequnce {{ condition(|r| r.arm.) }} }}");
        for file in files(root).into_iter().chain(files(&among_errors)) {
            let answer = ask("completion", &file, json!({}));
            if !answer["items"].as_array().is_some_and(|items| items.iter().any(|item| item["filterText"] == word)) {
                missed.push(format!("{word} in {}", file[TYPES.len()..].replace('\n', " ")));
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn every_closure_offers_the_contexts_fields() {
    let roots = [
        "condition(|r| r.$0)",
        "condition(|r| r.bat$0)",
        "condition(|r| r.$0 > speed)",
        "condition(|r| speed > 0.0 && r.$0)",
        "condition(|r| f32::is_nan(r.$0))",
        "effect(|r| r.$0 = 1.0)",
        "effect(|r| { let level = r.$0; })",
        "effect(|r| println!(\"{} {speed}\", r.$0))",
        "action(|r| r.$0)",
        "action(|r| { r.$0\n Status::Running }, halt = |_| ())",
        "action(|r| { if r.$0 { Status::Success } else { Status::Running } }, halt = |_| ())",
        "action(|_| Status::Running, halt = |r| r.$0)",
        "action(|_| Status::Running, start = |r| r.$0, halt = |_| ())",
        "action(|_| Status::Running, hlat = |r| r.$0)",
        "action(make = |r| Drive::to(r.$0))",
        "future(|r| { let level = r.$0; async {} }, halt = |_| ())",
        "hysteresis(|r| r.$0)",
        "hysteresis(|r| r.$0, on = 1.0, off = 2.0)",
        "hysteresis(|r| r.battery, on_below = |r| r.$0, off_above = 2.0)",
        "subtree(Wave::new(), context = |r| &mut r.$0)",
        "sleep(|r| r.$0)",
        "repeat(|r| r.$0)",
        "repeat_while(|r| r.$0) { always_success }",
        "retry(3, refill = |r| r.$0) { always_failure }",
        "timeout(1s, expired = |r| r.$0) { always_running }",
        "finally(|r, ending| r.$0) { always_running }",
        "switch(|r| r.$0)",
        "switch(|r| r.$0) { _ => always_success }",
        "priority { condition(|r| r.$0) }",
        "priority { condition(|r| r.$0) => always_running, _ => always_success }",
        "utility { |r| r.$0 }",
        "utility { |r| r.$0 => always_running }",
        "random(|r| r.$0) { 1 => always_running }",
        "with(level: f32 = |r| r.$0) { always_running }",
        "with(level: f32 = |_| 0.0) { condition(|r| *level < r.$0) }",
        "for_each(job: u8 = |r, index| r.$0)",
        "sequence<condition(|r| r.$0), always_running>",
    ];
    offers(&roots.map(|root| (root, "battery")));
}

#[test]
fn a_closure_offers_what_else_it_sees() {
    offers(&[
        ("condition(|r| r.arm.$0)", "angle"),
        ("condition(|r| speed.$0)", "is_nan"),
        ("action(|r| Status::$0, halt = |_| ())", "Running"),
        ("with(part: Arm = |_| Arm { angle: 0.0 }) { condition(|_| part.$0) }", "angle"),
    ]);
}

#[test]
fn keywords_are_offered_where_a_node_belongs() {
    offers(&[
        ("rea$0", "reactive_fallback"),
        ("sequence { $0 }", "condition"),
        ("sequence { always_success, re$0 }", "retry"),
        ("sequence { repeat$0 }", "repeat_while"),
        ("sequence { \"label\": ti$0 { always_running } }", "timeout"),
        ("priority { con$0 }", "condition"),
        ("priority { always_failure => $0 }", "action"),
    ]);
}

#[test]
fn argument_names_are_offered_in_their_nodes_parentheses() {
    offers(&[
        ("action(|_| Status::Running, $0)", "halt"),
        ("action(|_| Status::Running, st$0, halt = |_| ())", "start"),
        ("action(|_| Status::Running, ha$0 = |_| ())", "halt"),
        ("hysteresis(|r| r.battery, on = 1.0, o$0)", "off"),
        ("parallel($0) { always_success }", "success"),
        ("recovery(re$0)", "retries"),
        ("subtree(Wave::new(), c$0)", "context"),
    ]);
}

/// From each occurrence of the name in turn.
fn renames_everywhere(file: &str, name: &str) {
    for (offset, _) in file.match_indices(name) {
        let answer =
            ask("rename", &format!("{}{CURSOR}{}", &file[..offset], &file[offset..]), json!({ "newName": "renamed" }));
        let changes = answer["documentChanges"].as_array().unwrap_or_else(|| panic!("{answer} at {}", &file[offset..]));
        assert_eq!(changes.len(), 1, "{answer}");
        let mut lines: Vec<String> = file.lines().map(String::from).collect();
        for edit in changes[0]["edits"].as_array().unwrap().iter().rev() {
            let number = |end: &str, part: &str| usize::try_from(edit["range"][end][part].as_u64().unwrap()).unwrap();
            let columns = number("start", "character")..number("end", "character");
            lines[number("start", "line")].replace_range(columns, edit["newText"].as_str().unwrap());
        }
        assert_eq!(lines.join("\n"), file.trim_end().replace(name, "renamed"), "from {}", &file[offset..]);
    }
}

#[test]
fn a_rename_of_a_parameter_or_a_variable_changes_every_occurrence() {
    let root = "with(level: f32 = move |_| speed) { sequence {
        condition(move |r| r.battery > speed + *level),
        effect(move |r| { r.battery = speed; assert!(speed > *level) }),
        utility(margin = speed) { move |_| speed * *level => always_running },
    } }";
    for file in files(root) {
        renames_everywhere(&file, "speed");
        renames_everywhere(&file, "level");
    }
}

#[test]
fn a_keyword_leads_to_its_page_alone() {
    let root = "reactive_fallback { condition(|r| r.battery > speed), parallel { timeout(1s) { always_running },
        subtree(Wave::new(), context = |r| &mut r.arm), switch(|_| 0) { _ => action(|_| Status::Running, halt = |_| ()) } } }";
    for keyword in
        ["reactive_fallback", "condition", "parallel", "timeout", "always_running", "subtree", "switch", "action"]
    {
        for file in files(&root.replace(keyword, &format!("{}{CURSOR}{}", &keyword[..2], &keyword[2..]))) {
            let answer = ask("definition", &file, json!({}));
            let pages: Vec<_> =
                answer.as_array().unwrap().iter().map(|target| target["uri"].as_str().unwrap()).collect();
            assert!(
                matches!(*pages, [page] if page.ends_with(&format!("/nodes/{keyword}.rs"))),
                "{keyword}: {pages:?}"
            );
        }
    }
}
