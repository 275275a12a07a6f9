use core::time::Duration;

use super::journal_bytes::{RECORD_START, numbers_of, put_number};
use crate::archive::parcel::{self, Put};
use crate::model::{Event, NodeId, TreeId};
use crate::traits::Observer;

/// A ring of `BYTES` bytes that keeps the latest ticks that differed from the one before, with their times. It needs no allocator.
///
/// Such a tick takes about ten bytes, and two for each node that it reached. A tick that repeats the one before takes none. `bt view`
/// opens a [dump](Self::dump) in the replay page. If another tree is ticked, the journal starts over.
///
/// ```
/// use bt_core::{export, observe::Journal, prelude::*};
/// use core::time::Duration;
///
/// let mut tree = tree! { context = Duration; sleep(10s) };
/// let mut journal = Journal::<64>::new();
/// for millis in 0..=10_000 {
///     let mut now = Duration::from_millis(millis);
///     journal.set_time(now);
///     tree.tick_observed(&mut now, &mut journal);
/// }
///
/// let mut file = Vec::<u8>::new(); // or a serial port, or flash
/// export::description(&tree, |bytes| file.extend(bytes));
/// journal.dump(|bytes| file.extend(bytes));
/// assert!(file.len() < 200);
/// ```
#[derive(Clone, Debug)]
pub struct Journal<const BYTES: usize> {
    ring: [u8; BYTES],
    /// Where the next byte goes, and how many before it are in use.
    head: usize,
    used: usize,
    /// The sizes of the latest record, of its events, and of the events of the record before.
    record_bytes: usize,
    event_bytes: usize,
    earlier_event_bytes: usize,
    last_node: NodeId,
    /// The root was interrupted in this call, so a halt of it is no new call.
    is_recovering: bool,
    next_tick: u64,
    micros: u64,
    tree: TreeId,
}

impl<const BYTES: usize> Journal<BYTES> {
    /// An empty journal. It is all zeros, so a `static` one takes no flash.
    #[must_use]
    pub const fn new() -> Self {
        const { assert!(BYTES >= 32, "a journal needs at least 32 bytes") };
        Self {
            ring: [0; BYTES],
            head: 0,
            used: 0,
            record_bytes: 0,
            event_bytes: 0,
            earlier_event_bytes: 0,
            last_node: NodeId::ROOT,
            is_recovering: false,
            next_tick: 0,
            micros: 0,
            tree: TreeId::UNKNOWN,
        }
    }

    /// Gives the time of the ticks that follow. It is kept to the microsecond.
    pub fn set_time(&mut self, now: Duration) {
        self.micros = now.as_secs().saturating_mul(1_000_000).saturating_add(now.subsec_micros().into());
    }

    /// Passes the contents to `write`, in pieces: at most `BYTES` + 22 bytes in all. The journal goes on undisturbed, and every
    /// later release opens the dump.
    pub fn dump(&self, mut write: impl FnMut(&[u8])) {
        let (newer, older) = self.ring.split_at_checked(self.head).unwrap_or_default();
        let contents = |put: Put<'_>| {
            put(last(older, self.used.saturating_sub(newer.len())));
            put(last(newer, self.used));
        };
        parcel::send(parcel::JOURNAL, self.tree.to_bits(), &contents, &mut write);
    }

    fn put(&mut self, byte: u8) {
        if let Some(slot) = self.ring.get_mut(self.head) {
            *slot = byte;
        }
        self.head = if self.head + 1 == BYTES { 0 } else { self.head + 1 };
        self.used = BYTES.min(self.used + 1);
        self.record_bytes = self.record_bytes.saturating_add(1);
    }

    fn put_number(&mut self, number: u64) {
        put_number(number, |byte| self.put(byte));
    }

    /// `distance` is at most `BYTES`.
    fn behind_head(&self, distance: usize) -> usize {
        self.head.checked_sub(distance).unwrap_or_else(|| self.head + BYTES - distance)
    }

    fn repeats_the_record_before(&self) -> bool {
        let byte = |distance| self.ring.get(self.behind_head(distance));
        self.event_bytes == self.earlier_event_bytes
            && self.record_bytes.saturating_add(self.event_bytes) <= self.used
            && (1..=self.event_bytes).all(|distance| byte(distance) == byte(distance + self.record_bytes))
    }

    /// The latest tick is always written, so that a dump shows how far it got. It is taken back here if it was no news.
    fn begin_record(&mut self) {
        if self.repeats_the_record_before() {
            (self.head, self.used) = (self.behind_head(self.record_bytes), self.used - self.record_bytes);
        }
        (self.earlier_event_bytes, self.event_bytes, self.record_bytes) = (self.event_bytes, 0, 0);
        self.last_node = NodeId::ROOT;
        self.put(RECORD_START);
        self.put_number(self.next_tick);
        self.put_number(self.micros);
        self.next_tick = self.next_tick.wrapping_add(1);
    }
}

fn last(bytes: &[u8], count: usize) -> &[u8] {
    bytes.get(bytes.len().saturating_sub(count)..).unwrap_or_default()
}

impl<const BYTES: usize> Default for Journal<BYTES> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const BYTES: usize> Observer for Journal<BYTES> {
    fn event(&mut self, event: Event) {
        if let Event::Began(tree) = event
            && core::mem::replace(&mut self.tree, tree) != tree
        {
            self.used = 0;
        }
        if event.begins_call(self.is_recovering) {
            self.is_recovering = matches!(event, Event::Interrupted(_));
            self.begin_record();
        }
        let (before, Some((number, fault))) = (self.record_bytes, numbers_of(event, self.last_node)) else { return };
        self.put_number(number);
        if let Some(kind) = fault {
            self.put_number(kind);
        }
        self.last_node = event.node();
        self.event_bytes = self.event_bytes.saturating_add(self.record_bytes - before);
    }
}
