use std::hint::black_box;

use bt_core::{Status, Tree};

/// One way to do one workload.
pub struct Contestant {
    pub workload: &'static str,
    pub name: &'static str,
    /// More than one for a crowd.
    pub ticks_per_step: u64,
    run: Box<dyn FnMut(u64)>,
}

impl Contestant {
    /// Each step changes the context by `input`, which gets the step's number, and then ticks.
    pub fn new<Machine: 'static, Context: 'static, Answer>(
        (workload, name): (&'static str, &'static str),
        mut machine: Machine,
        mut context: Context,
        input: impl Fn(&mut Context, u64) + 'static,
        tick: impl Fn(&mut Machine, &mut Context) -> Answer + 'static,
    ) -> Self {
        let mut done = 0;
        let run = move |steps: u64| {
            for step in done..done + steps {
                input(&mut context, step);
                black_box(tick(black_box(&mut machine), black_box(&mut context)));
            }
            done += steps;
        };
        Self::running((workload, name), run)
    }

    /// `run` takes as many steps as it is told.
    pub(crate) fn running((workload, name): (&'static str, &'static str), run: impl FnMut(u64) + 'static) -> Self {
        Self { workload, name, ticks_per_step: 1, run: Box::new(run) }
    }

    pub(crate) fn ticking(mut self, ticks_per_step: usize) -> Self {
        self.ticks_per_step = ticks_per_step as u64;
        self
    }

    pub fn run(&mut self, steps: u64) {
        (self.run)(steps);
    }
}

#[inline(never)]
pub fn through_a_call<C>(tree: &mut impl Tree<C>, context: &mut C) -> Status {
    tree.tick(context)
}
