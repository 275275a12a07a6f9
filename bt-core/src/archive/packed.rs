//! The library's own values, as bytes.

use core::time::Duration;

pub trait Packed: Sized {
    type Bytes: AsMut<[u8]>;

    fn to_bytes(&self) -> Self::Bytes;

    fn from_bytes(bytes: Self::Bytes) -> Option<Self>;
}

macro_rules! numbers {
    ($($Number:ty)+) => {$(
        impl Packed for $Number {
            type Bytes = [u8; size_of::<Self>()];

            fn to_bytes(&self) -> Self::Bytes {
                self.to_le_bytes()
            }

            fn from_bytes(bytes: Self::Bytes) -> Option<Self> {
                Some(Self::from_le_bytes(bytes))
            }
        }
    )+};
}

numbers!(u8 u16 u32 u64 f32);

impl Packed for bool {
    type Bytes = [u8; 1];

    fn to_bytes(&self) -> [u8; 1] {
        [(*self).into()]
    }

    fn from_bytes([byte]: [u8; 1]) -> Option<Self> {
        (byte <= 1).then_some(byte == 1)
    }
}

impl Packed for usize {
    type Bytes = [u8; 8];

    fn to_bytes(&self) -> [u8; 8] {
        (*self as u64).to_le_bytes()
    }

    fn from_bytes(bytes: [u8; 8]) -> Option<Self> {
        u64::from_le_bytes(bytes).try_into().ok()
    }
}

/// A count, or `forever`. That is written as the greatest count, so that one can take the other's place in a tree.
impl Packed for Option<u32> {
    type Bytes = [u8; 4];

    fn to_bytes(&self) -> [u8; 4] {
        self.unwrap_or(u32::MAX).to_le_bytes()
    }

    fn from_bytes(bytes: [u8; 4]) -> Option<Self> {
        Some(Some(u32::from_le_bytes(bytes)).filter(|&count| count != u32::MAX))
    }
}

impl Packed for Duration {
    type Bytes = [u8; 12];

    fn to_bytes(&self) -> [u8; 12] {
        let [bytes @ .., _, _, _, _] =
            (u128::from(self.subsec_nanos()) << 64 | u128::from(self.as_secs())).to_le_bytes();
        bytes
    }

    fn from_bytes(bytes: [u8; 12]) -> Option<Self> {
        let (seconds, nanos) = (u64::from_le_bytes(*bytes.first_chunk()?), u32::from_le_bytes(*bytes.last_chunk()?));
        (nanos < 1_000_000_000).then(|| Self::new(seconds, nanos))
    }
}
