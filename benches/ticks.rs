//! `cargo bench`: every contestant under criterion.

use std::time::Instant;

use bt_benches::{Plain, crowd, growth};
use criterion::{Criterion, Throughput, criterion_group, criterion_main};

fn ticks(criterion: &mut Criterion) {
    let crowds = crowd::contestants();
    for mut contestant in bt_benches::races::<Plain>().into_iter().chain(growth::contestants()).chain(crowds) {
        let mut group = criterion.benchmark_group(contestant.workload);
        group.throughput(Throughput::Elements(contestant.ticks_per_step)).sample_size(30);
        group.bench_function(contestant.name, |bencher| {
            bencher.iter_custom(|steps| {
                let start = Instant::now();
                contestant.run(steps);
                start.elapsed()
            });
        });
    }
}

criterion_group!(benches, ticks);
criterion_main!(benches);
