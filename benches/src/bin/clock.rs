//! Times `races`, `growth` or `crowd`. Each line has a workload, a contestant and the nanoseconds of a tick.

use std::time::{Duration, Instant};

use bt_benches::{Contestant, Plain, crowd, growth, races};

const BATCH: Duration = Duration::from_micros(500);

fn time(contestant: &mut Contestant, steps: u32) -> Duration {
    let start = Instant::now();
    contestant.run(steps.into());
    start.elapsed()
}

/// Contestants take turns, so that a busy moment hurts them alike, and each keeps its best batch.
fn print(mut contestants: Vec<Contestant>, rounds: u32) {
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

    for (Contestant { workload, name, ticks_per_step, .. }, (steps, best)) in contestants.into_iter().zip(batches) {
        #[expect(clippy::cast_precision_loss, reason = "a million at most")]
        let nanos = best.as_secs_f64() * 1e9 / f64::from(steps) / ticks_per_step as f64;
        println!("{workload}\t{name}\t{nanos}");
    }
}

fn main() -> Result<(), &'static str> {
    match std::env::args().nth(1).as_deref() {
        Some("races") => print(races::<Plain>(), 600),
        Some("growth") => print(growth::contestants(), 500),
        Some("crowd") => print(crowd::contestants(), 30),
        _ => return Err("name `races`, `growth` or `crowd`"),
    }
    Ok(())
}
