use crate::Status;
use crate::describe::NodeId;

/// Something that happened to one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// The node is about to be ticked. Its children's events follow, and then its `Result`.
    Tick(NodeId),
    /// The node answered its tick.
    Result(NodeId, Status),
    /// The running node is about to be halted. The halts of its running children follow.
    Halt(NodeId),
    /// A panic cut short the previous call to this root, of the tree or of a subtree. Nothing
    /// beneath it goes on; a `Halt` follows for each action that had started.
    Interrupted(NodeId),
}

impl Event {
    /// The node that it happened to.
    #[must_use]
    pub fn node(self) -> NodeId {
        match self {
            Self::Tick(node) | Self::Result(node, _) | Self::Halt(node) | Self::Interrupted(node) => node,
        }
    }

    /// Whether a tick or a halt of the whole tree begins with this.
    #[cfg(feature = "alloc")]
    pub(crate) fn begins_call(self) -> bool {
        self.node() == NodeId::ROOT && !matches!(self, Self::Result(..))
    }
}

/// Hears every [`Event`] of a tree, in order.
///
/// `()` ignores them, a pair feeds two observers, and a `Vec<Event>` keeps them all.
pub trait Observer {
    /// Called in the middle of a tick or halt, so it should be quick.
    fn event(&mut self, event: Event);

    /// Lets a `Runner` without an observer take the plain path.
    #[doc(hidden)]
    #[inline]
    fn __ignores_events(&self) -> bool {
        false
    }
}

impl Observer for () {
    #[inline]
    fn event(&mut self, _: Event) {}

    #[inline]
    fn __ignores_events(&self) -> bool {
        true
    }
}

impl<O: Observer + ?Sized> Observer for &mut O {
    #[inline]
    fn event(&mut self, event: Event) {
        (**self).event(event);
    }
}

impl<O: Observer> Observer for Option<O> {
    #[inline]
    fn event(&mut self, event: Event) {
        if let Some(observer) = self {
            observer.event(event);
        }
    }
}

impl<A: Observer, B: Observer> Observer for (A, B) {
    #[inline]
    fn event(&mut self, event: Event) {
        self.0.event(event);
        self.1.event(event);
    }
}

#[cfg(feature = "alloc")]
impl<O: Observer + ?Sized> Observer for alloc::boxed::Box<O> {
    fn event(&mut self, event: Event) {
        (**self).event(event);
    }
}

#[cfg(feature = "alloc")]
impl Observer for alloc::vec::Vec<Event> {
    fn event(&mut self, event: Event) {
        self.push(event);
    }
}
