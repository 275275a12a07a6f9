//! Conflicts over actuators, and lost places, that only types reveal: across crates, through subtrees, and in XML.

use bt_tests::compiler::{Goal, outcome};

use crate::project::{Project, file_with};

/// A crate of its own, as each program in the package is.
const LIBRARY: &str = r#"pub use bt_core::{DynTree, Ports, include_tree, prelude::*};
tree! { pub struct Step; context = (); #[uses(base)] "stride": always_running }
tree! { pub struct Walk; context = (); repeat(3) { subtree(Step::new()) } }
tree! { pub struct Timed; context = (); clock = inherited; timeout(1s) { subtree(Walk::new()) } }
tree! { pub struct Flick; context = (); #[uses(base)] effect(|_| ()) }
tree! { pub struct Both<A: Tree<()>, B: Tree<()>>(a: A, b: B); context = (); parallel { subtree(a), subtree(b) } }
pub fn walk() -> impl Tree<()> { tree! { sequence { always_success, subtree(Walk::new()) } } }
pub fn boxed() -> Box<dyn DynTree<()>> { Box::new(walk()) }
#[derive(Default, Ports)] #[ports(action)] #[uses(base)] pub struct Drive;
impl Action<()> for Drive { fn tick(&mut self, _: &mut ()) -> Status { Status::Running } fn halt(&mut self, _: &mut ()) {} }
include_tree! { pub struct Imported; context = (); files = ["one.xml"]; }
#[derive(Ports)] #[ports(condition)] #[uses(base)] pub struct Nudge;
impl Condition<()> for Nudge { fn check(&mut self, _: &()) -> bool { true } }
#[derive(Ports)] #[ports(decorator)] #[uses(base)] pub struct Steer;
impl bt_core::Control<()> for Steer { fn tick(&mut self, child: &mut impl bt_core::Children<()>) -> Status { child.tick(0) } }
pub fn drive() -> impl Tree<()> { let drive = Drive; tree! { "wheels": action(drive) } }
tree! { pub struct Heat; context = std::time::Duration; sequence { effect(|_| ()), "limit": timeout(10s) { always_running } } }
pub fn guarded_heat() -> impl Tree<std::time::Duration> { tree! { finally(|_| ()) { subtree(Heat::new()) } } }
"#;

const STRIDE: &str = "\"stride\" at legs.rs:2";

/// Cargo's command, a program, and what the error says of each node.
#[rustfmt::skip]
const REFUSED: &[(&str, &str, [&str; 2])] = &[
    ("check", "tree! { struct A; context = (); parallel { subtree(Walk::new()), #[uses(base)] always_running } }", [STRIDE, "`always_running` at robot.rs"]),
    ("check", "tree! { struct A; context = impl Clock; reactive_fallback { subtree(Flick::new(), context = |_| ()), subtree(Timed::new(), clock = inherited, context = |_| ()) } }", ["`effect(|_| ())` at legs.rs:5, in `subtree(Flick::new()", STRIDE]),
    ("check", "include_tree! { struct A; context = (); files = [\"two.xml\"]; }", ["`Drive` at two.xml:2", "\"again\" at two.xml:3"]),
    ("build", "pub fn run() { let mut lent = walk(); tree! { parallel { subtree(walk()), subtree(&mut lent) } }; }", [STRIDE, "in `subtree(&mut lent)` at robot.rs"]),
    ("build", "pub fn run() { tree! { parallel { #[uses(base)] subtree(boxed()), subtree(Imported::new().unwrap()) } }; }", ["`subtree(boxed())` at robot.rs", "`Drive` at one.xml:2"]),
    ("build", "pub fn run() { let _ = Both::new(Step::new(), walk()); }", [STRIDE, "in `subtree(b)` at legs.rs:6"]),
    ("check", "tree! { struct A; context = (); parallel { action(Drive), action::<Drive>(make = |_| Drive) } }", ["`action(Drive)` at robot.rs", "`action(make = |_| Drive)` at robot.rs"]),
    ("build", "pub fn run() { tree! { parallel { action(Box::new(Drive)), action(make = |_: &()| Drive) } }; }", ["`action(Box::new(Drive))` at", "`action(make = "]),
    ("build", "pub fn run() { tree! { reactive_sequence { condition(bt_core::wake::OnWake(Nudge)), subtree(drive()) } }; }", ["Nudge", "\"wheels\" at legs.rs:16"]),
    ("build", "pub fn run() { let mut lent = Drive; tree! { parallel { decorator(Steer) { always_running }, #[uses(arm)] action(&mut lent) } }; }", ["`decorator(Steer)` at", "`action(&mut lent)` at"]),
];

const ACCEPTED: &str = r#"
    include_tree! { struct A; context = (); files = ["two.xml"]; allow = [conflict]; }
    pub fn run() {
        tree! { context = (); parallel { subtree(walk()), subtree(boxed()) } };
        tree! { context = (); #[allow(conflict)] parallel { subtree(walk()), subtree(walk()) } };
        tree! { context = (); reactive_sequence { subtree(walk()), subtree(Flick::new()) } };
        tree! { context = (); priority { condition(|_| true) => subtree(walk()), _ => subtree(walk()) } };
        tree! { context = (); sequence { action(Drive), reactive_sequence { action(Drive), condition(Nudge) } } };
        tree! { context = ((), ()); parallel {
            #[uses(left)] subtree(walk(), context = |r| &mut r.0),
            #[uses(right)] subtree(walk(), context = |r| &mut r.1),
            subtree(walk(), context = |r| &mut r.1),
        } };
    }
"#;

const TWO: &str = "<Parallel><Drive/>\n<Inverter><Drive name=\"again\"/></Inverter></Parallel>";

/// Gives a function that compiles a program against the library.
fn compiler() -> impl Fn(&str, &str) -> (bool, String) {
    let project = Project::new("").with("one.xml", file_with("<Drive/>")).with("two.xml", file_with(TWO));
    assert_eq!(outcome(project.rustc(Goal::Build, "legs.rs", LIBRARY).arg("--crate-type=lib")), (true, String::new()));
    move |command, program| {
        let (goal, main) = if command == "build" { (Goal::Build, "run()") } else { (Goal::Check, "") };
        let source = format!("#![allow(unused)] use legs::*; {program} fn main() {{ {main} }}");
        outcome(project.rustc(goal, "robot.rs", &source).args(["--extern", "legs=liblegs.rlib"]))
    }
}

#[test]
fn a_place_that_is_lost_in_a_subtree_is_one_error_that_shows_both_rewrites() {
    let compile = compiler();
    let accepted = "pub fn run() {
        tree! { resumable { subtree(Heat::new()) } };
        tree! { resumable { #[allow(loses_place)] subtree(guarded_heat()) } };
        tree! { context = std::time::Duration; resumable { finally(|_| ()) { sequence { always_success, resumable { subtree(Heat::new()) } } } } };
    }";
    assert_eq!(compile("build", accepted), (true, String::new()));
    for (command, program) in [
        (
            "check",
            "tree! { struct A; context = std::time::Duration; resumable { finally(|_| ()) { subtree(Heat::new()) } } }",
        ),
        ("build", "pub fn run() { tree! { resumable { subtree(guarded_heat()) } }; }"),
    ] {
        let report = compile(command, program).1;
        for part in [
            "\"limit\" at legs.rs:17, in `subtree(",
            "above the steps",
            "a `resumable` of its own",
            "loses_place",
            "due to 1 previous error",
        ] {
            assert!(report.contains(part), "{report}");
        }
    }
}

#[test]
fn a_conflict_through_crates_and_subtrees_is_one_short_error_that_names_both_nodes() {
    let compile = compiler();
    assert_eq!(compile("build", ACCEPTED), (true, String::new()));
    for (command, program, [first, second]) in REFUSED {
        let report = compile(command, program).1;
        let line =
            |heading: &str| report.lines().find(|line| line.contains(heading)).unwrap_or_else(|| panic!("{report}"));
        // The oldest Rust has this in the label, and later ones in the headline.
        assert!(line("evaluation panicked").ends_with("two nodes can command `base` at once"), "{report}");
        assert!(line(" first: ").contains(first) && line(" second: ").contains(second), "{report}");
        // Of a generic tree, rustc adds notes that spell out its type arguments.
        let report_proper = report.split_once("note: erroneous constant").filter(|_| program.contains("Both"));
        assert!(report_proper.map_or(&*report, |(proper, _)| proper).len() < 2000, "{report}");
        assert!(report.contains("due to 1 previous error"), "{report}");
    }
}

#[test]
fn the_command_takes_the_claims_from_the_model() {
    let model = "<root BTCPP_format=\"4\"><TreeNodesModel><Action ID=\"Drive\">\
        <MetadataFields><Metadata uses=\"horn, base\"/></MetadataFields></Action></TreeNodesModel></root>";
    let project = Project::new(file_with(TWO)).with("model.xml", model);
    let (code, report) = project.run("check main.xml model.xml");
    let fault = "two nodes can command `horn` at once: `Drive` at main.xml:2 and `Drive` at main.xml:3 [conflict]";
    assert!(code == Some(0) && report.contains(fault), "{report}");
    let program = project.run("scaffold main.xml model.xml").1;
    assert!(program.contains("#[uses(horn, base)]") && program.contains("allow = [conflict];"), "{program}");
}
