//! Times the compilation of one crate that holds one big tree; its dependencies are built first.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::Result;

/// Groups of ten nodes, ten to a parent, each leaf a closure of its own.
fn program(nodes: usize) -> String {
    let group = |id: usize| {
        let action = |offset: usize| format!("action(|r| r.step({}), halt = |r| r.0[{offset}] = 0)", id + offset);
        format!(
            "reactive_sequence {{ condition(|r| r.0[0] != {id}), fallback {{ condition(|r| r.0[1] == {id}), retry(3) {{ {} }} }}, \
             sequence {{ {}, {}, effect(|r| r.0[2] += {id}) }} }}",
            action(1),
            action(2),
            action(3)
        )
    };
    let parent =
        |first: usize| format!("fallback {{ {} }}", (first..first + 10).map(group).collect::<Vec<_>>().join(",\n"));
    let parents: Vec<String> = (0..nodes / 10).step_by(10).map(parent).collect();
    format!(
        "use bt_core::prelude::*;
        struct Robot([usize; 4]);
        impl Robot {{
            fn step(&mut self, id: usize) -> Status {{ self.0[3] += 1; if self.0[3] < id {{ Status::Running }} else {{ (self.0[2] > id).into() }} }}
        }}
        fn main() {{
            let mut tree = tree! {{ context = Robot; reactive_fallback {{ {} }} }};
            let mut robot = Robot([0; 4]);
            while tree.tick(std::hint::black_box(&mut robot)).is_running() {{}}
            tree.halt(&mut robot);
        }}",
        parents.join(",\n")
    )
}

fn best_of_three(package: &Path, arguments: &[&str], nodes: usize) -> Result<Duration> {
    let mut best = Duration::MAX;
    for _ in 0..3 {
        fs::write(package.join("src/main.rs"), program(nodes))?;
        let start = Instant::now();
        let status = Command::new(env!("CARGO"))
            .args(arguments)
            .arg("--quiet")
            .env("CARGO_INCREMENTAL", "0")
            .current_dir(package)
            .status()?;
        best = best.min(start.elapsed());
        if !status.success() {
            return Err(format!("cargo failed in {}", package.display()).into());
        }
    }
    Ok(best)
}

pub fn print() -> Result {
    let package = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/scratch");
    fs::create_dir_all(package.join("src"))?;

    println!("| Command | 100 nodes | 1,000 nodes | Ratio |\n|---|--:|--:|--:|");
    for arguments in [&["check"][..], &["build", "--release"]] {
        let (small, large) = (best_of_three(&package, arguments, 100)?, best_of_three(&package, arguments, 1000)?);
        println!(
            "| `cargo {}` | {small:.2?} | {large:.2?} | {:.1} |",
            arguments.join(" "),
            large.div_duration_f64(small)
        );
    }
    Ok(())
}
