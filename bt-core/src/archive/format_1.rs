//! Reads format 1, which has each node's fields in reading order and nothing that tells the nodes apart. So it only fits the
//! tree that wrote it. Needs the feature `format-1`.

use crc::{CRC_64_XZ, Crc, NoTable};

use super::error::SnapshotError;
use super::item::{Item, Saved};
use super::life::{Life, Restored};
use super::mismatch::Difference;
use super::pass::{Pass, Stage};
use super::progress::Reader;
use super::stop::Stop;
use super::transfer::{Medium, Visited};
use super::walk::{WholeTree, walk};
use crate::model::{HeldParameter, Shape};

/// By the byte that stands for each.
const LIVES: [Life; 3] = [Life::Idle, Life::Running, Life::Suspended];

/// A bit of that byte. Without it, a suspended `finally` or `cooldown` has a short record.
const LONG_RECORDS: u8 = 0x80;

/// The ids of the parameters that are `mut` and were not saved, or the reverse. The writer guessed which to save.
type Exceptions = [Option<u32>; 3];

pub(super) fn restore(pass: &Pass<'_>, tree: &mut dyn WholeTree, contents: &[u8]) -> Result<(), SnapshotError> {
    let (&shape, rest) = contents.split_first_chunk().ok_or(SnapshotError::Damaged)?;
    let exceptions = exceptions(tree, u64::from_le_bytes(shape)).ok_or(SnapshotError::OtherShape)?;
    let (&first, records) = rest.split_first().ok_or(SnapshotError::Damaged)?;
    let life = *LIVES.get(usize::from(first & !LONG_RECORDS)).ok_or(SnapshotError::Damaged)?;
    for stage in [Stage::Trial, Stage::All] {
        tree.reset();
        let has_long_records = first & LONG_RECORDS != 0;
        let stream = &mut Stream { pass, records, position: 0, has_long_records, exceptions, wants_context: false };
        walk(pass, stage, tree, &mut |stop, top| {
            let mut stop = *stop;
            stop.arrival.life = life;
            stream.visit(&stop, top);
        });
        if stream.position != records.len() {
            pass.fail(SnapshotError::Damaged);
        }
        if stage == Stage::Trial || pass.result().is_err() {
            tree.give_up();
        }
    }
    pass.result().inspect_err(|_| tree.reset())
}

fn is_saved(parameter: &HeldParameter, exceptions: Exceptions) -> bool {
    parameter.is_mut != exceptions.contains(&Some(parameter.id))
}

/// Tries them all, until the tree has the saved shape.
fn exceptions(tree: &dyn WholeTree, saved: u64) -> Option<Exceptions> {
    const HASH: Crc<u64, NoTable> = Crc::<u64, NoTable>::new(&CRC_64_XZ);

    let fits = |&exceptions: &Exceptions| {
        saved
            == tree.shape(&|Shape { nodes, parameters }| {
                let hash = HASH;
                // This takes up the CRC where the macro left it.
                let mut digest = hash.digest_with_initial((!nodes).reverse_bits());
                parameters
                    .iter()
                    .filter(|parameter| is_saved(parameter, exceptions))
                    .for_each(|parameter| digest.update(parameter.words));
                digest.finalize()
            })
    };
    // The least id above that one.
    let after = |id: Option<u32>| {
        let next = core::cell::Cell::new(None::<u32>);
        tree.shape(&|shape| {
            let later = shape.parameters.iter().map(|parameter| parameter.id).filter(|&other| Some(other) > id);
            next.set(later.chain(next.get()).min());
            0
        });
        next.get()
    };
    let later = |id: Option<u32>| core::iter::successors(after(id), move |&id| after(Some(id))).map(Some);
    let pairs = || later(None).flat_map(|first| later(first).map(move |second| [first, second, None]));
    let triples = pairs().flat_map(|[first, second, _]| later(second).map(move |third| [first, second, third]));
    [[None; 3]].into_iter().chain(later(None).map(|first| [first, None, None])).chain(pairs()).chain(triples).find(fits)
}

struct Stream<'a> {
    pass: &'a Pass<'a>,
    records: &'a [u8],
    position: usize,
    has_long_records: bool,
    exceptions: Exceptions,
    wants_context: bool,
}

impl<'a> Stream<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let taken = self.records.get(self.position..).and_then(|rest| rest.get(..length));
        self.position = self.position.saturating_add(length);
        if taken.is_none() {
            self.pass.fail(SnapshotError::Damaged);
        }
        taken.filter(|_| self.pass.result().is_ok())
    }

    /// The user's bytes: their length, the bytes, and whether there were any to save.
    fn blob(&mut self) -> Option<&'a [u8]> {
        let length = u32::from_le_bytes(*self.take(size_of::<u32>())?.first_chunk()?);
        let (&is_there, bytes) = self.take(length.try_into().ok()?)?.split_last()?;
        (is_there != 0).then_some(bytes)
    }
}

impl Medium for Stream<'_> {
    fn visit(&mut self, stop: &Stop<'_>, node: &mut dyn Visited) {
        let life = if stop.arrival.life == Life::Passed { Life::Idle } else { stop.arrival.life };
        if life.is_in_run() && !stop.arrival.can_run {
            return self.pass.fail(SnapshotError::Damaged);
        }
        let archive = &mut Stop { owed_end: true, ..*stop }.archive(self, life);
        node.own(archive);
        archive.life = life;
        node.children(archive);
    }

    fn field(&mut self, bytes: &mut [u8]) -> bool {
        self.take(bytes.len()).map(|saved| bytes.iter_mut().zip(saved).for_each(|(to, from)| *to = *from)).is_some()
    }

    fn read(&mut self, item: Item) -> Saved<'_> {
        let bytes = if matches!(item, Item::Writes(_)) { self.take(size_of::<u32>()) } else { self.blob() };
        match (bytes, item) {
            (Some(rest), _) => Saved::Bytes(Reader { rest, is_postcard: true }),
            (None, Item::Lasting(_)) if self.pass.result().is_ok() => Saved::Unset,
            (None, _) => Saved::Absent,
        }
    }

    fn refuse(&mut self, _: Item, error: SnapshotError) {
        self.pass.fail(error);
    }

    fn misfit(&mut self, _: Difference, _: &'static str) {
        self.pass.fail(SnapshotError::Damaged);
    }

    fn owes_start(&mut self, _: bool) -> bool {
        self.take(1).is_some_and(|byte| byte != [0])
    }

    fn raise(&mut self, raised: u8) {
        self.wants_context |= raised == super::record::flag::WANTS_CONTEXT;
    }

    fn needs_part(&self, how: Option<Restored>) -> bool {
        how == Some(Restored::CarryOn)
    }

    fn has_long_record(&self) -> bool {
        self.has_long_records
    }

    fn has_parameter(&self, parameter: &HeldParameter) -> bool {
        is_saved(parameter, self.exceptions)
    }

    fn has_all_keys_at_top(&self) -> bool {
        true
    }

    fn rewind(&mut self, to: Option<usize>) -> Option<usize> {
        let wanted_context = core::mem::take(&mut self.wants_context);
        self.position = to.filter(|_| wanted_context).unwrap_or(self.position);
        (to.is_none() || wanted_context).then_some(self.position)
    }
}
