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
    /// Roughly how much code a tick has. See `dispatch::inlining`.
    pub weight: u16,
    /// What stays of that when each but the tiny ones is a function of its own.
    pub least_weight: u8,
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
        weight: 0,
        least_weight: 0,
    };

    /// Of nodes whose type tells nothing, as behind a box. A weight of 0 says that their code is out of sight.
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
            all.weight = all.weight.saturating_add(node.weight);
            all.least_weight = all.least_weight.saturating_add(node.least_weight);
            nodes = rest;
        }
        all
    }
}

#[expect(clippy::cast_possible_truncation, reason = "it is checked")]
pub(crate) const fn at_most_255(number: u16) -> u8 {
    if number < 255 { number as u8 } else { 255 }
}
