//! One pass over a tree that saves or restores it. A node has one function for both, so they cannot disagree.

use core::cell::Cell;
use core::time::Duration;

use super::codec::{Codec, Coding};
use super::error::SnapshotError;
use super::progress::{PROGRESS, Reader, Writer};
use super::sink::{Sink, fill_in_length};
use super::wire::Wire;

/// How a tree goes on from a snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Restored {
    /// For a process that restarted. The tree is as if suspended: it keeps its place, its timers stand still until the next
    /// tick, and running actions get `start` again. Nothing is called for the run that died.
    StartAgain,
    /// For a game that saved its context too. The run goes on exactly, with no `start`. An action or a control that has fields
    /// and does not [save them](crate::snapshot) starts again, as a `future` does, and until then is owed a halt.
    CarryOn,
}

/// Where a node stood when the snapshot was taken. Its parent knows. An idle node's own state is stale, and is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Life {
    Idle,
    /// Idle, beneath a node whose next start drops suspended progress.
    Abandoned,
    /// Idle, and its next entry is `Again`.
    Rerun,
    Suspended,
    Running,
}

impl Life {
    #[must_use]
    pub fn is_in_run(self) -> bool {
        matches!(self, Self::Suspended | Self::Running)
    }

    /// Of a child that is not running.
    #[must_use]
    pub fn idle(self) -> Self {
        if self == Self::Abandoned { self } else { Self::Idle }
    }
}

enum Medium<'a> {
    Saving(&'a mut dyn Sink),
    Restoring(&'a Cell<&'a [u8]>, Restored),
    /// Only finds out whether a timer is running.
    Asking(&'a Cell<bool>),
}

/// After an error it does nothing, so that nodes need not check each step.
pub struct Archive<'a> {
    medium: Medium<'a>,
    error: &'a Cell<Option<SnapshotError>>,
    /// Of the current node.
    pub(crate) life: Life,
    /// How many children that has.
    pub(crate) children: usize,
    /// The time on its clock, if that can be reached.
    pub(crate) now: Option<Duration>,
}

/// Hides an archive's lifetime, to pass it through a subtree's `context` closure.
pub trait Lend {
    fn lend(&mut self, to: &mut dyn FnMut(&mut Archive<'_>));
}

impl Lend for Archive<'_> {
    fn lend(&mut self, to: &mut dyn FnMut(&mut Archive<'_>)) {
        to(self);
    }
}

type Outcome = Result<(), SnapshotError>;

impl<'a> Archive<'a> {
    fn new(medium: Medium<'a>, error: &'a Cell<Option<SnapshotError>>) -> Self {
        Self { medium, error, life: Life::Idle, children: 0, now: None }
    }

    pub(crate) fn save(sink: &mut dyn Sink, pass: impl FnOnce(&mut Archive<'_>)) -> Outcome {
        let error = Cell::new(None);
        pass(&mut Archive::new(Medium::Saving(sink), &error));
        error.get().map_or(Ok(()), Err)
    }

    pub(crate) fn restore(records: &[u8], how: Restored, pass: impl FnOnce(&mut Archive<'_>)) -> Outcome {
        let (rest, error) = (Cell::new(records), Cell::new(None));
        let mut archive = Archive::new(Medium::Restoring(&rest, how), &error);
        pass(&mut archive);
        archive.require(rest.get().is_empty());
        error.get().map_or(Ok(()), Err)
    }

    /// Whether a timer is running in a tree that is.
    pub(crate) fn finds_timer(pass: impl FnOnce(&mut Archive<'_>)) -> bool {
        let (found, error) = (Cell::new(false), Cell::new(None));
        pass(&mut Archive { life: Life::Running, ..Archive::new(Medium::Asking(&found), &error) });
        found.get()
    }

    /// Moves on to a node. Parents rely on it that one which cannot run is not running.
    pub(crate) fn enter(&mut self, life: Life, children: usize, can_run: bool) {
        (self.life, self.children) = (life, children);
        self.require(can_run || !life.is_in_run());
    }

    pub(crate) fn note_timer(&self) {
        if let (Medium::Asking(found), Life::Running) = (&self.medium, self.life) {
            found.set(true);
        }
    }

    /// False after an error. The user's code must not be called then, since a variable may be missing.
    pub(crate) fn is_sound(&self) -> bool {
        self.error.get().is_none()
    }

    pub(crate) fn restores(&self) -> bool {
        matches!(self.medium, Medium::Restoring(..))
    }

    /// Whether the current node is being restored into a run that was never interrupted.
    pub(crate) fn carries_on(&self) -> bool {
        matches!(self.medium, Medium::Restoring(_, Restored::CarryOn)) && self.life == Life::Running
    }

    pub(crate) fn fail(&self, error: SnapshotError) {
        self.error.set(self.error.get().or(Some(error)));
    }

    /// Refuses restored state that no run could have reached.
    pub(crate) fn require(&self, holds: bool) {
        if !holds && self.restores() {
            self.fail(SnapshotError::Damaged);
        }
    }

    fn take(&self, length: usize) -> Option<&'a [u8]> {
        let (Medium::Restoring(rest, _), true) = (&self.medium, self.is_sound()) else { return None };
        let parts = rest.get().split_at_checked(length);
        self.require(parts.is_some());
        rest.set(parts?.1);
        Some(parts?.0)
    }

    pub(crate) fn bytes(&mut self, bytes: &mut [u8]) {
        if let Medium::Saving(sink) = &mut self.medium {
            sink.put(bytes);
        } else if let Some(saved) = self.take(bytes.len()) {
            bytes.iter_mut().zip(saved).for_each(|(to, from)| *to = *from);
        }
    }

    /// Saves it, or overwrites it.
    pub fn field<T: Wire>(&mut self, field: &mut T) {
        let mut bytes = field.to_bytes();
        self.bytes(bytes.as_mut());
        if self.restores() {
            T::from_bytes(bytes).map_or_else(|| self.require(false), |saved| *field = saved);
        }
    }

    /// Saves `value` and gives it back, or else gives what was saved.
    pub(crate) fn exchange<T: Wire>(&mut self, mut value: T) -> T {
        self.field(&mut value);
        value
    }

    /// Bytes of the user's: their length, what `write` wrote, and whether it took part. It gives them in a restore.
    fn blob(&mut self, name: &'static str, write: &mut dyn FnMut(&mut Writer<'_>)) -> Option<&'a [u8]> {
        let Medium::Saving(sink) = &mut self.medium else {
            let length = self.exchange(0u32);
            let (&flag, bytes) = self.take(length.try_into().ok()?)?.split_last()?;
            return (flag != 0).then_some(bytes);
        };
        let at = sink.length();
        sink.put(&0u32.to_le_bytes());
        let mut writer = Writer { sink: &mut **sink, took_part: false, failed: false };
        write(&mut writer);
        let Writer { took_part, failed, .. } = writer;
        sink.put(&[took_part.into()]);
        if fill_in_length(&mut **sink, at).is_none() || failed {
            self.fail(SnapshotError::Unstorable(name));
        }
        None
    }

    /// The progress of an action or a control. It says whether that was restored.
    pub(crate) fn progress<T>(
        &mut self,
        mut owner: Option<&mut T>,
        save: fn(&T, &mut Writer<'_>),
        restore: fn(&mut T, &mut Reader<'_>) -> Outcome,
    ) -> bool {
        let saved = self.blob(PROGRESS, &mut |writer| owner.iter().for_each(|owner| save(owner, writer)));
        let (Some(saved), Some(owner), Medium::Restoring(_, Restored::CarryOn)) = (saved, owner.as_mut(), &self.medium)
        else {
            return false;
        };
        let mut reader = Reader { rest: saved };
        match restore(owner, &mut reader) {
            Ok(()) if reader.rest.is_empty() => return true,
            // It has no `restore_progress`.
            Ok(()) if reader.rest.len() == saved.len() => {}
            Ok(()) => self.fail(SnapshotError::Unreadable(PROGRESS)),
            Err(error) => self.fail(error),
        }
        false
    }

    /// The place of [`progress`](Self::progress) for code that has none to save, or that cannot be reached.
    pub(crate) fn no_progress(&mut self, carries_on: bool) -> bool {
        let mark = &mut |writer: &mut Writer<'_>| writer.took_part = carries_on;
        self.blob(PROGRESS, mark).is_some() && carries_on
    }

    /// Saves a value of the user's type, if there is one. In a restore it gives what was saved.
    pub(crate) fn value<T>(&mut self, name: &'static str, value: Option<&T>, Codec(code): Codec<T>) -> Option<T> {
        let saved = self.blob(name, &mut |writer| match (value, code) {
            (Some(value), Some(code)) => write_checked(value, code, writer),
            (Some(_), None) => writer.failed = true,
            (None, _) => {}
        })?;
        let mut restored = None;
        match code {
            Some(code) => code(Coding::Read(saved, &mut restored)),
            None => self.fail(SnapshotError::Unstorable(name)),
        }
        if restored.is_none() {
            self.fail(SnapshotError::Unreadable(name));
        }
        restored
    }

    /// A value that there always is.
    pub fn parameter<T>(&mut self, name: &'static str, value: &mut T, codec: Codec<T>) {
        match self.value(name, Some(value), codec) {
            Some(saved) => *value = saved,
            None => self.require(false),
        }
    }

    /// A value that may be unset. With no `place`, it is one that never changes.
    pub fn key<T>(&mut self, name: &'static str, place: Option<&mut Option<T>>, codec: Codec<T>) {
        let Some(place) = place else {
            self.no_progress(false);
            return;
        };
        let saved = self.value(name, place.as_ref(), codec);
        if self.restores() && self.is_sound() {
            *place = saved;
        }
    }
}

/// Some of serde's attributes need a format that describes itself. Such a value must fail now, and not when it is restored.
fn write_checked<T>(value: &T, code: fn(Coding<'_, '_, T>), writer: &mut Writer<'_>) {
    let start = writer.sink.length();
    code(Coding::Write(value, writer));
    if let Some(bytes) = writer.sink.written().and_then(|written| written.get(start..)) {
        let mut copy = None;
        code(Coding::Read(bytes, &mut copy));
        writer.failed |= copy.is_none();
    }
}
