//! What a snapshot does at the top of a tree. `nodes` saves or restores all beneath.

use crate::archive::{Archive, Life, Restored, Sink, SnapshotError, open, seal};
use crate::protocol::{AnyTree, Cut, Fingerprint, Forget, Phase, on_unwind};

/// By the byte that stands for each.
const LIVES: [Life; 3] = [Life::Idle, Life::Running, Life::Suspended];

/// A bit of that byte. See [`Archive::has_long_record`].
const LONG_RECORDS: u8 = 0x80;

pub fn save<T: AnyTree + ?Sized>(
    tree: &mut T,
    sink: &mut dyn Sink,
    nodes: impl FnOnce(&mut T, &mut Archive<'_>),
) -> Result<(), SnapshotError> {
    let life: u8 = match tree.__phase() {
        Phase::Idle => 0,
        Phase::Running | Phase::Restarted | Phase::Restored => 1,
        Phase::Suspended => 2,
        Phase::Interrupted => return Err(SnapshotError::Interrupted),
    };
    seal(sink, tree.__fingerprint(0, Fingerprint::OfShape), |sink| {
        let life_at = sink.length();
        let has_long_records = Archive::save(sink, |archive| {
            transfer_life(archive, life);
            nodes(tree, archive);
        })?;
        if let Some(byte) = sink.written().and_then(|written| written.get_mut(life_at)).filter(|_| has_long_records) {
            *byte |= LONG_RECORDS;
        }
        Ok(())
    })
}

/// `give_up` makes the cut of that name.
pub fn restore<T: AnyTree + ?Sized>(
    tree: &mut T,
    bytes: &[u8],
    how: Restored,
    nodes: impl FnOnce(&mut T, &mut Archive<'_>),
    give_up: impl Fn(&mut T),
) -> Result<(), SnapshotError> {
    if tree.__phase().is_running() || tree.__needs_context(Cut::Sweep) {
        return Err(SnapshotError::Running);
    }
    let records = open(bytes, tree.__fingerprint(0, Fingerprint::OfShape))?;
    tree.__forget(Forget::AT_RESET);
    let fill = |tree: &mut T| {
        Archive::restore(records, how, |archive| {
            transfer_life(archive, 0);
            nodes(tree, archive);
        })
    };
    // Nothing in a tree that is half restored has been started, so it is reset without a halt.
    let abandon = |tree: &mut T| {
        give_up(tree);
        tree.__forget(Forget::AT_RESET);
    };
    on_unwind(&mut *tree, |tree| fill(tree), |tree| abandon(tree)).inspect_err(|_| abandon(tree))
}

fn transfer_life(archive: &mut Archive<'_>, life: u8) {
    let byte = archive.exchange(life);
    archive.has_long_records = byte & LONG_RECORDS != 0;
    let life = LIVES.get(usize::from(byte & !LONG_RECORDS));
    archive.require(life.is_some());
    archive.life = life.copied().unwrap_or(Life::Idle);
}
