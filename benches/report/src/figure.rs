//! Measurements, and the tables that show them.

use anyhow::{Context, Result};

pub const HAND_WRITTEN: &str = "hand-written";
/// Begins the name of each contestant that uses the library.
pub const OURS: &str = "bt-core";

pub struct Figure {
    pub row: String,
    pub column: String,
    pub value: f64,
}

impl Figure {
    pub fn new(row: &str, column: &str, value: f64) -> Self {
        Self { row: row.to_owned(), column: column.to_owned(), value }
    }

    /// From the lines that the programs of `bt-benches` print.
    pub fn parse_all(lines: &str) -> Result<Vec<Self>> {
        let parse = |line: &str| {
            let mut cells = line.split('\t');
            Some(Self::new(cells.next()?, cells.next()?, cells.next()?.parse().ok()?))
        };
        lines.lines().map(|line| parse(line).with_context(|| format!("not a figure: {line}"))).collect()
    }
}

pub struct Table {
    pub title: String,
    pub figures: Vec<Figure>,
}

impl Table {
    pub fn value(&self, row: &str, column: &str) -> Option<f64> {
        self.figures.iter().find(|figure| figure.row == row && figure.column == column).map(|figure| figure.value)
    }

    /// To the hand-written code in its row.
    pub fn ratio(&self, figure: &Figure) -> Option<f64> {
        Some(figure.value / self.value(&figure.row, HAND_WRITTEN)?)
    }

    pub fn print(&self) {
        println!("\n| {} | | | Against hand-written |\n|---|---|--:|--:|", self.title);
        for figure @ Figure { row, column, value } in &self.figures {
            let ratio = self.ratio(figure).map(|ratio| format!("{ratio:.2}")).unwrap_or_default();
            println!("| {row} | {column} | {} | {ratio} |", rounded(*value));
        }
    }

    /// Leaves out the rivals, which the library does not change.
    pub fn print_beside(&self, earlier: &Self, commit: &str) {
        println!("\n| {} | | {commit} | Now | Change | Against hand-written |", self.title);
        println!("|---|---|--:|--:|--:|--:|");
        for figure @ Figure { row, column, value } in &self.figures {
            let is_rival = !column.starts_with(OURS) && self.value(row, OURS).is_some();
            if let Some(before) = earlier.value(row, column).filter(|_| !is_rival) {
                let change = (value / before - 1.0) * 100.0;
                let ratio = self.ratio(figure).map(|ratio| format!("{ratio:.2}")).unwrap_or_default();
                println!("| {row} | {column} | {} | {} | {change:+.0}% | {ratio} |", rounded(before), rounded(*value));
            }
        }
    }
}

/// Three digits, or all before the point.
fn rounded(value: f64) -> String {
    let decimals = [100.0, 10.0].into_iter().filter(|&limit| value < limit && value.fract() != 0.0).count();
    format!("{value:.decimals$}")
}
