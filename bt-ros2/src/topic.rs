use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use bt_core::Condition;
use ros2_client::qos::Durability;
use ros2_client::{Node, QosProfile, Subscription};

use crate::types::Message;
use crate::worker::{Endpoint, all};

/// What a subscription asks of publishers. It hears none that offers less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delivery {
    /// Messages may be lost. It suits every publisher.
    BestEffort,
    /// None is lost.
    Reliable,
    /// The last message from before it subscribed comes too, as for a map. That is ROS's "transient local".
    Latched,
}

impl Delivery {
    pub(crate) fn qos(self) -> QosProfile {
        match self {
            Self::BestEffort => QosProfile::subscription_default(),
            Self::Reliable => QosProfile::publisher_default(),
            Self::Latched => QosProfile::publisher_default().durability(Durability::TransientLocal),
        }
    }
}

type Latest<M> = Arc<Mutex<Option<(Arc<M>, Instant)>>>;

/// A topic's latest message. Keep it in the context, or make leaves of it.
pub struct Topic<M>(Latest<M>);

impl<M: Message> Topic<M> {
    pub(crate) fn of(subscription: Subscription<M>) -> (Self, impl Endpoint) {
        let latest = Latest::default();
        (Self(latest.clone()), TopicEndpoint { subscription, latest })
    }

    /// The latest message, and the time since it arrived here. Messages that do not read as `M` are passed over.
    #[must_use]
    pub fn latest(&self) -> Option<(Arc<M>, Duration)> {
        let latest = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        latest.map(|(message, arrived)| (message, arrived.elapsed()))
    }

    /// A leaf, for `condition(..)` or for `nodes { .. }`. It is false while there is no message, or the latest is older than `max_age`.
    pub fn leaf<T>(&self, max_age: Duration, node: T) -> TopicLeaf<M, T> {
        TopicLeaf { topic: self.clone(), max_age, node }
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
    pub(crate) node: T,
}

impl<C, M: Message, T: TopicNode<C, M>> Condition<C> for TopicLeaf<M, T> {
    fn check(&mut self, context: &C) -> bool {
        self.topic.latest().is_some_and(|(message, age)| age <= self.max_age && self.node.check(context, &message, age))
    }
}

struct TopicEndpoint<M> {
    subscription: Subscription<M>,
    latest: Latest<M>,
}

impl<M: Message> Endpoint for TopicEndpoint<M> {
    fn step(&mut self, _: &Node) -> bool {
        if let Some((message, _)) = all(|| self.subscription.take()).flatten().last() {
            let fresh = (Arc::new(message), Instant::now());
            // Freed outside the lock, as a map can be large.
            let stale = self.latest.lock().unwrap_or_else(PoisonError::into_inner).replace(fresh);
            drop(stale);
        }
        false
    }
}
