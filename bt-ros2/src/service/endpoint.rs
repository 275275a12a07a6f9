//! One service client in the worker.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use ros2_client::{Client, Node, RmwRequestId};

use crate::call::{Caller, Order, send_first};
use crate::failure::Failure;
use crate::options::Limits;
use crate::types::{ServiceType, Wire};
use crate::worker::{Discovery, Endpoint, all, is_matched};

/// The server drops its response if it has not found us in turn. No request is harmless enough to test that with.
const SETTLING: Duration = Duration::from_millis(300);

type ServiceOrder<S> = Order<<S as ServiceType>::Request, (), <S as ServiceType>::Response>;

pub struct ServiceEndpoint<S: ServiceType> {
    limits: Limits,
    client: Client<Wire<S::Request>, Wire<S::Response>>,
    discovery: Discovery,
    orders: Receiver<ServiceOrder<S>>,
    waiting: VecDeque<ServiceOrder<S>>,
    sent: Vec<Sent<S::Response>>,
}

struct Sent<R> {
    request: RmwRequestId,
    caller: Caller<(), R>,
    since: Instant,
}

impl<S: ServiceType> ServiceEndpoint<S> {
    pub(crate) fn new(
        client: Client<Wire<S::Request>, Wire<S::Response>>,
        orders: Receiver<ServiceOrder<S>>,
        limits: Limits,
    ) -> Self {
        Self { limits, client, discovery: Discovery::default(), orders, waiting: VecDeque::new(), sent: Vec::new() }
    }

    fn send_waiting(&mut self, node: &Node) {
        self.discovery.look(|| is_matched(&self.client, node));
        let Some(found) = self.discovery.since else {
            let late = self.waiting.iter().filter(|order| order.since.elapsed() >= self.limits.discovery);
            return late.for_each(|order| order.caller.fail(Failure::NoServer));
        };
        while found.elapsed() >= SETTLING
            && let Some((sent, caller)) =
                send_first(&mut self.waiting, |request| self.client.send_request(Wire(request)))
        {
            match sent {
                Ok(request) => self.sent.push(Sent { request, caller, since: Instant::now() }),
                Err(error) => caller.fail(Failure::transport(error)),
            }
        }
    }
}

impl<S: ServiceType> Endpoint for ServiceEndpoint<S> {
    fn step(&mut self, node: &Node) -> bool {
        for reply in all(|| self.client.receive_response()) {
            match reply {
                Ok((request, Wire(response))) => {
                    if let Some(sent) = self.sent.iter().find(|sent| sent.request == request) {
                        sent.caller.finish(Ok(response));
                    }
                }
                Err(error) => self.sent.iter().for_each(|sent| sent.caller.fail(error.clone())),
            }
        }
        for sent in self.sent.iter().filter(|sent| sent.since.elapsed() >= self.limits.answer) {
            sent.caller.fail(Failure::NoAnswer);
        }
        self.sent.retain(|sent| sent.caller.is_waiting());
        self.waiting.extend(self.orders.try_iter());
        self.waiting.retain(|order| order.caller.is_waiting());
        if !self.waiting.is_empty() {
            self.send_waiting(node);
        }
        !(self.waiting.is_empty() && self.sent.is_empty())
    }

    fn close(&mut self) {
        self.orders.try_iter().for_each(drop);
        self.waiting.clear();
        self.sent.clear();
    }
}
