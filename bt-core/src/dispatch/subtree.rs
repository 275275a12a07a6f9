//! A whole tree as the one child of a `subtree` node, whose logic only ever ticks that child.

use bt_macros::tick_path;

use crate::model::Status;
use crate::protocol::{Answer, Archive, Children, End, Env, Link, Parent, Shape, Siblings, Step};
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

    fn halt<To: Link>(&mut self, _: usize, context: &mut C, _: &mut L, link: To) {
        self.0.__end(End::Halt, context, link);
    }

    fn suspend<To: Link>(&mut self, _: usize, context: &mut C, _: &mut L, link: To) {
        self.0.__suspend(context, link);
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
    if SKIPS && tree.__was_skipped() { Answer::Skipped } else { Answer::of(status) }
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

        fn search(&self, search: &mut $crate::protocol::Search) {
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
        fn stand_down(&mut self, _: usize, link: $crate::protocol::AnyLink<'_>, suspends: bool) {
            self.0.__stand_down(link, suspends);
        }

        #[inline]
        fn forget(&mut self, what: $crate::protocol::Forget) {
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
