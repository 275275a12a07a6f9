//! Random trees that can be edited at run time. Each leaf is of a type of its own, as a user's leaves are.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;
use std::rc::Rc;

use bt_core::nodes::{
    cooldown, fallback, finally, if_then_else, invert, parallel, pipeline_sequence, reactive_fallback,
    reactive_sequence, repeat, resumable, resuming_sequence, retry, round_robin, run_once, sequence, timeout,
    try_catch, with, yielding_sequence,
};
use bt_core::prelude::*;
use bt_core::support::import::Quorum;
use bt_core::support::{
    AnyContext, FixedCount, FixedDuration, FixedFlag, Probe, Root, Row, Stored, Table, Variable, WithLocals, kinds,
};
use bt_tests::{Act, BoxedTree, Lease, List, World};
use serde::{Deserialize, Serialize};

pub struct Dice(pub u64);

impl Dice {
    pub fn roll(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        usize::try_from(self.0 >> 33).unwrap() % sides
    }
}

#[derive(Serialize, Deserialize)]
struct Step<const ID: u32>;

impl<const ID: u32> Action<World> for Step<ID> {
    fn start(&mut self, world: &mut World) {
        Act(ID).start(world);
    }

    fn tick(&mut self, world: &mut World) -> Status {
        Act(ID).tick(world)
    }

    fn halt(&mut self, world: &mut World) {
        Act(ID).halt(world);
    }
}

struct Check<const ID: u32>;

impl<const ID: u32> Condition<World> for Check<ID> {
    fn check(&mut self, world: &World) -> bool {
        world.ask(ID)
    }
}

macro_rules! leaves {
    ($($keyword:ident [$($code:tt)+] $label:literal,)+) => {
        const LEAVES: &[[fn() -> BoxedTree; 2]] = &[$([
            || Box::new(tree! { context = World; $keyword($($code)+) }),
            || Box::new(tree! { context = World; $label: $keyword($($code)+) }),
        ]),+];
    };
}

leaves! {
    action [Step::<0>] "leaf 0", action [Step::<1>] "leaf 1", action [Step::<2>] "leaf 2", action [Step::<3>] "leaf 3",
    action [Step::<4>] "leaf 4", action [Step::<5>] "leaf 5", action [Step::<6>] "leaf 6", action [Step::<7>] "leaf 7",
    action [make = |_| Step::<8>] "leaf 8", action [make = |_| Step::<9>] "leaf 9", action [make = |_| Step::<10>] "leaf 10",
    condition [Check::<11>] "leaf 11", condition [Check::<12>] "leaf 12", condition [Check::<13>] "leaf 13",
}

const LABELS: [Option<&str>; 3] = [None, Some("x"), Some("y")];

struct Description<const KIND: usize, const LABEL: usize>;

#[derive(Clone, Copy)]
pub struct Branch {
    pub keyword: &'static str,
    /// The least and the most children.
    widths: (usize, usize),
    build: [fn(List, u8) -> BoxedTree; 3],
}

macro_rules! branches {
    ($($index:literal $keyword:ident $widths:tt $held:expr, |$count:pat_param| $logic:expr;)+) => {
        $(impl<const LABEL: usize> Table for Description<$index, LABEL> {
            const ROWS: &'static [Row] = &[Row { kind: kinds::$keyword, label: LABELS[LABEL], ..Row::plain("") }];
            const FINGERPRINT: u64 = $index;
            const CONTENTS: u32 = $index + 1;
        })+

        pub const BRANCHES: &[Branch] = &[$({
            fn build<const LABEL: usize>(children: List, $count: u8) -> BoxedTree {
                Box::new(Root::<Description<$index, LABEL>, _, _, _, _>::new(AnyContext, $held, $logic, children))
            }
            Branch { keyword: stringify!($keyword), widths: $widths, build: [build::<0>, build::<1>, build::<2>] }
        }),+];
    };
}

fn fill(_: &mut World, variable: &mut Variable<Lease>) {
    variable.value = Some(Lease::from(0));
}

fn clean_up(world: &mut World) {
    world.clean_up(0);
}

branches! {
    0 sequence (1, 4) (), |_| sequence::Node::<0>::new();
    1 fallback (1, 4) (), |_| fallback::Node::<0>::new();
    2 reactive_sequence (1, 4) (), |_| reactive_sequence::Node::new();
    3 reactive_fallback (1, 4) (), |_| reactive_fallback::Node::new();
    4 yielding_sequence (1, 4) (), |_| yielding_sequence::Node::<0>::new();
    5 pipeline_sequence (1, 4) (), |_| pipeline_sequence::Node::<1>::new();
    6 parallel (1, 4) (), |success| parallel::Parallel::<1, 0, _>::of(Stored(Quorum { success, skips_succeed: true, failure: 1 }));
    7 try_catch (2, 4) (), |_| try_catch::Node::<0>::new();
    8 if_then_else (2, 3) (), |_| if_then_else::Node::new();
    9 invert (1, 1) (), |_| invert::Node::new();
    10 repeat (1, 1) (), |_| repeat::Node::new(FixedCount::<3>);
    11 retry (1, 1) (), |_| retry::Node::new(FixedCount::<2>);
    12 timeout (1, 1) (), |_| timeout::Node::new(FixedDuration::<0, 450_000_000>);
    13 with (1, 1) Variable::new(|| ("lease", Probe::<Lease>::NEW.codec())), |_| with::Node::<0, _>::new(WithLocals(fill));
    14 finally (1, 1) (), |_| finally::Node::new(finally::Regardless(clean_up));
    15 resuming_sequence (1, 4) (), |_| resuming_sequence::Node::<0>::new();
    16 round_robin (1, 4) (), |_| round_robin::Node::new(FixedFlag::<true>);
    17 cooldown (1, 1) (), |_| cooldown::Node::new(FixedDuration::<0, 350_000_000>);
    18 resumable (1, 1) (), |_| resumable::Node::new();
    19 run_once (1, 1) (), |_| run_once::Node::new();
}

/// The branches from here on keep memory between runs.
const FIRST_WITH_MEMORY: usize = 15;

/// A leaf has no children, and its `kind` is its number.
#[derive(Clone)]
pub struct Plan {
    kind: usize,
    label: usize,
    children: Vec<Plan>,
}

/// For each node that has been ticked: its keyword, its children as text, and the first and the latest of those that were ticked.
pub type Visits = Rc<RefCell<Vec<(&'static str, Vec<String>, Option<(usize, usize)>)>>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Insert,
    Remove,
    Reorder,
    Relabel,
    Retype,
    Wrap,
    Unwrap,
}

impl Plan {
    pub fn random(dice: &mut Dice, unused: &mut Vec<usize>, depth: usize) -> Self {
        if depth == 0 || unused.len() < 8 || (depth < 3 && dice.roll(4) == 0) {
            return Self {
                kind: unused.swap_remove(dice.roll(unused.len())),
                label: dice.roll(2),
                children: Vec::new(),
            };
        }
        let kind = if dice.roll(3) == 0 { 0 } else { dice.roll(BRANCHES.len()) };
        let (least, most) = BRANCHES[kind].widths;
        let width = least + dice.roll(most.min(3) - least + 1);
        let children = (0..width).map(|_| Self::random(dice, unused, depth - 1)).collect();
        Self { kind, label: dice.roll(9).saturating_sub(6), children }
    }

    pub fn all_leaves() -> Vec<usize> {
        (0..LEAVES.len()).collect()
    }

    pub fn leaves(&self) -> BTreeSet<u32> {
        if self.children.is_empty() {
            [self.kind.try_into().unwrap()].into()
        } else {
            self.children.iter().flat_map(Self::leaves).collect()
        }
    }

    pub fn has(&self, keyword: &str) -> bool {
        !self.children.is_empty()
            && (BRANCHES[self.kind].keyword == keyword || self.children.iter().any(|child| child.has(keyword)))
    }

    fn size(&self) -> usize {
        1 + self.children.iter().map(Self::size).sum::<usize>()
    }

    fn node(&mut self, mut index: usize) -> &mut Self {
        if index == 0 {
            return self;
        }
        for child in &mut self.children {
            if index <= child.size() {
                return child.node(index - 1);
            }
            index -= child.size();
        }
        unreachable!()
    }

    /// It may find that the edit does not suit the node that it drew.
    pub fn edit(&mut self, dice: &mut Dice, unused: &mut Vec<usize>) -> Option<Edit> {
        let node = self.node(dice.roll(self.size()));
        let (width, is_leaf) = (node.children.len(), node.children.is_empty());
        let fits = |kind: usize, width: usize| (BRANCHES[kind].widths.0..=BRANCHES[kind].widths.1).contains(&width);
        let (edit, kind) = (dice.roll(7), dice.roll(FIRST_WITH_MEMORY));
        Some(match edit {
            0 if !is_leaf && fits(node.kind, width + 1) && !unused.is_empty() => {
                node.children.insert(dice.roll(width + 1), Self::random(dice, unused, 0));
                Edit::Insert
            }
            1 if !is_leaf && fits(node.kind, width - 1) => {
                node.children.remove(dice.roll(width));
                Edit::Remove
            }
            2 if width > 1 => {
                let first = dice.roll(width);
                node.children.swap(first, (first + 1 + dice.roll(width - 1)) % width);
                Edit::Reorder
            }
            3 => {
                node.label = if is_leaf { 1 - node.label } else { (node.label + 1 + dice.roll(2)) % LABELS.len() };
                Edit::Relabel
            }
            4 if is_leaf && !unused.is_empty() => {
                *node = Self::random(dice, unused, 0);
                Edit::Retype
            }
            4 if !is_leaf && fits(kind, width) && kind != node.kind => {
                node.kind = kind;
                Edit::Retype
            }
            5 if fits(kind, 1) => {
                *node = Self { kind, label: 0, children: vec![node.clone()] };
                Edit::Wrap
            }
            6 if width == 1 => {
                *node = node.children.remove(0);
                Edit::Unwrap
            }
            _ => return None,
        })
    }

    pub fn build(&self, visits: &Visits) -> BoxedTree {
        if self.children.is_empty() {
            return LEAVES[self.kind][self.label]();
        }
        let (branch, index, log) = (BRANCHES[self.kind], visits.borrow().len(), visits.clone());
        visits.borrow_mut().push((branch.keyword, self.children.iter().map(Self::to_string).collect(), None));
        let note = move |child: usize| {
            let ticked = &mut log.borrow_mut()[index].2;
            *ticked = Some((ticked.map_or(child, |(first, _)| first), child));
        };
        let children: Vec<BoxedTree> = self.children.iter().map(|child| child.build(visits)).collect();
        branch.build[self.label](List::new(children, note), self.children.len().try_into().unwrap())
    }
}

/// With `#`, it has the labels.
impl fmt::Display for Plan {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if formatter.alternate() && self.label > 0 {
            write!(formatter, "{}: ", self.label)?;
        }
        if self.children.is_empty() {
            return write!(formatter, "a{}", self.kind);
        }
        write!(formatter, "{} {{ ", BRANCHES[self.kind].keyword)?;
        self.children.iter().try_for_each(|child| child.fmt(formatter).and(formatter.write_str(", ")))?;
        formatter.write_str("}")
    }
}
