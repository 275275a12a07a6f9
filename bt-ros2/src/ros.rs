use std::fmt;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle, Thread};
use std::time::{Duration, Instant};

use ros2_client::action::ActionClientQosPolicies;
use ros2_client::{ActionTypeName, MessageTypeName, Name, NodeName, NodeOptions, ServiceMapping, ServiceTypeName};

use crate::action::{ActionClient, ActionEndpoint};
use crate::call::Line;
use crate::failure::{Leftover, SetupError};
use crate::network::{self, Network};
use crate::options::{Limits, Options};
use crate::service::{ServiceClient, ServiceEndpoint};
use crate::topic::{Delivery, Topic};
use crate::types::{ActionType, Message, ServiceType, split_name};
use crate::worker::{self, Shared, lock, reliable};

/// A ROS node, with a thread that talks to DDS for every leaf. Keep it for as long as the tree runs.
///
/// Make each client once, at start-up. Dropping it does what [`shut_down`](Self::shut_down) does, within five seconds, and prints what is
/// left to standard error.
pub struct Ros {
    shared: Arc<Mutex<Shared>>,
    /// Starts and ends with `/`.
    namespace: String,
    mapping: ServiceMapping,
    thread: Thread,
    worker: Option<JoinHandle<Vec<Leftover>>>,
}

impl Ros {
    /// A node with a name such as `brain` or `/robot1/brain`. Names without a leading `/` are then in its namespace.
    ///
    /// # Errors
    ///
    /// If the name is none that ROS allows, DDS cannot start, `ROS_DISTRO` names another distribution than this build's, or one of
    /// ROS's environment variables cannot be obeyed. The manual lists those.
    pub fn new(name: &str) -> Result<Self, SetupError> {
        Self::with_options(name, &Options::default())
    }

    /// [`new`](Self::new), in another domain or for other middleware.
    ///
    /// # Errors
    ///
    /// As there.
    pub fn with_options(name: &str, options: &Options) -> Result<Self, SetupError> {
        let (namespace, base) = name.rsplit_once('/').unwrap_or(("", name));
        let namespace = format!("/{}", namespace.trim_start_matches('/'));
        let node_name = NodeName::new(&namespace, base).map_err(SetupError::about(name))?;
        let namespace = format!("{}/", namespace.trim_end_matches('/'));
        let Network { context, mapping } = network::join(options)?;
        let node_options = NodeOptions::new().enable_rosout(false).start_parameter_services(false);
        let mut node = context.new_node(node_name, node_options).map_err(SetupError::about(name))?;
        let spinner = node.spinner().map_err(SetupError::about(name))?;
        let spin = move || futures::executor::block_on(spinner.spin());
        thread::Builder::new().name("bt-ros2-graph".into()).spawn(spin).map_err(SetupError::about(name))?;

        let shared = Arc::new(Mutex::new(Shared { node, endpoints: Vec::new(), closing: None }));
        let for_worker = shared.clone();
        let worker = thread::Builder::new().name("bt-ros2".into()).spawn(move || worker::run(&for_worker));
        let worker = worker.map_err(SetupError::about(name))?;
        Ok(Self { shared, namespace, mapping, thread: worker.thread().clone(), worker: Some(worker) })
    }

    /// A client of an action. It does not wait for the server.
    ///
    /// # Errors
    ///
    /// If the name or the type's name is none that ROS allows, or DDS refuses.
    pub fn action<A: ActionType>(&self, name: &str, limits: Limits) -> Result<ActionClient<A>, SetupError> {
        self.add_action(name, limits, false)
    }

    /// The same, but as soon as it finds the server, it cancels **every goal there, whoever sent it**. Its own first goal waits until
    /// those have ended. Use it where this program is the only client, so that a goal from before a crash does not drive on.
    ///
    /// # Errors
    ///
    /// As for [`action`](Self::action).
    pub fn sole_action<A: ActionType>(&self, name: &str, limits: Limits) -> Result<ActionClient<A>, SetupError> {
        self.add_action(name, limits, true)
    }

    /// A client of a service. It does not wait for the server.
    ///
    /// # Errors
    ///
    /// As for [`action`](Self::action).
    pub fn service<S: ServiceType>(&self, name: &str, limits: Limits) -> Result<ServiceClient<S>, SetupError> {
        let ((package, ty), parsed) = (split_name(S::NAME, "srv")?, self.resolve(name)?);
        let mut shared = lock(&self.shared);
        let client = shared.node.create_client(
            self.mapping,
            &parsed,
            &ServiceTypeName::new(package, ty),
            reliable(),
            reliable(),
        );
        let (line, orders) = Line::new(self.thread.clone());
        shared.endpoints.push(Box::new(ServiceEndpoint::<S>::new(
            client.map_err(SetupError::about(name))?,
            orders,
            limits,
        )));
        Ok(ServiceClient(line))
    }

    /// Subscribes to a topic, whose type is written as in `sensor_msgs/msg/BatteryState`.
    ///
    /// # Errors
    ///
    /// As for [`action`](Self::action).
    pub fn topic<M: Message>(&self, name: &str, type_name: &str, delivery: Delivery) -> Result<Topic<M>, SetupError> {
        let ((package, ty), parsed) = (split_name(type_name, "msg")?, self.resolve(name)?);
        let mut shared = lock(&self.shared);
        let subscription = (shared.node.create_topic(&parsed, MessageTypeName::new(package, ty), &delivery.qos()))
            .and_then(|topic| shared.node.create_subscription(&topic, Some(delivery.qos())));
        let (topic, endpoint) = Topic::of(subscription.map_err(SetupError::about(name))?);
        shared.endpoints.push(Box::new(endpoint));
        Ok(topic)
    }

    /// Cancels every goal, halted or not, and waits up to `limit` for them to end. Gives those that may not have. Leaves fail from then on.
    #[must_use = "a goal that is left may still drive the robot"]
    pub fn shut_down(mut self, limit: Duration) -> Vec<Leftover> {
        self.drain(limit)
    }

    /// In the root namespace, `ros2-client` would give a relative name two slashes, and nothing would ever match it.
    fn resolve(&self, name: &str) -> Result<Name, SetupError> {
        let namespace = if name.starts_with('/') { "" } else { &self.namespace };
        Name::parse(&format!("{namespace}{name}")).map_err(SetupError::about(name))
    }

    fn drain(&mut self, limit: Duration) -> Vec<Leftover> {
        let Some(worker) = self.worker.take() else { return Vec::new() };
        lock(&self.shared).closing = Some((Instant::now(), limit));
        self.thread.unpark();
        // After a panic there, the goals are still on record.
        worker
            .join()
            .unwrap_or_else(|_| lock(&self.shared).endpoints.iter().flat_map(|endpoint| endpoint.leftovers()).collect())
    }

    fn add_action<A: ActionType>(
        &self,
        name: &str,
        limits: Limits,
        sweeps: bool,
    ) -> Result<ActionClient<A>, SetupError> {
        let ((package, ty), parsed) = (split_name(A::NAME, "action")?, self.resolve(name)?);
        let qos = ActionClientQosPolicies {
            goal_service: reliable(),
            result_service: reliable(),
            cancel_service: reliable(),
            feedback_subscription: reliable(),
            status_subscription: Delivery::Latched.qos(),
        };
        let mut shared = lock(&self.shared);
        let client = shared.node.create_action_client(self.mapping, &parsed, &ActionTypeName::new(package, ty), qos);
        let (client, (line, orders)) = (client.map_err(SetupError::about(name))?, Line::new(self.thread.clone()));
        shared.endpoints.push(Box::new(ActionEndpoint::<A>::new(name, client, orders, limits, sweeps)));
        Ok(ActionClient(line))
    }
}

impl Drop for Ros {
    fn drop(&mut self) {
        for leftover in self.drain(Limits::default().cancel) {
            eprintln!("{leftover}");
        }
    }
}

impl fmt::Debug for Ros {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Ros").field(&lock(&self.shared).node.fully_qualified_name()).finish()
    }
}
