//! Reads the ports of a built-in node.

use std::time::Duration;

use super::keys::Keys;
use super::site::{Argument, Meaning, Measure, Outcome, Queue, Setting};
use super::spellings::{default_of, port_names};
use crate::import::literal::{self, Scalar};
use crate::import::place::{Mistake, Place};
use crate::import::read::Attribute;
use crate::import::script::{self, Expr, KeyUse, Script};
use crate::keywords::{Element, Format, Keyword, Kind, Literal, Port, Rule};
use crate::suggest;

/// The keys and constants that one place in the XML can name.
pub struct Names<'a> {
    pub keys: &'a mut Keys,
    pub scope: usize,
    pub constants: &'a [String],
}

impl Names<'_> {
    pub fn argument(&mut self, Attribute { name, value, .. }: &Attribute) -> Argument {
        match literal::key_name(value) {
            Some(key) => Argument::Key(self.keys.look_up(self.scope, if key == "=" { name } else { key })),
            None if value.is_empty() => Argument::Empty,
            None => Argument::Literal,
        }
    }

    fn constant(&self, name: &str) -> Option<Expr> {
        self.constants.iter().position(|constant| constant == name).map(Expr::Constant)
    }

    pub fn script(&mut self, attribute: &Attribute) -> Result<Script, Mistake> {
        script::parse(attribute, &mut |name| {
            self.constant(name).unwrap_or_else(|| Expr::Key(self.keys.look_up(self.scope, name)))
        })
    }
}

pub struct Reader<'a> {
    pub names: Names<'a>,
    pub place: &'a Place,
    pub id: &'a str,
    pub ports: &'a [Attribute],
    pub children: usize,
}

type Read<T> = Result<T, Mistake>;

fn no_value(Attribute { place, name, value }: &Attribute, help: impl std::fmt::Display) -> Mistake {
    place.mistake(format!("{value:?} is no value of the port `{name}`"), help)
}

impl Reader<'_> {
    pub fn meaning(&mut self, keyword: &'static Keyword) -> Read<Meaning> {
        let known = port_names(self.id).unwrap_or_default();
        if let Some(unknown) = self.ports.iter().find(|port| !port.value.is_empty() && !known.contains(&&*port.name)) {
            let help = match (suggest::nearest(&unknown.name, known.iter().copied()), known.join(" ")) {
                (Some(nearest), _) => format!("did you mean `{nearest}`?"),
                (None, all) if all.is_empty() => "remove it; if this is a node of your own, name it in `nodes`".into(),
                (None, all) => format!("its ports are: {all}; if this is a node of your own, name it in `nodes`"),
            };
            return Err(unknown.place.mistake(format!("`{}` has no port `{}`", self.id, unknown.name), help));
        }
        Ok(match self.id {
            "Script" | "ScriptCondition" => {
                Meaning::Script { script: self.script("code")?, answers: self.id != "Script" }
            }
            "SetBlackboard" => self.set()?,
            "UnsetBlackboard" => Meaning::Unset(self.bare_key("key")?),
            "WasEntryUpdated" | "SkipUnlessUpdated" | "WaitValueUpdate" => {
                let entry = self.port("entry")?;
                let key =
                    if let Argument::Key(key) = self.names.argument(&entry) { key } else { self.bare_key("entry")? };
                Meaning::Updated { key, skips: self.id == "SkipUnlessUpdated" }
            }
            "Precondition" => Meaning::Precondition { test: self.script("if")?, otherwise: self.outcome("else")? },
            "LoopInt" | "LoopDouble" => self.looping(Scalar::Number)?,
            "LoopBool" => self.looping(Scalar::Flag)?,
            "LoopString" => self.looping(Scalar::Text)?,
            "TryCatch" => match self.port("catch_on_halt")? {
                port if literal::flag(&port.value) == Some(false) => Meaning::Shared(Vec::new()),
                port => {
                    return Err(port
                        .place
                        .mistake("a halt cannot tick a node", "clean up in `_onHalted`, or in the steps' own `halt`"));
                }
            },
            _ if keyword.rule == Rule::Switch => {
                let mut operands = known.iter().map(|port| self.operand(port)).collect::<Read<Vec<_>>>()?;
                Meaning::Switch { variable: operands.remove(0), cases: operands }
            }
            _ => {
                let (Element::BuiltIn(_, ports) | Element::Nav2(_, ports)) = keyword.element else {
                    return Ok(Meaning::Subtree);
                };
                Meaning::Shared(ports.iter().map(|port| self.setting(keyword, port)).collect::<Read<_>>()?)
            }
        })
    }

    /// An empty one counts as omitted.
    fn port(&self, name: &str) -> Read<Attribute> {
        let default =
            || Some(Attribute { place: self.place.clone(), name: name.into(), value: default_of(name)?.into() });
        let given = self.ports.iter().find(|port| port.name == name && !port.value.is_empty());
        let missing =
            || self.place.mistake(format!("`{}` needs its port `{name}`", self.id), format!("add `{name}=\"..\"`"));
        given.cloned().or_else(default).ok_or_else(missing)
    }

    fn text_port(&self, name: &str) -> Read<Attribute> {
        self.ports.iter().find(|port| port.name == name).cloned().map_or_else(|| self.port(name), Ok)
    }

    fn script(&mut self, name: &str) -> Read<Script> {
        self.names.script(&self.port(name)?)
    }

    fn bare_key(&mut self, name: &str) -> Read<KeyUse> {
        let port = self.port(name)?;
        if let Some(key) = literal::key_name(&port.value) {
            return Err(no_value(
                &port,
                format!("a key's name is fixed when the tree is compiled; write `{name}=\"{key}\"`"),
            ));
        }
        Ok(self.names.keys.look_up(self.names.scope, &port.value))
    }

    fn operand(&mut self, name: &str) -> Read<Expr> {
        let port = self.text_port(name)?;
        Ok(match self.names.argument(&port) {
            Argument::Key(key) => Expr::Key(key),
            Argument::Literal | Argument::Empty => self.names.constant(&port.value).unwrap_or(Expr::Text(port.value)),
        })
    }

    fn outcome(&self, name: &str) -> Read<Outcome> {
        let port = self.port(name)?;
        let all = [Outcome::Success, Outcome::Failure, Outcome::Running, Outcome::Skipped];
        let outcome = all.into_iter().find(|outcome| format!("{outcome:?}").to_uppercase() == port.value);
        outcome.ok_or_else(|| no_value(&port, "write SUCCESS, FAILURE, RUNNING or SKIPPED"))
    }

    fn set(&mut self) -> Read<Meaning> {
        let (target, value) = (self.bare_key("output_key")?, self.text_port("value")?);
        let Argument::Key(source) = self.names.argument(&value) else {
            return Ok(Meaning::SetLiteral { target, value });
        };
        let text = format!("{} := {}", target.name, source.name);
        let body = Expr::Assign { target, value: Expr::Key(source).into(), updates: false };
        Ok(Meaning::Script { script: Script { place: value.place, text, body }, answers: false })
    }

    fn looping(&mut self, scalar: Scalar) -> Read<Meaning> {
        let port = self.port("queue")?;
        let parse = |text: &str| match (scalar, self.id) {
            (Scalar::Number, "LoopInt") => {
                literal::number(text).parse::<i32>().ok().map(|number| Expr::Number(number.into()))
            }
            (Scalar::Number, _) => {
                literal::number(text).parse().ok().filter(|number: &f64| number.is_finite()).map(Expr::Number)
            }
            (Scalar::Flag, _) => literal::flag(text).map(Expr::Flag),
            (Scalar::Text, _) => Some(Expr::Text(text.into())),
        };
        let items = literal::items(&port.value).map(parse).collect::<Option<_>>();
        let queue = match self.names.argument(&port) {
            Argument::Key(key) => Queue::Key(key),
            _ => Queue::Items(
                items
                    .ok_or_else(|| no_value(&port, "write items of the loop's type with `;` between, and no spaces"))?,
            ),
        };
        let item = self.port("value").ok().map(|value| match (self.names.argument(&value), &queue) {
            (Argument::Key(item), Queue::Key(queue)) if item.key == queue.key => {
                Err(no_value(&value, "give the item a key of its own"))
            }
            (Argument::Key(item), _) => Ok(item),
            _ => Err(no_value(&value, "an output needs a key, in braces")),
        });
        Ok(Meaning::Loop { queue, scalar, item: item.transpose()?, if_empty: self.outcome("if_empty")? })
    }

    fn setting(&mut self, keyword: &'static Keyword, Port(name, format): &Port) -> Read<Setting> {
        let named = |wanted: &str| keyword.params.iter().find(|param| param.name == wanted);
        let (param, measure) = match *format {
            Format::Count(param) => match named(param).map(|param| param.kind) {
                Some(Kind::Runs) => (named(param), Measure::Runs),
                Some(Kind::Retries) => (named(param), Measure::Retries),
                _ => (named(param), Measure::Threshold),
            },
            Format::Milliseconds(param) => (named(param), Measure::Milliseconds),
            Format::NonzeroMilliseconds(param) => (named(param), Measure::Timeout),
            Format::Hertz(param) => (named(param), Measure::Hertz),
            Format::Flag(param) => (named(param), Measure::Flag),
            Format::Fixed(_) => (None, Measure::Flag),
        };
        let attribute = self.port(name)?;
        let value = match self.names.argument(&attribute) {
            Argument::Key(key) => Err(key),
            _ => Ok(self.measured(measure, &attribute.value).map_err(|help| no_value(&attribute, help))?),
        };
        Ok(Setting { param, measure, attribute, value })
    }

    fn measured(&self, measure: Measure, text: &str) -> Result<Literal, String> {
        let text = if measure == Measure::Flag { text } else { literal::number(text) };
        let (count, children) = (text.parse().ok(), i64::try_from(self.children).unwrap_or(0));
        let milliseconds = || text.parse().ok().map(Duration::from_millis);
        let (literal, help) = match measure {
            Measure::Runs if text == "-1" => return Ok(Literal::Forever),
            Measure::Runs => (count.map(Literal::Count), "a whole number, or -1 for no limit".into()),
            Measure::Retries => (count.map(Literal::Count), "a whole number, 0 or more".into()),
            Measure::Threshold => {
                let count =
                    text.parse::<i16>().ok().map(|given| if given < 0 { children + 1 } else { 0 } + i64::from(given));
                let count =
                    count.filter(|count| (1..=children).contains(count)).and_then(|count| count.try_into().ok());
                (count.map(Literal::Count), format!("a number of children from 1 to {children}, or -1 for all"))
            }
            Measure::Timeout if milliseconds() == Some(Duration::ZERO) => return Ok(Literal::Duration(Duration::MAX)),
            Measure::Milliseconds | Measure::Timeout => {
                (milliseconds().map(Literal::Duration), "a whole number of milliseconds".into())
            }
            Measure::Hertz => {
                let period = text.parse().ok().and_then(|hertz: f64| Duration::try_from_secs_f64(hertz.recip()).ok());
                (period.map(Literal::Duration), "a number above 0".into())
            }
            Measure::Flag => (literal::flag(text).map(Literal::Flag), String::from("true or false")),
        };
        literal.ok_or_else(|| format!("write {help}, or a key in braces"))
    }
}
