use super::Forget;

/// What is known at compile time of one node or of several siblings, with all beneath them. Walks use it to leave out the
/// nodes that they cannot affect.
#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Facts {
    /// How many nodes this speaks of, not counting those beneath them.
    pub count: u16,
    /// How many of those can answer Running. It stops at 255, as `last_runner` does. Only a `priority` has more children.
    pub runners: u8,
    /// The index of the last runner.
    pub last_runner: u8,
    pub can_skip: bool,
    /// Whether a cut can find anything to do: some node can run, or can owe an end.
    pub can_be_cut: bool,
    /// The kinds of memory that some node keeps.
    pub keeps: Forget,
    pub has_subtrees: bool,
    /// Whether some node may have something to save while it is idle. Beside a leaf, whether the user's code has fields.
    pub saves_idle: bool,
    /// How many nodes there are, with all beneath them.
    pub nodes: u16,
    pub start: Weight,
    pub resume: Weight,
    /// The part of `start` that is the last runner's.
    pub last_start: Weight,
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
        keeps: Forget::NOTHING,
        has_subtrees: false,
        saves_idle: false,
        nodes: 0,
        start: Weight::NONE,
        resume: Weight::NONE,
        last_start: Weight::NONE,
    };

    /// Of nodes whose type tells nothing, as behind a box.
    pub const UNKNOWN: Self = Self {
        count: 1,
        runners: u8::MAX,
        last_runner: u8::MAX,
        can_skip: true,
        can_be_cut: true,
        keeps: Forget::AT_RESET,
        has_subtrees: true,
        saves_idle: true,
        nodes: u16::MAX,
        ..Self::NONE
    };

    /// Whether these are the facts of a box.
    pub(crate) const fn is_out_of_sight(self) -> bool {
        self.start.inlined == 0
    }

    /// Whether a tree is small enough for its tick to be folded into each caller, as a hand-written one would be. It also resumes
    /// by a copy that has no code for pickups. Without these, the workload `steady` takes 67 instructions instead of 39.
    pub(crate) const fn is_light(self) -> bool {
        self.nodes <= 32 && self.start.inlined + self.resume.inlined <= 110
    }

    /// Whether a subtree is so small that even a tree that is not light folds it in. That saves 5% in the workload `crowd of 64`.
    pub(crate) const fn is_very_light(self) -> bool {
        self.nodes <= 8 && self.is_light()
    }

    /// Whether a reactive node over these children is small enough to resume in two ways: at its last child, and at another.
    pub(crate) const fn suit_two_paths(self) -> bool {
        self.runners > 1 && (self.start.inlined <= 4 * self.count || self.start.inlined <= 24)
    }

    /// The facts of siblings. They come as an array, since a slice would become a constant of its own, and take a level of rustc's recursion limit.
    pub(crate) const fn of_all<const N: usize>(nodes: [Self; N]) -> Self {
        let (mut all, mut nodes) = (Self::NONE, nodes.as_slice());
        while let [node, rest @ ..] = nodes {
            if node.runners > 0 {
                all.last_runner = at_most_255(all.count + node.last_runner as u16);
                all.last_start = node.last_start;
            }
            all.count += node.count;
            all.runners = all.runners.saturating_add(node.runners);
            all.nodes = all.nodes.saturating_add(node.nodes);
            all.can_skip |= node.can_skip;
            all.can_be_cut |= node.can_be_cut;
            all.keeps = all.keeps.and(node.keeps);
            all.has_subtrees |= node.has_subtrees;
            all.saves_idle |= node.saves_idle;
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
