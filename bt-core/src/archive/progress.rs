//! What the user's code sees of a snapshot.

use super::error::SnapshotError;
use super::sink::Sink;

/// Takes the progress of one action or control. Any call of a method, even with no bytes, says that the run can carry on.
pub struct Writer<'a> {
    pub(super) sink: &'a mut dyn Sink,
    pub(super) took_part: bool,
    pub(super) failed: bool,
}

impl Writer<'_> {
    /// Adds bytes. To be the same on every platform, write numbers with `to_le_bytes`.
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.took_part = true;
        self.sink.put(bytes);
    }

    /// Adds a value. If it cannot be serialized, the snapshot fails. Needs the feature `serde`.
    #[cfg(feature = "serde")]
    pub fn value(&mut self, value: &(impl serde::Serialize + ?Sized)) {
        self.took_part = true;
        self.failed |= postcard::serialize_with_flavor(value, IntoSink(self.sink)).is_err();
    }
}

#[cfg(feature = "serde")]
struct IntoSink<'a>(&'a mut dyn Sink);

#[cfg(feature = "serde")]
impl postcard::ser_flavors::Flavor for IntoSink<'_> {
    type Output = ();

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.put(bytes);
        Ok(())
    }

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

/// Gives back what a [`Writer`] took, in the same order. All of it must be read.
pub struct Reader<'a> {
    pub(super) rest: &'a [u8],
}

/// What errors call the progress of an action or a control.
pub(super) const PROGRESS: &str = "save_progress";

impl Reader<'_> {
    /// The next `N` bytes.
    ///
    /// # Errors
    ///
    /// If fewer are left.
    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N], SnapshotError> {
        let (&bytes, rest) = self.rest.split_first_chunk().ok_or(SnapshotError::Unreadable(PROGRESS))?;
        self.rest = rest;
        Ok(bytes)
    }

    /// The next value. Needs the feature `serde`.
    ///
    /// # Errors
    ///
    /// If the bytes do not read as a `T`.
    #[cfg(feature = "serde")]
    pub fn value<T: serde::de::DeserializeOwned>(&mut self) -> Result<T, SnapshotError> {
        let (value, rest) = postcard::take_from_bytes(self.rest).map_err(|_| SnapshotError::Unreadable(PROGRESS))?;
        self.rest = rest;
        Ok(value)
    }
}
