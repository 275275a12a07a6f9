use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::mem;
use std::sync::{Arc, Mutex};

use super::lock::lock;
use super::log::assert_same_log;
use crate::archive::Writer;
use crate::model::Status;
use crate::traits::{Action, Condition};

/// Makes leaves that work with any context, answer as told, and write their calls to one log.
///
/// A leaf gives its answers in order, across runs, and then repeats the last.
///
/// ```
/// use bt_core::{Status::*, prelude::*, testing::Script};
///
/// let script = Script::new();
/// let mut tree = tree! {
///     reactive_sequence {
///         condition(script.condition("clear", [true, false])),
///         action(script.action("drive", [Running])),
///     }
/// };
/// tree.tick(&mut ());
/// script.assert_calls(["check clear: true", "start drive", "tick drive: Running"]);
/// tree.tick(&mut ());
/// script.assert_calls(["check clear: false", "halt drive"]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Script(Arc<Mutex<Vec<String>>>);

impl Script {
    /// A script with an empty log.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// An action that logs `start NAME`, `tick NAME: STATUS` and `halt NAME`.
    ///
    /// # Panics
    ///
    /// If there are no answers.
    #[track_caller]
    pub fn action(&self, name: impl Into<String>, answers: impl IntoIterator<Item = Status>) -> ScriptedAction {
        ScriptedAction(Actor::new(self, name.into(), answers))
    }

    /// A condition that logs `check NAME: ANSWER`.
    ///
    /// # Panics
    ///
    /// If there are no answers.
    #[track_caller]
    pub fn condition(&self, name: impl Into<String>, answers: impl IntoIterator<Item = bool>) -> ScriptedCondition {
        ScriptedCondition(Actor::new(self, name.into(), answers))
    }

    /// Empties the log and returns it.
    #[must_use]
    pub fn take_calls(&self) -> Vec<String> {
        mem::take(&mut lock(&self.0))
    }

    /// Empties the log and compares it, as [`assert_same_log`] does.
    #[track_caller]
    pub fn assert_calls<'a>(&self, expected: impl IntoIterator<Item = &'a str>) {
        assert_same_log(self.take_calls(), expected);
    }
}

#[derive(Clone, Debug)]
struct Actor<T> {
    script: Script,
    name: String,
    /// Last first.
    answers: Vec<T>,
    last: T,
}

impl<T: Copy + core::fmt::Display> Actor<T> {
    #[track_caller]
    fn new(script: &Script, name: String, answers: impl IntoIterator<Item = T>) -> Self {
        let mut answers: Vec<T> = answers.into_iter().collect();
        let Some(last) = answers.pop() else { panic!("the scripted leaf `{name}` needs at least one answer") };
        answers.reverse();
        Self { script: script.clone(), name, answers, last }
    }

    fn log(&self, call: &str) {
        lock(&self.script.0).push(format!("{call} {}", self.name));
    }

    fn answer(&mut self, call: &str) -> T {
        let answer = self.answers.pop().unwrap_or(self.last);
        lock(&self.script.0).push(format!("{call} {}: {answer}", self.name));
        answer
    }
}

/// Made by [`Script::action`].
#[derive(Clone, Debug)]
pub struct ScriptedAction(Actor<Status>);

impl<C> Action<C> for ScriptedAction {
    fn start(&mut self, _: &mut C) {
        self.0.log("start");
    }

    fn tick(&mut self, _: &mut C) -> Status {
        self.0.answer("tick")
    }

    fn halt(&mut self, _: &mut C) {
        self.0.log("halt");
    }
}

/// Made by [`Script::condition`].
#[derive(Clone, Debug)]
pub struct ScriptedCondition(Actor<bool>);

impl<C> Condition<C> for ScriptedCondition {
    fn check(&mut self, _: &C) -> bool {
        self.0.answer("check")
    }

    fn save_progress(&self, _: &mut Writer<'_>) {}
}
