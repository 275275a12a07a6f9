//! The frame around what firmware sends out piece by piece: four magic bytes, the format as a `u16`, the tree's
//! fingerprint as a `u64`, the contents' length as a `u32`, the contents, and a CRC-32 of all that. Numbers are little-endian.

use super::envelope::CHECKSUM;

pub const DESCRIPTION: [u8; 4] = *b"BTTD";
pub const JOURNAL: [u8; 4] = *b"BTJL";
const FORMAT: u16 = 1;

pub type Put<'a> = &'a mut dyn FnMut(&[u8]);

/// `contents` is called twice, first to measure it.
pub fn send(magic: [u8; 4], fingerprint: u64, contents: &dyn Fn(Put<'_>), write: Put<'_>) {
    let mut length = 0u32;
    contents(&mut |bytes| length = length.saturating_add(bytes.len().try_into().unwrap_or(u32::MAX)));
    let checksum = CHECKSUM;
    let mut digest = checksum.digest();
    let mut put = |bytes: &[u8]| {
        digest.update(bytes);
        if !bytes.is_empty() {
            write(bytes);
        }
    };
    for field in [&magic[..], &FORMAT.to_le_bytes(), &fingerprint.to_le_bytes(), &length.to_le_bytes()] {
        put(field);
    }
    contents(&mut put);
    write(&digest.finalize().to_le_bytes());
}

#[cfg(feature = "replay")]
pub struct Opened<'a> {
    pub magic: [u8; 4],
    pub fingerprint: u64,
    pub contents: &'a [u8],
    pub is_intact: bool,
}

/// The parcels that follow each other. Whatever comes after the last is passed over, such as the rest of a flash page.
#[cfg(feature = "replay")]
pub fn open_all(mut bytes: &[u8]) -> impl Iterator<Item = Result<Opened<'_>, &'static str>> {
    core::iter::from_fn(move || {
        let (start, magic) = (bytes, *bytes.first_chunk().filter(|magic| [DESCRIPTION, JOURNAL].contains(magic))?);
        let Some((format, fingerprint, length)) = take_head(&mut bytes) else {
            bytes = &[];
            return Some(Err("the file ends within its first 18 bytes"));
        };
        let contents = bytes.split_off(..bytes.len().min(length as usize))?;
        let checksum = CHECKSUM.checksum(&start[..start.len() - bytes.len()]).to_le_bytes();
        let is_intact = bytes.split_off(..checksum.len()) == Some(&checksum);
        Some(match format {
            FORMAT => Ok(Opened { magic, fingerprint, contents, is_intact }),
            _ if is_intact => Err("the file is in the format of a later release"),
            _ => Err("the file is damaged at its start"),
        })
    })
}

#[cfg(feature = "replay")]
fn take_head(bytes: &mut &[u8]) -> Option<(u16, u64, u32)> {
    let (&format, rest) = bytes.get(JOURNAL.len()..)?.split_first_chunk()?;
    let (&fingerprint, rest) = rest.split_first_chunk()?;
    let (&length, rest) = rest.split_first_chunk()?;
    *bytes = rest;
    Some((u16::from_le_bytes(format), u64::from_le_bytes(fingerprint), u32::from_le_bytes(length)))
}
