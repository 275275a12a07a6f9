//! What BehaviorTree.CPP calls each node and its ports.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::time::Duration;

use self::Format::{False, Flag, Hertz, Milliseconds, Number};
use crate::describe::NodeInfo;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Model {
    pub category: &'static str,
    pub ports: &'static [Port],
}

#[derive(PartialEq, Eq)]
pub struct Port {
    pub name: &'static str,
    /// Our name for it.
    parameter: &'static str,
    format: Format,
}

#[derive(PartialEq, Eq)]
enum Format {
    Number,
    Milliseconds,
    Hertz,
    Flag,
    False,
}

const fn port(name: &'static str, parameter: &'static str, format: Format) -> Port {
    Port { name, parameter, format }
}

/// The category of a node that needs no declaration.
const BUILT_IN: &str = "";
const MSEC: &[Port] = &[port("msec", "duration", Milliseconds)];

/// Keyword, element, category and ports.
const KNOWN: &[(&str, &str, &str, &[Port])] = &[
    ("sequence", "Sequence", BUILT_IN, &[]),
    ("fallback", "Fallback", BUILT_IN, &[]),
    ("reactive_sequence", "ReactiveSequence", BUILT_IN, &[]),
    ("reactive_fallback", "ReactiveFallback", BUILT_IN, &[]),
    ("resuming_sequence", "SequenceWithMemory", BUILT_IN, &[]),
    ("yielding_sequence", "AsyncSequence", BUILT_IN, &[]),
    ("yielding_fallback", "AsyncFallback", BUILT_IN, &[]),
    (
        "parallel",
        "Parallel",
        BUILT_IN,
        &[port("success_count", "success", Number), port("failure_count", "failure", Number)],
    ),
    ("parallel_all", "ParallelAll", BUILT_IN, &[port("max_failures", "failure", Number)]),
    ("if_then_else", "IfThenElse", BUILT_IN, &[]),
    ("while_do_else", "WhileDoElse", BUILT_IN, &[]),
    ("try_catch", "TryCatch", BUILT_IN, &[]),
    ("invert", "Inverter", BUILT_IN, &[]),
    ("force_success", "ForceSuccess", BUILT_IN, &[]),
    ("force_failure", "ForceFailure", BUILT_IN, &[]),
    ("keep_running_until_failure", "KeepRunningUntilFailure", BUILT_IN, &[]),
    ("repeat", "Repeat", BUILT_IN, &[port("num_cycles", "count", Number)]),
    ("retry", "RetryUntilSuccessful", BUILT_IN, &[port("num_attempts", "count", Number)]),
    ("run_once", "RunOnce", BUILT_IN, &[port("then_skip", "", False)]),
    ("timeout", "Timeout", BUILT_IN, MSEC),
    ("delay", "Delay", BUILT_IN, &[port("delay_msec", "duration", Milliseconds)]),
    ("sleep", "Sleep", BUILT_IN, MSEC),
    ("always_success", "AlwaysSuccess", BUILT_IN, &[]),
    ("always_failure", "AlwaysFailure", BUILT_IN, &[]),
    ("pipeline_sequence", "PipelineSequence", "Control", &[]),
    ("recovery", "RecoveryNode", "Control", &[port("number_of_retries", "retries", Number)]),
    ("round_robin", "RoundRobin", "Control", &[port("wrap_around", "wrap_around", Flag)]),
    ("rate", "RateController", "Decorator", &[port("hz", "period", Hertz)]),
    ("priority", "Priority", "Control", &[]),
    ("switch", "Match", "Control", &[]),
    ("cooldown", "Cooldown", "Decorator", MSEC),
    ("finally", "FinallyCall", "Decorator", &[]),
    ("always_running", "AlwaysRunning", "Action", &[]),
];

/// Names that BehaviorTree.CPP has taken, besides those above.
const RESERVED: &[&str] = &[
    "Root",
    "SubTree",
    "Action",
    "Condition",
    "Control",
    "Decorator",
    "Script",
    "ScriptCondition",
    "Precondition",
    "SetBlackboard",
];

/// The nodes that the `TreeNodesModel` must declare.
#[derive(Default)]
pub struct Models(BTreeMap<String, Model>);

impl Models {
    pub fn declared(&self) -> impl Iterator<Item = (&String, &Model)> {
        self.0.iter()
    }

    /// A node's tag and ports.
    pub fn element(&mut self, node: NodeInfo) -> (String, Vec<(&'static str, String)>) {
        let (id, model) = match KNOWN.iter().find(|(keyword, ..)| *keyword == node.kind()) {
            Some(&(_, id, category, ports)) => (id.into(), Model { category, ports }),
            None => self.users_own(node),
        };
        if model.category != BUILT_IN {
            self.0.insert(id.clone(), model);
        }
        (id, model.ports.iter().map(|port| (port.name, port.value(node))).collect())
    }

    fn users_own(&self, node: NodeInfo) -> (String, Model) {
        let category = match node.kind() {
            "condition" | "hysteresis" => "Condition",
            "control" => "Control",
            "decorator" => "Decorator",
            _ => "Action",
        };
        let model = Model { category, ports: &[] };
        let is_free = |name: &&str| {
            !RESERVED.contains(name)
                && KNOWN.iter().all(|(_, id, ..)| id != name)
                && self.0.get(*name).is_none_or(|declared| *declared == model)
        };
        let id = type_name(node.arguments())
            .filter(is_free)
            .map_or_else(|| format!("{}_{}", node.kind(), node.id()), String::from);
        (id, model)
    }
}

/// `MoveTo` in `motion::MoveTo::new(..)`.
fn type_name(arguments: &str) -> Option<&str> {
    let path = arguments.split(|c: char| !(c.is_ascii_alphanumeric() || "_: ".contains(c))).next()?;
    path.split([':', ' ']).find(|name| name.starts_with(|c: char| c.is_ascii_uppercase()))
}

impl Port {
    fn value(&self, node: NodeInfo) -> String {
        let literal = node.row.literals.iter().find(|(name, _)| *name == self.parameter).map(|&(_, value)| value);
        match (&self.format, literal) {
            (False, _) => "false".into(),
            (Flag, Some(flag)) => (flag != 0).to_string(),
            (Flag, None) if node.arguments().is_empty() => "true".into(),
            (_, None) => format!("{{{}_{}}}", self.name, node.id()),
            (Number, Some(number)) => number.to_string(),
            (Milliseconds, Some(nanos)) => nanos.unsigned_abs().div_ceil(1_000_000).to_string(),
            (Hertz, Some(nanos)) => {
                let period = Duration::from_nanos(nanos.try_into().unwrap_or(u64::MAX).max(1));
                period.as_secs_f32().recip().to_string()
            }
        }
    }
}
