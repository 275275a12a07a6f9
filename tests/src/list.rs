//! Children that are counted at run time. Each is the root of a tree of its own, with no `subtree` node around it.

use bt_core::protocol::{
    Answer, AnyTree, Archive, Cut, Entry, Env, Facts, Fingerprint, Forecast, Forget, Link, Lives, Search, Siblings,
    Structure, Variables,
};
use bt_core::support::{Subtree, Subtrees};

use crate::world::{BoxedTree, World};

/// It has none of the methods that a tuple unrolls.
pub struct List(Vec<Subtree<false, BoxedTree>>, Box<dyn FnMut(usize)>);

impl List {
    /// `before_tick` hears which child is to be ticked.
    pub fn new(children: impl IntoIterator<Item = BoxedTree>, before_tick: impl FnMut(usize) + 'static) -> Self {
        Self(children.into_iter().map(|child| Subtree(child, ())).collect(), Box::new(before_tick))
    }
}

impl<L> Siblings<World, L> for List {
    fn tick<E: Entry, To: Link>(&mut self, child: usize, entry: E, world: &mut World, env: &mut Env<L, To>) -> Answer {
        self.1(child);
        self.0.get_mut(child).map_or(Answer::Failure, |tree| tree.tick(0, entry, world, env))
    }

    fn cut<To: Link>(&mut self, child: usize, cut: Cut, world: Option<&mut World>, locals: &mut L, link: To) {
        if let Some(tree) = self.0.get_mut(child) {
            tree.cut(0, cut, world, locals, link);
        }
    }

    fn forecast(&mut self, child: usize, is_sure: bool, world: &mut World, locals: &mut L) -> Forecast {
        self.0[child].forecast(0, is_sure, world, locals)
    }

    fn transfer(&mut self, lives: Lives<'_>, mut world: Option<&mut World>, locals: &mut L, archive: &mut Archive<'_>) {
        for (child, tree) in self.0.iter_mut().enumerate() {
            tree.transfer(&|_| lives(child), world.as_deref_mut(), locals, archive);
        }
    }
}

impl Structure for List {
    const FACTS: Facts = Facts::UNKNOWN;
    const SUBTREES: Subtrees = Subtrees::of_all(&[]);

    fn count(&self) -> usize {
        self.0.len()
    }

    fn size(&self) -> u32 {
        self.0.iter().map(Structure::size).sum()
    }

    fn search(&self, lives: Lives<'_>, search: &mut Search<'_>) {
        for (child, tree) in self.0.iter().enumerate() {
            tree.search(&|_| lives(child), search);
        }
    }

    fn fingerprint(&self, hash: u64, of: Fingerprint<'_>) -> u64 {
        self.0.iter().fold(hash, |hash, tree| tree.fingerprint(hash, of))
    }

    fn needs_context(&self, child: usize, cut: Cut) -> bool {
        self.0[child].0.__needs_context(cut)
    }

    fn forget(&mut self, what: Forget, variables: &mut impl Variables) {
        self.0.iter_mut().for_each(|tree| tree.forget(what, variables));
    }
}
