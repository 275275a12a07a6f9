//! Children that are counted at run time, under the same logic as a compiled tuple.

use std::fmt::Write;
use std::time::Duration;

use bt_core::nodes::{parallel, pipeline_sequence, reactive_fallback, sequence};
use bt_core::prelude::*;
use bt_core::protocol::{
    Answer, AnyTree, Archive, Cut, Entry, Env, Facts, Fingerprint, Forecast, Forget, Link, Lives, Search, Siblings,
    Structure, Variables,
};
use bt_core::support::{AnyContext, Root, Subtree, Subtrees};
use bt_core::{Restored, Tree};
use bt_tests::{Act, BoxedTree, World};

/// It has none of the methods that a tuple unrolls.
struct List(Vec<Subtree<false, BoxedTree>>);

impl<L> Siblings<World, L> for List {
    fn tick<E: Entry, To: Link>(&mut self, child: usize, entry: E, world: &mut World, env: &mut Env<L, To>) -> Answer {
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

    fn search(&self, lives: Lives<'_>, search: &mut Search) {
        for (child, tree) in self.0.iter().enumerate() {
            tree.search(&|_| lives(child), search);
        }
    }

    fn fingerprint(&self, hash: u64, of: Fingerprint) -> u64 {
        self.0.iter().fold(hash, |hash, tree| tree.fingerprint(hash, of))
    }

    fn needs_context(&self, child: usize, cut: Cut) -> bool {
        self.0[child].0.__needs_context(cut)
    }

    fn forget(&mut self, what: Forget, variables: &mut impl Variables) {
        self.0.iter_mut().for_each(|tree| tree.forget(what, variables));
    }
}

tree! { struct Description; context = World; action(Act(0)) }

fn child(id: u32) -> BoxedTree {
    Box::new(tree! { context = World; action(Act(id)) })
}

/// Ticks, halts, and restarts from a snapshot, as the world chooses.
fn story(build: &dyn Fn() -> BoxedTree, seed: u64) -> String {
    let (mut tree, mut world, mut story) = (build(), World::timed(seed), String::new());
    for second in 1..30 {
        world.pass_to(Duration::from_secs(second));
        match world.choose(8) {
            0 => tree.halt(&mut world),
            1 => {
                let saved = tree.snapshot(&mut world).unwrap();
                tree = build();
                tree.restore(&saved, &mut world, Restored::StartAgain).unwrap();
            }
            _ => write!(story, " {:?} ", tree.tick(&mut world)).unwrap(),
        }
        story += &world.take_log();
    }
    story
}

macro_rules! same_as_compiled {
    ($logic:expr, $($head:tt)+) => {
        let listed = || -> BoxedTree {
            let children = List((1..=3).map(|id| Subtree(child(id), ())).collect());
            Box::new(Root::<Description, _, _, _, _>::new(AnyContext, (), $logic, children))
        };
        let compiled = || -> BoxedTree {
            Box::new(tree! {
                context = World;
                #[allow(all)] $($head)+ { subtree(child(1)), subtree(child(2)), subtree(child(3)) }
            })
        };
        for seed in 0..200 {
            assert_eq!(story(&listed, seed), story(&compiled, seed), "seed {seed}");
        }
        assert!((0..200).any(|seed| story(&listed, seed).contains("!a3")), "the last child is never halted");
    };
}

#[test]
fn a_list_of_children_behaves_as_a_tuple_does() {
    same_as_compiled!(sequence::Node::<0>::new(), sequence);
    same_as_compiled!(reactive_fallback::Node::new(), reactive_fallback);
    same_as_compiled!(pipeline_sequence::Node::<1>::new(), pipeline_sequence);
    same_as_compiled!(parallel::Node::<1, 0, 0, 0, 2, false, 2>::new(), parallel(success = 2, failure = 2));
}
