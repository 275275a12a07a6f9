use std::future::poll_fn;
use std::sync::{Arc, Mutex};
use std::task::Poll;

use bt_core::prelude::*;

type Log = Arc<Mutex<Vec<&'static str>>>;

struct LogOnDrop(Log);

impl Drop for LogOnDrop {
    fn drop(&mut self) {
        self.0.lock().unwrap().push("dropped");
    }
}

/// Ready at its third poll.
fn fetch(log: &mut Log) -> impl Future<Output = Result<u8, ()>> + use<> {
    log.lock().unwrap().push("made");
    let (guard, mut polls) = (LogOnDrop(log.clone()), 0);
    poll_fn(move |_| {
        guard.0.lock().unwrap().push("polled");
        polls += 1;
        if polls == 3 { Poll::Ready(Ok(7)) } else { Poll::Pending }
    })
}

fn fetching() -> impl Tree<Log> + Send {
    tree! {
        context = Log;
        future(fetch, halt = |log| log.lock().unwrap().push("halt"), done = |log, output| {
            log.lock().unwrap().push("done");
            output.is_ok_and(|number| number == 7)
        })
    }
}

#[test]
fn it_is_polled_once_a_tick_and_dropped_before_done() {
    let (mut tree, mut log) = (fetching(), Log::default());
    assert_eq!([(); 3].map(|()| tree.tick(&mut log)), [Status::Running, Status::Running, Status::Success]);
    assert_eq!(*log.lock().unwrap(), ["made", "polled", "polled", "polled", "dropped", "done"]);
}

#[test]
fn a_halt_drops_it_first_even_on_another_thread_and_the_next_run_makes_a_new_one() {
    let (mut tree, mut log) = (fetching(), Log::default());
    tree.tick(&mut log);
    std::thread::scope(|scope| _ = scope.spawn(|| tree.halt(&mut log)));
    tree.tick(&mut log);
    assert_eq!(*log.lock().unwrap(), ["made", "polled", "dropped", "halt", "made", "polled"]);
}

#[test]
fn the_output_may_be_unit_or_bool_or_go_to_a_function() {
    fn store(total: &mut u8, output: u8) {
        *total += output;
    }
    let mut tree = tree! {
        context = u8;
        sequence {
            future(|_| async {}, halt = |_| ()),
            future(|_| async { 5 }, halt = |_| (), done = store),
            future(|_| async { 1 }, halt = |_| (), done = |total, output: u8| *total += output),
            future(|_| async { false }, halt = |_| ()),
        }
    };
    let mut total = 0;
    assert_eq!((tree.tick(&mut total), total), (Status::Failure, 6));
}

#[test]
fn a_future_that_panics_is_still_halted() {
    let mut tree = tree! { context = u8; future(|_| async { std::panic::resume_unwind(Box::new(())) }, halt = |halts| *halts += 1) };
    let mut halts = 0;
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| tree.tick(&mut halts))).is_err());
    tree.halt(&mut halts);
    assert_eq!(halts, 1);
}

struct PanicOnDrop;

impl Drop for PanicOnDrop {
    fn drop(&mut self) {
        std::panic::resume_unwind(Box::new(()));
    }
}

/// Ready at once if `ready`. Its `halt` counts, and then panics too.
fn fragile<'a>(ready: bool) -> impl Tree<&'a mut u8> {
    tree! {
        context = &mut u8;
        future(
            move |_| { let bomb = PanicOnDrop; poll_fn(move |_| { let _ = &bomb; if ready { Poll::Ready(()) } else { Poll::Pending } }) },
            halt = |halts| { **halts += 1; drop(PanicOnDrop) },
        )
    }
}

#[test]
fn a_future_whose_drop_panics_is_halted_once() {
    for ready in [false, true] {
        let mut halts = 0;
        let (mut tree, mut context) = (fragile(ready), &mut halts);
        let mut completes = |halt: bool| {
            let call = || if halt { tree.halt(&mut context) } else { _ = tree.tick(&mut context) };
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)).is_ok()
        };
        assert_eq!(
            [false, true, true, true].map(&mut completes),
            if ready { [false, false, true, true] } else { [true, false, false, true] }
        );
        assert_eq!(*context, 1);
    }
}

#[test]
fn a_runner_gets_past_every_such_panic() {
    let mut halts = 0;
    let run = || {
        let tree = tree! { parallel { subtree(fragile(false)), subtree(fragile(false)), subtree(fragile(false)) } };
        bt_core::Runner::new(tree, &mut halts).tick()
    };
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).is_err());
    assert_eq!(halts, 3);
}
