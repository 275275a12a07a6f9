//! One subscription in the worker.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ros2_client::dds::rustdds::{DomainParticipant, GUID};
use ros2_client::qos::Durability;
use ros2_client::{Node, QosProfile, Subscription};

use super::leaf::{Heard, Topic};
use crate::types::{Message, Wire};
use crate::worker::{Endpoint, all};

/// While a topic is silent. Each look copies DDS's list of all publishers.
const LOOK_FOR_PUBLISHER_EVERY: Duration = Duration::from_millis(500);

/// What a subscription asks of publishers. It hears none that offers less.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delivery {
    /// Messages may be lost. It suits every publisher.
    BestEffort,
    /// The latest message is sent again until it arrives.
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

pub fn subscribe<M: Message>(
    subscription: Subscription<Wire<M>>,
    participant: DomainParticipant,
) -> (Topic<M>, impl Endpoint) {
    let topic = Topic::unheard();
    (topic.clone(), TopicEndpoint { subscription: Some(subscription), participant, topic, publisher: None })
}

struct TopicEndpoint<M: Message> {
    /// `None` once it is closed.
    subscription: Option<Subscription<Wire<M>>>,
    participant: DomainParticipant,
    topic: Topic<M>,
    /// Who sent the topic's latest message, and when that publisher was last heard or looked for.
    publisher: Option<(GUID, Instant)>,
}

impl<M: Message> TopicEndpoint<M> {
    fn disown_latest(&mut self) {
        self.publisher = None;
        self.topic.set_current(false);
    }
}

impl<M: Message> Endpoint for TopicEndpoint<M> {
    fn step(&mut self, _: &Node) -> bool {
        let Some(subscription) = &self.subscription else { return false };
        match all(|| subscription.take()).last() {
            Some(Ok((Wire(message), about))) => {
                self.publisher = Some((about.publisher_gid().into(), Instant::now()));
                self.topic.replace(Heard { message: Arc::new(message), arrived: Instant::now(), is_current: true });
            }
            // The publisher has said something newer, whatever it was.
            Some(Err(_)) => self.disown_latest(),
            None => {}
        }
        if let Some((publisher, looked)) = &mut self.publisher
            && looked.elapsed() >= LOOK_FOR_PUBLISHER_EVERY
        {
            *looked = Instant::now();
            let known = self.participant.discovered_writers();
            self.topic.set_current(known.iter().any(|writer| writer.writer_proxy.remote_writer_guid == *publisher));
        }
        false
    }

    fn close(&mut self) {
        self.disown_latest();
        self.subscription = None;
    }
}

impl<M: Message> Drop for TopicEndpoint<M> {
    fn drop(&mut self) {
        self.disown_latest();
    }
}
