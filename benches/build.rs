//! Writes the wide and deep trees of `growth.rs`.

use std::path::Path;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let list = |count: usize, child: &dyn Fn(usize) -> String| (0..count).map(child).collect::<Vec<_>>().join(", ");
    let mut entries = Vec::new();
    for width in [8, 64, 255] {
        let tree = format!("sequence {{ {} }}", list(width, &|index| format!("action(RunIfChosen::<{index}>)")));
        entries
            .push(format!("grown(\"sequence of {width}\", \"first child\", 0, || tree! {{ context = Wide; {tree} }})"));
        entries.push(format!(
            "grown(\"sequence of {width}\", \"last child\", {width} - 1, || tree! {{ context = Wide; {tree} }})"
        ));
    }
    for width in [8, 64, 255] {
        let guards = list(width - 1, &|index| format!("condition(|w| w.sensors[{index}] > 0.5)"));
        let tree = format!("reactive_fallback {{ {guards}, action(RunIfChosen::<0>) }}");
        entries.push(format!(
            "grown(\"reactive_fallback\", \"{width} children\", 0, || tree! {{ context = Wide; {tree} }})"
        ));
    }
    for depth in [8, 16, 32] {
        let level = |index: usize| format!("reactive_sequence {{ condition(|w| w.sensors[{index}] < 0.5), ");
        let tree = (1..depth).map(level).collect::<String>() + "action(RunIfChosen::<0>)" + &"}".repeat(depth - 1);
        entries.push(format!("grown(\"nested guards\", \"{depth} levels\", 0, || tree! {{ context = Wide; {tree} }})"));
    }
    let path = Path::new(&env::var("OUT_DIR").expect("cargo sets it")).join("growth.rs");
    fs::write(path, format!("vec![{}]", entries.join(",\n"))).expect("OUT_DIR is writable");
}
