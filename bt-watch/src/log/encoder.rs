//! Turns messages into the bytes of an MCAP file, a chunk at a time.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bt_core::replay::parts::Stamp;
use mcap::write::NoSeek;
use mcap::{WriteOptions, Writer};

use super::format::{self, Channel, LIBRARY};

/// What the MCAP writer has put out, and the disk does not have yet.
#[derive(Clone, Default)]
struct Outbox(Arc<Mutex<Vec<u8>>>);

impl Outbox {
    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Outbox {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Encoder {
    writer: Writer<NoSeek<Outbox>>,
    outbox: Outbox,
    channels: HashMap<Channel, u16>,
}

impl Encoder {
    /// Every encoder gives the channel `ALIVE` the same id.
    pub fn new() -> io::Result<Self> {
        // Chunks are a fraction of a second long, so indexes would be larger than the data.
        let options = WriteOptions::new().disable_seeking(true).chunk_size(None).emit_message_indexes(false);
        let options = options.emit_chunk_indexes(false).library(LIBRARY);
        let outbox = Outbox::default();
        let writer = options.create(NoSeek::new(outbox.clone())).map_err(io::Error::other)?;
        let mut encoder = Self { writer, outbox, channels: HashMap::new() };
        encoder.channel_id(Channel::ALIVE)?;
        Ok(encoder)
    }

    fn channel_id(&mut self, channel: Channel) -> io::Result<u16> {
        if let Some(&id) = self.channels.get(&channel) {
            return Ok(id);
        }
        let (name, schema) = channel.schema();
        let id = (self.writer.add_schema(&name, "jsonschema", schema.to_string().as_bytes()))
            .and_then(|schema| self.writer.add_channel(schema, &channel.topic, "json", &[].into()))
            .map_err(io::Error::other)?;
        Ok(*self.channels.entry(channel).or_insert(id))
    }

    /// Gives the message's size.
    pub fn add(&mut self, stamp: Stamp, (channel, data): (Channel, Vec<u8>)) -> io::Result<u64> {
        const MESSAGE_HEADER_BYTES: u64 = 31;
        let header = format::header(self.channel_id(channel)?, stamp);
        self.writer.write_to_known_channel(&header, &data).map_err(io::Error::other)?;
        Ok(MESSAGE_HEADER_BYTES + data.len() as u64)
    }

    pub fn take_chunk(&mut self) -> io::Result<Vec<u8>> {
        self.writer.flush().map_err(io::Error::other)?;
        Ok(std::mem::take(&mut self.outbox.bytes()))
    }

    /// Gives the end of the file.
    pub fn finish(&mut self) -> io::Result<Vec<u8>> {
        self.writer.finish().map_err(io::Error::other)?;
        Ok(std::mem::take(&mut self.outbox.bytes()))
    }
}
