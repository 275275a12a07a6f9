//! The floor plan, in cells of half a metre, and a planner for it.

use std::collections::{HashSet, VecDeque};

/// Column and row, or a step between cells.
pub type Cell = (isize, isize);

pub const PLAN: [&str; 10] = [
    "##################################",
    "#                      #         #",
    "#                             S  #",
    "#                      #         #",
    "#      ######     ######         #",
    "#      ######     ######      D  #",
    "#      ######     ######         #",
    "# T           ~~~~~~~~~          #",
    "#      ######     ######         #",
    "##################################",
];
pub const LEGEND: &str =
    "R robot   P passer-by   S shelf   T table   D dock   ~ glass, where the robot gets lost   . trail";
pub const START: Cell = (2, 2);
pub const SHELF: Cell = (30, 2);
pub const DOCK: Cell = (30, 5);
pub const TABLE: Cell = (2, 7);

const STEPS: [Cell; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

pub fn tile((column, row): Cell) -> char {
    PLAN[row.unsigned_abs()].as_bytes()[column.unsigned_abs()].into()
}

pub fn moved(from: Cell, step: Cell) -> Cell {
    (from.0 + step.0, from.1 + step.1)
}

#[expect(clippy::cast_precision_loss, reason = "the map is small")]
pub fn metres(from: Cell, to: Cell) -> f32 {
    (((from.0 - to.0).pow(2) + (from.1 - to.1).pow(2)) as f32).sqrt() / 2.0
}

fn open_steps(from: Cell) -> impl Iterator<Item = Cell> {
    STEPS.into_iter().filter(move |&step| tile(moved(from, step)) != '#')
}

/// The first step of a shortest path; `None` at the goal.
pub fn step_towards(from: Cell, goal: Cell) -> Option<Cell> {
    let (mut frontier, mut seen) = (VecDeque::from([(from, None)]), HashSet::from([from]));
    while let Some((cell, first_step)) = frontier.pop_front() {
        if cell == goal {
            return first_step;
        }
        let fresh = open_steps(cell).filter(|&step| seen.insert(moved(cell, step)));
        frontier.extend(fresh.map(|step| (moved(cell, step), first_step.or(Some(step)))));
    }
    None
}

pub fn step_away(from: Cell, obstacle: Cell) -> Option<Cell> {
    let clearance = |step: &Cell| metres(moved(from, *step), obstacle);
    open_steps(from).max_by(|a, b| clearance(a).total_cmp(&clearance(b)))
}
