//! What a snapshot costs for one mission, as the idle branch beside it grows.

use anyhow::Result;
use xshell::cmd;

use crate::figure::{Figure, Table};
use crate::library::{Library, Profile};
use crate::programs::saving;

pub fn measure(library: &Library) -> Result<Table> {
    let mut figures = Vec::new();
    for idle_nodes in [1, 100, 1000] {
        let cargo = cmd!(library.shell, "cargo");
        figures.extend(Figure::parse_all(
            &library.with_scratch(cargo, "run", Profile::Release, &saving(idle_nodes))?.read()?,
        )?);
    }
    Ok(Table { title: "Snapshots".to_owned(), figures })
}
