//! What a snapshot does at the top of a tree. `nodes` saves or restores all beneath.

use crate::archive::{Archive, Life, Restored, Sink, SnapshotError, open, seal};
use crate::protocol::{Fingerprint, Forget, Phase, Shape, on_unwind};

/// By the byte that stands for each.
const LIVES: [Life; 3] = [Life::Idle, Life::Running, Life::Suspended];

/// A bit of that byte. See [`Archive::has_long_record`].
const LONG_RECORDS: u8 = 0x80;

pub fn save<T: Shape + ?Sized>(
    tree: &mut T,
    sink: &mut dyn Sink,
    nodes: impl FnOnce(&mut T, &mut Archive<'_>),
) -> Result<(), SnapshotError> {
    let life: u8 = match tree.__phase() {
        Phase::Idle | Phase::Skipped => 0,
        Phase::Running | Phase::Restarted | Phase::Restored => 1,
        Phase::Suspended | Phase::CleanedUp => 2,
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

pub fn restore<T: Shape + ?Sized>(
    tree: &mut T,
    bytes: &[u8],
    how: Restored,
    nodes: impl FnOnce(&mut T, &mut Archive<'_>),
) -> Result<(), SnapshotError> {
    if tree.__phase().is_running() || tree.__owes_end() {
        return Err(SnapshotError::Running);
    }
    let records = open(bytes, tree.__fingerprint(0, Fingerprint::OfShape))?;
    tree.__forget(Forget::AT_RESET);
    let fill = |tree: &mut T| {
        Archive::restore(records, how, |archive| {
            transfer_life(archive, 0);
            let phase = match (archive.life, how) {
                (Life::Running, Restored::CarryOn) => Phase::Restored.announced(),
                (Life::Running, Restored::StartAgain) => Phase::Restarted.announced(),
                (Life::Suspended, _) => Phase::Suspended.announced(),
                _ => Phase::Idle,
            };
            nodes(tree, archive);
            tree.__set_phase(phase);
        })
    };
    on_unwind(&mut *tree, |tree| fill(tree), |tree| abandon(*tree)).inspect_err(|_| abandon(tree))
}

fn transfer_life(archive: &mut Archive<'_>, life: u8) {
    let byte = archive.exchange(life);
    archive.has_long_records = byte & LONG_RECORDS != 0;
    let life = LIVES.get(usize::from(byte & !LONG_RECORDS));
    archive.require(life.is_some());
    archive.life = life.copied().unwrap_or(Life::Idle);
}

/// Resets a tree that is half restored. Nothing in it has been started.
fn abandon(tree: &mut (impl Shape + ?Sized)) {
    tree.__forget(Forget::DEBTS);
    tree.__forget(Forget::AT_RESET);
}
