//! The ticks in which something happened, within a memory limit.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use crate::model::{NodeId, Status};
use crate::observe::NodeState;

/// A change is a node's id above this many bits of state. `page/recording.js` reads the same codes.
const STATE_BITS: u32 = 3;

fn code(state: NodeState) -> u8 {
    match state {
        NodeState::Idle => 0,
        NodeState::Ticked(Status::Running) => 1,
        NodeState::Ticked(Status::Success) => 2,
        NodeState::Ticked(Status::Failure) => 3,
        NodeState::Halted => 4,
        NodeState::Skipped => 5,
    }
}

#[derive(Clone)]
pub struct Frame {
    pub tick: u64,
    /// How many ticks after this one had the same halts, failures and note, and changed nothing.
    pub repeats: u64,
    pub changes: Box<[u32]>,
    /// The top of a halted branch, and who halted it.
    pub halts: Box<[(u32, Option<u32>)]>,
    /// A node, and the one that caused its failure.
    pub failures: Box<[(u32, u32)]>,
    pub note: Box<str>,
}

impl Frame {
    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.changes) + size_of_val(&*self.halts) + size_of_val(&*self.failures) + self.note.len()
    }

    /// The queue may hold twice the room that it uses.
    fn bytes(&self) -> usize {
        2 * size_of::<Self>() + self.heap_bytes()
    }

    fn next_tick(&self) -> u64 {
        self.tick + self.repeats + 1
    }

    fn is_repeated_by(&self, next: &Self) -> bool {
        next.tick == self.next_tick()
            && next.changes.is_empty()
            && (&next.halts, &next.failures, &next.note) == (&self.halts, &self.failures, &self.note)
    }

    fn apply_to(&self, states: &mut [u8]) {
        for change in &self.changes {
            states[(change >> STATE_BITS) as usize] = (change % (1 << STATE_BITS)) as u8;
        }
    }
}

#[derive(Clone)]
pub struct History {
    /// The oldest tick that is kept, and the states just before it.
    pub first_tick: u64,
    pub initial: Vec<u8>,
    pub frames: VecDeque<Frame>,
    pub limit: usize,
    latest: Vec<u8>,
    bytes: usize,
}

impl History {
    pub fn new(nodes: usize, limit: usize) -> Self {
        Self {
            first_tick: 0,
            initial: vec![0; nodes],
            frames: VecDeque::new(),
            limit,
            latest: vec![0; nodes],
            bytes: 0,
        }
    }

    /// `None` if the node is in that state already.
    pub fn change(&self, id: NodeId, state: NodeState) -> Option<u32> {
        (self.latest[id.index()] != code(state)).then(|| (id.0 << STATE_BITS) + u32::from(code(state)))
    }

    pub fn push(&mut self, frame: Frame) {
        if frame.heap_bytes() == 0 {
            return;
        }
        if let Some(latest) = self.frames.back_mut().filter(|latest| latest.is_repeated_by(&frame)) {
            latest.repeats += 1;
            return;
        }
        frame.apply_to(&mut self.latest);
        self.bytes += frame.bytes();
        self.frames.push_back(frame);
        while self.bytes > self.limit
            && let Some(oldest) = self.frames.pop_front()
        {
            oldest.apply_to(&mut self.initial);
            self.bytes -= oldest.bytes();
            self.first_tick = oldest.next_tick();
        }
        self.frames.shrink_to(2 * self.frames.len());
    }
}
