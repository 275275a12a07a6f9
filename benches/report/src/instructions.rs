//! Counts instructions with callgrind.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::figure::{Figure, Table};
use crate::library::{Library, Profile};

pub fn count(library: &Library, program: &str, profile: Profile) -> Result<Table> {
    count_only(library, program, profile, &[])
}

/// Runs the contestants whose name or workload contains one of `wanted`, or all if that is empty.
pub fn count_only(library: &Library, program: &str, profile: Profile, wanted: &[&str]) -> Result<Table> {
    let (shell, spin) = (&library.shell, library.bench(program, profile)?);
    let dumps = spin.with_extension("callgrind");
    let output = cmd!(shell, "valgrind --quiet --tool=callgrind --callgrind-out-file={dumps} --combine-dumps=yes")
        .args(["--toggle-collect=bt_benches::spin::counted", "--dump-after=bt_benches::spin::counted"])
        .arg(spin)
        .args(wanted)
        .read()?;
    let dumps = shell.read_file(dumps)?;
    let totals = dumps.lines().filter_map(|line| line.strip_prefix("totals: ")).map(str::parse);
    let totals: Vec<f64> = totals.collect::<Result<_, _>>()?;

    let mut figures = Figure::parse_all(&output)?;
    ensure!(totals.len() >= figures.len(), "callgrind did not find `spin::counted`");
    for (steps, total) in figures.iter_mut().zip(totals) {
        steps.value = total / steps.value;
    }
    Ok(Table { title: format!("Instructions a tick, {}", profile.title()), figures })
}
