//! What a snapshot does at the top of a tree. `nodes` saves or restores all beneath.

use crate::archive::{Archive, Life, Restored, Sink, SnapshotError, open, seal};
use crate::protocol::{Fingerprint, Forget, Phase, Pickup, Shape, on_unwind};

/// By the byte that stands for each.
const LIVES: [Life; 3] = [Life::Idle, Life::Running, Life::Suspended];

pub fn save<T: Shape + ?Sized>(
    tree: &mut T,
    sink: &mut dyn Sink,
    nodes: impl FnOnce(&mut T, &mut Archive<'_>),
) -> Result<(), SnapshotError> {
    let life: u8 = match tree.__phase() {
        Phase::Idle | Phase::Skipped => 0,
        Phase::Running | Phase::Restored => 1,
        Phase::Suspended => 2,
        Phase::Interrupted => return Err(SnapshotError::Interrupted),
    };
    seal(sink, tree.__fingerprint(0, Fingerprint::OfShape), |sink| {
        Archive::save(sink, |archive| {
            transfer_life(archive, life);
            nodes(tree, archive);
        })
    })
}

pub fn restore<T: Shape + ?Sized>(
    tree: &mut T,
    bytes: &[u8],
    how: Restored,
    nodes: impl FnOnce(&mut T, &mut Archive<'_>),
) -> Result<(), SnapshotError> {
    if matches!(tree.__phase(), Phase::Running | Phase::Restored) || tree.__owes_end() {
        return Err(SnapshotError::Running);
    }
    let records = open(bytes, tree.__fingerprint(0, Fingerprint::OfShape))?;
    tree.__forget(Forget::Everything);
    let fill = |tree: &mut T| {
        Archive::restore(records, how, |archive| {
            transfer_life(archive, 0);
            let pickup = if archive.carries_on() { Pickup::Restored } else { Pickup::Suspended };
            let phase = if archive.life.is_in_run() { Phase::before(pickup) } else { Phase::Idle };
            nodes(tree, archive);
            *tree.__phase() = phase;
        })
    };
    on_unwind(&mut *tree, |tree| fill(tree), |tree| abandon(*tree)).inspect_err(|_| abandon(tree))
}

fn transfer_life(archive: &mut Archive<'_>, life: u8) {
    let life = LIVES.get(usize::from(archive.exchange(life)));
    archive.require(life.is_some());
    archive.life = life.copied().unwrap_or(Life::Idle);
}

/// Resets a tree that is half restored. Nothing in it has been started.
fn abandon(tree: &mut (impl Shape + ?Sized)) {
    tree.__forget(Forget::Debts);
    tree.__forget(Forget::Everything);
}
