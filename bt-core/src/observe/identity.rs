use crate::protocol::Fingerprint;
use crate::traits::Notice;
use crate::tree::Describe;

/// Tells the tree that an observer was made for from others. Trees that are written alike count as one.
#[derive(Clone, Debug, Default)]
pub struct Identity {
    fingerprint: u64,
    /// Whether the latest call was another tree's.
    pub is_foreign: bool,
}

impl Identity {
    pub fn of(tree: &impl Describe) -> Self {
        Self { fingerprint: tree.__fingerprint(0, Fingerprint::OfRows), is_foreign: false }
    }

    /// Returns whether a call of another tree begins.
    #[inline]
    pub fn hear(&mut self, notice: Notice<'_>) -> bool {
        let Notice::Call(fingerprint) = notice else { return false };
        self.is_foreign = fingerprint() != self.fingerprint;
        self.is_foreign
    }
}
