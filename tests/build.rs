//! Writes the `tree!` calls that are too many, or too big, to type.

#[path = "src/spec.rs"]
mod spec;

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const TRACES: [&str; 5] = ["basics", "core", "full", "nav2", "pitfalls"];

fn main() {
    println!("cargo::rerun-if-changed=conformance/traces");
    let mut conformance = String::new();
    for file in TRACES {
        let text =
            fs::read_to_string(format!("conformance/traces/{file}.txt")).expect("the traces are in the repository");
        let trees = text.lines().filter_map(|line| line.strip_prefix("tree ")).map(with_real_leaves);
        // Random trees are not always sensible, but Nav2's must pass every check.
        conformance += &function(&format!("{file}_trees"), if file == "nav2" { "" } else { "#[allow(all)]" }, trees);
    }
    write("conformance.rs", &conformance);
    write("samples.rs", &function("sample_trees", "#[allow(all)]", spec::samples().iter().map(ToString::to_string)));
    write("limits.rs", &limits());
}

fn write(name: &str, code: &str) {
    fs::write(Path::new(&env::var("OUT_DIR").expect("cargo sets it")).join(name), code).expect("OUT_DIR is writable");
}

/// A function that returns a builder for each tree.
fn function(name: &str, attribute: &str, trees: impl Iterator<Item = String>) -> String {
    let builders: Vec<String> =
        trees.map(|tree| format!("|| Box::new(tree! {{ context = World; {attribute} {tree} }})")).collect();
    format!(
        "#[allow(clippy::too_many_lines)]\nfn {name}() -> Vec<fn() -> BoxedTree> {{ vec![{}] }}\n",
        builders.join(",\n")
    )
}

/// `a3` becomes `action(Act(3))`, and `c3` becomes `condition(Ask(3))`.
fn with_real_leaves(tree: &str) -> String {
    let expand = |word: &str| {
        let (name, comma) = word.strip_suffix(',').map_or((word, ""), |name| (name, ","));
        match name.split_at_checked(1).map(|(letter, number)| (letter, number.parse::<u32>())) {
            Some(("a", Ok(id))) => format!("action(Act({id})){comma}"),
            Some(("c", Ok(id))) => format!("condition(Ask({id})){comma}"),
            _ => word.to_owned(),
        }
    };
    tree.split(' ').map(expand).collect::<Vec<_>>().join(" ")
}

/// Trees at the stated limits, in both forms.
fn limits() -> String {
    let actions = |count: u32| (0..count).map(|id| format!("action(Act({id}))")).collect::<Vec<_>>().join(", ");
    let arms = (0..255).map(|id| format!("condition(Ask({id})) => action(Act({id}))")).collect::<Vec<_>>().join(", ");
    let heads = [
        "sequence { condition(Ask(1)),",
        "timeout(1s) {",
        "priority { condition(Ask(1)) =>",
        "parallel { always_success,",
    ];
    let deep = heads.iter().cycle().take(35).copied().collect::<String>() + "action(Act(0))" + &"}".repeat(35);
    let trees = [
        ("Deep", deep),
        ("WideSequence", format!("sequence {{ {} }}", actions(255))),
        ("WideReactive", format!("reactive_fallback {{ {} }}", actions(255))),
        ("WideParallel", format!("parallel {{ {} }}", actions(255))),
        ("WidePriority", format!("priority {{ {arms} }}")),
    ];
    let mut code = function("inline_trees", "", trees.iter().map(|(_, tree)| tree.clone()).take(1));
    for (name, tree) in &trees {
        writeln!(code, "tree! {{ #[derive(Clone)] struct {name}; context = World; {tree} }}")
            .expect("a String takes any text");
    }
    code
}
