//! The robot of the example `nav2`, driven through ports by a tree in BehaviorTree.CPP's XML.

#[path = "../nav2/corridor.rs"]
mod corridor;
mod nodes;

use bt_core::{ImportError, include_tree};

use crate::corridor::{Fault, GOAL, Robot, narrate};
use crate::nodes::{ClearCostmap, FollowPath, Move, PlanPath};

include_tree! {
    struct Navigate;
    context = Robot;
    files = ["nav2_xml/navigate.xml"];
    nav2 = lyrical;
    constants { BLOCKED = Fault::Blocked as u8, NO_PROGRESS = Fault::NoProgress as u8 }
    blackboard { goal: f32, plans: u32, path: Vec<f32> }
}

fn main() -> Result<(), ImportError> {
    let mut tree = Navigate::new()?;
    tree.blackboard_mut().set_goal(GOAL);
    tree.blackboard_mut().set_plans(0);
    narrate(&mut tree);
    let keys = tree.blackboard();
    println!(
        "{} plans succeeded, and the last was {:?}",
        keys.plans().unwrap_or(&0),
        keys.path().unwrap_or(&Vec::new())
    );
    Ok(())
}
