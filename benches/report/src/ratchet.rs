//! Keeps each workload's instructions, against its twin's, from growing unnoticed.

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::figure::{Figure, HAND_WRITTEN, OURS, Table};
use crate::instructions;
use crate::library::{Library, Profile};
use crate::ratios::{Ratios, TOLERANCE};

const FILE: &str = "benches/ratios.tsv";
const BLESS: &str = "`benches/run ratchet --bless`";

/// Each program, with what begins the names of its contestants and of their twins.
const PROGRAMS: [(&str, &str, &str); 2] = [("spin", OURS, HAND_WRITTEN), ("imported", "`include_tree!`", "`tree!`")];

/// A name may go on, as in "bt-core, through a call". The twin's then does too, and so does the workload's.
fn against_twins(counts: &Table, ours: &str, twin: &str) -> Result<Vec<(String, f64)>> {
    let ratio = |Figure { row, value, .. }: &Figure, variant: &str| {
        let floor = counts.value(row, &format!("{twin}{variant}")).with_context(|| format!("`{row}` has no twin"))?;
        ensure!(*value > 0.0 && floor > 0.0, "callgrind counted nothing for `{row}`");
        Ok((format!("{row}{variant}"), value / floor))
    };
    counts.figures.iter().filter_map(|figure| Some(ratio(figure, figure.column.strip_prefix(ours)?))).collect()
}

fn measure(library: &Library) -> Result<Ratios> {
    let compiler = cmd!(library.shell, "rustc --version --verbose").read()?;
    let field = |name| compiler.lines().find_map(|line| line.strip_prefix(name)).context("rustc gave no version");
    let architecture = field("host: ")?.split('-').next().unwrap_or_default().to_owned();
    let mut rows = Vec::new();
    for (program, ours, twin) in PROGRAMS {
        let counts = instructions::count_only(library, program, Profile::Release, &[ours, twin])?;
        rows.extend(against_twins(&counts, ours, twin)?);
    }
    Ok(Ratios { rustc: field("release: ")?.to_owned(), architecture, rows })
}

fn read(library: &Library) -> Result<Ratios> {
    library.shell.read_file(FILE)?.parse().with_context(|| format!("{FILE} is damaged"))
}

pub fn bless(library: &Library) -> Result<()> {
    let now = measure(library)?;
    // CI would find a table from another architecture, and compare nothing.
    if let Ok(Ratios { architecture, .. }) = read(library) {
        ensure!(
            architecture == now.architecture,
            "{FILE} is for {architecture}, and this is {}. Bless it there, or copy the ratios that CI prints",
            now.architecture
        );
    }
    library.shell.write_file(FILE, now.to_string())?;
    println!("Wrote {} ratios to {FILE}.", now.rows.len());
    Ok(())
}

pub fn check(library: &Library) -> Result<()> {
    let (recorded, now) = (read(library)?, measure(library)?);
    println!("| Instructions against the twin's | Recorded | Now |\n|---|--:|--:|");
    for (workload, new) in &now.rows {
        let old = recorded.of(workload).map(|old| format!("{old:.3}")).unwrap_or_default();
        println!("| {workload} | {old} | {new:.3} |");
    }
    println!();
    if now.architecture != recorded.architecture {
        let (theirs, ours) = (&recorded.architecture, &now.architecture);
        println!("The ratios were NOT compared: {FILE} is for {theirs}, and this is {ours}.");
        println!("To see what a change costs here, run `benches/run --against main counts`.");
    } else if now.rustc != recorded.rustc {
        let (theirs, ours) = (&recorded.rustc, &now.rustc);
        println!("{FILE} is from rustc {theirs}, and this is {ours}. That alone can move a ratio.");
    }

    let (failures, gains): (Vec<_>, Vec<_>) =
        now.changes_since(&recorded).into_iter().partition(|(_, change)| change.fails());
    for (workload, change) in gains {
        println!("`{workload}` {change}. To keep the gain, run {BLESS}.");
    }
    let failures: Vec<String> = failures.iter().map(|(workload, change)| format!("  `{workload}` {change}")).collect();
    ensure!(
        failures.is_empty(),
        "each workload needs a row in {FILE}, and may exceed it by {:.0}% at most:\n{}\nIf that is meant, run {BLESS}.",
        TOLERANCE * 100.0,
        failures.join("\n")
    );
    Ok(())
}

#[test]
fn each_contestant_is_set_against_the_twin_of_its_variant() {
    let counts = |lines| Table { title: String::new(), figures: Figure::parse_all(lines).unwrap() };
    let both = counts("a\ttwin\t10\na\tours\t20\na\ttwin, called\t40\na\tours, called\t20\na\trival\t90");
    assert_eq!(against_twins(&both, "ours", "twin").unwrap(), [("a".to_owned(), 2.0), ("a, called".to_owned(), 0.5)]);
    assert!(against_twins(&counts("a\tours\t20"), "ours", "twin").is_err());
}
