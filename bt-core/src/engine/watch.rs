//! Carries the observer, and the current node's id, down a tree.

use core::cell::RefCell;

use super::Shape;
use crate::describe::NodeId;
use crate::observe::{Event, Observer};

pub trait Watch: Copy {
    fn report(self, event: impl FnOnce(NodeId) -> Event);

    #[must_use]
    fn first_child(self) -> Self;

    /// Moves on to the sibling that follows `nodes`.
    #[must_use]
    fn past(self, nodes: &impl Shape) -> Self;

    fn erased(&self) -> Option<ErasedProbe<'_>>;
}

/// Nobody listens. It has no size and counts no ids, so a plain tick pays nothing.
#[derive(Clone, Copy)]
pub struct Silent;

impl Watch for Silent {
    #[inline(always)]
    fn report(self, _: impl FnOnce(NodeId) -> Event) {}

    #[inline(always)]
    fn first_child(self) -> Self {
        self
    }

    #[inline(always)]
    fn past(self, _: &impl Shape) -> Self {
        self
    }

    #[inline(always)]
    fn erased(&self) -> Option<ErasedProbe<'_>> {
        None
    }
}

/// An observer behind a shared reference, which lets a [`Probe`] be `Copy`.
pub trait Sink {
    fn send(&self, event: Event);
}

impl<O: Observer> Sink for RefCell<O> {
    #[inline]
    fn send(&self, event: Event) {
        // Never borrowed twice, but `borrow_mut` would link a panic.
        if let Ok(mut observer) = self.try_borrow_mut() {
            observer.event(event);
        }
    }
}

impl<S: Sink + ?Sized> Sink for &S {
    #[inline]
    fn send(&self, event: Event) {
        (**self).send(event);
    }
}

#[derive(Clone, Copy)]
pub struct Probe<S> {
    sink: S,
    node: NodeId,
}

pub type ErasedProbe<'a> = Probe<&'a dyn Sink>;

impl<S> Probe<S> {
    pub(crate) fn at_root(sink: S) -> Self {
        Self { sink, node: NodeId::ROOT }
    }
}

impl<S: Sink + Copy> Watch for Probe<S> {
    #[inline]
    fn report(self, event: impl FnOnce(NodeId) -> Event) {
        self.sink.send(event(self.node));
    }

    #[inline]
    fn first_child(self) -> Self {
        Self { node: NodeId(self.node.0 + 1), ..self }
    }

    #[inline]
    fn past(self, nodes: &impl Shape) -> Self {
        Self { node: NodeId(self.node.0 + nodes.__size()), ..self }
    }

    #[inline]
    fn erased(&self) -> Option<ErasedProbe<'_>> {
        Some(Probe { sink: &self.sink, node: self.node })
    }
}
