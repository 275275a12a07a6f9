//! The bytes of trees, and of their code.

use anyhow::{Context, Result};
use xshell::cmd;

use crate::figure::{Figure, Table};
use crate::library::{Library, Profile};
use crate::programs::{realistic, running};

pub fn memory(library: &Library) -> Result<Table> {
    let footprint = library.bench("footprint", Profile::Release)?;
    let figures = Figure::parse_all(&cmd!(library.shell, "{footprint}").read()?)?;
    Ok(Table { title: "Bytes, heap included".to_owned(), figures })
}

/// What a tree adds to a program whose tree is one leaf.
pub fn code(library: &Library) -> Result<Table> {
    let inner = realistic(35);
    let trees = [
        ("35 nodes", inner.clone()),
        ("the same as a subtree", format!("tree! {{ context = Robot; subtree({inner}) }}")),
        ("as a projected subtree", format!("tree! {{ context = Site; subtree({inner}, context = |s| &mut s.robot) }}")),
    ];
    let mut figures = Vec::new();
    for profile in [Profile::Release, Profile::Small] {
        let floor = text(library, profile, "tree! { context = Robot; always_running }")?;
        for (row, tree) in &trees {
            figures.push(Figure::new(row, profile.title(), text(library, profile, tree)? - floor));
        }
    }
    Ok(Table { title: "Bytes of code".to_owned(), figures })
}

fn text(library: &Library, profile: Profile, tree: &str) -> Result<f64> {
    let (shell, program) = (&library.shell, library.built("scratch", profile));
    library.with_scratch(cmd!(shell, "cargo"), "build", profile, &running(tree))?.run()?;
    let sections = cmd!(shell, "size --format=sysv {program}").read()?;
    let line = sections.lines().find_map(|line| line.strip_prefix(".text "));
    Ok(line.and_then(|line| line.split_whitespace().next()).context("no section `.text`")?.parse()?)
}
