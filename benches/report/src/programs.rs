//! Writes users' programs around random trees.

use fastrand::Rng;

const ROBOT: &str = "
    use bt_core::prelude::*;
    use std::{hint::black_box, time::Duration};

    #[derive(Default)]
    struct Robot { now: Duration, readings: [u32; 8] }

    impl Clock for Robot {
        fn now(&self) -> Duration { self.now }
    }

    impl Robot {
        #[inline(never)]
        fn step(&mut self, goal: u32) -> Status {
            self.readings[0] += 1;
            if self.readings[0] < goal { Status::Running } else { (self.readings[1] > goal).into() }
        }
    }

    #[derive(Default)]
    struct Site { robot: Robot }

    fn run<C: Default>(mut tree: impl Tree<C>) {
        let mut context = C::default();
        while black_box(&mut tree).tick(black_box(&mut context)).is_running() && black_box(false) {}
        tree.halt(&mut context);
    }
";

/// A tree of exactly this many nodes: two to six children a node, a fifth of the branches under a decorator, and
/// closures for leaves.
pub fn realistic(nodes: usize) -> String {
    format!("tree! {{ context = Robot; #[allow(all)] {} }}", node(nodes, &mut Rng::with_seed(1)))
}

fn node(nodes: usize, random: &mut Rng) -> String {
    let (number, reading) = (random.u32(1..100_000), random.usize(..8));
    if nodes == 1 {
        return match random.u8(..5) {
            0 | 1 => format!("condition(|r| r.readings[{reading}] > {number})"),
            2 | 3 => format!("action(|r| r.step({number}), halt = |r| r.readings[{reading}] = 0)"),
            _ => format!("effect(|r| r.readings[{reading}] += {number})"),
        };
    }
    if nodes == 2 || (nodes > 3 && random.u8(..5) == 0) {
        let finally = format!("finally(|r| r.readings[{reading}] = {number})");
        let heads = ["retry(3)", "timeout(2s)", "cooldown(500ms)", &finally, "repeat(2)"];
        return format!("{} {{ {} }}", heads[random.usize(..heads.len())], node(nodes - 1, random));
    }
    let heads = ["sequence", "fallback", "reactive_sequence", "reactive_fallback", "parallel"];
    let mut sizes = vec![1; random.usize(2..=6).min(nodes - 1)];
    while sizes.iter().sum::<usize>() < nodes - 1 {
        let child = random.usize(..sizes.len());
        sizes[child] += 1;
    }
    // A branch of two nodes can only be a decorator, and would make those more than a fifth.
    while let Some(pair) = sizes.iter().position(|&size| size == 2)
        && let Some(other) = (0..sizes.len()).find(|&other| other != pair && sizes[other] >= 2)
    {
        sizes[pair] -= 1;
        sizes[other] += 1;
    }
    let children: Vec<String> = sizes.into_iter().map(|size| node(size, random)).collect();
    format!("{} {{\n{}\n}}", heads[random.usize(..heads.len())], children.join(",\n"))
}

/// Inline subtrees, each in the one before and each with a `context` closure.
pub fn nested_projections(levels: usize) -> String {
    let head = "tree! { context = Robot; #[allow(all)]";
    let open = format!("{head} sequence {{ condition(|r| r.now.is_zero()), subtree(").repeat(levels);
    let close = ", context = |r| r) } }".repeat(levels);
    format!("{open}{head} action(|r| r.step(1), halt = |_| ()) }}{close}")
}

/// It ticks and halts the tree, whose context is a `Robot` or a `Site`.
pub fn running(tree: &str) -> String {
    format!("{ROBOT} fn main() {{ black_box(Site::default().robot.step(black_box(1))); run({tree}); }}")
}

/// It saves and restores a running mission beside an idle branch of so many nodes, and prints the figures.
pub fn saving(idle_nodes: usize) -> String {
    let idle = node(idle_nodes, &mut Rng::with_seed(1));
    format!(
        r#"{ROBOT}
        fn microseconds(mut work: impl FnMut()) -> f64 {{
            let batch = |_| {{ let start = std::time::Instant::now(); (0..100).for_each(|_| work()); start.elapsed() }};
            (0..50).map(batch).min().unwrap().as_secs_f64() * 1e4
        }}

        fn main() {{
            let build = || tree! {{ context = Robot; #[allow(all)] fallback {{
                timeout(9s) {{ sequence {{ effect(|r| r.readings[2] = 1), action(|r| r.step(9), halt = |_| ()) }} }},
                {idle}
            }} }};
            let (mut tree, Site {{ mut robot }}) = (build(), Site::default());
            tree.tick(&mut robot);
            let bytes = tree.snapshot(&mut robot).unwrap();
            let saving = microseconds(|| drop(black_box(tree.snapshot(&mut robot))));
            let restoring = microseconds(|| black_box(&mut build()).restore(&bytes, &mut robot, bt_core::Restored::CarryOn).unwrap());
            for (column, value) in [("bytes", bytes.len() as f64), ("µs to save", saving), ("µs to build and restore", restoring)] {{
                println!("{{}} nodes\t{{column}}\t{{value}}", tree.node_count());
            }}
            run(build());
        }}"#
    )
}

pub const IMPORTING: &str = r#"
    use bt_core::{Ports, include_tree, prelude::*};
    use std::{hint::black_box, time::Duration};

    #[derive(Default, Ports)]
    #[ports(action)]
    struct Move { #[input] to: f64, #[input(default)] speed: f32, #[output] reached: Option<f64> }

    impl Action<Duration> for Move {
        #[inline(never)]
        fn tick(&mut self, _: &mut Duration) -> Status { self.reached = Some(self.to); black_box(self.speed > 0.0).into() }
        fn halt(&mut self, now: &mut Duration) { black_box(now); }
    }

    include_tree! { struct Mission; context = Duration; files = ["src/tree.xml"]; allow = [all]; }

    fn main() {
        let (mut tree, mut now) = (Mission::new().unwrap(), Duration::ZERO);
        black_box(&mut tree).tick(&mut now);
        tree.halt(&mut now);
    }
"#;

/// With the `SubTree` node.
pub const NODES_A_CALL: usize = 25;

/// Calls one subtree again and again, in groups of ten. Each call has keys of its own.
pub fn repeated_subtrees(calls: usize) -> String {
    let step = r#"<Fallback><ScriptCondition code="at == goal"/><Timeout msec="900"><RetryUntilSuccessful num_attempts="3">
        <Move to="{goal}" speed="0.5" reached="{at}"/></RetryUntilSuccessful></Timeout></Fallback>"#;
    let body = format!(r#"<Script code="at := 0"/>{}<Move to="0" _skipIf="at > 9"/><Sleep msec="5"/>"#, step.repeat(4));
    let calls: Vec<String> = (0..calls).map(|call| format!(r#"<SubTree ID="Job" goal="{call}"/>"#)).collect();
    let groups: Vec<String> =
        calls.chunks(10).map(|group| format!("<Sequence>{}</Sequence>", group.concat())).collect();
    format!(
        r#"<root BTCPP_format="4" main_tree_to_execute="Main"><BehaviorTree ID="Main"><Sequence>{}</Sequence></BehaviorTree>
        <BehaviorTree ID="Job"><Sequence>{body}</Sequence></BehaviorTree></root>"#,
        groups.concat()
    )
}
