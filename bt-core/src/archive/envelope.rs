//! What stands around a tree's records: enough to refuse bytes before the tree is touched.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use super::error::SnapshotError;
use super::sink::Sink;

const MAGIC: [u8; 4] = *b"BTSN";
const FORMAT: u16 = 2;

/// A table would take a kilobyte of flash.
pub const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// How many bytes it adds.
pub const OVERHEAD: usize = MAGIC.len() + size_of::<u16>() + 2 * size_of::<u32>();

pub fn seal(
    sink: &mut dyn Sink,
    contents: impl FnOnce(&mut dyn Sink) -> Result<(), SnapshotError>,
) -> Result<(), SnapshotError> {
    sink.put(&MAGIC);
    sink.put(&FORMAT.to_le_bytes());
    let length_at = sink.reserve_length();
    contents(sink)?;
    sink.fill_in_length(length_at).ok_or(SnapshotError::Unstorable("a snapshot of 4 GiB"))?;
    let checksum = sink.written().map_or(0, |written| CHECKSUM.checksum(written));
    sink.put(&checksum.to_le_bytes());
    Ok(())
}

/// Gives the format, which is 1 or 2, and the contents.
pub fn open(bytes: &[u8]) -> Result<(u16, &[u8]), SnapshotError> {
    use SnapshotError::{CutShort, Damaged, NewerFormat};

    if bytes.iter().zip(MAGIC).any(|(&byte, magic)| byte != magic) {
        return Err(Damaged);
    }
    let (_, rest) = bytes.split_first_chunk::<4>().ok_or(CutShort)?;
    let (&format, rest) = rest.split_first_chunk().ok_or(CutShort)?;
    let (&length, rest) = rest.split_first_chunk().ok_or(CutShort)?;
    let length = usize::try_from(u32::from_le_bytes(length)).map_err(|_| CutShort)?;
    let (contents, rest) = rest.split_at_checked(length).ok_or(CutShort)?;
    let (&checksum, excess) = rest.split_first_chunk().ok_or(CutShort)?;
    let (covered, _) = bytes.split_last_chunk::<4>().ok_or(CutShort)?;
    if !excess.is_empty() || CHECKSUM.checksum(covered) != u32::from_le_bytes(checksum) {
        return Err(Damaged);
    }
    match u16::from_le_bytes(format) {
        0 => Err(Damaged),
        format @ 1..=FORMAT => Ok((format, contents)),
        format => Err(NewerFormat(format)),
    }
}
