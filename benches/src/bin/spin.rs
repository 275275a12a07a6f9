//! Runs the workloads under a profiler.

use bt_benches::{Plain, features, growth, races, spin};

fn main() {
    spin(races::<Plain>().into_iter().chain(growth::contestants()).chain(features::contestants()));
}
