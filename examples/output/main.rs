//! Runs each example, and compares what it prints with the file of its name in this folder.

use std::fs;
use std::process::{Command, Output};

use bt_core::testing::assert_same_log;

fn run(example: &str, arguments: &[&str]) -> Output {
    // From the workspace's root, as the README does. There the features are those that the tests have built already.
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir("..").args(["run", "--quiet", "--example", example, "--"]).args(arguments).output().unwrap()
}

#[test]
fn each_example_prints_what_its_file_holds() {
    let mut examples = 0;
    for file in fs::read_dir("output").unwrap().map(|entry| entry.unwrap().path()) {
        if file.extension().is_some_and(|extension| extension == "txt") {
            let output = run(file.file_stem().unwrap().to_str().unwrap(), &[]);
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            assert_same_log(
                String::from_utf8(output.stdout).unwrap().lines(),
                fs::read_to_string(file).unwrap().lines(),
            );
            examples += 1;
        }
    }
    assert_eq!(examples, include_str!("../Cargo.toml").matches("[[example]]").count());
}

#[test]
fn patrol_names_a_replay_file_that_it_cannot_write() {
    let output = run("patrol", &["--replay", "no/such/folder/replay.html"]);
    assert!(!output.status.success());
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write no/such/folder/replay.html"));
}
