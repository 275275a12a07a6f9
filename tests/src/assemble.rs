//! Builds a [`Spec`] at run time out of the real nodes, with each child a boxed subtree.

use std::time::Duration;

use bt_core::tree;

use crate::spec::{FOREVER, Spec, TIME_STEP};
use crate::{Act, Ask, BoxedTree, Rogue, World};

pub fn assemble(spec: &Spec) -> BoxedTree {
    numbered(spec, &mut 0)
}

macro_rules! boxed {
    ($($node:tt)+) => { Box::new(tree! { context = World; #[allow(all)] $($node)+ }) };
}

/// A node over as many children as `$next` holds, from the arities that are listed.
macro_rules! over {
    ($next:ident, [$($arity:tt)+] $head:tt) => {
        match $next.len() {
            $($arity => over!(@$arity $next $head),)+
            len => unreachable!("no such node takes {len} children"),
        }
    };
    (@1 $next:ident ($($head:tt)+)) => { boxed!($($head)+ { subtree($next.remove(0)) }) };
    (@2 $next:ident ($($head:tt)+)) => { boxed!($($head)+ { subtree($next.remove(0)), subtree($next.remove(0)) }) };
    (@3 $next:ident ($($head:tt)+)) => {
        boxed!($($head)+ { subtree($next.remove(0)), subtree($next.remove(0)), subtree($next.remove(0)) })
    };
}

fn numbered(spec: &Spec, next_id: &mut u32) -> BoxedTree {
    let id = *next_id;
    *next_id += 1;
    let mut next: Vec<BoxedTree> = spec.children.iter().map(|child| numbered(child, next_id)).collect();
    let [number, _] = spec.numbers;
    let duration = Duration::from_millis((number * TIME_STEP).into());
    match spec.keyword {
        "action" => boxed!(action(Act(id))),
        "condition" => boxed!(condition(Ask(id))),
        "effect" => boxed!(effect(move |w| w.ask(id))),
        "hysteresis" => boxed!(hysteresis(|w| w.choose(5), on = 1, off = 1 + 2)),
        "always_success" => boxed!(always_success),
        "always_failure" => boxed!(always_failure),
        "always_running" => boxed!(always_running),
        "sleep" => boxed!(sleep(duration)),
        "sequence" => over!(next, [1 2 3] (sequence)),
        "fallback" => over!(next, [1 2 3] (fallback)),
        "reactive_sequence" => over!(next, [1 2 3] (reactive_sequence)),
        "reactive_fallback" => over!(next, [1 2 3] (reactive_fallback)),
        "resuming_sequence" => over!(next, [1 2 3] (resuming_sequence)),
        "yielding_sequence" => over!(next, [1 2 3] (yielding_sequence)),
        "yielding_fallback" => over!(next, [1 2 3] (yielding_fallback)),
        "pipeline_sequence" => over!(next, [1 2 3] (pipeline_sequence)),
        "round_robin" => over!(next, [1 2 3] (round_robin(wrap_around = number > 0))),
        "control" => over!(next, [1 2 3] (control(Rogue))),
        "if_then_else" => over!(next, [2 3] (if_then_else)),
        "while_do_else" => over!(next, [2 3] (while_do_else)),
        "try_catch" => over!(next, [2 3] (try_catch)),
        "recovery" => over!(next, [2](recovery(retries = number))),
        "invert" => over!(next, [1](invert)),
        "force_success" => over!(next, [1](force_success)),
        "force_failure" => over!(next, [1](force_failure)),
        "keep_running_until_failure" => over!(next, [1](keep_running_until_failure)),
        "repeat" if number == FOREVER => over!(next, [1](repeat(forever))),
        "retry" if number == FOREVER => over!(next, [1](retry(forever))),
        "repeat" => over!(next, [1](repeat(number))),
        "retry" => over!(next, [1](retry(move |_| number))),
        "run_once" => over!(next, [1](run_once)),
        "timeout" => over!(next, [1](timeout(duration))),
        "delay" => over!(next, [1](delay(move |_| duration))),
        "cooldown" => over!(next, [1](cooldown(move |_| duration))),
        "rate" => over!(next, [1](rate(move |_| duration))),
        "finally" => over!(next, [1](finally(move |w| w.clean_up(id)))),
        "decorator" => over!(next, [1](decorator(Rogue))),
        "parallel" | "parallel_all" => parallel(spec, next),
        _ => with_arms(spec, next),
    }
}

/// Thresholds must be literals.
fn parallel(spec: &Spec, mut next: Vec<BoxedTree>) -> BoxedTree {
    match (spec.keyword, spec.numbers) {
        ("parallel_all", [1, _]) => over!(next, [1 2 3] (parallel_all)),
        ("parallel_all", [2, _]) => over!(next, [2 3] (parallel_all(failure = 2))),
        ("parallel_all", _) => over!(next, [3](parallel_all(failure = all))),
        (_, [1, 1]) => over!(next, [1 2 3] (parallel(success = 1))),
        (_, [1, 2]) => over!(next, [2 3] (parallel(success = 1, failure = 2))),
        (_, [1, _]) => over!(next, [3](parallel(success = 1, failure = all))),
        (_, [2, 1]) => over!(next, [2 3] (parallel(success = 2))),
        (_, [2, 2]) => over!(next, [2 3] (parallel(failure = 2, success = 2))),
        (_, [2, _]) => over!(next, [3](parallel(success = 2, failure = 3))),
        (_, [_, 1]) => over!(next, [3](parallel)),
        (_, [_, 2]) => over!(next, [3](parallel(failure = 2))),
        _ => over!(next, [3](parallel(success = all, failure = all))),
    }
}

fn with_arms(spec: &Spec, mut children: Vec<BoxedTree>) -> BoxedTree {
    let len = children.len();
    let mut next = || children.remove(0);
    match (spec.keyword, len) {
        ("switch", 1) => boxed!(switch(|w| w.choose(1)) { _ => subtree(next()) }),
        ("switch", 2) => boxed!(switch(|w| w.choose(2)) { 0 => subtree(next()), _ => subtree(next()) }),
        ("switch", _) => {
            boxed!(switch(|w| w.choose(3)) { 0 => subtree(next()), 1 => subtree(next()), _ => subtree(next()) })
        }
        (_, 2) => boxed!(priority { subtree(next()) => subtree(next()) }),
        (_, 3) => boxed!(priority { subtree(next()) => subtree(next()), _ => subtree(next()) }),
        (_, 4) => boxed!(priority { subtree(next()) => subtree(next()), subtree(next()) => subtree(next()) }),
        _ => {
            boxed!(priority { subtree(next()) => subtree(next()), subtree(next()) => subtree(next()), _ => subtree(next()) })
        }
    }
}
