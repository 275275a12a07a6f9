//! Hands programs to Cargo, in a crate of their own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::checking::{MISSION, MODELS};
use crate::project::{Project, file_with};

/// Each test has its own, and they share what is built.
pub fn package(name: &str) -> PathBuf {
    let (root, repository) =
        (Path::new(env!("CARGO_TARGET_TMPDIR")).join(name), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    _ = fs::remove_dir_all(&root);
    fs::create_dir_all(root.join("src/bin")).unwrap();
    let library =
        format!("bt-core = {{ path = {:?}, features = [\"import\"] }}", repository.join("bt-core").to_str().unwrap());
    let manifest = format!("[package]\nname = {name:?}\nedition = \"2024\"\n[workspace]\n[dependencies]\n{library}\n");
    fs::write(root.join("Cargo.toml"), manifest).unwrap();
    fs::copy(repository.join("Cargo.lock"), root.join("Cargo.lock")).unwrap();
    root
}

/// Whether it succeeded, and what it printed.
pub fn cargo(package: &Path, arguments: &[&str]) -> (bool, String) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(arguments).args(["--quiet", "--offline"]).current_dir(package);
    let output = cargo.env("CARGO_TARGET_DIR", package.with_file_name("target")).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_scaffold_runs_with_no_warning_and_an_edit_rebuilds_it() {
    let (package, project) = (package("scaffolds"), Project::new(MISSION).with("models.xml", MODELS));
    fs::write(package.join("main.xml"), MISSION).unwrap();
    fs::write(package.join("models.xml"), MODELS).unwrap();
    for (name, files) in [("modelled", "main.xml models.xml"), ("guessed", "main.xml")] {
        fs::write(package.join(format!("src/bin/{name}.rs")), project.run(&format!("scaffold {files}")).1).unwrap();
        let (succeeded, output) = cargo(&package, &["run", "--bin", name]);
        assert!(succeeded && output.starts_with("Failure\nmain.xml:") && output.ends_with("is unset\n"), "{output}");
    }
    fs::write(package.join("main.xml"), MISSION.replace("<Sleep msec=\"10\"/>", "<Sleep/>")).unwrap();
    assert!(cargo(&package, &["check", "--bin", "guessed"]).1.contains("main.xml:14: `Sleep` needs its port `msec`"));
}

const NODES: &str = r"
    #![allow(unused)]
    use bt_core::{Ports, include_tree, prelude::*};
    #[derive(Default)] struct Path;
    #[derive(Default, Ports)] #[ports(action)]
    struct Move { #[input] speed: u8, #[input] via: Option<Vec<f32>>, #[input] path: Option<Path>, #[input] other: Option<Path>, #[output] end: Option<Path> }
    impl Action<()> for Move { fn tick(&mut self, _: &mut ()) -> Status { Status::Running } fn halt(&mut self, _: &mut ()) {} }
    fn main() { let mut tree = Subject::new().unwrap(); tree.tick(&mut ()); tree.blackboard().count(); }
";

/// A root on one line, the fault, and the start of the help.
#[rustfmt::skip]
const MISTAKES: &[(&str, &str, &str)] = &[
    ("<Mvoe speed=\"1\"/>", "unknown node `Mvoe`", "bring a type of this name into scope"),
    ("<Sequnce><Move speed=\"1\"/></Sequnce>", "unknown node `Sequnce`", "did you mean `Sequence`?"),
    ("<Action ID=\"a.b\"/>", "unknown node `a.b`", "no type can have this name"),
    ("<Move sped=\"1\"/>", "`Move` has no port `sped`", "did you mean `speed`?"),
    ("<Move speed=\"1\" colour=\"{count}\"/>", "`Move` has no port `colour`", "remove it, or add the port to the type, which has: speed via"),
    ("<Move speed=\"\"/>", "`Move` needs its port `speed`", "add `speed="),
    ("<Move speed=\"256\"/>", "\"256\" is no value of the port `speed`, whose type is `u8`", "write a value of that type"),
    ("<Move speed=\"1\" via=\"1;x\"/>", "\"1;x\" is no value of the port `via`, whose type is `Vec<f32>`", "write a value of that type"),
    ("<Move speed=\"1\" path=\"a\"/>", "\"a\" is no value of the port `path`, whose type is `Path`", "implement `FromStr`"),
    ("<Move speed=\"1\" end=\"a\"/>", "the output `end` needs a key", "write `end=\"{a}\"`"),
    ("<Move speed=\"{count}\"/>", "one key has two types: the key `count` is a `u32` in `blackboard`, and a `u8` for the port `speed` here", "give both"),
    ("<Move speed=\"{sped}\"/>", "the key `sped` is read, but nothing writes it", "write it from an output"),
    ("<Script code=\"count := cuont\"/>", "the key `cuont` is read, but nothing writes it", "did you mean `count`?"),
    ("<Script code=\"a := 1; a := 'x'\"/>", "\"x\" is no value of the key `a`, whose type is `f64`", "write a value of that type"),
    ("<Move speed=\"1\" end=\"{a}\" _skipIf=\"a > 1\"/>", "the key `a` is a `Path` at", "use a key that holds a number"),
    ("<Move speed=\"1\" end=\"{a}\" path=\"{a}\" other=\"{a}\"/>", "`other` is a second input on one key, so it is a copy, but `Path` is not `Clone`", "implement `Clone`"),
    ("<Move speed=\"1\"><AlwaysSuccess/></Move>", "`Move` is of the kind `action`, so it cannot have 1 under it", "an action or a condition has none"),
    ("<Inverter/>", "`Inverter` takes one child, but has 0", "add what is missing"),
    ("<Fallback><AlwaysSuccess/><Move speed=\"1\"/></Fallback>", "this `Move` is never ticked: the `AlwaysSuccess` before it never fails", "remove it, or change that `AlwaysSuccess`; if this is meant, write `allow = [unreachable];`"),
];

#[test]
fn cargo_check_gives_each_mistake_with_the_line_of_the_xml() {
    let package = package("mistakes");
    for (number, (root, ..)) in MISTAKES.iter().enumerate() {
        let call = format!(
            "include_tree! {{ struct Subject; context = (); files = [\"{number}.xml\"]; blackboard {{ count: u32 }} }}"
        );
        fs::write(package.join(format!("{number}.xml")), file_with(root)).unwrap();
        fs::write(package.join(format!("src/bin/case{number}.rs")), format!("{NODES}{call}")).unwrap();
    }
    for (number, (root, fault, help)) in MISTAKES.iter().enumerate() {
        let report = cargo(&package, &["check", "--bin", &format!("case{number}")]).1;
        let words = report.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            words.contains(&format!("{number}.xml:2: {fault}")) && words.contains(&format!("2 | {root} help: {help}")),
            "{report}"
        );
        // rustc adds one of its own where a type is not in scope, or lacks the trait.
        let has_a_second = help.contains("scope") || fault.contains("Sequnce") || fault.contains("of the kind");
        let errors = report.lines().filter(|line| line.starts_with("error") && !line.contains("could not compile"));
        assert_eq!(errors.count(), 1 + usize::from(has_a_second), "{report}");
    }
}

#[test]
fn a_future_with_no_allocator_is_one_error_that_names_the_feature() {
    let package = package("bare");
    let manifest = fs::read_to_string(package.join("Cargo.toml")).unwrap();
    fs::write(package.join("Cargo.toml"), manifest.replace("features = [\"import\"]", "default-features = false"))
        .unwrap();
    let tree = "bt_core::tree! { context = (); future(|_| async {}, halt = |_| ()) }";
    fs::write(package.join("src/lib.rs"), format!("pub fn wait() -> impl bt_core::Tree<()> {{ {tree} }}")).unwrap();
    let report = cargo(&package, &["check"]).1;
    assert!(
        report.contains("feature `alloc` of `bt-core`, this `future` needs `storage`")
            && report.contains("due to 1 previous error"),
        "{report}"
    );
}
