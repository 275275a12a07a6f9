//! Times the build of one crate that holds one big tree. Its dependencies are built first.

use anyhow::{Context, Result};
use xshell::cmd;

use crate::figure::{Figure, Table};
use crate::library::{Library, Profile};
use crate::programs::{realistic, running};

struct Cost {
    seconds: f64,
    kibibytes: f64,
}

/// The time is that of all cores together, which other work on the machine disturbs less than the clock's.
fn cost(library: &Library, verb: &str, profile: Profile, nodes: usize) -> Result<Cost> {
    let time = cmd!(library.shell, "time --format '%U %S %M' cargo");
    let report = library.with_scratch(time, verb, profile, &running(&realistic(nodes)))?.read_stderr()?;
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
        cost(library, verb, profile, 1)?;
        for &nodes in sizes.iter().filter(|&&nodes| nodes <= largest) {
            let row = format!("`cargo {command}`, {nodes} nodes");
            let Cost { seconds, kibibytes } = cost(library, verb, profile, nodes)?;
            figures.push(Figure::new(&row, "seconds", seconds));
            figures.push(Figure::new(&row, "MB of memory", kibibytes * 1024.0 / 1e6));
            if verb == "build" {
                #[expect(clippy::cast_precision_loss, reason = "a file's size")]
                let bytes = library.built("scratch", profile).metadata()?.len() as f64;
                figures.push(Figure::new(&row, "MB of binary", bytes / 1e6));
            }
        }
    }
    Ok(Table { title: "Builds".to_owned(), figures })
}
