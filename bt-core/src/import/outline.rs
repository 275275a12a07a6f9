use crate::archive::Life;
use crate::model::Row;
use crate::protocol::{AnyTree, Cut, Facts, Fingerprint, Forget, Phase, Search};
use crate::tree::Describe;

/// A description with no tree behind it, which lets the command-line tool use the exports.
pub struct Outline(&'static [Row]);

impl Outline {
    #[must_use]
    pub fn new(rows: &'static [Row]) -> Self {
        Self(rows)
    }
}

impl AnyTree for Outline {
    fn __size(&self) -> u32 {
        self.0.len().try_into().unwrap_or(u32::MAX)
    }

    fn __search(&self, search: &mut Search) {
        search.read_from(self.0);
        let mut rest = self.0;
        while let Some(row) = rest.first() {
            let passed = if search.enters(row.rows.try_into().unwrap_or(u32::MAX), Life::Idle, &|| false) {
                1
            } else {
                row.rows
            };
            rest = rest.get(passed..).unwrap_or_default();
        }
    }

    fn __fingerprint(&self, hash: u64, _: Fingerprint) -> u64 {
        hash
    }

    fn __needs_context(&self, _: Cut) -> bool {
        false
    }

    fn __phase(&self) -> Phase {
        Phase::Idle
    }

    fn __forget(&mut self, _: Forget) {}
}

impl Describe for Outline {
    const __FACTS: Facts = Facts::UNKNOWN;
}
