//! What users see when a tree is wrong. `BLESS=1` rewrites the `.stderr` files: read them.

use std::{env, fs};

use bt_core::testing::assert_same_log;
use bt_tests::compiler::{Goal, outcome, repository, rustc};

/// Without rustc's closing lines, and without what an edit of the library or another machine would change.
fn settled(report: &str) -> String {
    let closings = ["error: aborting due to", "For more information about", "Some errors have detailed"];
    let (mut text, mut is_in_std) = (String::new(), false);
    for line in report.lines().filter(|line| !closings.iter().any(|closing| line.starts_with(closing))) {
        let bare = line.trim_start_matches(|letter: char| letter == ' ' || letter.is_ascii_digit());
        let (is_place, is_in_margin) =
            (bare.starts_with("--> ") || bare.starts_with("::: "), bare.starts_with(['|', '=']));
        // What is shown of the standard library depends on whether its source is installed.
        is_in_std = if is_place { bare.contains("/library/") } else { is_in_std && (is_in_margin || bare == "...") };
        if is_in_std {
            continue;
        }
        text += match (is_place, is_in_margin) {
            (true, _) if !bare.contains("tests/ui/") => {
                bare.trim_end_matches(|letter: char| letter == ':' || letter.is_ascii_digit())
            }
            (true, _) | (_, true) => bare,
            (false, false) => line,
        };
        text += "\n";
    }
    text.trim_end().to_owned() + "\n"
}

fn check_folder(folder: &str) {
    let (package, output) = (repository(), tempfile::tempdir().unwrap());
    let files = fs::read_dir(package.join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<_> = files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).collect();
    assert!(sources.len() > 10);
    for file in sources {
        let source = format!("{folder}/{}", file.file_name().unwrap().display());
        // `--verbose` keeps long types in the message, and out of a file with a random name.
        let (succeeded, report) =
            outcome(rustc(Goal::Check, package, &source, output.path()).args(["--verbose", "--allow", "dead_code"]));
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
    check_folder("tests/ui/syntax");
}

#[rustversion::attr(not(stable(1.95)), ignore = "these files hold the wording of rustc 1.95")]
#[test]
fn rustc_blames_the_leaf() {
    check_folder("tests/ui/types");
}
