//! The one ROS distribution that this build talks to. Discovery data of another can crash a node that reads it.

use ros2_client::{COMPILED_ROS_DISTRO, RosDistro};

pub const BUILT_FOR: RosDistro = if cfg!(feature = "kilted") {
    RosDistro::Kilted
} else if cfg!(feature = "jazzy") {
    RosDistro::Jazzy
} else {
    RosDistro::Humble
};

const _: () = {
    let chosen = cfg!(feature = "humble") as u8 + cfg!(feature = "jazzy") as u8 + cfg!(feature = "kilted") as u8;
    assert!(chosen > 0, "bt-ros2 needs one of its features `humble`, `jazzy` and `kilted`");
    assert!(
        chosen == 1,
        "bt-ros2 is built for two ROS distributions at once. `jazzy` is on by default, so write \
         `default-features = false` beside `features = [\"humble\"]` or `features = [\"kilted\"]`"
    );
    assert!(
        COMPILED_ROS_DISTRO as u8 == BUILT_FOR as u8,
        "another crate builds ros2-client for a later ROS distribution than bt-ros2's. Find it with \
         `cargo tree --edges features --invert ros2-client`, and give it `default-features = false`"
    );
};
