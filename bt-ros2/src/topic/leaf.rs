use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bt_core::Condition;

use crate::types::Message;

/// What a topic leaf answers while its topic is stale. Choose the answer that stops the robot: `True` for "the e-stop is pressed",
/// and `False` for "the way is clear".
///
/// A topic is stale
/// - until its first message,
/// - while its latest message is older than the leaf's `max_age`, or could not be read,
/// - once DDS knows that this message's publisher has gone, and
/// - once the [`Ros`](crate::Ros) has been shut down, or has panicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfStale {
    /// The condition holds, so the leaf succeeds.
    True,
    /// The condition does not hold, so the leaf fails.
    False,
}

pub(super) struct Heard<M> {
    pub message: Arc<M>,
    pub arrived: Instant,
    /// A newer message would have been heard: its publisher is there, and the worker listens.
    pub is_current: bool,
}

/// A topic's latest message. Make leaves of it, or keep it in the context.
pub struct Topic<M>(Arc<Mutex<Option<Heard<M>>>>);

impl<M: Message> Topic<M> {
    /// The latest message that could be read as `M`, however stale, and the time since it arrived here.
    #[must_use]
    pub fn latest(&self) -> Option<(Arc<M>, Duration)> {
        self.lock().as_ref().map(|heard| (heard.message.clone(), heard.arrived.elapsed()))
    }

    /// A leaf, for `condition(..)` or for `nodes { .. }`. While the topic is [stale](IfStale), it answers `if_stale` and does not
    /// ask `node`.
    ///
    /// ```
    /// # use bt_ros2::{IfStale, Topic};
    /// # use std::time::Duration;
    /// # fn guard(estop: Topic<bool>) -> impl bt_core::Condition<()> {
    /// estop.leaf(Duration::from_millis(200), IfStale::True, |_: &(), is_pressed: &bool| *is_pressed)
    /// # }
    /// ```
    ///
    /// There is no default:
    ///
    /// ```compile_fail,E0061
    /// # use bt_ros2::{IfStale, Topic};
    /// # use std::time::Duration;
    /// # fn guard(estop: Topic<bool>) -> impl bt_core::Condition<()> {
    /// estop.leaf(Duration::from_millis(200), |_: &(), is_pressed: &bool| *is_pressed)
    /// # }
    /// ```
    pub fn leaf<T>(&self, max_age: Duration, if_stale: IfStale, node: T) -> TopicLeaf<M, T> {
        TopicLeaf { topic: self.clone(), max_age, if_stale, node }
    }

    fn fresh(&self, max_age: Duration) -> Option<(Arc<M>, Duration)> {
        let latest = self.lock();
        let heard = latest.as_ref()?;
        let age = heard.arrived.elapsed();
        (heard.is_current && age <= max_age).then(|| (heard.message.clone(), age))
    }

    pub(super) fn unheard() -> Self {
        Self(Arc::default())
    }

    pub(super) fn replace(&self, heard: Heard<M>) {
        // Freed outside the lock, as a map can be large.
        let older = self.lock().replace(heard);
        drop(older);
    }

    pub(super) fn set_current(&self, is_current: bool) {
        if let Some(heard) = &mut *self.lock() {
            heard.is_current = is_current;
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Heard<M>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<M> Clone for Topic<M> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<M> fmt::Debug for Topic<M> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Topic").field(&std::any::type_name::<M>()).finish()
    }
}

/// Your side of a topic leaf. A closure from `&C` and `&M` to `bool` is one.
///
/// For XML, also derive `Ports`, with `#[ports(condition)]`. Its outputs can put the message on the blackboard.
pub trait TopicNode<C, M> {
    /// Answers, given a message that is fresh enough.
    fn check(&mut self, context: &C, message: &M, age: Duration) -> bool;
}

impl<C, M, F: FnMut(&C, &M) -> bool> TopicNode<C, M> for F {
    fn check(&mut self, context: &C, message: &M, _: Duration) -> bool {
        self(context, message)
    }
}

/// A condition on a topic's latest message.
#[derive(Clone, Debug)]
pub struct TopicLeaf<M, T> {
    topic: Topic<M>,
    max_age: Duration,
    if_stale: IfStale,
    pub(crate) node: T,
}

impl<C, M: Message, T: TopicNode<C, M>> Condition<C> for TopicLeaf<M, T> {
    fn check(&mut self, context: &C) -> bool {
        match self.topic.fresh(self.max_age) {
            Some((message, age)) => self.node.check(context, &message, age),
            None => self.if_stale == IfStale::True,
        }
    }

    fn save_progress(&self, _: &mut bt_core::snapshot::Writer<'_>) {}
}
