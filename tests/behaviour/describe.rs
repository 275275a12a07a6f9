use bt_core::describe::{Describe, NodeId};
use bt_core::prelude::*;

const FIRST_LINE: u32 = line!() + 5;

fn errand() -> impl Tree<u8> {
    tree! {
        context = u8;
        "errand": sequence {
            subtree(tree! { invert { always_failure } }),
            retry(3) {
                condition(|n| *n > 1)
            },
        }
    }
}

#[test]
fn nodes_come_in_reading_order_with_subtrees_in_place() {
    let tree = errand();
    let rows: Vec<_> = tree
        .nodes()
        .map(|node| {
            (node.id().index(), node.parent().map(NodeId::index), node.depth(), node.kind(), node.line() - FIRST_LINE)
        })
        .collect();
    let expected = [
        (0, None, 0, "sequence", 0),
        (1, Some(0), 1, "subtree", 1),
        (2, Some(1), 2, "invert", 1),
        (3, Some(2), 3, "always_failure", 1),
        (4, Some(0), 1, "retry", 2),
        (5, Some(4), 2, "condition", 3),
    ];
    assert_eq!(rows, expected);
    assert_eq!(tree.node_count(), 6);
    assert!(tree.nodes().all(|node| node.file() == file!()));
    assert_eq!(tree.children(NodeId::ROOT).map(|node| node.id().to_string()).collect::<Vec<_>>(), ["1", "4"]);
}

#[test]
fn a_node_is_named_by_its_label_its_keyword_or_its_source() {
    let nodes: Vec<_> = errand().nodes().collect();
    assert_eq!([0, 4, 5].map(|index| nodes[index].name()), ["errand", "retry", "condition(|n| *n > 1)"]);
    assert_eq!([0, 4, 5].map(|index| nodes[index].arguments()), ["", "3", "|n| *n > 1"]);
    assert_eq!([0, 4].map(|index| nodes[index].label()), [Some("errand"), None]);
}

#[test]
fn an_id_from_a_larger_tree_finds_nothing() {
    let last = errand().nodes().last().unwrap().id();
    assert_eq!(tree! { invert { always_success } }.node(last), None);
}
