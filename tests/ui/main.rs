//! What users see when a tree is wrong. `BLESS=1` rewrites the `.stderr` files: read them.

use std::{env, fs};

use bt_core::testing::assert_same_log;
use bt_tests::compiler::{Goal, outcome, repository, rustc};

/// Without rustc's closing lines, and without what an edit of the library or another checkout would change.
fn settled(report: &str) -> String {
    let report = report.replace(repository().to_str().unwrap(), "$WORKSPACE").replace('\\', "/");
    let closings = ["error: aborting due to", "For more information about", "Some errors have detailed"];
    let lines = report.lines().filter(|line| !closings.iter().any(|closing| line.starts_with(closing))).map(|line| {
        let rest = line.trim_start_matches(|letter: char| letter == ' ' || letter.is_ascii_digit());
        if rest.starts_with("--> ui/") || rest.starts_with(['|', '=']) {
            rest
        } else if rest.starts_with("--> ") || rest.starts_with("::: ") {
            rest.trim_end_matches(|letter: char| letter == ':' || letter.is_ascii_digit())
        } else {
            line
        }
    });
    lines.collect::<Vec<_>>().join("\n").trim_end().to_owned() + "\n"
}

fn check_folder(folder: &str) {
    let (package, output) = (repository().join("tests"), tempfile::tempdir().unwrap());
    let files = fs::read_dir(package.join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<_> = files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).collect();
    assert!(sources.len() > 10);
    for file in sources {
        let source = format!("{folder}/{}", file.file_name().unwrap().display());
        // `--verbose` keeps long types in the message, and out of a file with a random name.
        let (succeeded, report) =
            outcome(rustc(Goal::Check, &package, &source, output.path()).args(["--verbose", "--allow", "dead_code"]));
        assert!(!succeeded, "{source} compiles");
        if env::var_os("BLESS").is_some() {
            fs::write(file.with_extension("stderr"), settled(&report)).unwrap();
        }
        println!("{source}");
        assert_same_log(settled(&report).lines(), fs::read_to_string(file.with_extension("stderr")).unwrap().lines());
    }
}

#[test]
fn the_macro_explains_each_mistake() {
    check_folder("ui/syntax");
}

#[rustversion::attr(not(stable(1.95)), ignore = "these files hold the wording of rustc 1.95")]
#[test]
fn rustc_blames_the_leaf() {
    check_folder("ui/types");
}
