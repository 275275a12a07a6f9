use crate::archive::parcel::{self, Put};
use crate::model::NodeInfo;
use crate::tree::Describe;

/// Passes a tree's description to `write`, in pieces. `bt view` needs it beside the dump of a
/// [`Journal`](crate::observe::Journal).
///
/// Firmware can send it just before each dump. To keep the text out of flash, write it on the host instead, from the same source
/// and with the same compiler.
pub fn description(tree: &impl Describe, mut write: impl FnMut(&[u8])) {
    let contents = |put: Put<'_>| tree.nodes().for_each(|node| put_node(node, put));
    parcel::send(parcel::DESCRIPTION, tree.tree_id().to_bits(), &contents, &mut write);
}

/// A parent or a length is one more than it is, and zero for none.
fn put_node(node: NodeInfo, put: Put<'_>) {
    let parent = node.parent.map_or(0, |parent| parent.0.saturating_add(1));
    for number in [parent, node.size, node.line(), node.row.is_guard.into()] {
        put(&number.to_le_bytes());
    }
    for text in
        [Some(node.kind()), node.imported_id(), node.label(), Some(node.source()), node.arm(), Some(node.file())]
    {
        put(&text.map_or(0, |text| u32::try_from(text.len() + 1).unwrap_or(u32::MAX)).to_le_bytes());
        put(text.unwrap_or_default().as_bytes());
    }
}
