use bt_core::prelude::*;

struct Station {
    _job: Box<dyn Tree<u32>>,
}

fn main() {}
