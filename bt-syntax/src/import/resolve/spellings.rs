//! The names of the built-in nodes and their ports, in both formats.

use crate::keywords::{Arity, Element, KEYWORDS, Keyword, Rule, XML_ONLY};

fn id_of(keyword: &Keyword) -> Option<&'static str> {
    match keyword.element {
        Element::BuiltIn(id, _) | Element::Nav2(id, _) => Some(id),
        Element::Declared(..) | Element::UsersOwn => None,
    }
}

pub fn ids<'a>() -> impl Iterator<Item = &'a str> {
    KEYWORDS.iter().chain(XML_ONLY).filter_map(|keyword| id_of(keyword))
}

/// With the ID as format 4 spells it.
pub fn built_in(id: &str) -> Option<(&'static Keyword, &'static str)> {
    let id = match id {
        "SequenceStar" => "SequenceWithMemory",
        "RetryUntilSuccesful" => "RetryUntilSuccessful",
        _ => id,
    };
    KEYWORDS.iter().chain(XML_ONLY).find_map(|keyword| Some((keyword, id_of(keyword).filter(|known| *known == id)?)))
}

pub const BLACKBOARD_CHECKS: [&str; 4] =
    ["BlackboardCheckInt", "BlackboardCheckDouble", "BlackboardCheckString", "BlackboardCheckBool"];

/// What to write for a node that format 4 has dropped.
pub fn replacement(id: &str) -> Option<&'static str> {
    Some(match id {
        "SubTreePlus" => "`<SubTree>`, with `_autoremap` for `__autoremap`, in a file with `BTCPP_format=\"4\"`",
        _ if BLACKBOARD_CHECKS.contains(&id) => "`<Precondition if=\"a == b\" else=\"FAILURE\">`",
        "FallbackStar" => "`<Fallback>`",
        "ManualSelector" => "a `<Switch2>` to `<Switch6>` on a key that the program sets",
        "remap" => "an attribute of the `<SubTree>`: `internal=\"{external}\"`",
        _ => return None,
    })
}

pub fn respelt_port<'a>(keyword: &Keyword, port: &'a str) -> &'a str {
    match (keyword.rule, port) {
        (Rule::Parallel, "threshold" | "success_threshold") => "success_count",
        (Rule::Parallel, "failure_threshold") => "failure_count",
        _ => port,
    }
}

/// `None` if the node is not built in.
pub fn port_names(id: &str) -> Option<Vec<&'static str>> {
    const SWITCH: [&str; 7] = ["variable", "case_1", "case_2", "case_3", "case_4", "case_5", "case_6"];
    let (keyword, id) = built_in(id)?;
    let names: &[&str] = match (id, keyword.children) {
        ("Script" | "ScriptCondition", _) => &["code"],
        ("SetBlackboard", _) => &["output_key", "value"],
        ("UnsetBlackboard", _) => &["key"],
        ("WasEntryUpdated" | "SkipUnlessUpdated" | "WaitValueUpdate", _) => &["entry"],
        ("Precondition", _) => &["if", "else"],
        ("LoopInt" | "LoopDouble" | "LoopBool" | "LoopString", _) => &["queue", "value", "if_empty"],
        ("TryCatch", _) => &["catch_on_halt"],
        (_, Arity::Between(children, _)) if keyword.rule == Rule::Switch => &SWITCH[..children],
        _ => {
            let (Element::BuiltIn(_, ports) | Element::Nav2(_, ports)) = keyword.element else { return None };
            return Some(ports.iter().map(|port| port.0).collect());
        }
    };
    Some(names.into())
}

/// No two built-in nodes have a port of one name and differ in this.
pub fn default_of(port: &str) -> Option<&'static str> {
    Some(match port {
        "success_count" => "-1",
        "failure_count" | "max_failures" | "number_of_retries" => "1",
        "hz" => "10",
        "then_skip" => "true",
        "catch_on_halt" => "false",
        "else" => "FAILURE",
        "if_empty" => "SUCCESS",
        _ => return None,
    })
}

/// Gives the keywords in a message their names in XML.
pub fn in_xml_words(message: &str) -> String {
    let respell = |code: &str| {
        let (name, arguments) = code.split_once('(').unwrap_or((code, ""));
        match crate::keywords::find(name).and_then(id_of) {
            Some(id) if arguments == "forever)" => format!("{id} num_attempts=\"-1\""),
            Some(id) => id.into(),
            None if name == "retries" => "number_of_retries".into(),
            None => code.into(),
        }
    };
    let pieces =
        message.split('`').enumerate().map(|(index, piece)| if index % 2 == 1 { respell(piece) } else { piece.into() });
    pieces.collect::<Vec<_>>().join("`")
}
