//! The same errand in real time, again and again, for a browser to watch.

use std::convert::Infallible;
use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use bt_core::Runner;
use bt_core::prelude::*;
use bt_watch::{Live, Log, Watch};

use crate::behavior;
use crate::robot::Robot;
use crate::world::{TICK, World};

pub fn patrol_for_ever(mut seed: u64, port: u16, log: Option<PathBuf>) -> io::Result<Infallible> {
    let mut watch = Watch::new(&behavior::patrol(), "Patrol");
    if let Some(folder) = log {
        watch.log_to(Log::new(folder))?;
    }
    println!("Open http://{} in a browser. Ctrl-C stops the robot.", watch.serve_page(Live::new(port))?);

    let mut now = Duration::ZERO;
    loop {
        let mut world = World::new(seed);
        let mut runner = Runner::with_observer(behavior::patrol(), Robot::default(), &mut watch);
        runner.run_every_observed(TICK, |robot, watch, beat| {
            if beat.tick > 0 {
                world.act(robot);
            }
            world.sense(robot);
            watch.set_time(now + robot.now());
            watch.track("battery", format_args!("{:.0}", robot.battery));
            watch.track("position error", format_args!("{:.1}", robot.position_error));
            watch.track("map", world.draw());
            ControlFlow::Continue(())
        });
        (now, seed) = (now + runner.context().now() + TICK, seed.wrapping_add(1));
        std::thread::sleep(TICK);
    }
}
