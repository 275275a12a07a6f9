//! Damages snapshots.

use bt_core::Restored;
use crc::{CRC_32_ISO_HDLC, Crc};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

/// Where the length of the contents stands, and where the records begin.
const LENGTH: std::ops::Range<usize> = 6..10;
const RECORDS: usize = LENGTH.end;

#[derive(Clone, Copy, Debug)]
pub enum Harm {
    Set(u8),
    Insert(u8),
    Remove,
    Cut,
}

pub fn harms() -> impl Strategy<Value = Vec<(Index, Harm)>> {
    // Small numbers are the likeliest to pass for a place or a flag.
    let byte = || prop_oneof![6 => 0..4u8, 1 => Just(u8::MAX), 1 => any::<u8>()];
    let harm = prop_oneof![12 => byte().prop_map(Harm::Set), 2 => byte().prop_map(Harm::Insert), 2 => Just(Harm::Remove), 1 => Just(Harm::Cut)];
    vec((any::<Index>(), harm), 1..4)
}

pub fn harmed(mut bytes: Vec<u8>, harms: &[(Index, Harm)]) -> Vec<u8> {
    for (index, harm) in harms {
        let Some(at) = (!bytes.is_empty()).then(|| index.index(bytes.len())) else { break };
        match *harm {
            Harm::Set(byte) => bytes[at] = byte,
            Harm::Insert(byte) => bytes.insert(at, byte),
            Harm::Remove => _ = bytes.remove(at),
            Harm::Cut => bytes.truncate(at),
        }
    }
    bytes
}

/// Harms the records, and makes the length and the checksum fit them.
pub fn forged(bytes: &[u8], harms: &[(Index, Harm)]) -> Vec<u8> {
    sealed([&bytes[..RECORDS], &harmed(bytes[RECORDS..bytes.len() - 4].to_vec(), harms)].concat())
}

/// Sets the length, and adds the checksum.
pub fn sealed(mut forged: Vec<u8>) -> Vec<u8> {
    let length = u32::try_from(forged.len() - LENGTH.end).unwrap();
    forged[LENGTH].copy_from_slice(&length.to_le_bytes());
    forged.extend(Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&forged).to_le_bytes());
    forged
}

pub fn ways() -> impl Strategy<Value = Restored> {
    prop_oneof![Just(Restored::StartAgain), Just(Restored::CarryOn)]
}
