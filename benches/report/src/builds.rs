//! Times the build of one crate that holds one big tree. Its dependencies are built first.

use anyhow::{Context, Result};
use xshell::cmd;

use crate::figure::{Figure, Table};
use crate::library::{Library, Profile};
use crate::programs::{IMPORTING, NODES_A_CALL, nested_projections, realistic, repeated_subtrees, running};

struct Cost {
    seconds: f64,
    kibibytes: f64,
}

/// The time is that of all cores together, which other work on the machine disturbs less than the clock's.
fn cost(library: &Library, verb: &str, profile: Profile, source: &str) -> Result<Cost> {
    let time = cmd!(library.shell, "time --format '%U %S %M' cargo");
    let features = source.contains("include_tree!").then_some("--features=bt-core/import");
    let report = library.with_scratch(time, verb, profile, source)?.args(features).read_stderr()?;
    let numbers: Vec<f64> = report.split(' ').map(str::parse).collect::<Result<_, _>>().context(report.clone())?;
    let [user, system, kibibytes] = numbers.try_into().ok().context(report)?;
    Ok(Cost { seconds: user + system, kibibytes })
}

pub fn measure(library: &Library, largest: usize) -> Result<Table> {
    let mut figures = Vec::new();
    for (command, verb, profile, sizes) in [
        ("check", "check", Profile::Debug, &[300, 3000, 10_000][..]),
        ("build --release", "build", Profile::Release, &[100, 1000]),
        ("build", "build", Profile::Debug, &[300, 3000]),
    ] {
        cost(library, verb, profile, &running(&realistic(1)))?;
        for &nodes in sizes.iter().filter(|&&nodes| nodes <= largest) {
            let row = format!("`cargo {command}`, {nodes} nodes");
            let Cost { seconds, kibibytes } = cost(library, verb, profile, &running(&realistic(nodes)))?;
            figures.push(Figure::new(&row, "seconds", seconds));
            figures.push(Figure::new(&row, "MB of memory", kibibytes * 1024.0 / 1e6));
            if verb == "build" {
                #[expect(clippy::cast_precision_loss, reason = "a file's size")]
                let bytes = library.built("scratch", profile).metadata()?.len() as f64;
                figures.push(Figure::new(&row, "MB of binary", bytes / 1e6));
            }
        }
    }
    for levels in [8, 16] {
        let row = format!("`cargo check`, {levels} nested subtrees with a `context` closure");
        let Cost { seconds, kibibytes } =
            cost(library, "check", Profile::Debug, &running(&nested_projections(levels)))?;
        figures.push(Figure::new(&row, "seconds", seconds));
        figures.push(Figure::new(&row, "MB of memory", kibibytes * 1024.0 / 1e6));
    }
    Ok(Table { title: "Builds".to_owned(), figures })
}

pub fn of_imports(library: &Library, largest: usize) -> Result<Table> {
    let mut figures = Vec::new();
    for (command, verb, profile) in [
        ("check", "check", Profile::Debug),
        ("build", "build", Profile::Debug),
        ("build --release", "build", Profile::Release),
    ] {
        // The first builds the dependencies.
        for nodes in [NODES_A_CALL, 500, 5000].into_iter().filter(|&nodes| nodes <= largest) {
            library.shell.write_file("tests/scratch/src/tree.xml", repeated_subtrees(nodes / NODES_A_CALL))?;
            let Cost { seconds, kibibytes } = cost(library, verb, profile, IMPORTING)?;
            let row = format!("`cargo {command}`, {nodes} nodes");
            let both =
                [Figure::new(&row, "seconds", seconds), Figure::new(&row, "MB of memory", kibibytes * 1024.0 / 1e6)];
            figures.extend(both.into_iter().filter(|_| nodes > NODES_A_CALL));
        }
    }
    Ok(Table { title: "Builds of XML".to_owned(), figures })
}
