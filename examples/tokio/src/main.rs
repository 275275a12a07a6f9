//! A tree drives an action server over channels. Press Ctrl-C to see it stop cleanly.

mod client;
mod server;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bt_core::Runner;
use bt_core::prelude::*;
use tokio::time::{self, Instant, MissedTickBehavior};

use crate::client::{Client, Navigate};

const PERIOD: Duration = Duration::from_millis(20);
const DRAIN_LIMIT: Duration = Duration::from_secs(2);

struct Robot {
    client: Client,
    started: Instant,
    shelf: i32,
}

impl Robot {
    /// A visitor calls the robot over for a while.
    fn is_summoned(&self) -> bool {
        (700..1600).contains(&self.started.elapsed().as_millis())
    }
}

async fn look_up_shelf() -> i32 {
    time::sleep(Duration::from_millis(50)).await;
    8
}

fn errand() -> impl Tree<Robot> {
    tree! {
        context = Robot;
        priority {
            condition(|r| r.is_summoned()) => sequence { action(Navigate::to(|_| 2)), always_running },
            _ => sequence {
                future(|_| look_up_shelf(), halt = |_| (), done = |r, shelf| r.shelf = shelf),
                action(Navigate::to(|r| r.shelf)),
            },
        }
    }
}

/// Ticks until the tree ends or `stop` does. Either way, no goal is active afterwards.
async fn run(client: Client, stop: impl Future) -> Option<Status> {
    let mut runner = Runner::new(errand(), Robot { client, started: Instant::now(), shelf: 0 });
    let ticking = async {
        let mut interval = time::interval(PERIOD);
        interval.set_missed_tick_behavior(MissedTickBehavior::Skip);
        loop {
            interval.tick().await;
            runner.context_mut().client.receive();
            let status = runner.tick();
            if !status.is_running() {
                return status;
            }
        }
    };
    let status = tokio::select! {
        status = ticking => Some(status),
        _ = stop => None,
    };
    runner.halt();
    if time::timeout(DRAIN_LIMIT, runner.context_mut().client.drain()).await.is_err() {
        eprintln!("the server did not confirm the cancel");
    }
    status
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let client = Client::new(server::spawn(), |line| println!("{line}"));
    match run(client, tokio::signal::ctrl_c()).await {
        Some(status) => println!("the tree ended with {status}"),
        None => println!("stopped by Ctrl-C"),
    }
}
