//! How a tick's cost grows with width and depth. `build.rs` writes the trees.

use bt_core::prelude::*;

use crate::Contestant;

struct Wide {
    sensors: [f32; 255],
    ticks: [u32; 255],
    chosen: usize,
}

/// Succeeds, unless it is the child that the workload stays on.
struct RunIfChosen<const INDEX: usize>;

impl<const INDEX: usize> Action<Wide> for RunIfChosen<INDEX> {
    fn tick(&mut self, wide: &mut Wide) -> Status {
        wide.ticks[INDEX] = wide.ticks[INDEX].wrapping_add(1);
        if wide.chosen == INDEX { Status::Running } else { Status::Success }
    }

    fn halt(&mut self, _: &mut Wide) {}
}

fn grown<T: Tree<Wide> + 'static>(
    workload: &'static str,
    name: &'static str,
    chosen: usize,
    build: fn() -> T,
) -> Contestant {
    Contestant::new(
        (workload, name),
        build(),
        Wide { sensors: [0.0; 255], ticks: [0; 255], chosen },
        |_, _| (),
        Tree::tick,
    )
}

pub fn contestants() -> Vec<Contestant> {
    include!(concat!(env!("OUT_DIR"), "/growth.rs"))
}
