//! Contestants must do the same work.

use bt_benches::{BHV, BONSAI, Call, Contestant, Recorded, called, crowd, races};

/// The halts, and the other calls. A tight loop halts at another point in the tick than a tree does.
fn calls(contestant: &mut Contestant) -> (Vec<Call>, Vec<Call>) {
    contestant.run(3000);
    Recorded::take().into_iter().partition(|call| matches!(call, Call::Halt(_)))
}

#[test]
fn every_contestant_makes_the_same_leaf_calls() {
    let mut contestants: Vec<Contestant> = races::<Recorded>().into_iter().chain(crowd::sample::<Recorded>()).collect();
    for race in contestants.chunk_by_mut(|a, b| a.workload == b.workload) {
        let (first, rest) = race.split_first_mut().unwrap();
        let (halts, others) = calls(first);
        assert!(others.len() >= 3000 && !rest.is_empty());
        for rival in rest {
            // The peers have no halt, which only saves them work.
            let halts = if [BHV, BONSAI].contains(&rival.name) { Vec::new() } else { halts.clone() };
            assert!(calls(rival) == (halts, others.clone()), "{} differs on {}", rival.name, rival.workload);
        }
    }
}

#[test]
fn each_called_twin_makes_the_same_calls_in_the_same_order_and_gives_the_same_answers() {
    let mut differences = Vec::new();
    for race in called::contestants::<Recorded>().chunks_mut(2) {
        let [twin, tree] = [0, 1].map(|side| {
            race[side].run(20_000);
            Recorded::take()
        });
        if let Some(at) = (0..twin.len().max(tree.len())).find(|&at| twin.get(at) != tree.get(at)) {
            let (workload, before) = (race[0].workload, &tree[at.saturating_sub(12)..at]);
            differences.push(format!("{workload}: after {before:?}, twin {:?}, tree {:?}", twin.get(at), tree.get(at)));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn the_nav2_schedule_reaches_every_leaf_and_halts_some() {
    let (halts, calls) = calls(&mut bt_benches::nav2::contestants::<Recorded>()[1]);
    assert!((0..7).all(|leaf| calls.contains(&Call::Tick(leaf))));
    assert!(!halts.is_empty());
}
