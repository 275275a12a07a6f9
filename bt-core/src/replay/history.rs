//! The ticks in which something happened, within a memory limit.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec;
use alloc::vec::Vec;

use super::entry::{IDLE, Stamp, node_and_state};

pub type NamedText = (Box<str>, Box<str>);

#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub stamp: Stamp,
    /// How many ticks after this one had the same events and note, and changed nothing.
    pub repeats: u64,
    pub changes: Box<[u32]>,
    pub events: Option<Box<Events>>,
    pub note: Box<str>,
    pub values: Box<[NamedText]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Events {
    pub halts: Box<[(u32, Option<u32>)]>,
    pub failures: Box<[(u32, u32)]>,
}

impl Frame {
    fn heap_bytes(&self) -> usize {
        let events =
            |events: &Events| size_of::<Events>() + size_of_val(&*events.halts) + size_of_val(&*events.failures);
        let values = self.values.iter().map(|(name, text)| size_of::<NamedText>() + name.len() + text.len());
        size_of_val(&*self.changes) + self.events.as_deref().map_or(0, events) + self.note.len() + values.sum::<usize>()
    }

    /// The queue may hold twice the room that it uses.
    fn bytes(&self) -> usize {
        2 * size_of::<Self>() + self.heap_bytes()
    }

    pub fn next_tick(&self) -> u64 {
        self.stamp.tick + self.repeats + 1
    }

    fn is_repeated_by(&self, next: &Self) -> bool {
        next.stamp.tick == self.next_tick()
            && next.changes.is_empty()
            && next.values.is_empty()
            && (&next.events, &next.note) == (&self.events, &self.note)
    }
}

#[derive(Clone, Debug)]
pub struct History {
    /// The oldest tick that is kept, and the states and values just before it.
    pub first_tick: u64,
    pub initial: Vec<u8>,
    pub initial_values: BTreeMap<Box<str>, Box<str>>,
    pub frames: VecDeque<Frame>,
    pub limit: usize,
    pub has_dropped: bool,
    bytes: usize,
}

impl History {
    pub fn new(nodes: usize, limit: usize) -> Self {
        let (initial_values, frames) = Default::default();
        Self { first_tick: 0, initial: vec![IDLE; nodes], initial_values, frames, limit, has_dropped: false, bytes: 0 }
    }

    pub fn push(&mut self, frame: Frame) {
        if frame.heap_bytes() == 0 {
            return;
        }
        if let Some(latest) = self.frames.back_mut().filter(|latest| latest.is_repeated_by(&frame)) {
            latest.repeats += frame.repeats + 1;
            return;
        }
        self.bytes += frame.bytes();
        self.frames.push_back(frame);
        while self.bytes > self.limit
            && let Some(oldest) = self.frames.pop_front()
        {
            for (node, state) in oldest.changes.iter().copied().map(node_and_state) {
                self.initial[node] = state;
            }
            self.bytes -= oldest.bytes();
            (self.first_tick, self.has_dropped) = (oldest.next_tick(), true);
            self.initial_values.extend(oldest.values);
        }
        self.frames.shrink_to(2 * self.frames.len());
    }
}
