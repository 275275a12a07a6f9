use bt_syntax::keywords::{Keyword, Kind};

/// The count that stands for `forever`.
pub const FOREVER: u32 = 4;
/// Durations are multiples of this many milliseconds.
pub const TIME_STEP: u32 = 100;

#[derive(Clone)]
pub struct Spec {
    pub keyword: &'static Keyword,
    /// Any two numbers, from which the arguments follow.
    pub seeds: [u32; 2],
    /// Under `priority`, guards and branches alternate. A subtree has its root here.
    pub children: Vec<Spec>,
}

/// The ways to be a subtree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Embedding {
    Inline,
    Named,
    Projected,
    Boxed,
    Borrowed,
    NamedAndProjected,
}

impl Embedding {
    pub const ALL: [Self; 6] =
        [Self::Inline, Self::Named, Self::Projected, Self::Boxed, Self::Borrowed, Self::NamedAndProjected];

    pub fn is_projected(self) -> bool {
        matches!(self, Self::Projected | Self::NamedAndProjected)
    }
}

impl Spec {
    /// In reading order. A leaf's number is its position here.
    pub fn nodes(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.children.iter().flat_map(Self::nodes)).collect()
    }

    /// The count, flag, threshold or number of time steps that the node has for this kind of argument.
    pub fn number(&self, kind: Kind) -> u32 {
        let ([first, second], children) = (self.seeds, u32::try_from(self.children.len()).unwrap());
        match kind {
            Kind::Successes => first % children + 1,
            Kind::Failures => second % children + 1,
            Kind::Runs => first % FOREVER + 1,
            _ => first % 3,
        }
    }

    pub fn embedding(&self) -> Option<Embedding> {
        self.keyword.param(Kind::Tree).map(|_| Embedding::ALL[self.seeds[0] as usize % Embedding::ALL.len()])
    }
}
