/// Tells one tree from others, within one build. Trees that are written alike have the same.
///
/// It has seven bytes, so that an event has eight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TreeId([u8; 7]);

impl TreeId {
    pub(crate) const UNKNOWN: Self = Self([0; 7]);

    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        let [low @ .., _] = bits.to_le_bytes();
        Self(low)
    }

    pub(crate) fn to_bits(self) -> u64 {
        self.0.iter().rev().fold(0, |bits, &byte| bits << u8::BITS | u64::from(byte))
    }
}
