//! Hands programs to rustc. `.ci/consumer` builds a scaffold with Cargo too.

use std::fs;
use std::process::Command;

use bt_tests::compiler::{Goal, outcome, rustc};

use crate::checking::{MISSION, MODELS};
use crate::project::{Project, file_with};

impl Project {
    /// A call of rustc on a file of this text.
    pub fn rustc(&self, goal: Goal, name: &str, source: &str) -> Command {
        fs::write(self.0.path().join(name), source).unwrap();
        rustc(goal, self.0.path(), name, self.0.path())
    }
}

#[test]
fn a_scaffold_runs_with_no_warning_and_depends_on_its_xml() {
    let project = Project::new(MISSION).with("models.xml", MODELS);
    for files in ["main.xml models.xml", "main.xml"] {
        let program = project.run(&format!("scaffold {files}")).1;
        assert_eq!(
            outcome(project.rustc(Goal::Build, "robot.rs", &program).arg("--emit=dep-info")),
            (true, String::new())
        );
        let (succeeded, output) = outcome(&mut Command::new(project.0.path().join("robot")));
        assert!(succeeded && output.starts_with("Failure\nmain.xml:") && output.ends_with("is unset\n"), "{output}");
        assert!(fs::read_to_string(project.0.path().join("robot.d")).unwrap().contains("main.xml"));
    }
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
    let call = "include_tree! { struct Subject; context = (); files = [\"main.xml\"]; blackboard { count: u32 } }";
    for (root, fault, help) in MISTAKES {
        let report =
            outcome(&mut Project::new(file_with(root)).rustc(Goal::Check, "case.rs", &format!("{NODES}{call}"))).1;
        let words = report.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            words.contains(&format!("main.xml:2: {fault}")) && words.contains(&format!("2 | {root} help: {help}")),
            "{report}"
        );
        // rustc adds one of its own where a type is not in scope, or lacks the trait.
        let has_a_second = help.contains("scope") || fault.contains("Sequnce") || fault.contains("of the kind");
        let errors = report.lines().filter(|line| line.starts_with("error") && !line.contains("aborting due to"));
        assert_eq!(errors.count(), 1 + usize::from(has_a_second), "{report}");
    }
}
