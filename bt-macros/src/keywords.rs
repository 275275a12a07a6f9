//! The one table that describes each keyword. Its logic is in `bt_core::nodes::<name>`.

use self::Children::{Between, GuardArms, PatternArms};

/// rustc's default recursion limit overflows a few levels beyond this.
pub const MAX_DEPTH: usize = 36;
/// Nodes keep a child's index in one byte.
pub const MAX_WIDTH: usize = 255;

pub struct Keyword {
    pub name: &'static str,
    pub children: Children,
    pub params: &'static [Param],
    pub rule: Rule,
    /// A correct use, for error messages.
    pub usage: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Children {
    Between(usize, usize),
    GuardArms,
    PatternArms,
}

pub const NONE: Children = Between(0, 0);
const ONE: Children = Between(1, 1);
const MANY: Children = Between(1, MAX_WIDTH);

pub struct Param {
    pub name: &'static str,
    pub kind: Kind,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Positional,
    Required,
    Optional,
}

/// What an argument is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A value, or the tick closure.
    Action,
    Condition,
    Control,
    Tree,
    Effect,
    /// A closure that changes the context and returns nothing.
    Hook,
    /// The reading of `hysteresis`.
    Gauge,
    Threshold,
    Scrutinee,
    /// A closure that leads to a part of the context.
    Lens,
    MakeFuture,
    Done,
    /// One or more, or `forever`.
    Runs,
    /// Zero or more.
    Retries,
    /// A literal number of children, or `all`.
    Quorum,
    Duration,
    /// A duration or a frequency.
    Period,
    Flag,
}

impl Kind {
    /// Whether a closure in this place may only read the context.
    pub fn only_reads(self) -> bool {
        !matches!(self, Self::Action | Self::Effect | Self::Hook | Self::Lens | Self::MakeFuture | Self::Done)
    }

    /// Whether this is a value of the user's own type, which `keyword::<Type>(..)` can name.
    pub fn is_value(self) -> bool {
        matches!(self, Self::Action | Self::Condition | Self::Control | Self::Tree)
    }
}

/// How a node's statuses follow from its children's. `check::flow` spells each one out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// A leaf that succeeds or fails at once.
    Instant,
    /// A leaf that can do anything.
    Work,
    /// A subtree or custom node: it can do anything, but may be a guard.
    Opaque,
    Always(End),
    AlwaysRunning,
    /// Moves to the next child after this end.
    InOrder(End),
    Reactive(End),
    Yielding(End),
    Resuming,
    Pipeline,
    Parallel,
    ParallelAll,
    IfThenElse,
    WhileDoElse,
    TryCatch,
    Recovery,
    RoundRobin,
    Priority,
    Switch,
    /// What Success and Failure become.
    Remap(End, End),
    KeepRunning,
    /// Runs the child again after this end.
    Rerun(End),
    RunOnce,
    Timeout,
    /// Waits, then runs its child or else succeeds.
    Wait,
    Cooldown,
    Rate,
    Transparent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Success,
    Failure,
}

pub fn find(name: &str) -> Option<&'static Keyword> {
    KEYWORDS.iter().find(|keyword| keyword.name == name)
}

const fn value(name: &'static str, kind: Kind) -> Param {
    Param { name, kind, style: Style::Positional }
}

const fn required(name: &'static str, kind: Kind) -> Param {
    Param { name, kind, style: Style::Required }
}

const fn optional(name: &'static str, kind: Kind) -> Param {
    Param { name, kind, style: Style::Optional }
}

const fn row(
    name: &'static str,
    children: Children,
    rule: Rule,
    usage: &'static str,
    params: &'static [Param],
) -> Keyword {
    Keyword { name, children, params, rule, usage }
}

/// Takes the closures of a node in error, which are still compiled so that the editor knows them.
pub static STRAY: Param = value("stray", Kind::Hook);

const S: End = End::Success;
const F: End = End::Failure;
const DURATION: &[Param] = &[value("duration", Kind::Duration)];
const RUNS: &[Param] = &[value("count", Kind::Runs)];
const CONTROL: &[Param] = &[value("value", Kind::Control)];

#[rustfmt::skip]
pub static KEYWORDS: &[Keyword] = &[
    row("condition", NONE, Rule::Instant, "condition(|r| ..)", &[value("value", Kind::Condition)]),
    row("action", NONE, Rule::Work, "action(value)` or `action(|r| .., halt = |r| ..)",
        &[value("value", Kind::Action), optional("halt", Kind::Hook), optional("start", Kind::Hook)]),
    row("effect", NONE, Rule::Instant, "effect(|r| ..)", &[value("closure", Kind::Effect)]),
    row("hysteresis", NONE, Rule::Instant, "hysteresis(|r| .., on = 1.0, off = 1.5)",
        &[value("closure", Kind::Gauge), required("on", Kind::Threshold), required("off", Kind::Threshold)]),
    row("subtree", NONE, Rule::Opaque, "subtree(tree)` or `subtree(tree, context = |r| &mut r.part)",
        &[value("tree", Kind::Tree), optional("context", Kind::Lens)]),
    row("future", NONE, Rule::Work, "future(|r| async move { .. }, halt = |r| ..)",
        &[value("closure", Kind::MakeFuture), required("halt", Kind::Hook), optional("done", Kind::Done)]),
    row("always_success", NONE, Rule::Always(S), "always_success", &[]),
    row("always_failure", NONE, Rule::Always(F), "always_failure", &[]),
    row("always_running", NONE, Rule::AlwaysRunning, "always_running", &[]),
    row("sleep", NONE, Rule::Wait, "sleep(2s)", DURATION),

    row("sequence", MANY, Rule::InOrder(S), "sequence { first, second, .. }", &[]),
    row("fallback", MANY, Rule::InOrder(F), "fallback { first, second, .. }", &[]),
    row("reactive_sequence", MANY, Rule::Reactive(S), "reactive_sequence { first, second, .. }", &[]),
    row("reactive_fallback", MANY, Rule::Reactive(F), "reactive_fallback { first, second, .. }", &[]),
    row("resuming_sequence", MANY, Rule::Resuming, "resuming_sequence { first, second, .. }", &[]),
    row("yielding_sequence", MANY, Rule::Yielding(S), "yielding_sequence { first, second, .. }", &[]),
    row("yielding_fallback", MANY, Rule::Yielding(F), "yielding_fallback { first, second, .. }", &[]),
    row("pipeline_sequence", MANY, Rule::Pipeline, "pipeline_sequence { first, second, .. }", &[]),
    row("parallel", MANY, Rule::Parallel, "parallel(success = all, failure = 1) { first, second, .. }",
        &[optional("success", Kind::Quorum), optional("failure", Kind::Quorum)]),
    row("parallel_all", MANY, Rule::ParallelAll, "parallel_all(failure = 1) { first, second, .. }",
        &[optional("failure", Kind::Quorum)]),
    row("if_then_else", Between(2, 3), Rule::IfThenElse, "if_then_else { question, then, otherwise }", &[]),
    row("while_do_else", Between(2, 3), Rule::WhileDoElse, "while_do_else { guard, then, otherwise }", &[]),
    row("try_catch", Between(2, MAX_WIDTH), Rule::TryCatch, "try_catch { step, .., cleanup }", &[]),
    row("recovery", Between(2, 2), Rule::Recovery, "recovery(retries = 3) { task, remedy }",
        &[required("retries", Kind::Retries)]),
    row("round_robin", MANY, Rule::RoundRobin, "round_robin(wrap_around = true) { first, second, .. }",
        &[optional("wrap_around", Kind::Flag)]),
    row("priority", GuardArms, Rule::Priority, "priority { guard => node, _ => node }", &[]),
    row("switch", PatternArms, Rule::Switch, "switch(|r| r.mode) { Pattern => node, .. }",
        &[value("closure", Kind::Scrutinee)]),
    row("control", MANY, Rule::Opaque, "control(value) { first, second, .. }", CONTROL),

    row("invert", ONE, Rule::Remap(F, S), "invert { child }", &[]),
    row("force_success", ONE, Rule::Remap(S, S), "force_success { child }", &[]),
    row("force_failure", ONE, Rule::Remap(F, F), "force_failure { child }", &[]),
    row("keep_running_until_failure", ONE, Rule::KeepRunning, "keep_running_until_failure { child }", &[]),
    row("repeat", ONE, Rule::Rerun(S), "repeat(3) { child }", RUNS),
    row("retry", ONE, Rule::Rerun(F), "retry(3) { child }", RUNS),
    row("run_once", ONE, Rule::RunOnce, "run_once { child }", &[]),
    row("timeout", ONE, Rule::Timeout, "timeout(30s) { child }", DURATION),
    row("delay", ONE, Rule::Wait, "delay(2s) { child }", DURATION),
    row("cooldown", ONE, Rule::Cooldown, "cooldown(5s) { child }", DURATION),
    row("rate", ONE, Rule::Rate, "rate(4hz) { child }", &[value("period", Kind::Period)]),
    row("finally", ONE, Rule::Transparent, "finally(|r| ..) { child }", &[value("closure", Kind::Hook)]),
    row("decorator", ONE, Rule::Opaque, "decorator(value) { child }", CONTROL),
];
