//! Finds which of a node's saved children is which of its present ones.

use super::looks::{Looks, Sketch, Sketches, each_child};
use super::record::Record;
use crate::model::NodeId;

const UNPAIRED: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub looks: Looks,
    partner: u16,
    /// These three are only known of a present child.
    pub id: NodeId,
    size: u32,
    pub can_run: bool,
}

impl Candidate {
    const BLANK: Self = Self {
        looks: Looks { kind: 0, label: 0, subject: 0, arm: 0, text: 0, contents: 0 },
        partner: UNPAIRED,
        id: NodeId::ROOT,
        size: 0,
        can_run: false,
    };

    pub fn holds(&self, id: NodeId) -> bool {
        id.0.wrapping_sub(self.id.0) < self.size
    }

    pub fn is_leaf(&self) -> bool {
        self.size == 1
    }

    /// Its index in the other list.
    pub fn partner(&self) -> Option<usize> {
        (self.partner != UNPAIRED).then_some(self.partner.into())
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Pairing<'a> {
    pub saved: &'a [Candidate],
    pub present: &'a [Candidate],
}

/// Lends room on the stack for pairing so many children. No compiled node has more than the largest size holds.
pub(super) fn with_room(children: usize, work: &mut dyn FnMut(&mut [Candidate])) {
    #[inline(never)]
    fn of_size<const N: usize>(work: &mut dyn FnMut(&mut [Candidate])) {
        work(&mut [Candidate::BLANK; N]);
    }

    match children {
        0..=8 => of_size::<8>(work),
        9..=32 => of_size::<32>(work),
        33..=128 => of_size::<128>(work),
        _ => of_size::<1020>(work),
    }
}

impl<'a> Pairing<'a> {
    /// Pairs the children of `record` with those of `parent` in the outline. Without room for all, it pairs none.
    pub fn of(record: &Record<'_>, outline: Sketches<'_>, parent: Option<NodeId>, room: &'a mut [Candidate]) -> Self {
        let Some((saved, rest)) =
            room.split_at_mut_checked(record.children().count()).filter(|(saved, _)| !saved.is_empty())
        else {
            return Self::default();
        };
        saved.iter_mut().zip(record.children()).for_each(|(child, record)| child.looks = record.looks);
        let mut count = 0usize;
        each_child(outline, parent, &mut |&Sketch { info, looks, can_run }| {
            if let Some(slot) = rest.get_mut(count) {
                *slot = Candidate { looks, partner: UNPAIRED, id: info.id, size: info.size, can_run };
            }
            count = count.wrapping_add(1);
        });
        let present = rest.get_mut(..count).unwrap_or_default();
        Lists { saved, present, record, outline, guards_wait: true }.pair_all();
        Self { saved, present }
    }
}

struct Lists<'a> {
    saved: &'a mut [Candidate],
    present: &'a mut [Candidate],
    record: &'a Record<'a>,
    outline: Sketches<'a>,
    /// Guards are often alike, so they go by their branches first.
    guards_wait: bool,
}

/// Says whether a saved child and a present one may be the same.
type Test = fn(Looks, Looks) -> bool;

fn is_same_sort(one: Looks, other: Looks) -> bool {
    (one.kind, one.subject, one.arm) == (other.kind, other.subject, other.arm)
}

fn is_written_alike(one: Looks, other: Looks) -> bool {
    is_same_sort(one, other) && one.text == other.text
}

fn is_identical(one: Looks, other: Looks) -> bool {
    is_written_alike(one, other) && one.contents == other.contents
}

fn has_same_label(one: Looks, other: Looks) -> bool {
    one.label != 0 && one.label == other.label
}

fn unpaired(list: &[Candidate]) -> impl Iterator<Item = (usize, &Candidate)> {
    list.iter().enumerate().filter(|(_, child)| child.partner == UNPAIRED)
}

impl Lists<'_> {
    /// From the surest sign to the weakest. Each rule looks only at the children that are still unpaired.
    fn pair_all(mut self) {
        if self.saved.iter().map(|child| child.looks).eq(self.present.iter().map(|child| child.looks)) {
            return (0..self.saved.len()).for_each(|index| self.join(index, index));
        }
        self.apply_rules();
        self.guards_wait = false;
        self.guards_by_branch();
        self.apply_rules();
        self.edited_closure();
    }

    fn apply_rules(&mut self) {
        self.in_order(|one, other| has_same_label(one, other) && is_identical(one, other), false);
        self.where_as_many(has_same_label, true);
        // Of two branches that are alike, this takes the one that is behind the same guard.
        self.in_order(is_identical, true);
        self.in_order(is_identical, false);
        self.by_landmark(is_written_alike);
        self.where_as_many(is_written_alike, false);
        self.by_landmark(is_same_sort);
        self.where_as_many(|one, other| is_same_sort(one, other) && one.subject != 0, false);
    }

    fn guards_by_branch(&mut self) {
        for saved in 0..self.saved.len() {
            let branch = self.saved.get(saved.wrapping_add(1)).and_then(Candidate::partner);
            let present = branch.map_or(usize::MAX, |branch| branch.wrapping_sub(1));
            if let (Some(looks), Some(guard)) = (self.looks_if_unpaired(saved), self.present.get(present))
                && looks.is_guard()
                && guard.partner == UNPAIRED
                && !looks.is_labelled_otherwise(guard.looks)
                && is_identical(looks, guard.looks)
            {
                self.join(saved, present);
            }
        }
    }

    /// Whether either of the two has only moved up or down, so that what stands in its place is another node.
    fn either_has_moved(&self, saved: Looks, present: Looks) -> bool {
        let mut has_moved = false;
        (self.outline)(&mut |node| {
            let holder = unpaired(self.present).find(|(_, child)| child.holds(node.info.id));
            has_moved |= holder.is_some_and(|(_, child)| child.id != node.info.id) && saved.is_surely(node.looks);
            holder.is_some() || self.present.first().is_some_and(|child| node.holds(child.id))
        });
        has_moved
            || self.record.children().zip(&*self.saved).any(|(record, child)| {
                child.partner == UNPAIRED && record.has_beneath(&|looks| looks.is_surely(present))
            })
    }

    /// Joins two that differ, unless something says that they are two nodes.
    fn join_if_edited(&mut self, saved: usize, present: usize) {
        let (Some(one), Some(other)) = (self.saved.get(saved), self.present.get(present)) else { return };
        let mut partners = self.saved.iter().map(Candidate::partner).enumerate();
        let is_in_its_place =
            partners.all(|(index, place)| place.is_none_or(|place| (index < saved) == (place < present)));
        let is_alone =
            |list: &[Candidate]| list.iter().filter(|child| is_same_sort(one.looks, child.looks)).count() == 1;
        if (is_in_its_place || (one.looks.subject != 0 && is_alone(self.saved) && is_alone(self.present)))
            && !one.looks.is_labelled_otherwise(other.looks)
            && !self.either_has_moved(one.looks, other.looks)
        {
            self.join(saved, present);
        }
    }

    fn join(&mut self, saved: usize, present: usize) {
        if let (Some(one), Some(other)) = (self.saved.get_mut(saved), self.present.get_mut(present)) {
            (one.partner, other.partner) =
                (present.try_into().unwrap_or(UNPAIRED), saved.try_into().unwrap_or(UNPAIRED));
        }
    }

    fn looks_if_unpaired(&self, saved: usize) -> Option<Looks> {
        self.saved
            .get(saved)
            .filter(|child| child.partner == UNPAIRED && !(self.guards_wait && child.looks.is_guard()))
            .map(|child| child.looks)
    }

    /// The first with the first, and so on.
    fn in_order(&mut self, test: Test, after_same_sibling: bool) {
        for saved in 0..self.saved.len() {
            let Some(looks) = self.looks_if_unpaired(saved) else { continue };
            let before = |list: &[Candidate], index: usize| {
                list.get(index.wrapping_sub(1)).map_or(Looks::default(), |child| child.looks)
            };
            let found = unpaired(self.present).find(|&(index, child)| {
                test(looks, child.looks)
                    && (!after_same_sibling || test(before(self.saved, saved), before(self.present, index)))
            });
            if let Some((present, _)) = found {
                self.join(saved, present);
            }
        }
    }

    /// The same, but only if both lists have as many of them. A test that `is_sure` needs just one in each, and no other sign.
    fn where_as_many(&mut self, test: Test, is_sure: bool) {
        for saved in 0..self.saved.len() {
            let Some(looks) = self.looks_if_unpaired(saved) else { continue };
            let alike = |list: &[Candidate]| unpaired(list).filter(|(_, child)| test(looks, child.looks)).count();
            let found = unpaired(self.present).find(|(_, child)| test(looks, child.looks));
            match found.filter(|_| alike(self.saved) == alike(self.present)) {
                Some((present, _)) if !is_sure => self.join_if_edited(saved, present),
                Some((present, _)) if alike(self.saved) == 1 => self.join(saved, present),
                _ => {}
            }
        }
    }

    /// A branch that was edited is the one that still holds the node that was live in it.
    fn by_landmark(&mut self, test: Test) {
        for (saved, record) in self.record.children().enumerate() {
            let Some(looks) = self.looks_if_unpaired(saved) else { continue };
            let landmark = record.landmark();
            let holds_it = |child: &Candidate| {
                let mut is_found = false;
                (self.outline)(&mut |node| {
                    let is_within = child.holds(node.info.id);
                    is_found |= is_within && node.info.id != child.id && landmark.looks.is_surely(node.looks);
                    is_within || node.holds(child.id)
                });
                is_found
            };
            let mut holders = unpaired(self.present).filter(|(_, child)| test(looks, child.looks) && holds_it(child));
            if let (Some((present, holder)), None) = (holders.next(), holders.next())
                && (looks.text == holder.looks.text || !looks.is_labelled_otherwise(holder.looks))
                && !self.either_has_moved(looks, holder.looks)
            {
                drop(holders);
                self.join(saved, present);
            }
        }
    }

    /// A closure has no name to go by. So one that was edited is only known by all its siblings being the same.
    fn edited_closure(&mut self) {
        let only = |list: &[Candidate]| {
            let mut left = unpaired(list);
            left.next().filter(|_| left.next().is_none()).map(|(index, child)| (index, child.looks))
        };
        if let (Some((saved, one)), Some((present, other))) = (only(self.saved), only(self.present))
            && is_same_sort(one, other)
        {
            self.join_if_edited(saved, present);
        }
    }
}
