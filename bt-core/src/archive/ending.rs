//! Gives one node of the present tree the end that a saved node was owed. The tree is idle, and has no variables.

use core::cell::Cell;

use super::item::{Item, Saved};
use super::life::Life;
use super::pass::Stage;
use super::record::{Record, Tagged};
use super::stop::{Edits, Stop};
use super::transfer::{Medium, Visited};
use crate::model::NodeId;

/// A record, and those above it.
#[derive(Clone, Copy)]
pub(super) struct Lineage<'a> {
    pub record: &'a Record<'a>,
    pub parent: Option<&'a Lineage<'a>>,
}

impl<'a> Lineage<'a> {
    /// The nearest first.
    pub fn ancestors(&self) -> impl Iterator<Item = &'a Record<'a>> + use<'a> {
        core::iter::successors(self.parent, |lineage| lineage.parent).map(|lineage| lineage.record)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Ender<'a> {
    pub target: NodeId,
    pub saved: Lineage<'a>,
    pub has_ended: &'a Cell<bool>,
    /// Whether the current node is the target.
    pub is_there: bool,
}

impl Medium for Ender<'_> {
    fn visit(&mut self, stop: &Stop<'_>, node: &mut dyn Visited) {
        if !stop.node.holds(self.target) {
            return;
        }
        let (saved, looks, is_there) = (self.saved.record.looks, stop.node.looks, stop.node.info.id == self.target);
        let stop = Stop {
            stage: if is_there { Stage::End } else { Stage::Approach },
            edits: Edits { text: looks.text != saved.text, subject: looks.subject != saved.subject, settings: false },
            owed_end: is_there,
            ..*stop
        };
        let medium = &mut Self { is_there, ..*self };
        let archive = &mut stop.archive(medium, Life::Running);
        node.own(archive);
        if !is_there {
            node.children(archive);
        }
    }

    /// A variable gets the value that had its name, in the nearest node around the saved one.
    fn read(&mut self, item: Item) -> Saved<'_> {
        let find = |record: &Record<'_>| { record.entries }.position(|entry| entry.is(item));
        let record = match item {
            Item::Value(_) if !self.is_there => self.saved.ancestors().find(|record| find(record).is_some()),
            Item::Value(_) | Item::Progress if self.is_there => Some(self.saved.record),
            _ => None,
        };
        record.and_then(|record| { record.entries }.find(|entry| entry.is(item))).map_or(Saved::Absent, Tagged::saved)
    }

    fn ended(&mut self) {
        self.has_ended.set(true);
    }
}
