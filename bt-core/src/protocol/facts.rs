/// What is known at compile time of one node or of several siblings, with all beneath them. Walks use it to leave out the
/// nodes that they cannot affect.
#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Facts {
    /// How many nodes this speaks of, not counting those beneath them.
    pub count: u16,
    /// How many of those can answer Running. This and the next stop at 255, which only `priority` passes.
    pub runners: u8,
    /// The index of the last that can.
    pub last_runner: u8,
    pub can_skip: bool,
    /// Whether a cut can find anything to do: some node can run, or can owe an end.
    pub can_be_cut: bool,
    /// Whether some node keeps memory that it must be told to forget.
    pub keeps_memory: bool,
    pub has_subtrees: bool,
    pub start: Weight,
    pub resume: Weight,
}

/// Roughly how much code there is to start, or to resume, some nodes. `dispatch::inlining` explains it.
#[derive(Clone, Copy)]
pub struct Weight {
    /// With all of them folded into their parent.
    pub inlined: u16,
    /// With each but the tiny ones as a function of its own.
    pub least: u16,
}

impl Weight {
    const NONE: Self = Self { inlined: 0, least: 0 };

    const fn and(self, more: Self) -> Self {
        Self { inlined: self.inlined.saturating_add(more.inlined), least: self.least.saturating_add(more.least) }
    }
}

impl Facts {
    pub const NONE: Self = Self {
        count: 0,
        runners: 0,
        last_runner: 0,
        can_skip: false,
        can_be_cut: false,
        keeps_memory: false,
        has_subtrees: false,
        start: Weight::NONE,
        resume: Weight::NONE,
    };

    /// Of nodes whose type tells nothing, as behind a box.
    pub const UNKNOWN: Self = Self {
        count: 1,
        runners: u8::MAX,
        last_runner: u8::MAX,
        can_skip: true,
        can_be_cut: true,
        keeps_memory: true,
        has_subtrees: true,
        ..Self::NONE
    };

    /// Whether these are the facts of a box.
    pub(crate) const fn is_out_of_sight(self) -> bool {
        self.start.inlined == 0
    }

    /// Whether a tree's tick is so short that a call would be much of its cost. It is then folded into each of its callers, as LLVM would
    /// fold a hand-written one. The workload `seven decorators` shows the gain.
    pub(crate) const fn is_light(self) -> bool {
        self.start.inlined + self.resume.inlined <= 48
    }

    /// Whether a reactive node over these children is small enough to resume in two ways: at its last child, and at another.
    pub(crate) const fn suit_two_paths(self) -> bool {
        self.runners > 1 && (self.start.inlined <= 4 * self.count || self.start.inlined <= 24)
    }

    /// A slice would become a constant of its own, and take a level of rustc's recursion limit.
    pub(crate) const fn of_all<const N: usize>(nodes: [Self; N]) -> Self {
        let (mut all, mut nodes) = (Self::NONE, nodes.as_slice());
        while let [node, rest @ ..] = nodes {
            if node.runners > 0 {
                all.last_runner = at_most_255(all.count + node.last_runner as u16);
            }
            all.count += node.count;
            all.runners = all.runners.saturating_add(node.runners);
            all.can_skip |= node.can_skip;
            all.can_be_cut |= node.can_be_cut;
            all.keeps_memory |= node.keeps_memory;
            all.has_subtrees |= node.has_subtrees;
            (all.start, all.resume) = (all.start.and(node.start), all.resume.and(node.resume));
            nodes = rest;
        }
        all
    }
}

#[expect(clippy::cast_possible_truncation, reason = "it is checked")]
const fn at_most_255(number: u16) -> u8 {
    if number < 255 { number as u8 } else { 255 }
}
