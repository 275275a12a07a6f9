//! More children than one tuple holds. rustc's work on a tuple's impls grows with the square of its length,
//! and every user would pay for the longest.

use core::ops::ControlFlow::{self, Continue};

use bt_macros::tick_path;

use crate::model::Subtrees;
use crate::protocol::{
    Answer, Archive, Cut, Entry, Env, Facts, Fingerprint, Forecast, Forget, Link, Lives, Route, Search, Siblings,
    Start, Structure, Variables,
};

#[derive(Clone)]
pub struct Halves<First, Second>(pub First, pub Second);

#[tick_path]
impl<First: Structure, Second> Halves<First, Second> {
    /// The index of the second half's first child.
    const SPLIT: usize = First::FACTS.count as usize;

    fn second_link<To: Link>(&self, link: To) -> To {
        if To::LISTENS { link.past(self.0.size()) } else { link }
    }
}

/// A route, for a half that begins at the child `.1` but numbers its children from 0.
struct Shifted<'a, R>(&'a mut R, usize);

#[tick_path]
impl<R: Route> Route for Shifted<'_, R> {
    const RESTARTS: bool = R::RESTARTS;

    fn after(&mut self, child: usize, was_resumed: bool, answer: Answer) -> Option<usize> {
        Some(self.0.after(self.1 + child, was_resumed, answer)? - self.1)
    }

    fn is_running(&self, child: usize) -> bool {
        self.0.is_running(self.1 + child)
    }

    fn restart(&self, child: usize) -> Option<Start> {
        self.0.restart(self.1 + child)
    }
}

#[tick_path]
impl<C, L, First: Siblings<C, L>, Second: Siblings<C, L>> Siblings<C, L> for Halves<First, Second> {
    fn tick<E: Entry, To: Link>(&mut self, child: usize, entry: E, context: &mut C, env: &mut Env<L, To>) -> Answer {
        let Some(child) = child.checked_sub(Self::SPLIT) else { return self.0.tick(child, entry, context, env) };
        let link = self.second_link(env.link);
        self.1.tick(child, entry, context, &mut Env { locals: env.locals, link })
    }

    fn start_from<To: Link>(
        &mut self,
        child: usize,
        route: &mut impl Route,
        context: &mut C,
        env: &mut Env<L, To>,
    ) -> ControlFlow<Answer, usize> {
        let child = self.0.start_from(child, route, context, env)? - Self::SPLIT;
        let env = &mut Env { link: self.second_link(env.link), locals: env.locals };
        Continue(Self::SPLIT + self.1.start_from(child, &mut Shifted(route, Self::SPLIT), context, env)?)
    }

    fn revisit<E: Entry, R: Route, To: Link>(
        &mut self,
        entry: E,
        route: &mut R,
        context: &mut C,
        env: &mut Env<L, To>,
    ) -> Option<Answer> {
        if let Some(answer) = self.0.revisit(entry, route, context, env) {
            return Some(answer);
        }
        let env = &mut Env { link: self.second_link(env.link), locals: env.locals };
        self.1.revisit(entry, &mut Shifted(route, Self::SPLIT), context, env)
    }

    fn cut<To: Link>(&mut self, child: usize, cut: Cut, context: Option<&mut C>, locals: &mut L, link: To) {
        match child.checked_sub(Self::SPLIT) {
            None => self.0.cut(child, cut, context, locals, link),
            Some(child) => self.1.cut(child, cut, context, locals, self.second_link(link)),
        }
    }

    fn forecast(&mut self, child: usize, is_sure: bool, context: &mut C, locals: &mut L) -> Forecast {
        match child.checked_sub(Self::SPLIT) {
            None => self.0.forecast(child, is_sure, context, locals),
            Some(child) => self.1.forecast(child, is_sure, context, locals),
        }
    }

    fn transfer(&mut self, lives: Lives<'_>, mut context: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
        self.0.transfer(lives, context.as_deref_mut(), locals, archive);
        self.1.transfer(&|child| lives(Self::SPLIT + child), context, locals, archive);
    }
}

#[tick_path]
impl<First: Structure, Second: Structure> Structure for Halves<First, Second> {
    const FACTS: Facts = Facts::of_all([First::FACTS, Second::FACTS]);
    const SUBTREES: Subtrees = Subtrees::of_all(&[First::SUBTREES, Second::SUBTREES]);

    fn size(&self) -> u32 {
        self.0.size() + self.1.size()
    }

    fn search(&self, lives: Lives<'_>, search: &mut Search<'_>) {
        self.0.search(lives, search);
        self.1.search(&|child| lives(Self::SPLIT + child), search);
    }

    fn fingerprint(&self, hash: u64, of: Fingerprint<'_>) -> u64 {
        self.1.fingerprint(self.0.fingerprint(hash, of), of)
    }

    fn needs_context(&self, child: usize, cut: Cut) -> bool {
        match child.checked_sub(Self::SPLIT) {
            None => self.0.needs_context(child, cut),
            Some(child) => self.1.needs_context(child, cut),
        }
    }

    fn forget(&mut self, what: Forget, variables: &mut impl Variables) {
        self.0.forget(what, variables);
        self.1.forget(what, variables);
    }
}
