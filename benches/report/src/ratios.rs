//! The file `benches/ratios.tsv`, and what has changed since it was written.

use std::fmt::{self, Display};
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

/// How far a ratio may move, as a part of itself.
pub const TOLERANCE: f64 = 0.03;

const HEADING: &str =
    "# The library's instructions a tick, over its twin's. `benches/run ratchet --bless` writes this file.";

#[derive(Debug, PartialEq)]
pub struct Ratios {
    pub rustc: String,
    pub architecture: String,
    pub rows: Vec<(String, f64)>,
}

#[derive(Debug, PartialEq)]
pub enum Change {
    Grew { old: f64, new: f64 },
    Fell { old: f64, new: f64 },
    NotRecorded,
    NotMeasured,
}

impl Ratios {
    pub fn of(&self, workload: &str) -> Option<f64> {
        self.rows.iter().find(|(name, _)| name == workload).map(|&(_, ratio)| ratio)
    }

    /// By workload. Ratios from different architectures say nothing about each other, so there only the names are compared.
    pub fn changes_since<'a>(&'a self, recorded: &'a Self) -> Vec<(&'a str, Change)> {
        let change = |workload, new: f64| match recorded.of(workload) {
            None => Some(Change::NotRecorded),
            Some(_) if self.architecture != recorded.architecture => None,
            Some(old) if new > old * (1.0 + TOLERANCE) => Some(Change::Grew { old, new }),
            Some(old) if new < old * (1.0 - TOLERANCE) => Some(Change::Fell { old, new }),
            Some(_) => None,
        };
        let changed = self.rows.iter().filter_map(|(workload, new)| Some((&**workload, change(workload, *new)?)));
        let gone = recorded.rows.iter().filter(|(workload, _)| self.of(workload).is_none());
        changed.chain(gone.map(|(workload, _)| (&**workload, Change::NotMeasured))).collect()
    }
}

impl Change {
    pub fn fails(&self) -> bool {
        !matches!(self, Self::Fell { .. })
    }
}

impl Display for Change {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grew { old, new } => write!(to, "grew from {old:.3} to {new:.3}"),
            Self::Fell { old, new } => write!(to, "fell from {old:.3} to {new:.3}"),
            Self::NotRecorded => write!(to, "is not in the table"),
            Self::NotMeasured => write!(to, "is in the table, but was not measured"),
        }
    }
}

impl Display for Ratios {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(to, "{HEADING}\n# rustc\t{}\n# architecture\t{}", self.rustc, self.architecture)?;
        self.rows.iter().try_for_each(|(workload, ratio)| writeln!(to, "{workload}\t{ratio:.3}"))
    }
}

impl FromStr for Ratios {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let field = |name: &str| {
            let value = text.lines().find_map(|line| line.strip_prefix(&format!("# {name}\t")));
            value.map(str::to_owned).with_context(|| format!("no line names the {name}"))
        };
        let mut ratios = Self { rustc: field("rustc")?, architecture: field("architecture")?, rows: Vec::new() };
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let row = line.split_once('\t').and_then(|(workload, ratio)| Some((workload, ratio.parse::<f64>().ok()?)));
            // Nothing is greater than NaN or infinity, so such a row would never fail.
            let (workload, ratio) = row
                .filter(|(_, ratio)| ratio.is_finite() && *ratio > 0.0)
                .with_context(|| format!("not a workload, a tab and a ratio: {line}"))?;
            ensure!(ratios.of(workload).is_none(), "two rows for `{workload}`");
            ratios.rows.push((workload.to_owned(), ratio));
        }
        Ok(ratios)
    }
}

#[cfg(test)]
mod tests {
    use super::{Change, Ratios};

    fn ratios(rows: &[(&str, f64)]) -> Ratios {
        let rows = rows.iter().map(|&(workload, ratio)| (workload.to_owned(), ratio)).collect();
        Ratios { rustc: "1.95.0".to_owned(), architecture: "x86_64".to_owned(), rows }
    }

    /// Each change's message, and whether it fails.
    fn verdicts(recorded: &[(&str, f64)], now: &Ratios) -> Vec<(String, bool)> {
        let verdict = |(workload, change): (&str, Change)| (format!("{workload} {change}"), change.fails());
        now.changes_since(&ratios(recorded)).into_iter().map(verdict).collect()
    }

    #[test]
    fn growth_fails_past_three_percent() {
        let now = ratios(&[("a", 2.062), ("b", 2.058)]);
        assert_eq!(verdicts(&[("a", 2.0), ("b", 2.0)], &now), [("a grew from 2.000 to 2.062".to_owned(), true)]);
    }

    #[test]
    fn a_fall_past_three_percent_is_told_and_passes() {
        let now = ratios(&[("a", 1.938), ("b", 1.942)]);
        assert_eq!(verdicts(&[("a", 2.0), ("b", 2.0)], &now), [("a fell from 2.000 to 1.938".to_owned(), false)]);
    }

    #[test]
    fn a_workload_that_either_side_lacks_fails() {
        let expected = ["new is not in the table", "old is in the table, but was not measured"];
        assert_eq!(verdicts(&[("old", 1.0)], &ratios(&[("new", 1.0)])), expected.map(|text| (text.to_owned(), true)));
    }

    #[test]
    fn another_compiler_is_held_to_the_table() {
        let now = Ratios { rustc: "1.99.0".to_owned(), ..ratios(&[("a", 2.0)]) };
        assert_eq!(verdicts(&[("a", 1.0)], &now), [("a grew from 1.000 to 2.000".to_owned(), true)]);
    }

    #[test]
    fn another_architecture_is_held_only_to_the_names() {
        let now = Ratios { architecture: "aarch64".to_owned(), ..ratios(&[("a", 2.0), ("b", 1.0)]) };
        assert_eq!(verdicts(&[("a", 1.0)], &now), [("b is not in the table".to_owned(), true)]);
    }

    #[test]
    fn a_table_reads_back_and_a_damaged_one_is_refused() {
        let table = ratios(&[("steady, through a call", 0.911)]);
        assert_eq!(table.to_string().parse::<Ratios>().unwrap(), table);
        for damage in ["a 1.0", "a\tNaN", "a\tinf", "a\t0", "a\t1.0\na\t2.0"] {
            assert!(format!("{table}{damage}").parse::<Ratios>().is_err(), "{damage}");
        }
        assert!("a\t1.0".parse::<Ratios>().is_err());
    }
}
