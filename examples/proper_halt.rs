//! What a halt should do: stop the motors, cancel without waiting, release what it took, and keep
//! hold of what would fall.

use bt_core::prelude::*;

#[derive(Debug, Default)]
struct Robot {
    emergency: bool,
    speed: f32,
    request: Request,
    lift_reserved: bool,
    grip_force: f32,
}

#[derive(Debug, Default, PartialEq, Eq)]
enum Request {
    #[default]
    None,
    Active,
    /// Sent, but not yet confirmed.
    Cancelling,
}

struct CarryToLift;

impl Action<Robot> for CarryToLift {
    fn start(&mut self, robot: &mut Robot) {
        robot.grip_force = 20.0;
    }

    fn tick(&mut self, robot: &mut Robot) -> Status {
        // The last run's cancel must land before there is a new request.
        if robot.request != Request::Cancelling {
            (robot.request, robot.lift_reserved, robot.speed) = (Request::Active, true, 0.5);
        }
        Status::Running
    }

    /// Returns at once, and would do no harm if repeated.
    fn halt(&mut self, robot: &mut Robot) {
        robot.speed = 0.0;
        if robot.request == Request::Active {
            robot.request = Request::Cancelling;
        }
        robot.lift_reserved = false;
        // The grip stays as it is: letting go would drop the load.
    }
}

fn main() {
    let mut tree = tree! { context = Robot; reactive_sequence { condition(|r| !r.emergency), action(CarryToLift) } };
    let mut robot = Robot::default();
    let mut step = |news: &str, change: fn(&mut Robot)| {
        change(&mut robot);
        let status = tree.tick(&mut robot);
        println!("{news} -> {status}\n  {robot:?}");
    };
    step("The robot sets off", |_| {});
    step("Someone presses the stop button", |robot| robot.emergency = true);
    step("They release it, with the cancel still on its way", |robot| robot.emergency = false);
    step("The lift confirms the cancel", |robot| robot.request = Request::None);
}
