//! A spec as `tree!` syntax.

use std::fmt;

use bt_syntax::keywords::{Children, Kind, Style};

use super::node::{Embedding, FOREVER, Spec, TIME_STEP};

/// How a node's numbers are written.
#[derive(Clone, Copy)]
pub enum Numbers {
    /// With this id.
    Literals(u32),
    /// As expressions, or else closures, over the variables `id`, `number` and `duration`, where it can be.
    Variables { closures: bool },
}

/// The keyword and its arguments.
pub fn head(spec: &Spec, numbers: Numbers) -> String {
    let arguments = spec.keyword.params.iter().filter_map(|param| {
        let value = argument(spec, param.kind, numbers)?;
        Some(if param.style == Style::Positional { value } else { format!("{} = {value}", param.name) })
    });
    format!("{}({})", spec.keyword.name, arguments.collect::<Vec<_>>().join(", "))
}

fn argument(spec: &Spec, kind: Kind, numbers: Numbers) -> Option<String> {
    let id = if let Numbers::Literals(id) = numbers { id.to_string() } else { "id".into() };
    let setting = |literal: String, variable: &str| match numbers {
        Numbers::Literals(_) => literal,
        Numbers::Variables { closures: true } => format!("move |_| {variable}"),
        Numbers::Variables { closures: false } => variable.into(),
    };
    let number = spec.number(kind);
    Some(match kind {
        Kind::Action => format!("Act({id})"),
        Kind::Condition => format!("Ask({id})"),
        Kind::Control => "Rogue".into(),
        Kind::Effect => format!("move |w| w.ask({id})"),
        Kind::Hook => format!("move |w| w.clean_up({id})"),
        Kind::Gauge => "|w| w.choose(5)".into(),
        Kind::On => "1".into(),
        Kind::Off => if let Numbers::Literals(_) = numbers { "3" } else { "1 + 2" }.into(),
        Kind::Scrutinee => format!("|w| w.choose({})", spec.children.len()),
        Kind::MakeFuture => format!("move |w| Act({id}).as_future(w)"),
        Kind::Halt if spec.keyword.param(Kind::MakeFuture).is_some() => format!("move |w| Act({id}).halt(w)"),
        Kind::Runs if number == FOREVER => "forever".into(),
        Kind::Runs | Kind::Retries => setting(number.to_string(), "number"),
        Kind::Flag => setting((number > 0).to_string(), "number > 0"),
        Kind::Duration | Kind::Period => setting(format!("{}ms", number * TIME_STEP), "duration"),
        Kind::Successes if number as usize == spec.children.len() => "all".into(),
        Kind::Successes | Kind::Failures => number.to_string(),
        Kind::Start | Kind::Halt | Kind::Done | Kind::Tree | Kind::Lens => return None,
    })
}

/// `head`, and the children in the form that its keyword takes.
pub fn with_children(spec: &Spec, head: &str, children: &[String]) -> String {
    let entry = |(index, child): (usize, &String)| {
        let is_last = index + 1 == children.len();
        match spec.keyword.children {
            Children::GuardArms if index % 2 == 1 => format!("{child},"),
            Children::GuardArms | Children::PatternArms if is_last => format!("_ => {child}"),
            Children::GuardArms => format!("{child} =>"),
            Children::PatternArms => format!("{index} => {child},"),
            Children::Between(..) | Children::Guarded => format!("{child},"),
        }
    };
    let entries: Vec<String> = children.iter().enumerate().map(entry).collect();
    if entries.is_empty() { head.into() } else { format!("{head} {{ {} }}", entries.join(" ")) }
}

fn write(spec: &Spec, next_id: &mut u32, in_named_tree: bool) -> String {
    let id = *next_id;
    *next_id += 1;
    let Some(embedding) = spec.embedding() else {
        let children: Vec<String> = spec.children.iter().map(|child| write(child, next_id, in_named_tree)).collect();
        return with_children(spec, &head(spec, Numbers::Literals(id)), &children);
    };
    let root = &spec.children[0];
    let is_named = matches!(embedding, Embedding::Named | Embedding::NamedAndProjected) && !holds_future(root);
    let root = format!("context = World; #[allow(all)] {}", write(root, next_id, is_named));
    let tree = if is_named {
        format!("{{ tree! {{ struct Named{id}; {root} }} Named{id}::new() }}")
    } else {
        format!("tree! {{ {root} }}")
    };
    let tree = if embedding == Embedding::Borrowed { format!("Box::leak(Box::new({tree}))") } else { tree };
    let lens = if embedding.is_projected() { format!(", context = |w| w.part({id})") } else { String::new() };
    // A named tree must spell the type.
    if embedding == Embedding::Boxed || in_named_tree {
        format!("subtree::<BoxedTree>(Box::new({tree}){lens})")
    } else {
        format!("subtree({tree}{lens})")
    }
}

/// A named tree cannot.
fn holds_future(spec: &Spec) -> bool {
    spec.keyword.param(Kind::MakeFuture).is_some()
        || (spec.embedding().is_none() && spec.children.iter().any(holds_future))
}

impl fmt::Display for Spec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&write(self, &mut 0, false))
    }
}

impl fmt::Debug for Spec {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
