//! One use of one element.

use std::fmt::Write;

use crate::import::literal::Scalar;
use crate::import::place::{Mistake, Place};
use crate::import::read::Attribute;
use crate::import::script::{Expr, KeyUse, Script};
use crate::keywords::{Keyword, Literal, Param};

pub struct Site {
    pub place: Place,
    /// The node's, as format 4 spells it, or for a subtree the tree's.
    pub id: String,
    pub label: Option<String>,
    /// Its ports and conditions, as format 4 spells them.
    pub attributes: Vec<Attribute>,
    pub conditions: Vec<(Condition, Script)>,
    /// `None` for a node of the user's.
    pub keyword: Option<&'static Keyword>,
    pub meaning: Meaning,
    /// The key of each name in its conditions and its meaning.
    pub keys: Vec<usize>,
}

pub enum Meaning {
    /// A node that `tree!` has too.
    Shared(Vec<Setting>),
    Subtree,
    /// With `Action`, `Condition`, `Control` or `Decorator`, if its tag or its model says which.
    Users {
        category: Option<String>,
        ports: Vec<Given>,
    },
    /// `answers` if its last statement's truth is the node's result.
    Script {
        script: Script,
        answers: bool,
    },
    SetLiteral {
        target: KeyUse,
        value: Attribute,
    },
    Unset(KeyUse),
    Precondition {
        test: Script,
        otherwise: Outcome,
    },
    Switch {
        variable: Expr,
        cases: Vec<Expr>,
    },
    Loop {
        queue: Queue,
        scalar: Scalar,
        item: Option<KeyUse>,
        if_empty: Outcome,
    },
    Updated {
        key: KeyUse,
        skips: bool,
    },
}

pub struct Given {
    pub attribute: Attribute,
    pub argument: Argument,
}

impl Given {
    /// For a literal whose port turns out to be an output.
    pub fn needs_a_key(&self) -> Mistake {
        let Attribute { place, name, value } = &self.attribute;
        let key = Some(value.trim_matches(['{', '}'])).filter(|key| !key.is_empty()).unwrap_or(name);
        place.mistake(format!("the output `{name}` needs a key"), format!("write `{name}=\"{{{key}}}\"`, or remove it"))
    }
}

pub enum Argument {
    Key(KeyUse),
    Literal,
    Empty,
}

pub enum Queue {
    Key(KeyUse),
    Items(Vec<Expr>),
}

/// A port of a shared node.
pub struct Setting {
    /// `None` for one that `tree!` lacks.
    pub param: Option<&'static Param>,
    pub measure: Measure,
    pub attribute: Attribute,
    pub value: Result<Literal, KeyUse>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Runs,
    Retries,
    Threshold,
    Milliseconds,
    Timeout,
    Hertz,
    Flag,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Outcome {
    Success,
    Failure,
    Running,
    Skipped,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    FailureIf,
    SuccessIf,
    SkipIf,
    While,
    OnSuccess,
    OnFailure,
    Post,
    OnHalted,
}

impl Condition {
    pub const ALL: [(&str, Self); 8] = [
        ("_failureIf", Self::FailureIf),
        ("_successIf", Self::SuccessIf),
        ("_skipIf", Self::SkipIf),
        ("_while", Self::While),
        ("_onSuccess", Self::OnSuccess),
        ("_onFailure", Self::OnFailure),
        ("_post", Self::Post),
        ("_onHalted", Self::OnHalted),
    ];

    pub fn is_question(self) -> bool {
        matches!(self, Self::FailureIf | Self::SuccessIf | Self::SkipIf | Self::While)
    }
}

impl Site {
    pub fn has(&self, condition: Condition) -> bool {
        self.conditions.iter().any(|&(other, _)| other == condition)
    }

    pub fn scripts(&self) -> impl Iterator<Item = &Script> {
        let own = match &self.meaning {
            Meaning::Script { script, .. } | Meaning::Precondition { test: script, .. } => Some(script),
            _ => None,
        };
        self.conditions.iter().map(|(_, script)| script).chain(own)
    }

    pub fn is_skipped_by_conditions(&self) -> bool {
        self.has(Condition::SkipIf) || self.has(Condition::While)
    }

    /// Whether its own logic can answer Skipped when no child did.
    pub fn skips(&self) -> bool {
        match &self.meaning {
            Meaning::Shared(settings) => settings
                .iter()
                .any(|setting| setting.param.is_none() && !matches!(setting.value, Ok(Literal::Flag(false)))),
            Meaning::Precondition { otherwise: outcome, .. } | Meaning::Loop { if_empty: outcome, .. } => {
                *outcome == Outcome::Skipped
            }
            Meaning::Updated { skips, .. } => *skips,
            _ => false,
        }
    }

    /// The node on one line, as descriptions give it: `FollowPath(path="{path}")`.
    pub fn source(&self) -> String {
        let mut source = if matches!(self.meaning, Meaning::Subtree) {
            format!("SubTree(ID={:?}", self.id)
        } else {
            self.id.clone()
        };
        let mut is_open = matches!(self.meaning, Meaning::Subtree);
        for Attribute { name, value, .. } in &self.attributes {
            let before = if std::mem::replace(&mut is_open, true) { ", " } else { "(" };
            let value = value.split_whitespace().collect::<Vec<_>>().join(" ");
            _ = write!(source, "{before}{name}=\"{value}\"");
        }
        source + if is_open { ")" } else { "" }
    }

    /// What a child is for, under a `Switch`.
    pub fn arm(&self, child: usize) -> Option<&str> {
        let Meaning::Switch { .. } = self.meaning else { return None };
        let case = self.attributes.iter().find(|attribute| attribute.name == format!("case_{}", child + 1));
        Some(case.map_or("else", |case| &case.value))
    }
}
