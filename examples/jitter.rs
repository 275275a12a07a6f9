//! A sensor that jitters around 1.0 m halts the drive again and again, unless it has a dead band.

use bt_core::prelude::*;

#[derive(Default)]
struct Robot {
    distance: f32,
    halts: u32,
}

fn show(name: &str, too_close: impl Tree<Robot>) {
    let mut tree = tree! {
        context = Robot;
        reactive_fallback { subtree(too_close), action(|_| Status::Running, halt = |r| r.halts += 1) }
    };
    let (mut robot, mut noise, mut strip) = (Robot::default(), fastrand::Rng::with_seed(3), String::new());
    // An obstacle comes near, lingers at 1.0 m, and goes.
    for distance in [[2.0; 10], [1.0; 10], [1.0; 10], [1.0; 10], [1.0; 10], [2.0; 10]].concat() {
        robot.distance = distance + (noise.f32() - 0.5) * 0.2;
        strip.push(if tree.tick(&mut robot).is_running() { '>' } else { '.' });
    }
    println!("{name:10}  {strip}  halts: {}", robot.halts);
}

fn main() {
    println!("Each mark is a tick: > driving, . stopped");
    show("condition", tree! { context = Robot; condition(|r| r.distance < 1.0) });
    show("hysteresis", tree! { context = Robot; hysteresis(|r| r.distance, on = 1.0, off = 1.5) });
}
