//! Goal ids that show who sent them, so that a node can find its own goals after a crash.

use std::ops::Range;
use std::sync::LazyLock;

use ros2_client::action::GoalId;
use uuid::Uuid;

/// These bytes of an id are a hash of the machine's and the node's names. Changing the hash would hide an older build's goals.
const NODE: Range<usize> = 0..6;
/// These are drawn once for each process, and the rest for each goal.
const PROCESS: Range<usize> = 6..10;

static THIS_PROCESS: LazyLock<Uuid> = LazyLock::new(Uuid::new_v4);

#[derive(Clone, Copy)]
pub struct GoalIds {
    node_hash: Uuid,
}

impl GoalIds {
    pub fn of_node(full_name: &str) -> Self {
        let name = [gethostname::gethostname().as_encoded_bytes(), full_name.as_bytes()].concat();
        Self { node_hash: Uuid::new_v5(&Uuid::NAMESPACE_URL, &name) }
    }

    pub fn new_id(self) -> GoalId {
        let mut bytes = Uuid::new_v4().into_bytes();
        bytes[NODE].copy_from_slice(&self.node_hash.as_bytes()[NODE]);
        bytes[PROCESS].copy_from_slice(&THIS_PROCESS.as_bytes()[PROCESS]);
        GoalId { uuid: Uuid::from_bytes(bytes) }
    }

    pub fn is_of_earlier_process(self, id: GoalId) -> bool {
        let bytes = id.uuid.as_bytes();
        bytes[NODE] == self.node_hash.as_bytes()[NODE] && bytes[PROCESS] != THIS_PROCESS.as_bytes()[PROCESS]
    }
}
