use crate::archive::{Archive, Life};
use crate::model::Row;
use crate::protocol::{AnyTree, Cut, Facts, Fingerprint, Forget, Offer, Phase, Search};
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

    fn __search(&self, search: &mut Search<'_>) {
        fn offer(rows: &[Row], search: &mut Search<'_>) {
            let mut rest = rows;
            while let Some((node, later)) = rest.first().and_then(|row| rest.split_at_checked(row.rows)) {
                let (size, owes_end) = (node.len().try_into().unwrap_or(u32::MAX), &|| false);
                if let Some(after) =
                    search.enter(&Offer { size, life: Life::Idle, can_run: true, type_name: "", subtrees: 0, owes_end })
                {
                    offer(&node[1..], search);
                    search.go_on(after);
                }
                rest = later;
            }
        }

        search.read_from(self.0);
        offer(self.0, search);
    }

    fn __fingerprint(&self, hash: u64, _: Fingerprint<'_>) -> u64 {
        hash
    }

    fn __needs_context(&self, _: Cut) -> bool {
        false
    }

    fn __phase(&self) -> Phase {
        Phase::Idle
    }

    fn __forget(&mut self, _: Forget) {}

    fn __transfer_lasting(&mut self, _: &mut Archive<'_>) {}
}

impl Describe for Outline {
    const __FACTS: Facts = Facts::UNKNOWN;
}
