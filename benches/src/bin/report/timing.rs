use std::time::{Duration, Instant};

use bt_benches::Contestant;

const BATCH: Duration = Duration::from_micros(500);

pub struct Timing {
    pub workload: &'static str,
    pub name: &'static str,
    pub nanos: f64,
    /// To the workload's first contestant.
    pub ratio: f64,
}

fn time(contestant: &mut Contestant, steps: u32) -> Duration {
    let start = Instant::now();
    contestant.run(steps.into());
    start.elapsed()
}

/// Contestants take turns, so that a busy moment hurts them alike, and each keeps its best batch.
pub fn print(mut contestants: Vec<Contestant>, rounds: u32) -> Vec<Timing> {
    let calibrate = |contestant: &mut Contestant| {
        // A crowd's sensors take some frames to become random.
        contestant.run(20);
        (0..30).map(|power| 1 << power).find(|&steps| time(contestant, steps) >= BATCH).unwrap_or(1)
    };
    let mut batches: Vec<(u32, Duration)> =
        contestants.iter_mut().map(|each| (calibrate(each), Duration::MAX)).collect();
    for _ in 0..rounds {
        for (contestant, (steps, best)) in contestants.iter_mut().zip(&mut batches) {
            *best = time(contestant, *steps).min(*best);
        }
    }

    println!("| Workload | Contestant | ns a tick | Ratio to the first |\n|---|---|--:|--:|");
    let mut timings: Vec<Timing> = Vec::new();
    for (Contestant { workload, name, ticks_per_step, .. }, (steps, best)) in contestants.into_iter().zip(batches) {
        #[expect(clippy::cast_precision_loss, reason = "a million at most")]
        let nanos = best.as_secs_f64() * 1e9 / f64::from(steps) / ticks_per_step as f64;
        let ratio = timings.iter().find(|first| first.workload == workload).map_or(1.0, |first| nanos / first.nanos);
        println!("| {workload} | {name} | {nanos:.2} | {ratio:.2} |");
        timings.push(Timing { workload, name, nanos, ratio });
    }
    timings
}
