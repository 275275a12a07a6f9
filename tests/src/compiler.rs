//! Hands users' programs to rustc, against the library that Cargo has built for the tests. A package of their own would build it again.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

/// Asked of Cargo, which under `cargo test --workspace` has nothing to build for it.
static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "--workspace", "--test", "ui", "--no-run", "--offline", "--message-format", "json"]);
    let output = cargo.current_dir(repository()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map(Result::unwrap);
    let artifact =
        messages.find(|message| message["target"]["name"] == "bt_core" && message["filenames"].is_array()).unwrap();
    let mut files = artifact["filenames"].as_array().unwrap().iter().map(|file| PathBuf::from(file.as_str().unwrap()));
    files.find(|file| file.extension().is_some_and(|extension| extension == "rlib")).unwrap()
});

#[derive(Clone, Copy)]
pub enum Goal {
    /// As `cargo check` does.
    Check,
    Build,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A call of rustc on `source`, which is a path from the crate's root, `package`. What it builds goes into `output`.
pub fn rustc(goal: Goal, package: &Path, source: &str, output: &Path) -> Command {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.current_dir(package).env("CARGO_MANIFEST_DIR", package).args([
        source,
        "--edition",
        "2024",
        "--diagnostic-width",
        "140",
    ]);
    rustc.arg("--extern").arg(format!("bt_core={}", LIBRARY.display()));
    let folder = LIBRARY.parent().unwrap();
    rustc.arg("-L").arg(folder).arg("-L").arg(folder.join("deps")).arg("--out-dir").arg(output);
    rustc.arg(if matches!(goal, Goal::Check) { "--emit=metadata" } else { "--emit=link" });
    rustc
}

/// Whether it succeeded, and what it printed.
pub fn outcome(command: &mut Command) -> (bool, String) {
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}
