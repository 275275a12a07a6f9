use crate::archive::Life;
use crate::model::Row;
use crate::protocol::{AnyLink, Archive, Cut, Fingerprint, Forget, Phase, Search, Shape, Traits};
use crate::tree::Describe;

/// A description with no tree behind it, which lets the command-line tool use the exports.
pub struct Outline(&'static [Row]);

impl Outline {
    #[must_use]
    pub fn new(rows: &'static [Row]) -> Self {
        Self(rows)
    }
}

impl Shape for Outline {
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

    fn __owes_end(&self) -> bool {
        false
    }

    fn __phase(&self) -> Phase {
        Phase::Idle
    }

    fn __set_phase(&mut self, _: Phase) {}

    fn __is_timing(&self) -> bool {
        false
    }

    fn __stand_down(&mut self, _: Cut, _: AnyLink<'_>) {}

    fn __forget(&mut self, _: Forget) {}

    fn __transfer_memory(&mut self, _: &mut Archive<'_>) {}
}

impl Describe for Outline {
    const __TRAITS: Traits = Traits::UNKNOWN;
}
