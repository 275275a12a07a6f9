//! Prints the tables of `docs/performance.md`. `benches/run` calls each part.

mod chart;
mod compile_time;
mod instructions;
mod timing;

use std::error::Error;
use std::path::PathBuf;

use bt_benches::{Plain, crowd, growth, races};
use clap::Parser;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

#[derive(Parser)]
enum Part {
    /// Times the workloads that have a hand-written floor.
    Races {
        /// Also draws them, as SVG.
        #[arg(long)]
        chart: Option<PathBuf>,
    },
    /// Times wide and deep trees.
    Growth,
    /// Times crowds of agents.
    Crowd,
    /// Counts instructions with callgrind.
    Instructions,
    /// Times `cargo check` and a release build of 100 and 1,000 nodes.
    CompileTime,
    /// Runs one contestant, for a profiler.
    Spin { workload: String, name: String, steps: u64 },
}

fn main() -> Result {
    match Part::parse() {
        Part::Races { chart } => {
            let timings = timing::print(races::<Plain>(), 1000);
            chart.map_or(Ok(()), |path| chart::draw(&timings, &path))?;
        }
        Part::Growth => _ = timing::print(growth::contestants(), 500),
        Part::Crowd => _ = timing::print(crowd::contestants(), 30),
        Part::Instructions => instructions::print()?,
        Part::CompileTime => compile_time::print()?,
        Part::Spin { workload, name, steps } => {
            let mut all = races::<Plain>().into_iter().chain(growth::contestants());
            all.find(|each| each.workload == workload && each.name == name).ok_or("no such contestant")?.run(steps);
        }
    }
    Ok(())
}
