//! The operations that can fault. Each takes the place to blame.

#![expect(clippy::must_use_candidate, reason = "only generated code calls these")]

use core::time::Duration;

use bt_macros::tick_path;

use super::value::{Scratch, Value, whole};
use crate::import::errors::{Fault, OrFault, Spot};
use crate::state::Quorum;

type At = &'static Spot;

#[tick_path]
fn fitting<T>(value: Option<T>, at: At) -> OrFault<T> {
    value.ok_or(Fault::does_not_fit(at))
}

#[tick_path]
pub fn get<T>(key: Option<&T>, at: At) -> OrFault<&T> {
    key.ok_or(Fault::unset(at))
}

#[tick_path]
pub fn read<T>(key: Option<&T>, view: Option<fn(&T) -> Value<'_>>, at: At) -> OrFault<Value<'_>> {
    Ok(fitting(view, at)?(get(key, at)?))
}

/// A type that scripts do not know takes text, as its port would.
#[tick_path]
pub fn assign<T>(
    key: &mut Option<T>,
    value: Value<'_>,
    store: Option<fn(&mut Option<T>, Value<'_>) -> bool>,
    parser: Option<fn(&str) -> Option<T>>,
    at: At,
) -> OrFault<()> {
    match (store, value) {
        (Some(store), _) => return fitting(store(key, value).then_some(()), at),
        (None, Value::Text(text)) => *key = Some(fitting(fitting(parser, at)?(text), at)?),
        (None, Value::Number(_)) => return Err(Fault::does_not_fit(at)),
    }
    Ok(())
}

#[tick_path]
pub fn number(value: Value<'_>, at: At) -> OrFault<f64> {
    fitting(value.number(), at)
}

#[tick_path]
pub fn integer<T: TryFrom<i128>>(value: Value<'_>, at: At) -> OrFault<T> {
    fitting(value.number().and_then(whole).and_then(|whole| whole.try_into().ok()), at)
}

#[tick_path]
pub fn join<'a>(scratch: &'a mut Scratch, left: Value<'_>, right: Value<'_>, at: At) -> OrFault<Value<'a>> {
    fitting(scratch.join(&[left, right]), at)
}

#[tick_path]
pub fn add<'a>(scratch: &'a mut Scratch, left: Value<'_>, right: Value<'_>, at: At) -> OrFault<Value<'a>> {
    match (left, right) {
        (Value::Text(_), Value::Text(_)) => join(scratch, left, right, at),
        _ => Ok(Value::Number(number(left, at)? + number(right, at)?)),
    }
}

/// Copies a value whose key the script may assign before it is used.
#[tick_path]
pub fn hold<'a>(scratch: &'a mut Scratch, value: Value<'_>, at: At) -> OrFault<Value<'a>> {
    match value {
        Value::Number(number) => Ok(Value::Number(number)),
        Value::Text(_) => fitting(scratch.join(&[value]), at),
    }
}

#[tick_path]
#[expect(clippy::float_cmp, reason = "two infinities have no difference")]
fn are_close(left: f64, right: f64) -> bool {
    left == right || (left - right).abs() <= f32::EPSILON.into()
}

#[tick_path]
pub fn equal(left: Value<'_>, right: Value<'_>, at: At) -> OrFault<bool> {
    match (left, right) {
        (Value::Text(left), Value::Text(right)) => Ok(left == right),
        _ => Ok(are_close(number(left, at)?, number(right, at)?)),
    }
}

#[tick_path]
pub fn order(left: Value<'_>, right: Value<'_>, at: At) -> OrFault<Option<core::cmp::Ordering>> {
    match (left, right) {
        (Value::Text(left), Value::Text(right)) => Ok(Some(left.cmp(right))),
        _ => Ok(number(left, at)?.partial_cmp(&number(right, at)?)),
    }
}

/// For a `Switch`, where no mismatch is a fault.
#[tick_path]
pub fn matches(variable: OrFault<Value<'_>>, case: OrFault<Value<'_>>) -> bool {
    match (variable, case) {
        (Ok(Value::Text(variable)), Ok(Value::Text(case))) if variable == case => true,
        (Ok(variable), Ok(case)) => variable.number().zip(case.number()).is_some_and(|(a, b)| are_close(a, b)),
        _ => false,
    }
}

/// `None` is forever.
#[tick_path]
pub fn runs(value: Value<'_>, at: At) -> OrFault<Option<u32>> {
    if integer(value, at) == Ok(-1) { Ok(None) } else { integer(value, at).map(Some) }
}

#[tick_path]
pub fn milliseconds(value: Value<'_>, at: At) -> OrFault<Duration> {
    integer(value, at).map(Duration::from_millis)
}

#[tick_path]
pub fn timeout(value: Value<'_>, at: At) -> OrFault<Duration> {
    milliseconds(value, at).map(|limit| if limit.is_zero() { Duration::MAX } else { limit })
}

#[tick_path]
pub fn period(hertz: Value<'_>, at: At) -> OrFault<Duration> {
    fitting(Duration::try_from_secs_f64(number(hertz, at)?.recip()).ok(), at)
}

/// A number of children, and whether it was given as "all but".
#[tick_path]
pub fn threshold(value: Value<'_>, children: u8, at: At) -> OrFault<(u8, bool)> {
    let given: i16 = integer(value, at)?;
    let count = if given < 0 { i16::from(children) + 1 + given } else { given };
    Ok((fitting(u8::try_from(count).ok().filter(|count| (1..=children).contains(count)), at)?, given < 0))
}

#[tick_path]
pub fn quorum((success, skips_succeed): (u8, bool), (failure, _): (u8, bool)) -> Quorum {
    Quorum { success, skips_succeed, failure }
}
