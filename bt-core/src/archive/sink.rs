//! Where a snapshot is written.

pub trait Sink {
    fn put(&mut self, bytes: &[u8]);

    /// How many bytes were put, whether or not they fitted.
    fn length(&self) -> usize;

    /// All of them, if they did.
    fn written(&mut self) -> Option<&mut [u8]>;

    /// Takes back all that came after this length.
    fn truncate(&mut self, length: usize);

    /// Replaces bytes that were put, as far as they fitted.
    fn overwrite(&mut self, at: usize, bytes: &[u8]);

    /// Keeps four bytes free for the length of all that will follow them, and gives their place.
    fn reserve_length(&mut self) -> usize {
        let at = self.length();
        self.put(&0u32.to_le_bytes());
        at
    }

    /// Writes that length, and gives it.
    fn fill_in_length(&mut self, at: usize) -> Option<u32> {
        let length = u32::try_from(self.length().checked_sub(at)?.checked_sub(size_of::<u32>())?).ok()?;
        self.overwrite(at, &length.to_le_bytes());
        Some(length)
    }
}

fn copy(to: &mut [u8], at: usize, from: &[u8]) {
    to.get_mut(at..).unwrap_or_default().iter_mut().zip(from).for_each(|(to, from)| *to = *from);
}

#[cfg(feature = "alloc")]
impl Sink for alloc::vec::Vec<u8> {
    fn put(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }

    fn length(&self) -> usize {
        self.len()
    }

    fn written(&mut self) -> Option<&mut [u8]> {
        Some(self)
    }

    fn truncate(&mut self, length: usize) {
        self.truncate(length);
    }

    fn overwrite(&mut self, at: usize, bytes: &[u8]) {
        copy(self, at, bytes);
    }
}

/// It counts on past its end, so that an error can say how much room is needed.
pub struct Buffer<'a> {
    pub bytes: &'a mut [u8],
    pub length: usize,
}

impl Sink for Buffer<'_> {
    fn put(&mut self, bytes: &[u8]) {
        copy(self.bytes, self.length, bytes);
        self.length = self.length.saturating_add(bytes.len());
    }

    fn length(&self) -> usize {
        self.length
    }

    fn written(&mut self) -> Option<&mut [u8]> {
        self.bytes.get_mut(..self.length)
    }

    fn truncate(&mut self, length: usize) {
        self.length = length;
    }

    fn overwrite(&mut self, at: usize, bytes: &[u8]) {
        copy(self.bytes, at, bytes);
    }
}
