//! The tree that Groot2 is sent. `tests/web` has a real client ask for it.

use std::collections::BTreeSet;

use bt_core::describe::Describe;
use bt_core::{export, prelude::*};
use roxmltree::{Document, Node};

fn all<'a>(document: &'a Document<'_>, attribute: &'a str) -> impl Iterator<Item = (Node<'a, 'a>, &'a str)> {
    document.descendants().filter_map(move |node| Some((node, node.attribute(attribute)?)))
}

#[test]
fn each_node_has_its_uid_each_instance_its_path_and_each_tag_and_port_a_model() {
    let grip = || tree! { context = std::time::Duration; retry(3) { cooldown(1s) { always_success } } };
    let arm = tree! { "grip": subtree(grip()) };
    let tree = tree! { sequence { "arm": subtree(arm), "twin": subtree(grip()), "twin": subtree(grip()) } };
    let xml = String::from_utf8(export::groot2_tree(&tree).unwrap()).unwrap();
    let document = Document::parse(&xml).unwrap();

    let mut uids: Vec<usize> = all(&document, "_uid").map(|(_, uid)| uid.parse().unwrap()).collect();
    uids.sort_unstable();
    assert_eq!(uids, (1..=tree.node_count()).collect::<Vec<_>>());

    let paths = |tag| -> BTreeSet<_> {
        all(&document, "_fullpath").filter(|(node, _)| node.has_tag_name(tag)).map(|(_, path)| path).collect()
    };
    assert_eq!(paths("SubTree"), ["arm", "arm/grip", "twin", "twin::11"].into());
    assert_eq!(paths("BehaviorTree"), &paths("SubTree") | &[""].into());

    for (node, _) in all(&document, "_uid").filter(|(node, _)| !node.has_tag_name("SubTree")) {
        let is_its_model = |&(model, id): &(Node<'_, '_>, &str)| {
            id == node.tag_name().name() && model.parent().unwrap().has_tag_name("TreeNodesModel")
        };
        let (model, _) = all(&document, "ID").find(is_its_model).unwrap();
        let category = ["Action", "Decorator", "Control"][node.children().filter(Node::is_element).count().min(2)];
        assert!(model.has_tag_name(category), "{model:?}");
        for port in node.attributes().map(|port| port.name()).filter(|port| !["name", "_uid"].contains(port)) {
            assert_eq!(model.children().filter(|known| known.attribute("name") == Some(port)).count(), 1, "{port}");
        }
    }
    assert!(xml.contains(r#"<input_port name="num_attempts" type="int"/>"#), "{xml}");
}
