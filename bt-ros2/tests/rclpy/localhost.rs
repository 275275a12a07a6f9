//! Two machines, as network namespaces with a cable between them. The tree is on the near one, and a robot on the far one.

use std::io::{BufRead, BufReader, Lines, Write};
use std::net::{Ipv4Addr, UdpSocket};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use bt_ros2::{Failure, Options, Ros};

use crate::server::{Server, Way, is_in_child, limits, new_domain, outcome, output_of, python, this_test_again};

const SETTINGS: [(&str, &str); 2] = [("ROS_LOCALHOST_ONLY", "1"), ("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")];
const NEAR_ADDRESS: Ipv4Addr = Ipv4Addr::new(10, 9, 0, 1);

struct FarMachine {
    sniffer: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl FarMachine {
    fn plug_in() -> Self {
        let mut command = Command::new("unshare");
        command.arg("--net").arg(python()).arg("tests/rclpy/sniffer.py");
        let mut sniffer = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(sniffer.stdout.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "ready");
        let far = sniffer.id();
        let script = format!(
            "ip link add near type veth peer name far netns {far}
             ip address add {NEAR_ADDRESS}/24 dev near
             ip link set near up
             ip route add 224.0.0.0/4 dev near
             nsenter --net --target {far} sh -ec '
                 ip link set lo up
                 ip address add 10.9.0.2/24 dev far
                 ip link set far up
                 ip route add 224.0.0.0/4 dev far'"
        );
        output_of(Command::new("sh").args(["-ec", &script]));
        writeln!(sniffer.stdin.as_mut().unwrap()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), "listening");
        Self { sniffer, lines }
    }

    /// The robot knows nothing of the near machine's settings, and looks for it by address too.
    fn start_robot(&self, options: Options) -> Server {
        let mut command = Command::new("nsenter");
        command.args(["--net", "--target", &self.sniffer.id().to_string()]).arg(python());
        for (variable, _) in SETTINGS {
            command.env_remove(variable);
        }
        command.env("ROS_STATIC_PEERS", NEAR_ADDRESS.to_string());
        Server::start_by(command, options)
    }

    fn packets_received(mut self) -> u32 {
        assert!(self.sniffer.wait().unwrap().success());
        self.lines.next().unwrap().unwrap().parse().unwrap()
    }
}

fn passes_in_child(setting: Option<(&str, &str)>) {
    assert!(output_of(this_test_again().envs(setting)).contains("1 passed"));
}

#[test]
fn without_a_setting_the_goal_reaches_the_other_machine() {
    if !is_in_child() {
        return passes_in_child(None);
    }
    let far = FarMachine::plug_in();
    let mut robot = far.start_robot(new_domain());
    let (_ros, client) = robot.connect(limits(|_| ()));
    assert_eq!(outcome(&client, Way::Succeeds).failure, None);
    robot.wait_for("goal");
    assert!(far.packets_received() > 0);
}

fn nothing_leaves_the_machine(setting: (&str, &str)) {
    if !is_in_child() {
        return passes_in_child(Some(setting));
    }
    let (far, options) = (FarMachine::plug_in(), new_domain());
    // Another program on the near machine listens to DDS's multicast, as a forgotten `ros2 daemon` would.
    let bystander = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).unwrap();
    bystander.join_multicast_v4(&Ipv4Addr::new(239, 255, 0, 1), &NEAR_ADDRESS).unwrap();

    let [ros, _second_node] = ["brain", "eyes"].map(|name| Ros::with_options(name, &options).unwrap());
    let client = ros.action("work", limits(|limits| limits.discovery = Duration::from_secs(5))).unwrap();
    let mut robot = far.start_robot(options);
    assert_eq!(outcome(&client, Way::Succeeds).failure, Some(Failure::NoServer));
    robot.assert_idle();
    assert_eq!(robot.seen, ["ready", "active 0"]);
    assert_eq!(far.packets_received(), 0);
}

#[test]
fn with_localhost_only_nothing_leaves_the_machine() {
    nothing_leaves_the_machine(SETTINGS[0]);
}

#[test]
fn with_the_range_localhost_nothing_leaves_the_machine() {
    nothing_leaves_the_machine(SETTINGS[1]);
}

#[test]
fn with_localhost_only_the_goal_goes_to_the_simulator_and_not_to_the_robot() {
    if !is_in_child() {
        return passes_in_child(Some(SETTINGS[0]));
    }
    let far = FarMachine::plug_in();
    let mut robot = far.start_robot(new_domain());
    let mut simulator = Server::start_in(robot.options.clone());
    let (_ros, client) = simulator.connect(limits(|_| ()));
    assert_eq!(outcome(&client, Way::Succeeds).failure, None);
    simulator.wait_for("goal");
    robot.assert_idle();
    assert_eq!(robot.seen, ["ready", "active 0"]);
}
