//! More children than one tuple holds. rustc's work on a tuple's impls grows with the square of its length,
//! and every user would pay for the longest.

use crate::model::Subtrees;
use bt_macros::tick_path;

use crate::protocol::{
    Answer, AnyLink, Archive, Children, Cut, Entry, Env, Fingerprint, Forecast, Forget, Link, Parent, Route, Search,
    Siblings, Step, Sweep, Traits, Variables,
};

#[derive(Clone)]
pub struct Halves<First, Second>(pub First, pub Second);

#[tick_path]
impl<First: Siblings, Second> Halves<First, Second> {
    fn second_link<To: Link>(&self, link: To) -> To {
        if To::LISTENS { link.past(self.0.size()) } else { link }
    }
}

/// A route, for a half whose children are numbered from 0.
struct InHalf<'a, R> {
    route: &'a mut R,
    first: usize,
    /// The latest, as the half numbers it.
    step: Step,
}

#[tick_path]
impl<R: Route> Route for InHalf<'_, R> {
    fn after(&mut self, step: Step, answer: Answer) -> Option<Step> {
        let Step { child, entry } = self.route.after(Step { child: self.first + step.child, ..step }, answer)?;
        self.step = Step { child: child - self.first, entry };
        Some(self.step)
    }
}

/// A sweep, for a half that begins at the child `.1`.
struct Shifted<'a, S>(&'a mut S, usize);

#[tick_path]
impl<S: Sweep> Sweep for Shifted<'_, S> {
    fn wants(&self, child: usize) -> bool {
        self.0.wants(self.1 + child)
    }

    fn entry(&self, child: usize) -> Entry {
        self.0.entry(self.1 + child)
    }

    fn stops(&mut self, child: usize, entry: Entry, answer: Answer) -> bool {
        self.0.stops(self.1 + child, entry, answer)
    }
}

#[tick_path]
impl<C, L, First: Children<C, L>, Second: Children<C, L>> Children<C, L> for Halves<First, Second> {
    fn tick<To: Link>(&mut self, step: Step, context: &mut C, env: &mut Env<L, To>) -> Answer {
        let Some(child) = step.child.checked_sub(First::COUNT) else { return self.0.tick(step, context, env) };
        let mut env = Env { locals: env.locals, link: self.second_link(env.link), pickup: env.pickup };
        self.1.tick(Step { child, ..step }, context, &mut env)
    }

    fn walk<To: Link>(
        &mut self,
        mut step: Step,
        route: &mut impl Route,
        context: &mut C,
        env: &mut Env<L, To>,
    ) -> Option<(usize, Answer)> {
        let mut in_first = InHalf { route, first: 0, step };
        if let Some(stop) = self.0.walk(step, &mut in_first, context, env) {
            return Some(stop);
        }
        step = in_first.step;
        step.child = step.child.wrapping_sub(First::COUNT);
        let mut env = Env { locals: env.locals, link: self.second_link(env.link), pickup: env.pickup };
        let (child, answer) = self.1.walk(step, &mut InHalf { route, first: First::COUNT, step }, context, &mut env)?;
        Some((First::COUNT + child, answer))
    }

    fn sweep<To: Link>(&mut self, sweep: &mut impl Sweep, context: &mut C, env: &mut Env<L, To>) -> Option<Answer> {
        if let Some(answer) = self.0.sweep(sweep, context, env) {
            return Some(answer);
        }
        let mut env = Env { locals: env.locals, link: self.second_link(env.link), pickup: env.pickup };
        self.1.sweep(&mut Shifted(sweep, First::COUNT), context, &mut env)
    }

    fn cut<To: Link>(&mut self, child: usize, cut: Cut, context: &mut C, locals: &mut L, link: To) {
        match child.checked_sub(First::COUNT) {
            None => self.0.cut(child, cut, context, locals, link),
            Some(child) => self.1.cut(child, cut, context, locals, self.second_link(link)),
        }
    }

    fn forecast(&mut self, child: usize, is_sure: bool, context: &mut C, locals: &mut L) -> Forecast {
        match child.checked_sub(First::COUNT) {
            None => self.0.forecast(child, is_sure, context, locals),
            Some(child) => self.1.forecast(child, is_sure, context, locals),
        }
    }

    fn transfer(&mut self, parent: Parent<'_>, context: &mut C, locals: &mut L, archive: &mut Archive<'_>) {
        self.0.transfer(parent, context, locals, archive);
        self.1.transfer(&|child| parent(First::COUNT + child), context, locals, archive);
    }

    /// The first half fills whole bytes.
    fn settle<To: Link>(&mut self, context: &mut C, locals: &mut L, link: To, was_running: &[u8]) {
        self.0.settle(context, locals, link, was_running);
        self.1.settle(context, locals, self.second_link(link), was_running.get(First::COUNT / 8..).unwrap_or_default());
    }
}

#[tick_path]
impl<First: Siblings, Second: Siblings> Siblings for Halves<First, Second> {
    const TRAITS: Traits = Traits::of_all([First::TRAITS, Second::TRAITS]);
    const SUBTREES: Subtrees = Subtrees::of_all(&[First::SUBTREES, Second::SUBTREES]);

    fn size(&self) -> u32 {
        self.0.size() + self.1.size()
    }

    fn search(&self, parent: Parent<'_>, search: &mut Search) {
        self.0.search(parent, search);
        self.1.search(&|child| parent(First::COUNT + child), search);
    }

    fn fingerprint(&self, hash: u64, of: Fingerprint) -> u64 {
        self.1.fingerprint(self.0.fingerprint(hash, of), of)
    }

    fn owes_end(&self) -> bool {
        self.0.owes_end() || self.1.owes_end()
    }

    fn is_timing(&self, child: usize) -> bool {
        match child.checked_sub(First::COUNT) {
            None => self.0.is_timing(child),
            Some(child) => self.1.is_timing(child),
        }
    }

    fn stand_down(&mut self, child: usize, cut: Cut, variables: &mut impl Variables, link: AnyLink<'_>) {
        match child.checked_sub(First::COUNT) {
            None => self.0.stand_down(child, cut, variables, link),
            Some(child) => self.1.stand_down(child, cut, variables, link.map(|link| self.second_link(link))),
        }
    }

    fn forget(&mut self, what: Forget, variables: &mut impl Variables) {
        self.0.forget(what, variables);
        self.1.forget(what, variables);
    }

    fn transfer_memory(&mut self, parent: Parent<'_>, variables: &mut dyn Variables, archive: &mut Archive<'_>) {
        self.0.transfer_memory(parent, variables, archive);
        self.1.transfer_memory(&|child| parent(First::COUNT + child), variables, archive);
    }
}
