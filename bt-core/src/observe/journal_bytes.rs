//! What a `Journal` holds. A record is a zero byte and then numbers: the tick, the microseconds, and one for each event.
//!
//! Each number is raised by one and written as LEB128, so no other byte is zero, and a reader finds the first whole record
//! in a ring. An event is its code, below the zigzag distance from the node of the event before.

use crate::model::{Event, FaultKind, NodeId, Status};

pub const RECORD_START: u8 = 0;
const CODE_BITS: u32 = 3;
const FAULT_CODE: u64 = 7;

/// By code.
#[cfg(feature = "replay")]
const EVENTS: [fn(NodeId) -> Event; 7] = [
    Event::Tick,
    |node| Event::Result(node, Status::Running),
    |node| Event::Result(node, Status::Success),
    |node| Event::Result(node, Status::Failure),
    Event::Halt,
    Event::Skipped,
    Event::Interrupted,
];

/// A fault is followed by its kind. Only the events of nodes are kept.
pub fn numbers_of(event: Event, before: NodeId) -> Option<(u64, Option<u64>)> {
    let (code, kind) = match event {
        Event::Tick(_) => (0, None),
        Event::Result(_, Status::Running) => (1, None),
        Event::Result(_, Status::Success) => (2, None),
        Event::Result(_, Status::Failure) => (3, None),
        Event::Halt(_) => (4, None),
        Event::Skipped(_) => (5, None),
        Event::Interrupted(_) => (6, None),
        Event::Fault(_, FaultKind::Unset) => (FAULT_CODE, Some(0)),
        Event::Fault(_, FaultKind::DoesNotFit) => (FAULT_CODE, Some(1)),
        Event::Began(_) | Event::Ended | Event::Unwinding(_) => return None,
    };
    let distance = u64::from(event.node().0.abs_diff(before.0)) * 2 - u64::from(event.node() < before);
    Some((distance << CODE_BITS | code, kind))
}

pub fn put_number(number: u64, mut put: impl FnMut(u8)) {
    let mut rest = number.saturating_add(1);
    while rest > 0 {
        let low = rest.to_le_bytes()[0] & 0x7F;
        rest >>= 7;
        put(if rest > 0 { low | 0x80 } else { low });
    }
}

#[cfg(feature = "replay")]
pub struct JournalRecord {
    pub tick: u64,
    pub micros: u64,
    pub events: alloc::vec::Vec<Event>,
}

/// `None` stands for one that makes no sense.
#[cfg(feature = "replay")]
pub fn records(bytes: &[u8]) -> impl Iterator<Item = Option<JournalRecord>> {
    let number = |bytes: &[u8]| {
        let add = |high: u64, low: &u8| high.checked_mul(0x80).map(|high| high | u64::from(low & 0x7F));
        bytes.iter().rev().try_fold(0, add).filter(|_| bytes.last().is_some_and(|&last| last < 0x80))?.checked_sub(1)
    };
    bytes.split(|&byte| byte == RECORD_START).skip(1).map(move |record| {
        let mut numbers = record.split_inclusive(|&byte| byte < 0x80).map(number);
        let (tick, micros) = (numbers.next()??, numbers.next()??);
        let (mut events, mut node) = (alloc::vec::Vec::new(), NodeId::ROOT);
        while let Some(number) = numbers.next() {
            let (distance, code) = (u32::try_from(number? >> CODE_BITS).ok()?, number? % (1 << CODE_BITS));
            let step = if distance % 2 == 0 { u32::checked_add } else { u32::checked_sub };
            node = NodeId(step(node.0, distance.div_ceil(2))?);
            events.push(match EVENTS.get(usize::try_from(code).ok()?) {
                Some(event) => event(node),
                None if numbers.next()?? == 0 => Event::Fault(node, FaultKind::Unset),
                None => Event::Fault(node, FaultKind::DoesNotFit),
            });
        }
        Some(JournalRecord { tick, micros, events })
    })
}
