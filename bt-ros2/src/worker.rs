//! The thread that makes every call to DDS, so that no tick does.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use futures::FutureExt;
use ros2_client::qos::History;
use ros2_client::{Client, Message, Node, QosProfile, ReadResult};

use crate::failure::{Failure, Leftover};

/// The pause between two looks at the network, while a call is open and otherwise.
const BUSY_PAUSE: Duration = Duration::from_millis(2);
const IDLE_PAUSE: Duration = Duration::from_millis(10);
const LOOK_FOR_SERVER_EVERY: Duration = Duration::from_millis(100);
const MOST_MESSAGES: usize = 1000;

/// A client or a subscription.
pub trait Endpoint: Send {
    /// Does what can be done without waiting. Returns whether a call is open.
    fn step(&mut self, node: &Node) -> bool;

    /// Fails every call, and has the goals cancelled.
    fn close(&mut self) {}

    fn leftovers(&self) -> Vec<Leftover> {
        Vec::new()
    }
}

pub struct Shared {
    pub node: Node,
    pub endpoints: Vec<Box<dyn Endpoint>>,
    /// When the shutdown began, and how long it may take.
    pub closing: Option<(Instant, Duration)>,
}

pub fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn run(shared: &Arc<Mutex<Shared>>) -> Vec<Leftover> {
    loop {
        let mut guard = lock(shared);
        let Shared { node, endpoints, closing } = &mut *guard;
        let mut is_busy = false;
        for endpoint in &mut *endpoints {
            if closing.is_some() {
                endpoint.close();
            }
            is_busy |= endpoint.step(node);
        }
        if let Some((since, limit)) = *closing {
            let leftovers: Vec<_> = endpoints.iter().flat_map(|endpoint| endpoint.leftovers()).collect();
            if leftovers.is_empty() || since.elapsed() >= limit {
                endpoints.clear();
                node.stop_spinner();
                return leftovers;
            }
        }
        drop(guard);
        thread::park_timeout(if is_busy { BUSY_PAUSE } else { IDLE_PAUSE });
    }
}

/// Every client of a server gets all its replies, so the queue must be deep enough for others' too.
pub fn reliable() -> QosProfile {
    QosProfile::publisher_default().history(History::KeepLast { depth: 100 })
}

pub fn is_matched<Q: Message + 'static, R: Message + 'static>(client: &Client<Q, R>, node: &Node) -> bool {
    client.wait_for_service(node).now_or_never().is_some()
}

/// Since when a server has been known. A request that is sent before would vanish.
#[derive(Default)]
pub struct Discovery {
    pub since: Option<Instant>,
    looked: Option<Instant>,
}

impl Discovery {
    /// Each look leaves a little garbage in `ros2-client` until the network next changes, so look only when it matters.
    pub fn look(&mut self, is_matched: impl FnOnce() -> bool) {
        if self.looked.is_none_or(|looked| looked.elapsed() >= LOOK_FOR_SERVER_EVERY) {
            self.looked = Some(Instant::now());
            self.since = is_matched().then(|| self.since.unwrap_or_else(Instant::now));
        }
    }
}

/// What has come, but not so much that a flood could hold up a cancel.
pub fn all<T>(mut take: impl FnMut() -> ReadResult<Option<T>>) -> impl Iterator<Item = Result<T, Failure>> {
    std::iter::from_fn(move || take().map_err(Failure::transport).transpose()).take(MOST_MESSAGES)
}
