//! Where a snapshot is written.

pub trait Sink {
    fn put(&mut self, bytes: &[u8]);

    /// How many bytes were put, whether or not they fitted.
    fn length(&self) -> usize;

    /// All of them, if they did.
    fn written(&mut self) -> Option<&mut [u8]>;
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
}

/// It counts on past its end, so that an error can say how much room is needed.
pub struct Buffer<'a> {
    pub bytes: &'a mut [u8],
    pub length: usize,
}

impl Sink for Buffer<'_> {
    fn put(&mut self, bytes: &[u8]) {
        for (to, from) in self.bytes.get_mut(self.length..).unwrap_or_default().iter_mut().zip(bytes) {
            *to = *from;
        }
        self.length = self.length.saturating_add(bytes.len());
    }

    fn length(&self) -> usize {
        self.length
    }

    fn written(&mut self) -> Option<&mut [u8]> {
        self.bytes.get_mut(..self.length)
    }
}

/// Writes the four bytes at `at`, which were kept free for the length of all that follows them.
pub fn fill_in_length(sink: &mut dyn Sink, at: usize) -> Option<()> {
    let length = u32::try_from(sink.length().checked_sub(at)?.checked_sub(size_of::<u32>())?).ok()?;
    if let Some(field) = sink.written().and_then(|written| written.get_mut(at..)?.first_chunk_mut()) {
        *field = length.to_le_bytes();
    }
    Some(())
}
