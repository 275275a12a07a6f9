//! A tree's description as JSON: the `NodeData` of `page/recording.js`. Logs store it too.

use serde_json::{Value, json};

use crate::model::{NodeInfo, Role};

pub fn describe(nodes: impl Iterator<Item = NodeInfo>) -> Value {
    nodes.map(|node| describe_as(node, node.imported_id())).collect()
}

pub(super) fn describe_as(node: NodeInfo, imported_id: Option<&str>) -> Value {
    json!({
        "parent": node.parent().map(|parent| parent.0),
        "kind": imported_id.unwrap_or(node.kind()),
        "isQuestion": node.row.kind.role == Role::Question,
        "label": node.label(),
        "source": node.source(),
        "arm": node.arm(),
        "file": node.file(),
        "line": node.line(),
    })
}

/// How many nodes a description holds, unless it is no tree.
#[must_use]
pub fn count_nodes(description: &Value) -> Option<usize> {
    let is_sound = |(id, node): (u64, &Value)| {
        let has_place = node["parent"].as_u64().map_or(id == 0, |parent| parent < id);
        let is_text = |key: &str| node[key].is_string();
        has_place
            && ["kind", "source", "file"].into_iter().all(is_text)
            && ["label", "arm"].into_iter().all(|key| is_text(key) || node.get(key) == Some(&Value::Null))
    };
    let nodes = description.as_array()?;
    (!nodes.is_empty() && (0..).zip(nodes).all(is_sound)).then_some(nodes.len())
}
