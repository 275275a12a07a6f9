//! Runs contestants under a profiler.

use crate::Contestant;

/// A multiple of every input's period.
const STEPS: u64 = 10_240;

/// callgrind counts within this function, and writes a total each time that it returns.
#[inline(never)]
fn counted(contestant: &mut Contestant) {
    contestant.run(std::hint::black_box(STEPS));
    std::hint::black_box(contestant);
}

/// All of them, or those whose line of output contains one of the program's arguments.
pub fn spin(contestants: impl IntoIterator<Item = Contestant>) {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    for mut contestant in contestants {
        let line = format!("{}\t{}\t{}", contestant.workload, contestant.name, STEPS * contestant.ticks_per_step);
        if wanted.is_empty() || wanted.iter().any(|part| line.contains(part)) {
            counted(&mut contestant);
            println!("{line}");
        }
    }
}
