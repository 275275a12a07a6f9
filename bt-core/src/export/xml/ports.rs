//! Writes a node's arguments as BehaviorTree.CPP reads them.

use alloc::format;
use alloc::string::{String, ToString};
use core::time::Duration;

use crate::model::{Format, NodeInfo, Port};

pub fn value(Port(name, format): &Port, node: NodeInfo) -> String {
    let literal = |parameter| node.row.literals.iter().find(|&&(name, _)| name == parameter).map(|&(_, value)| value);
    // Their counts are `int`, and their times `unsigned`.
    let milliseconds = |nanos: i128| nanos.unsigned_abs().div_ceil(1_000_000).min(u32::MAX.into());
    let written = match *format {
        Format::Count(parameter) => literal(parameter).map(|count| count.min(i32::MAX.into()).to_string()),
        Format::Milliseconds(parameter) => literal(parameter).map(|nanos| milliseconds(nanos).to_string()),
        Format::NonzeroMilliseconds(parameter) => {
            literal(parameter).map(|nanos| milliseconds(nanos).max(1).to_string())
        }
        Format::Hertz(parameter) => literal(parameter).map(hertz),
        Format::Flag(parameter) => literal(parameter).map(|flag| (flag != 0).to_string()),
        Format::Fixed(value) => Some(value.into()),
    };
    written.unwrap_or_else(|| format!("{{{name}_{}}}", node.id()))
}

/// The shortest frequency that has this period, to the nanosecond: `60`, and not `59.9999988`.
fn hertz(nanos: i128) -> String {
    let period = Duration::from_nanos(nanos.try_into().unwrap_or(u64::MAX).max(1));
    let exact = period.as_secs_f64().recip();
    let mut rounded = (0..f64::DIGITS as usize).filter_map(|decimals| format!("{exact:.decimals$e}").parse().ok());
    rounded.find(|hertz: &f64| Duration::try_from_secs_f64(hertz.recip()) == Ok(period)).unwrap_or(exact).to_string()
}
