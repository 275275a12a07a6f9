//! What literals and keys hold, and for how long.

use std::time::Duration;

use bt_core::Status::{Running, Success};
use bt_core::{include_tree, prelude::*};

#[test]
fn numbers_and_statements_may_be_written_as_for_behaviortree_cpp() {
    include_tree! {
        struct Spellings;
        context = Duration;
        files = ["import/trees/values.xml"];
        main = "Spellings";
        allow = [all];
        blackboard { count: u32, small: u8 }
    }
    let (mut tree, mut now) = (Spellings::new().unwrap(), Duration::ZERO);
    tree.blackboard_mut().set_count(0);
    assert_eq!([tree.tick(&mut now), tree.tick(&mut now)], [Running, Success]);
    assert_eq!((tree.blackboard().count(), tree.blackboard().small()), (Some(&2), Some(&8)));
}

#[test]
fn an_object_of_json_is_text() {
    include_tree! { struct Json; context = (); files = ["import/trees/values.xml"]; main = "Json"; blackboard { text: String } }
    let mut tree = Json::new().unwrap();
    assert_eq!(tree.tick(&mut ()), Success);
    assert_eq!(tree.blackboard().text().unwrap(), r#"{"rate": 4}"#);
}
