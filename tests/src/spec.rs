//! Random trees of every node but `future` and `subtree`, as data and as `tree!` syntax.

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

/// The count that stands for `forever`.
pub const FOREVER: u32 = 4;
/// Durations are multiples of this many milliseconds.
pub const TIME_STEP: u32 = 100;

#[derive(Clone)]
pub struct Spec {
    pub keyword: &'static str,
    /// The node's arguments, if it takes any.
    pub numbers: [u32; 2],
    /// Under `priority`, guards and branches alternate.
    pub children: Vec<Spec>,
}

const LISTS: &[&str] = &[
    "sequence",
    "fallback",
    "reactive_sequence",
    "reactive_fallback",
    "resuming_sequence",
    "yielding_sequence",
    "yielding_fallback",
    "pipeline_sequence",
    "parallel",
    "parallel_all",
    "round_robin",
    "switch",
    "control",
];
const DECORATORS: &[&str] = &[
    "invert",
    "force_success",
    "force_failure",
    "keep_running_until_failure",
    "repeat",
    "retry",
    "run_once",
    "timeout",
    "delay",
    "cooldown",
    "rate",
    "finally",
    "decorator",
];
const QUICK_LEAVES: &[&str] = &["condition", "condition", "effect", "hysteresis", "always_success", "always_failure"];

fn node(keywords: &'static [&'static str], children: impl Strategy<Value = Vec<Spec>>) -> impl Strategy<Value = Spec> {
    (select(keywords), [0..12u32, 0..12], children).prop_map(|(keyword, [first, second], children)| {
        let len = u32::try_from(children.len()).unwrap();
        let numbers = match keyword {
            "parallel" | "parallel_all" => [first % len + 1, second % len + 1],
            "repeat" | "retry" => [first % FOREVER + 1, 0],
            _ => [first % 3, 0],
        };
        Spec { keyword, numbers, children }
    })
}

fn leaf(keywords: &'static [&'static str]) -> impl Strategy<Value = Spec> {
    node(keywords, Just(Vec::new()))
}

pub fn trees() -> impl Strategy<Value = Spec> {
    let leaves = prop_oneof![5 => leaf(&["action"]), 3 => leaf(QUICK_LEAVES), 1 => leaf(&["sleep", "always_running"])];
    leaves.prop_recursive(4, 40, 2, |any| {
        let guard = prop_oneof![
            4 => leaf(QUICK_LEAVES),
            1 => node(&["invert", "cooldown", "run_once"], vec(leaf(QUICK_LEAVES), 1)),
            1 => node(&["decorator"], vec(any.clone(), 1)),
        ]
        .boxed();
        let guarded =
            (guard.clone(), vec(any.clone(), 1..=2)).prop_map(|(guard, branches)| [vec![guard], branches].concat());
        let arms = (vec((guard, any.clone()), 1..=2), vec(any.clone(), 0..=1))
            .prop_map(|(arms, default)| arms.into_iter().flat_map(<[Spec; 2]>::from).chain(default).collect());
        let limited =
            (node(&["rate"], vec(any.clone(), 1)), any.clone()).prop_map(|pair| <[Spec; 2]>::from(pair).to_vec());
        prop_oneof![
            13 => node(LISTS, vec(any.clone(), 1..=3)),
            11 => node(DECORATORS, vec(any.clone(), 1)),
            2 => node(&["if_then_else", "try_catch"], vec(any.clone(), 2..=3)),
            1 => node(&["recovery"], vec(any, 2)),
            1 => node(&["while_do_else"], guarded),
            2 => node(&["priority"], arms),
            1 => node(&["pipeline_sequence"], limited),
        ]
    })
}

/// The trees that the build script compiles as they stand.
pub fn samples() -> Vec<Spec> {
    let mut runner = TestRunner::deterministic();
    let drawn = std::iter::repeat_with(|| trees().new_tree(&mut runner).unwrap().current());
    drawn.filter(|spec| (5..=20).contains(&spec.nodes().len())).take(100).collect()
}

impl Spec {
    /// In reading order. A leaf's number is its position here.
    pub fn nodes(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.children.iter().flat_map(Self::nodes)).collect()
    }

    fn write(&self, next_id: &mut u32, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (id, [first, second], len) = (*next_id, self.numbers, self.children.len());
        *next_id += 1;
        out.write_str(self.keyword)?;
        match self.keyword {
            "action" => write!(out, "(Act({id}))"),
            "condition" => write!(out, "(Ask({id}))"),
            "effect" => write!(out, "(|w| w.ask({id}))"),
            "hysteresis" => write!(out, "(|w| w.choose(5), on = 1, off = 3)"),
            "finally" => write!(out, "(|w| w.clean_up({id}))"),
            "switch" => write!(out, "(|w| w.choose({len}))"),
            "control" | "decorator" => write!(out, "(Rogue)"),
            "parallel" => write!(out, "(success = {first}, failure = {second})"),
            "parallel_all" => write!(out, "(failure = {first})"),
            "round_robin" => write!(out, "(wrap_around = {})", first > 0),
            "recovery" => write!(out, "(retries = {first})"),
            "repeat" | "retry" if first == FOREVER => write!(out, "(forever)"),
            "repeat" | "retry" => write!(out, "({first})"),
            "sleep" | "timeout" | "delay" | "cooldown" | "rate" => write!(out, "({}ms)", first * TIME_STEP),
            _ => Ok(()),
        }?;
        for (index, child) in self.children.iter().enumerate() {
            let is_last = index + 1 == len;
            out.write_str(if index == 0 {
                " { "
            } else if self.keyword == "priority" && index % 2 == 1 {
                " => "
            } else {
                ", "
            })?;
            match self.keyword {
                "switch" if !is_last => write!(out, "{index} => ")?,
                "switch" => out.write_str("_ => ")?,
                "priority" if is_last && index % 2 == 0 => out.write_str("_ => ")?,
                _ => {}
            }
            child.write(next_id, out)?;
        }
        out.write_str(if len == 0 { "" } else { " }" })
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(&mut 0, formatter)
    }
}

impl fmt::Debug for Spec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
