use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle, Thread};
use std::time::{Duration, Instant};

use ros2_client::action::ActionClientQosPolicies;
use ros2_client::dds::rustdds::DomainParticipant;
use ros2_client::{ActionTypeName, MessageTypeName, Name, NodeName, NodeOptions, ServiceMapping, ServiceTypeName};

use crate::action::{ActionClient, ActionEndpoint, GoalIds};
use crate::call::{FirstPanic, Line};
use crate::failure::{Leftover, SetupError};
use crate::handover::{ClientId, Independence};
use crate::network::{self, Network};
use crate::options::{Limits, Options};
use crate::service::{ServiceClient, ServiceEndpoint};
use crate::topic::{self, Delivery, Topic};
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
    participant: DomainParticipant,
    mapping: ServiceMapping,
    thread: Thread,
    panic: FirstPanic,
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
        let panic = FirstPanic::default();
        let for_spinner = panic.clone();
        let spin = move || worker::follow_graph(spinner, &for_spinner);
        thread::Builder::new().name("bt-ros2-graph".into()).spawn(spin).map_err(SetupError::about(name))?;

        let shared = Arc::new(Mutex::new(Shared {
            node,
            endpoints: Vec::new(),
            independence: Independence::default(),
            closing: None,
        }));
        let for_worker = (shared.clone(), panic.clone());
        let worker =
            thread::Builder::new().name("bt-ros2".into()).spawn(move || worker::run(&for_worker.0, &for_worker.1));
        let worker = worker.map_err(SetupError::about(name))?;
        Ok(Self {
            shared,
            namespace,
            participant: context.domain_participant(),
            mapping,
            thread: worker.thread().clone(),
            panic,
            worker: Some(worker),
        })
    }

    /// A client of an action. It does not wait for the server.
    ///
    /// When it finds the server, it cancels the goals there that another process on this machine sent under this node's name, as
    /// before a crash.
    ///
    /// # Errors
    ///
    /// If the name or the type's name is none that ROS allows, DDS refuses, or the thread that talks to it has panicked.
    pub fn action<A: ActionType>(&self, name: &str, limits: Limits) -> Result<ActionClient<A>, SetupError> {
        self.add_action(name, limits, false)
    }

    /// The same, but as soon as it finds the server, it cancels **every goal there, whoever sent it**. The node's first goals wait
    /// until those have ended. Use it where this program must be the only one in command.
    ///
    /// # Errors
    ///
    /// As for [`action`](Self::action).
    pub fn sole_action<A: ActionType>(&self, name: &str, limits: Limits) -> Result<ActionClient<A>, SetupError> {
        self.add_action(name, limits, true)
    }

    /// Lets each of two clients send goals while the other's are being cancelled, because their servers command different things.
    /// Without this, a goal waits for every cancel of this node.
    pub fn declare_independent<A: ActionType, B: ActionType>(&self, one: &ActionClient<A>, other: &ActionClient<B>) {
        lock(&self.shared).independence.declare(one.id, other.id);
    }

    /// A client of a service. It does not wait for the server.
    ///
    /// # Errors
    ///
    /// As for [`action`](Self::action).
    pub fn service<S: ServiceType>(&self, name: &str, limits: Limits) -> Result<ServiceClient<S>, SetupError> {
        let ((package, ty), parsed) = (split_name(S::NAME, "srv")?, self.resolve(name)?);
        let mut shared = self.lock_to_add(name)?;
        let client = shared.node.create_client(
            self.mapping,
            &parsed,
            &ServiceTypeName::new(package, ty),
            reliable(),
            reliable(),
        );
        let (line, orders) = Line::new(self.thread.clone(), self.panic.clone());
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
        let mut shared = self.lock_to_add(name)?;
        let subscription = (shared.node.create_topic(&parsed, MessageTypeName::new(package, ty), &delivery.qos()))
            .and_then(|topic| shared.node.create_subscription(&topic, Some(delivery.qos())));
        let (topic, endpoint) =
            topic::subscribe(subscription.map_err(SetupError::about(name))?, self.participant.clone());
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

    /// After a panic the worker may have gone, and nothing would serve a new endpoint.
    fn lock_to_add(&self, name: &str) -> Result<MutexGuard<'_, Shared>, SetupError> {
        let shared = lock(&self.shared);
        self.panic.failure().map_or(Ok(shared), |failure| Err(SetupError::about(name)(failure)))
    }

    fn drain(&mut self, limit: Duration) -> Vec<Leftover> {
        let Some(worker) = self.worker.take() else { return Vec::new() };
        lock(&self.shared).closing = Some((Instant::now(), limit));
        self.thread.unpark();
        worker.join().expect("the worker catches its panics")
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
        let mut shared = self.lock_to_add(name)?;
        let client = shared.node.create_action_client(self.mapping, &parsed, &ActionTypeName::new(package, ty), qos);
        let (client, (line, orders)) =
            (client.map_err(SetupError::about(name))?, Line::new(self.thread.clone(), self.panic.clone()));
        let (id, goal_ids) = (ClientId::unique(), GoalIds::of_node(&shared.node.fully_qualified_name()));
        shared.endpoints.push(Box::new(ActionEndpoint::<A>::new(id, name, client, goal_ids, orders, limits, sweeps)));
        Ok(ActionClient { id, line })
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
