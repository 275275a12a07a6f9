use bt_core::{Ports, include_tree};

include_tree! { struct Misspelt; context = (); file = ["a.xml"]; }

include_tree! { struct NoFiles; context = (); }

include_tree! { struct OddKey; context = (); blackboard { "a.b": f64 } }

include_tree! { struct NoType; context = (); nodes { Grip = make_grip() } }

#[derive(Ports)]
struct NoKind;

#[derive(Ports)]
#[ports(action)]
struct BadPorts {
    #[output]
    result: u8,
    #[input]
    name: String,
    #[input(default = "1")]
    speed: f32,
    #[input]
    goal: u8,
    #[output(name = "goal")]
    reached: Option<u8>,
}

fn main() {}
