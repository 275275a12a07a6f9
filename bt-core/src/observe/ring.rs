use crate::model::Event;
use crate::traits::Observer;

/// Keeps the last `N` events [of nodes](Event::is_of_a_node), at eight bytes each, with no allocator.
///
/// ```
/// use bt_core::describe::{Describe, NodeId};
/// use bt_core::observe::{Event, Ring};
/// use bt_core::prelude::*;
///
/// let mut tree = tree! { invert { "sensor": always_success } };
/// let mut ring = Ring::<2>::new();
/// tree.tick_observed(&mut (), &mut ring);
///
/// let names: Vec<_> = ring.iter().filter_map(|event| tree.node(event.node())).map(|node| node.name()).collect();
/// assert_eq!(names, ["sensor", "invert"]);
/// assert_eq!(ring.iter().last(), Some(Event::Result(NodeId::ROOT, Status::Failure)));
/// assert_eq!(ring.dropped(), 2);
/// ```
#[derive(Clone, Debug)]
pub struct Ring<const N: usize> {
    slots: [Option<Event>; N],
    /// The oldest slot, which is written next.
    next: usize,
    heard: u64,
}

impl<const N: usize> Ring<N> {
    /// An empty ring.
    #[must_use]
    pub const fn new() -> Self {
        Self { slots: [None; N], next: 0, heard: 0 }
    }

    /// The events that are kept, oldest first.
    #[must_use]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Event> {
        self.slots.iter().skip(self.next).chain(self.slots.iter().take(self.next)).flatten().copied()
    }

    /// How many older events were overwritten.
    #[must_use]
    pub fn dropped(&self) -> u64 {
        self.heard.saturating_sub(N as u64)
    }
}

impl<const N: usize> Default for Ring<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> Observer for Ring<N> {
    #[inline]
    fn event(&mut self, event: Event) {
        if !event.is_of_a_node() {
            return;
        }
        self.heard = self.heard.wrapping_add(1);
        if let Some(slot) = self.slots.get_mut(self.next) {
            *slot = Some(event);
            self.next = if self.next + 1 == N { 0 } else { self.next + 1 };
        }
    }
}
