//! One run of a leaf, as the tick and the worker share it. The lock is never held while either does anything else.

use std::sync::mpsc::{self, SendError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::thread::Thread;
use std::time::Instant;

use bt_core::wake::Next;

use crate::failure::Failure;

/// A failure may come with a result.
pub type Outcome<R> = Result<R, (Failure, Option<R>)>;

struct State<F, R> {
    feedback: Option<F>,
    outcome: Option<Outcome<R>>,
    /// The leaf waits for an outcome.
    is_wanted: bool,
    waker: Option<Waker>,
}

fn lock<F, R>(state: &Mutex<State<F, R>>) -> MutexGuard<'_, State<F, R>> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The leaf's end. Dropping it gives up on the call.
pub struct Call<F, R> {
    state: Arc<Mutex<State<F, R>>>,
    worker: Thread,
}

impl<F, R> Call<F, R> {
    pub fn take_news(&self) -> (Option<F>, Option<Outcome<R>>) {
        let mut state = lock(&self.state);
        (state.feedback.take(), state.outcome.take())
    }

    pub fn next_tick(&self, waker: &Waker) -> Next {
        let mut state = lock(&self.state);
        state.waker = Some(waker.clone());
        if state.feedback.is_some() || state.outcome.is_some() { Next::Now } else { Next::OnWake }
    }
}

impl<F, R> Drop for Call<F, R> {
    fn drop(&mut self) {
        lock(&self.state).is_wanted = false;
        self.worker.unpark();
    }
}

/// The worker's end. However it is dropped, the leaf gets an outcome.
pub struct Caller<F, R>(Arc<Mutex<State<F, R>>>);

impl<F, R> Caller<F, R> {
    pub fn is_waiting(&self) -> bool {
        lock(&self.0).is_wanted
    }

    pub fn feed_back(&self, feedback: F) {
        self.tell(|state| state.feedback = Some(feedback));
    }

    pub fn finish(&self, outcome: Outcome<R>) {
        self.tell(|state| (state.outcome, state.is_wanted) = (Some(outcome), false));
    }

    pub fn fail(&self, failure: Failure) {
        self.finish(Err((failure, None)));
    }

    fn tell(&self, change: impl FnOnce(&mut State<F, R>)) {
        let mut state = lock(&self.0);
        let waker = state.is_wanted.then(|| {
            change(&mut state);
            state.waker.take()
        });
        drop(state);
        waker.flatten().into_iter().for_each(Waker::wake);
    }
}

impl<F, R> Drop for Caller<F, R> {
    fn drop(&mut self) {
        self.fail(Failure::ShutDown);
    }
}

pub struct Order<Q, F, R> {
    pub request: Q,
    pub caller: Caller<F, R>,
    pub since: Instant,
}

/// Leads from leaves to one client in the worker.
pub struct Line<Q, F, R> {
    orders: mpsc::Sender<Order<Q, F, R>>,
    worker: Thread,
}

impl<Q, F, R> Line<Q, F, R> {
    pub fn new(worker: Thread) -> (Self, mpsc::Receiver<Order<Q, F, R>>) {
        let (orders, receiver) = mpsc::channel();
        (Self { orders, worker }, receiver)
    }

    pub fn call(&self, request: Q) -> Call<F, R> {
        let state = Arc::new(Mutex::new(State { feedback: None, outcome: None, is_wanted: true, waker: None }));
        if let Err(SendError(order)) =
            self.orders.send(Order { request, caller: Caller(state.clone()), since: Instant::now() })
        {
            order.caller.fail(Failure::ShutDown);
        }
        self.worker.unpark();
        Call { state, worker: self.worker.clone() }
    }
}

impl<Q, F, R> Clone for Line<Q, F, R> {
    fn clone(&self) -> Self {
        Self { orders: self.orders.clone(), worker: self.worker.clone() }
    }
}
