//! A simulated action server. It takes one goal at a time, brakes slowly, and its feedback lags.

use std::time::Duration;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::sleep;

const TIME_A_METRE: Duration = Duration::from_millis(150);
const BRAKING: Duration = Duration::from_millis(110);
/// Longer than braking, so feedback can arrive after its goal has ended.
const FEEDBACK_LAG: Duration = Duration::from_millis(230);

pub type GoalId = u32;

#[derive(Clone, Copy, Debug)]
pub enum Request {
    Goal { id: GoalId, target: i32 },
    Cancel { id: GoalId },
}

#[derive(Clone, Copy, Debug)]
pub struct Reply {
    pub id: GoalId,
    pub news: News,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    At(i32),
    Reached,
    Cancelled,
}

pub struct Connection {
    pub requests: UnboundedSender<Request>,
    pub replies: UnboundedReceiver<Reply>,
}

pub fn spawn() -> Connection {
    let ((requests, inbox), (outbox, replies)) = (unbounded_channel(), unbounded_channel());
    tokio::spawn(serve(inbox, outbox));
    Connection { requests, replies }
}

async fn serve(mut inbox: UnboundedReceiver<Request>, outbox: UnboundedSender<Reply>) {
    let mut position = 0;
    while let Some(request) = inbox.recv().await {
        let Request::Goal { id, target } = request else { continue };
        let news = loop {
            if position == target {
                break News::Reached;
            }
            tokio::select! {
                () = sleep(TIME_A_METRE) => position += (target - position).signum(),
                request = inbox.recv() => {
                    sleep(BRAKING).await;
                    let is_cancel = matches!(request, Some(Request::Cancel { id: cancelled }) if cancelled == id);
                    assert!(request.is_none() || (is_cancel && inbox.is_empty()), "a goal came before the last had ended");
                    break News::Cancelled;
                }
            }
            let outbox = outbox.clone();
            tokio::spawn(async move {
                sleep(FEEDBACK_LAG).await;
                outbox.send(Reply { id, news: News::At(position) }).ok();
            });
        };
        outbox.send(Reply { id, news }).ok();
    }
}
