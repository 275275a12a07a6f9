#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

#[test]
fn ctrl_c_cancels_the_goal_and_waits_for_the_server() {
    let mut program = Command::new(env!("CARGO_BIN_EXE_tokio-example")).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(program.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().starts_with("send Goal"));
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", program.id())]).status().unwrap().success());
    let rest: Vec<String> = lines.filter(|line| !line.contains("At(")).collect();
    assert!(program.wait().unwrap().success());
    assert_eq!(rest, ["send Cancel { id: 1 }", "goal 1: Cancelled", "stopped by Ctrl-C"]);
}
