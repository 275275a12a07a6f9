//! The messages of one file, as far as its checksums hold.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::ops::ControlFlow;
use std::path::Path;

use mcap::McapError;
use mcap::records::{MessageHeader, Record, op};
use mcap::sans_io::{LinearReadEvent, LinearReader, LinearReaderOptions};

const LARGEST_RECORD: usize = 64 << 20;

/// Why a file ended early.
pub enum Flaw {
    Unfinished,
    Damaged(String),
    Unreadable(String),
}

impl From<McapError> for Flaw {
    fn from(error: McapError) -> Self {
        match error {
            McapError::UnexpectedEof => Self::Unfinished,
            McapError::BadMagic => Self::Unreadable("it is not an MCAP file".into()),
            McapError::UnsupportedCompression(name) if ["zstd", "lz4"].contains(&&*name) => {
                Self::Unreadable(format!("another tool has compressed it with {name}"))
            }
            other => Self::Damaged(other.to_string()),
        }
    }
}

pub fn each_message(
    path: &Path,
    progress: &mut dyn FnMut(u64),
    mut hear: impl FnMut(&str, &MessageHeader, &[u8]) -> Result<ControlFlow<()>, Flaw>,
) -> Result<(), Flaw> {
    let unreadable = |error: std::io::Error| Flaw::Unreadable(error.to_string());
    let mut file = BufReader::with_capacity(1 << 16, File::open(path).map_err(unreadable)?);
    let options = LinearReaderOptions::default().with_prevalidate_chunk_crcs(true).with_validate_data_section_crc(true);
    let mut reader = LinearReader::new_with_options(options.with_record_length_limit(LARGEST_RECORD));
    let mut topics = HashMap::new();
    while let Some(event) = reader.next_event() {
        match event? {
            LinearReadEvent::ReadRequest(wanted) => {
                let count = file.read(reader.insert(wanted.min(1 << 20))).map_err(unreadable)?;
                reader.notify_read(count);
                progress(count as u64);
            }
            LinearReadEvent::Record { opcode: op::HEADER, .. } if topics.is_empty() => {}
            LinearReadEvent::Record { opcode: op::DATA_END, data: [_, _, _, _] } => break,
            LinearReadEvent::Record { opcode: opcode @ (op::SCHEMA | op::CHANNEL | op::MESSAGE), data } => {
                match mcap::parse_record(opcode, data)? {
                    Record::Channel(channel) => drop(topics.insert(channel.id, channel.topic)),
                    Record::Message { header, data } => {
                        let topic =
                            topics.get(&header.channel_id).ok_or(Flaw::Damaged("a message has no channel".into()))?;
                        if hear(topic, &header, &data)?.is_break() {
                            break;
                        }
                    }
                    _ => {}
                }
            }
            // No checksum covers a chunk's opcode, and passing over a chunk would make all that follows wrong.
            LinearReadEvent::Record { opcode, .. } => {
                return Err(Flaw::Damaged(format!("a record has the type {opcode}")));
            }
        }
    }
    Ok(())
}
