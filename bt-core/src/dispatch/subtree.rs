//! A whole tree as the one child of a `subtree` node.

use bt_macros::tick_path;

use crate::model::Subtrees;
use crate::protocol::{
    Answer, Archive, Cut, Entry, Env, Facts, Fingerprint, Forecast, Forget, Link, Lives, Search, Siblings, Structure,
    Variables,
};
use crate::tree::{Describe, Tree};

/// The tree, and the way to its context: `()` if it shares the outer one, or a [`Projection`](super::Projection). Unless `SKIPS`,
/// a skipped root answers Success.
#[derive(Clone)]
pub struct Subtree<const SKIPS: bool, T, Way = ()>(pub T, pub Way);

#[tick_path]
impl<const SKIPS: bool, T: Describe, Way> Subtree<SKIPS, T, Way> {
    pub(super) fn outer_answer(answer: Answer) -> Answer {
        if const { T::__FACTS.can_skip && !SKIPS } { Answer::of(answer.status()) } else { answer }
    }
}

#[tick_path]
impl<C, L, const SKIPS: bool, T: Tree<C>> Siblings<C, L> for Subtree<SKIPS, T> {
    fn tick<E: Entry, To: Link>(&mut self, _: usize, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer {
        Self::outer_answer(self.0.__tick(entry, context, env.link))
    }

    fn cut<To: Link>(&mut self, _: usize, cut: Cut, context: Option<&mut C>, _: &mut L, link: To) {
        self.0.__cut(cut, context, link);
    }

    fn forecast(&mut self, _: usize, is_sure: bool, context: &mut C, _: &mut L) -> Forecast {
        self.0.__forecast(is_sure, context)
    }

    fn transfer(&mut self, lives: Lives<'_>, context: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        archive.life = lives(0);
        self.0.__transfer(context, archive);
    }
}

#[tick_path]
impl<const SKIPS: bool, T: Describe, Way> Structure for Subtree<SKIPS, T, Way> {
    const FACTS: Facts = Facts { can_skip: SKIPS, can_be_cut: true, has_subtrees: true, ..T::__FACTS };
    const SUBTREES: Subtrees = Subtrees::one(&T::__CLAIMS);

    fn size(&self) -> u32 {
        self.0.__size()
    }

    fn search(&self, lives: Lives<'_>, search: &mut Search<'_>) {
        search.life = lives(0);
        self.0.__search(search);
    }

    fn fingerprint(&self, hash: u64, of: Fingerprint<'_>) -> u64 {
        self.0.__fingerprint(hash, of)
    }

    fn needs_context(&self, _: usize, cut: Cut) -> bool {
        self.0.__needs_context(cut)
    }

    fn transfer_lasting(&mut self, archive: &mut Archive<'_>) {
        self.0.__transfer_lasting(archive);
    }

    fn forget(&mut self, what: Forget, _: &mut impl Variables) {
        self.0.__forget(what);
    }
}
