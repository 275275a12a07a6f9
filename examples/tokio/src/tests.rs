//! These run on tokio's paused clock, so they are exact and take no time.

use std::future::pending;
use std::sync::mpsc;

use tokio::sync::mpsc::unbounded_channel;

use super::*;
use crate::server::{Connection, News, Reply, Request};

async fn story(connection: Connection, stop: impl Future + Send + 'static) -> (Option<Status>, Vec<String>) {
    let (sender, lines) = mpsc::channel();
    let client = Client::new(connection, move |line| sender.send(line).unwrap());
    // Spawning also proves that the tree, with its future, is `Send`.
    let status = tokio::spawn(run(client, async { _ = stop.await })).await.unwrap();
    (status, lines.try_iter().collect())
}

fn without_feedback(lines: &[String]) -> Vec<&str> {
    lines.iter().map(String::as_str).filter(|line| !line.contains("At(")).collect()
}

#[tokio::test(start_paused = true)]
async fn a_preempted_goal_is_cancelled_before_the_next_is_sent() {
    let (status, lines) = story(server::spawn(), pending::<()>()).await;
    let expected = [
        "send Goal { id: 1, target: 8 }",
        "send Cancel { id: 1 }",
        "goal 1: Cancelled",
        "send Goal { id: 2, target: 2 }",
        "goal 2: Reached",
        "send Goal { id: 3, target: 8 }",
        "goal 3: Reached",
    ];
    assert_eq!((status, without_feedback(&lines)), (Some(Status::Success), expected.to_vec()));
    assert!(lines.contains(&"goal 1: At(4) (late, ignored)".to_owned()), "{lines:#?}");
}

#[tokio::test(start_paused = true)]
async fn a_stop_at_any_moment_leaves_no_goal_unsettled() {
    for millis in (0..2500).step_by(10) {
        let (status, lines) = story(server::spawn(), time::sleep(Duration::from_millis(millis))).await;
        let count = |words: &[&str]| lines.iter().filter(|line| words.iter().any(|word| line.contains(word))).count();
        assert_eq!((status, count(&["send Goal"])), (None, count(&["Reached", "Cancelled"])), "{lines:#?}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_late_result_of_an_old_goal_does_not_end_the_new_one() {
    let ((requests, mut inbox), (outbox, replies)) = (unbounded_channel(), unbounded_channel());
    tokio::spawn(async move {
        while let Some(request) = inbox.recv().await {
            match request {
                Request::Cancel { id } => outbox.send(Reply { id, news: News::Cancelled }).unwrap(),
                Request::Goal { id: 2, .. } => outbox.send(Reply { id: 1, news: News::Reached }).unwrap(),
                Request::Goal { .. } => {}
            }
        }
    });
    let (_, lines) = story(Connection { requests, replies }, time::sleep(Duration::from_secs(1))).await;
    assert_eq!(lines[4..], ["goal 1: Reached (late, ignored)", "send Cancel { id: 2 }", "goal 2: Cancelled"]);
}

#[tokio::test(start_paused = true)]
async fn a_server_that_has_gone_fails_the_tree() {
    let connection = Connection { requests: unbounded_channel().0, replies: unbounded_channel().1 };
    assert_eq!(story(connection, pending::<()>()).await.0, Some(Status::Failure));
}
