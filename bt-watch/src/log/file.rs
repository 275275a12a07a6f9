//! One file of a log. It grows by whole chunks, each with a checksum, so that it can be read whenever the program dies.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bt_core::replay::parts::{Entry, Stamp};
use mcap::write::NoSeek;
use mcap::{WriteOptions, Writer};

use super::format::{self, Channel, DESCRIPTION, Description};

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

struct Encoder {
    writer: Writer<NoSeek<Outbox>>,
    outbox: Outbox,
    channels: HashMap<Channel, u16>,
}

impl Encoder {
    /// Every encoder gives the channel `ALIVE` the same id.
    fn new() -> io::Result<Self> {
        // Chunks are a fraction of a second long, so indexes would be larger than the data.
        let options = WriteOptions::new().disable_seeking(true).chunk_size(None).emit_message_indexes(false);
        let options = options.emit_chunk_indexes(false).library(concat!("bt-watch ", env!("CARGO_PKG_VERSION")));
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
    fn add(&mut self, stamp: Stamp, (channel, data): (Channel, Vec<u8>)) -> io::Result<u64> {
        const MESSAGE_HEADER_BYTES: u64 = 31;
        let header = format::header(self.channel_id(channel)?, stamp);
        self.writer.write_to_known_channel(&header, &data).map_err(io::Error::other)?;
        Ok(MESSAGE_HEADER_BYTES + data.len() as u64)
    }

    fn take_chunk(&mut self) -> io::Result<Vec<u8>> {
        self.writer.flush().map_err(io::Error::other)?;
        Ok(std::mem::take(&mut self.outbox.bytes()))
    }
}

pub struct LogFile {
    pub file: Arc<File>,
    path: PathBuf,
    encoder: Encoder,
    /// The bytes that are there for good.
    saved_bytes: u64,
    pub unsaved_bytes: u64,
    /// Of the latest message.
    pub latest: Stamp,
    pub began: Stamp,
}

impl LogFile {
    pub fn new(file: File, path: PathBuf, description: &Description, stamp: Stamp) -> io::Result<Self> {
        let mut encoder = Encoder::new()?;
        let unsaved_bytes = encoder.add(stamp, (Channel::of(DESCRIPTION), serde_json::to_vec(description)?))?;
        Ok(Self { file: file.into(), path, encoder, saved_bytes: 0, unsaved_bytes, latest: stamp, began: stamp })
    }

    pub fn bytes(&self) -> u64 {
        self.saved_bytes + self.unsaved_bytes
    }

    pub fn add(&mut self, stamp: Stamp, entry: Entry<'_>) -> io::Result<()> {
        self.unsaved_bytes += self.encoder.add(stamp, format::encode(stamp, entry)?)?;
        self.latest = stamp;
        Ok(())
    }

    /// Says for good that the ticks went on quietly up to `latest`.
    pub fn reach(&mut self, latest: Stamp) -> io::Result<()> {
        if latest.tick > self.latest.tick { self.add(latest, Entry::Quiet) } else { Ok(()) }
    }

    /// Quiet ticks up to `latest` go into a last chunk that the next one overwrites. So a tree that only waits leaves its
    /// time of death, and yet takes no room.
    pub fn save(&mut self, latest: Stamp) -> io::Result<()> {
        let mut bytes = self.encoder.take_chunk()?;
        let lasting = bytes.len() as u64;
        if latest.tick > self.latest.tick {
            let mut provisional = Encoder::new()?;
            provisional.take_chunk()?;
            provisional.add(latest, format::encode(latest, Entry::Quiet)?)?;
            bytes.extend(provisional.take_chunk()?);
        }
        self.write(&bytes)?;
        (self.saved_bytes, self.unsaved_bytes) = (self.saved_bytes + lasting, 0);
        Ok(())
    }

    pub fn finish(&mut self) -> io::Result<()> {
        self.encoder.writer.finish().map_err(io::Error::other)?;
        let bytes = std::mem::take(&mut *self.encoder.outbox.bytes());
        self.write(&bytes)
    }

    /// After an error, leaves only whole chunks.
    pub fn abandon(self) {
        _ = if self.saved_bytes == 0 { fs::remove_file(&self.path) } else { self.file.set_len(self.saved_bytes) };
    }

    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        (&*self.file).seek(SeekFrom::Start(self.saved_bytes))?;
        (&*self.file).write_all(bytes)
    }
}
