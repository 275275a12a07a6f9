//! Adds up the most that each node of a tree could write.

use super::item::Item;
use super::life::Life;
use super::progress::Writer;
use super::record::{put_head, put_settings, value_name};
use super::sink::Buffer;
use super::stop::Stop;
use super::transfer::{Medium, Visited};

pub(super) struct Measuring {
    pub total: usize,
    pub largest_value: usize,
}

/// A tag, and a length.
const ENTRY: usize = 1 + size_of::<u32>();

impl Measuring {
    fn add(&mut self, bytes: usize) {
        self.total = self.total.saturating_add(bytes);
    }
}

impl Medium for Measuring {
    fn visit(&mut self, stop: &Stop<'_>, node: &mut dyn Visited) {
        let mut head = Buffer { bytes: &mut [], length: 0 };
        put_head(&mut head, stop.node.looks);
        put_settings(&mut head, stop.node.info.row.identity.settings);
        let own = [Life::Running, Life::Suspended, Life::Rerun].map(|life| {
            let mut own = Self { total: 0, ..*self };
            node.own(&mut stop.archive(&mut own, life));
            own.total
        });
        let name = stop.node.saved_name().len().wrapping_add(2);
        for bytes in [head.length, name, own.into_iter().fold(0, usize::max), ENTRY] {
            self.add(bytes);
        }
        node.children(&mut stop.archive(self, Life::Idle));
    }

    fn field(&mut self, bytes: &mut [u8]) -> bool {
        self.add(bytes.len().wrapping_add(1));
        true
    }

    fn write(&mut self, item: Item, _: &mut dyn FnMut(&mut Writer<'_>)) -> bool {
        self.add(ENTRY);
        self.add(if matches!(item, Item::Writes(_)) { size_of::<u32>() } else { self.largest_value });
        if let Item::Value(name) | Item::Lasting(name) | Item::Writes(name) = item {
            self.add(value_name(name).len().wrapping_add(1));
        }
        true
    }
}
