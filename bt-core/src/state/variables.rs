//! The variables of `with` and `for_each`. The tree holds them, so all its nodes have one type of locals.

use bt_macros::tick_path;

use super::Both;
use crate::archive::{Archive, Codec};
use crate::protocol::Variables;

#[derive(Clone)]
pub struct Variable<T> {
    pub value: Option<T>,
    about: fn() -> (&'static str, Codec<T>),
}

impl<T> Variable<T> {
    pub const fn new(about: fn() -> (&'static str, Codec<T>)) -> Self {
        Self { value: None, about }
    }
}

#[tick_path]
impl<T> Variables for Variable<T> {
    fn clear(&mut self, _: usize) {
        self.value = None;
    }

    fn transfer(&mut self, _: usize, archive: &mut Archive<'_>) {
        let (name, codec) = (self.about)();
        archive.key(name, Some(&mut self.value), codec);
        archive.require(self.value.is_some());
    }
}

#[tick_path]
impl<const FIRST: usize, A: Variables, B: Variables> Variables for Both<FIRST, A, B> {
    fn clear(&mut self, variable: usize) {
        if variable < FIRST { self.0.clear(variable) } else { self.1.clear(variable - FIRST) }
    }

    fn transfer(&mut self, variable: usize, archive: &mut Archive<'_>) {
        if variable < FIRST { self.0.transfer(variable, archive) } else { self.1.transfer(variable - FIRST, archive) }
    }
}
