use std::env;
use std::process::Command;

use bt_benches::{Contestant, Plain, races};

use crate::Result;

const STEPS: u32 = 102_400;

fn count(Contestant { workload, name, .. }: &Contestant, steps: u32) -> Result<f64> {
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--callgrind-out-file=/dev/null"])
        .arg(env::current_exe()?)
        .args(["spin", workload, name, &steps.to_string()])
        .output()
        .map_err(|error| format!("cannot run valgrind: {error}"))?;
    let report = String::from_utf8(output.stderr)?;
    let total = report.lines().find_map(|line| line.split_once("Collected :")).ok_or_else(|| report.clone())?;
    Ok(total.1.trim().parse()?)
}

/// The difference between two runs leaves out the program's start.
pub fn print() -> Result {
    println!("| Workload | Contestant | Instructions a tick |\n|---|---|--:|");
    for contestant in races::<Plain>() {
        let each = (count(&contestant, 2 * STEPS)? - count(&contestant, STEPS)?) / f64::from(STEPS);
        println!("| {} | {} | {each:.1} |", contestant.workload, contestant.name);
    }
    Ok(())
}
