//! A whole tree as the one child of a `subtree` node, whose logic only ever ticks that child.

use bt_macros::tick_path;

use crate::model::Status;
use crate::protocol::{Answer, Archive, Children, Cut, End, Env, Forecast, Link, Parent, Phase, Shape, Siblings, Step};
use crate::tree::{Describe, Tree};

/// A tree that shares the outer context. Unless `SKIPS`, a skipped root answers Success.
#[derive(Clone)]
pub struct Subtree<const SKIPS: bool, T>(pub T);

#[tick_path]
impl<C, L, const SKIPS: bool, T: Tree<C>> Children<C, L> for Subtree<SKIPS, T> {
    fn tick<To: Link>(&mut self, step: Step, context: &mut C, env: &mut Env<L, To>) -> Answer {
        let status = self.0.__tick::<true, _>(step.entry, env.pickup, context, env.link);
        answer_of::<SKIPS>(&self.0, status)
    }

    fn cut<To: Link>(&mut self, _: usize, cut: Cut, context: &mut C, _: &mut L, link: To) {
        self.0.__end(End::Cut(cut), context, link);
    }

    fn forecast(&mut self, _: usize, is_sure: bool, context: &mut C, _: &mut L) -> Forecast {
        self.0.__forecast(is_sure, context)
    }

    fn transfer(&mut self, parent: Parent<'_>, context: &mut C, _: &mut L, archive: &mut Archive<'_>) {
        archive.life = parent(0);
        self.0.__transfer(context, archive);
    }

    fn settle<To: Link>(&mut self, context: &mut C, _: &mut L, link: To, _: &[u8]) {
        self.0.__end(End::Stop, context, link);
    }
}

#[tick_path]
pub fn answer_of<const SKIPS: bool>(tree: &impl Shape, status: Status) -> Answer {
    if SKIPS && matches!(tree.__phase(), Phase::Skipped) { Answer::Skipped } else { Answer::of(status) }
}

/// The items of `Siblings`, for a struct whose first field is the tree `T`.
macro_rules! tree_as_child {
    () => {
        const TRAITS: $crate::protocol::Traits = $crate::protocol::Traits { can_skip: SKIPS, ..T::__TRAITS };
        const SUBTREES: $crate::model::Subtrees = $crate::model::Subtrees::one(&T::__CLAIMS);

        #[inline]
        fn size(&self) -> u32 {
            self.0.__size()
        }

        fn search(&self, parent: $crate::protocol::Parent<'_>, search: &mut $crate::protocol::Search) {
            search.life = parent(0);
            self.0.__search(search);
        }

        #[inline]
        fn fingerprint(&self, hash: u64, of: $crate::protocol::Fingerprint) -> u64 {
            self.0.__fingerprint(hash, of)
        }

        #[inline]
        fn owes_end(&self) -> bool {
            self.0.__owes_end()
        }

        #[inline]
        fn is_timing(&self, _: usize) -> bool {
            self.0.__is_timing()
        }

        #[inline]
        fn stand_down(
            &mut self,
            _: usize,
            cut: $crate::protocol::Cut,
            _: &mut impl $crate::protocol::Variables,
            link: $crate::protocol::AnyLink<'_>,
        ) {
            self.0.__stand_down(cut, link);
        }

        #[inline]
        fn forget(&mut self, what: $crate::protocol::Forget, _: &mut impl $crate::protocol::Variables) {
            self.0.__forget(what);
        }

        fn transfer_memory(
            &mut self,
            parent: $crate::protocol::Parent<'_>,
            _: &mut dyn $crate::protocol::Variables,
            archive: &mut $crate::protocol::Archive<'_>,
        ) {
            archive.life = parent(0);
            self.0.__transfer_memory(archive);
        }
    };
}
pub(super) use tree_as_child;

impl<const SKIPS: bool, T: Describe> Siblings for Subtree<SKIPS, T> {
    tree_as_child!();
}
