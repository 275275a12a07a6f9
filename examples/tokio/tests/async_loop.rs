//! `Runner::run_async` on tokio, in both flavours.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bt_core::{Pace, Runner, prelude::*};
use tokio::runtime::Builder;
use tokio::sync::mpsc;
use tokio::{task, time};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Runs each tree in a spawned task, so it must be `Send`. Only wakes bring on ticks. Gives the contexts.
fn on_both_flavours<T: Tree<u32> + Send + 'static>(make: impl Fn() -> T) -> [u32; 2] {
    [Builder::new_current_thread(), Builder::new_multi_thread()].map(|mut builder| {
        builder.enable_time().build().unwrap().block_on(async {
            let mut runner = Runner::new(make(), 0);
            let task = tokio::spawn(async move {
                let run =
                    runner.run_async(Pace::every(PATIENCE * 2), time::sleep, |_, (), _| ControlFlow::Continue(()));
                assert_eq!(run.await, Some(Status::Success));
                *runner.context()
            });
            time::timeout(PATIENCE, task).await.expect("the tree stalled").unwrap()
        })
    })
}

fn nap() -> time::Sleep {
    time::sleep(Duration::from_millis(1))
}

#[test]
fn a_thousand_sleeps_in_a_row_finish() {
    let as_leaves = || {
        tree! { context = u32; repeat(1000) { future(|_| nap(), halt = |_| (), done = |count, ()| *count += 1) } }
    };
    assert_eq!(on_both_flavours(as_leaves), [1000; 2]);

    let naps = || async {
        for _ in 0..1000 {
            nap().await;
        }
    };
    let in_one_leaf =
        || tree! { context = u32; future(move |_| naps(), halt = |_| (), done = |count, ()| *count += 1) };
    assert_eq!(on_both_flavours(in_one_leaf), [1; 2]);
}

/// Always has a message, so it uses up the task's whole budget in each poll.
async fn busy() {
    let (sender, mut receiver) = mpsc::unbounded_channel();
    loop {
        sender.send(()).unwrap();
        receiver.recv().await;
    }
}

#[test]
fn busy_futures_do_not_starve_a_sibling_in_any_place() {
    let siblings = || {
        tree! {
            context = u32;
            repeat(20) {
                parallel {
                    future(|_| nap(), halt = |_| (), done = |count, ()| *count += 1),
                    #[background] future(|_| busy(), halt = |_| ()),
                    future(|_| nap(), halt = |_| (), done = |count, ()| *count += 1),
                    #[background] future(|_| busy(), halt = |_| ()),
                    future(|_| nap(), halt = |_| (), done = |count, ()| *count += 1),
                }
            }
        }
    };
    assert_eq!(on_both_flavours(siblings), [60; 2]);
}

#[test]
fn a_tree_that_always_has_work_lets_other_tasks_run() {
    let spinning = || {
        let has_run = Arc::new(AtomicBool::new(false));
        let flag = has_run.clone();
        task::spawn(async move {
            nap().await;
            flag.store(true, Ordering::Relaxed);
        });
        tree! {
            context = u32;
            reactive_fallback {
                sequence { condition(move |_| has_run.load(Ordering::Relaxed)), effect(|count| *count += 1) },
                future(|_| busy(), halt = |_| ()),
            }
        }
    };
    assert_eq!(on_both_flavours(spinning), [1; 2]);
}
