//! One pass over a tree that saves or restores it. A node has one function for both, so they cannot disagree.

use core::cell::Cell;
use core::time::Duration;

use super::codec::{Codec, Coding};
use super::error::SnapshotError;
use super::packed::Packed;
use super::progress::{PROGRESS, Reader, Writer};
use super::sink::{Sink, fill_in_length};

/// How a tree goes on from a snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Restored {
    /// For a process that restarted. The next tick first suspends the run that died: each action that was running gets its `halt`,
    /// and each `finally` its call. The tree then carries on from its place, and those actions get `start` again. Timers stand still
    /// until that tick.
    StartAgain,
    /// For a game that saved its context too. The run goes on exactly, with no `start`. An action or a control that has fields
    /// and does not [save them](crate::snapshot) is halted and started again, as a `future` is.
    CarryOn,
}

/// Where a node stood when the snapshot was taken. Its parent knows. An idle node's own state is stale, and is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Life {
    Idle,
    /// Idle, and its next entry is `Again`.
    Rerun,
    Suspended,
    /// Suspended beneath a `finally`, which holds down to the first node with steps.
    SuspendedToSteps,
    Running,
}

impl Life {
    #[must_use]
    pub fn is_in_run(self) -> bool {
        matches!(self, Self::Suspended | Self::SuspendedToSteps | Self::Running)
    }

    /// What this means for a node with steps.
    #[must_use]
    pub fn at_steps(self) -> Self {
        if self == Self::SuspendedToSteps { Self::Idle } else { self }
    }
}

enum Medium<'a> {
    Saving(&'a mut dyn Sink),
    Restoring(&'a Cell<&'a [u8]>, Restored),
}

/// After an error it does nothing, so that nodes need not check each step.
pub struct Archive<'a> {
    medium: Medium<'a>,
    error: &'a Cell<Option<SnapshotError>>,
    /// Of the current node.
    pub(crate) life: Life,
    /// How many children that has.
    pub(crate) children: usize,
    /// False until the first node.
    pub(crate) has_entered: bool,
    /// The time that the outer tree lends to a subtree that has no context.
    pub(crate) now: Option<Duration>,
    pub(crate) has_long_records: bool,
    /// The restore has met the saved progress of user code that it could not reach.
    has_missed_progress: bool,
}

impl<'a> Archive<'a> {
    fn new(medium: Medium<'a>, error: &'a Cell<Option<SnapshotError>>) -> Self {
        Self {
            medium,
            error,
            life: Life::Idle,
            children: 0,
            has_entered: false,
            now: None,
            has_long_records: false,
            has_missed_progress: false,
        }
    }

    /// Gives whether it wrote a [long record](Self::has_long_record).
    pub(crate) fn save(sink: &mut dyn Sink, pass: impl FnOnce(&mut Archive<'_>)) -> Result<bool, SnapshotError> {
        let error = Cell::new(None);
        let mut archive = Archive::new(Medium::Saving(sink), &error);
        pass(&mut archive);
        error.get().map_or(Ok(archive.has_long_records), Err)
    }

    pub(crate) fn restore(
        records: &[u8],
        how: Restored,
        pass: impl FnOnce(&mut Archive<'_>),
    ) -> Result<(), SnapshotError> {
        let (rest, error) = (Cell::new(records), Cell::new(None));
        let mut archive = Archive::new(Medium::Restoring(&rest, how), &error);
        pass(&mut archive);
        archive.require(rest.get().is_empty());
        error.get().map_or(Ok(()), Err)
    }

    /// Moves on to a node. Parents rely on it that one which cannot run is not running.
    pub(crate) fn enter(&mut self, life: Life, children: usize, can_run: bool) {
        (self.life, self.children, self.has_entered) = (life, children, true);
        self.require(can_run || !life.is_in_run());
    }

    /// False after an error. The user's code must not be called then, since a variable may be missing.
    pub(crate) fn is_sound(&self) -> bool {
        self.error.get().is_none()
    }

    /// `None` while saving.
    pub(crate) fn how(&self) -> Option<Restored> {
        if let Medium::Restoring(_, how) = self.medium { Some(how) } else { None }
    }

    pub(crate) fn restores(&self) -> bool {
        matches!(self.medium, Medium::Restoring(..))
    }

    /// A suspended `finally` or `cooldown` calls this, and adds to its record if it is true. A snapshot says at its start whether
    /// they do, since format 1 also allows for the short records.
    pub(crate) fn has_long_record(&mut self) -> bool {
        self.has_long_records |= !self.restores();
        self.has_long_records
    }

    /// Makes a pass that has no context. If that missed saved progress, it goes back for another pass, and says so.
    pub(crate) fn rewinds_for_progress(&mut self, pass: impl FnOnce(&mut Self)) -> bool {
        let (life, start) = (self.life, if let Medium::Restoring(rest, _) = self.medium { rest.get() } else { &[] });
        self.has_missed_progress = false;
        pass(self);
        let (Medium::Restoring(rest, _), true) = (&self.medium, self.has_missed_progress) else { return false };
        rest.set(start);
        self.life = life;
        true
    }

    /// Whether the current node is being restored, and was running.
    pub(crate) fn restores_run(&self) -> bool {
        self.restores() && self.life == Life::Running
    }

    /// Whether the current node is being restored into a run that was never interrupted.
    pub(crate) fn carries_on(&self) -> bool {
        self.how() == Some(Restored::CarryOn) && self.life == Life::Running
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
    pub fn field<T: Packed>(&mut self, field: &mut T) {
        let mut bytes = field.to_bytes();
        self.bytes(bytes.as_mut());
        if self.restores() {
            T::from_bytes(bytes).map_or_else(|| self.require(false), |saved| *field = saved);
        }
    }

    /// Saves `value` and gives it back, or else gives what was saved.
    pub(crate) fn exchange<T: Packed>(&mut self, mut value: T) -> T {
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

    /// The progress of an action or a control. It says whether that was restored. After a restart too, the `halt` that is owed may
    /// need it. In a restore, `owner` is called only if some was saved, and is given the bytes.
    pub(crate) fn progress<'o, T: 'o>(
        &mut self,
        owner: impl FnOnce(Option<&[u8]>) -> Option<&'o mut T>,
        save: fn(&T, &mut Writer<'_>),
        restore: fn(&mut T, &mut Reader<'_>) -> Result<(), SnapshotError>,
    ) -> bool {
        if !self.restores() {
            let owner = owner(None);
            self.blob(PROGRESS, &mut |writer| owner.iter().for_each(|owner| save(owner, writer)));
            return false;
        }
        let Some(saved) = self.blob(PROGRESS, &mut |_| {}) else { return false };
        let Some(owner) = owner(Some(saved)) else { return false };
        let mut reader = Reader { rest: saved };
        let error = match restore(owner, &mut reader) {
            Ok(()) if reader.rest.is_empty() => return true,
            // It has no `restore_progress`.
            Ok(()) if reader.rest.len() == saved.len() => return false,
            Ok(()) => SnapshotError::Unreadable(PROGRESS),
            Err(error) => error,
        };
        // Code that starts again can do without.
        if self.how() == Some(Restored::CarryOn) {
            self.fail(error);
        }
        false
    }

    /// The place of [`progress`](Self::progress) for code that has none to save.
    pub(crate) fn no_progress(&mut self, carries_on: bool) -> bool {
        let saved = self.blob(PROGRESS, &mut |writer| writer.took_part = carries_on);
        saved.is_some() && carries_on
    }

    /// The same, for an action that cannot be made without a context.
    pub(crate) fn unreachable_progress(&mut self) {
        let saved = self.blob(PROGRESS, &mut |_| {});
        self.has_missed_progress |= self.restores_run() && saved.is_some_and(|bytes| !bytes.is_empty());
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
