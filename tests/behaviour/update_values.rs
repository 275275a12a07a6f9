//! Values go by name, and nothing is saved or left out by a guess.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::time::Duration;

use bt_core::Restored::{CarryOn, StartAgain};
use bt_core::Status::{Failure, Running};
use bt_core::prelude::*;
use bt_core::snapshot::{Reader, Writer};
use bt_core::wake::OnWake;
use bt_core::{DynTree, SnapshotError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::updates::{Do, Log, after, logging, migrated, restored};

/// Saves one value in a variable, and gives what a variable of another type reads.
fn read_as<New: Serialize + DeserializeOwned + Debug>(
    old: impl Serialize + DeserializeOwned + Clone,
) -> Result<String, SnapshotError> {
    fn holding<T: Serialize + DeserializeOwned, F: Fn() -> T>(make: F, show: fn(&T) -> String) -> impl Tree<Log> {
        logging!(with(value: T = move |_| make()) { action(move |l| { l.0 = show(value); Running }, halt = |_| ()) })
    }

    let (mut saved, mut log) = (holding(move || old.clone(), |_| String::new()), Log::default());
    saved.tick(&mut log);
    let mut new = holding::<New, _>(|| unreachable!(), |value| format!("{value:?}"));
    new.restore(&saved.snapshot(&mut log)?, &mut log, CarryOn)?;
    new.tick(&mut log);
    Ok(log.0)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Drive {
    metres: u16,
    speed: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Gear {
    Low,
    High(u8),
}

#[test]
fn fields_and_variants_may_be_reordered_widened_and_added() {
    #[derive(Debug, Serialize, Deserialize)]
    struct DriveV2 {
        speed: f64,
        #[serde(default)]
        retries: u8,
        metres: i64,
    }

    #[derive(Debug, Serialize, Deserialize)]
    enum GearV2 {
        Reverse,
        High(u32),
        Low,
    }

    assert_eq!(
        read_as::<DriveV2>(Drive { metres: 40, speed: 0.5 }).unwrap(),
        "DriveV2 { speed: 0.5, retries: 0, metres: 40 }"
    );
    assert_eq!(read_as::<[GearV2; 2]>([Gear::Low, Gear::High(3)]).unwrap(), "[Low, High(3)]");
    assert_eq!(read_as::<i32>(7u32).unwrap(), "7");
    assert_eq!(read_as::<Option<u128>>(7u8).unwrap(), "Some(7)");
}

#[test]
fn a_value_that_does_not_fit_is_an_error() {
    let unreadable = Err(SnapshotError::Unreadable("value"));
    assert_eq!(read_as::<u8>(300u32), unreadable);
    assert_eq!(read_as::<u32>(-4i32), unreadable);
    assert_eq!(read_as::<u32>(0.5f32), unreadable);
    assert_eq!(read_as::<Drive>(Gear::Low), unreadable);
    assert_eq!(read_as::<(u8, u8)>([1u8, 2, 3]), unreadable);
}

#[test]
fn what_saves_also_restores() {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Goal {
        Number(u8),
        Place { name: String },
    }

    #[derive(Clone, Debug, Serialize, Deserialize)]
    struct Order {
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<char>,
        #[serde(flatten)]
        extras: BTreeMap<String, u8>,
    }

    assert_eq!(read_as::<Goal>(Goal::Place { name: "é".into() }).unwrap(), "Place { name: \"é\" }");
    assert_eq!(
        read_as::<Order>(Order { note: None, extras: [("a".into(), 1)].into() }).unwrap(),
        "Order { note: None, extras: {\"a\": 1} }"
    );
    assert_eq!(read_as::<Vec<Option<Option<u8>>>>(vec![Some(None::<u8>)]), Err(SnapshotError::Unstorable("value")));
    assert_eq!(read_as::<Option<(Option<u8>,)>>(Some((None::<u8>,))).unwrap(), "Some((None,))");
    assert_eq!(read_as::<Option<()>>(Some(())).unwrap(), "Some(())");
}

#[test]
fn a_value_that_would_come_back_as_another_is_refused() {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Any {
        Code(u32),
        Letter(char),
        List(Vec<u8>),
        Nothing,
    }

    assert_eq!(read_as::<Any>(Any::Nothing).unwrap(), "Nothing");
    assert_eq!(read_as::<Any>(Any::List(vec![])).unwrap(), "List([])");
    assert_eq!(read_as::<Any>(Any::Letter('x')), Err(SnapshotError::Unstorable("value")));
    assert_eq!(read_as::<Option<Any>>(Some(Any::Nothing)), Err(SnapshotError::Unstorable("value")));
}

#[derive(Clone, Serialize, Deserialize)]
struct Hopper(u8);

impl Hopper {
    fn load(&mut self) -> bool {
        self.0 += 1;
        self.0 <= 3
    }
}

#[test]
fn a_mut_parameter_is_saved_by_name_whatever_its_methods_are_called() {
    tree! { struct Old(mut hopper: Hopper, mut spare: u8); context = Log; effect(|_| { spare += 1; hopper.load() }) }
    tree! { struct Later(mut fresh: u8, mut spare: u8, mut hopper: Hopper); context = Log; effect(|l| { l.0 = format!("{fresh}{spare}"); hopper.load() }) }
    tree! { struct Fewer(mut hopper: Hopper); context = Log; effect(|_| hopper.load()) }
    tree! { struct Renamed(mut bin: Hopper, mut spare: u8); context = Log; effect(|_| { spare += 1; bin.load() }) }
    let (bytes, mut log) = (after(3, Old::new(Hopper(0), 0)), Log::default());
    let mut new = Later::new(9, 0, Hopper(0));
    new.restore(&bytes, &mut log, StartAgain).unwrap();
    assert_eq!((new.tick(&mut log), log.take()), (Failure, "93".into()));
    assert_eq!(restored(&bytes, Fewer::new(Hopper(0))), "");
    assert_eq!(migrated(&bytes, Fewer::new(Hopper(0)))[0], "dropped: the value of `spare`");
    assert_eq!(
        restored(&bytes, Renamed::new(Hopper(0), 0)),
        "`the tree` no longer has `hopper`, which may go by another name now"
    );
}

/// It stays false once it has seen a fault.
#[derive(Default)]
struct Latch(bool);

impl Condition<Log> for Latch {
    fn check(&mut self, log: &Log) -> bool {
        self.0 |= log.0.contains("fault");
        !self.0
    }

    fn save_progress(&self, to: &mut Writer<'_>) {
        to.value(&self.0);
    }

    fn restore_progress(&mut self, from: &mut Reader<'_>) -> Result<(), SnapshotError> {
        self.0 = from.value()?;
        Ok(())
    }
}

#[test]
fn a_condition_keeps_its_latch() {
    let build = || logging!(sequence { condition(OnWake(Latch::default())), action(Do::<'M'>) });
    let (mut tree, mut log) = (build(), Log("fault".into(), Duration::ZERO));
    tree.tick(&mut log);
    assert_eq!(restored(&tree.snapshot(&mut log).unwrap(), build()), "");
    assert_eq!(restored(&after(0, build()), build()), "+M");
}

#[test]
fn hidden_state_fails_the_first_snapshot_and_is_named() {
    struct Unsaid(bool);

    impl Condition<Log> for Unsaid {
        fn check(&mut self, _: &Log) -> bool {
            self.0
        }
    }

    let idle_part = logging!(fallback { always_success, invert { "door": condition(Unsaid(true)) } });
    let error = logging!(subtree(idle_part, context = |l| std::slice::from_mut(l).first_mut().unwrap()))
        .snapshot(&mut Log::default());
    assert!(matches!(error, Err(SnapshotError::UnsavedCondition(name)) if &*name == "door"), "{error:?}");

    let mut count = 0;
    let counting = logging!(sequence { always_success, #[stateful] "count": invert { effect(move |_| { count += 1; count > 1 }) } });
    let mut tree = logging!(fallback { always_running, subtree(counting) });
    assert!(matches!(tree.snapshot(&mut Log::default()), Err(SnapshotError::Stateful(name)) if &*name == "count"));
}

/// It cannot read what it saved.
struct Picky(u8);

impl Action<Log> for Picky {
    fn tick(&mut self, _: &mut Log) -> Status {
        Running
    }

    fn halt(&mut self, log: &mut Log) {
        log.0.push('!');
    }

    fn save_progress(&self, to: &mut Writer<'_>) {
        to.value(&self.0);
    }

    fn restore_progress(&mut self, from: &mut Reader<'_>) -> Result<(), SnapshotError> {
        from.value::<String>().map(drop)
    }
}

#[test]
fn an_error_leaves_parameters_conditions_memory_and_suspended_runs_as_they_were() {
    macro_rules! program {
        ($Name:ident, $Job:ty) => {
            tree! {
                struct $Name(mut laps: u8);
                context = Log;
                #[allow(all)]
                sequence {
                    force_success { condition(Latch::default()) },
                    run_once { effect(|_| laps += 1) },
                    parallel { action(Do::<'A'>), resumable { with(_job: $Job = |_| <$Job>::default()) { action(Picky(0)) } } },
                }
            }
        };
    }
    program!(Old, u8);
    program!(Later, String);

    let bytes = after(1, Old::new(7));
    let trees: [(Box<dyn DynTree<Log>>, _); 2] =
        [(Box::new(Later::new(0)), "_job"), (Box::new(Old::new(0)), "save_progress")];
    for (mut tree, unreadable) in trees {
        let mut log = Log("fault".into(), Duration::ZERO);
        tree.tick(&mut log);
        tree.halt(&mut log);
        let (before, calls) = (tree.snapshot(&mut log), log.0.clone());
        assert_eq!(tree.restore(&bytes, &mut log, CarryOn), Err(SnapshotError::Unreadable(unreadable)));
        tree.halt(&mut log);
        assert_eq!((tree.snapshot(&mut log), log.0), (before, calls));
    }
}

#[test]
fn progress_that_does_not_read_makes_a_migration_start_the_action_again() {
    let build = || logging!("picky": action(Picky(0)));
    assert_eq!(
        migrated(&after(1, build()), build()),
        ["started over: `picky` cannot read the progress that it saved", "", "!"]
    );
    let retyped = logging!("picky": action(Do::<'D'>));
    assert_eq!(restored(&after(1, build()), retyped), "`picky` cannot read the progress that it saved");
}

#[test]
fn a_capacity_holds_the_largest_snapshot() {
    let mut tree = logging!(with(_text: String = |_| "x".repeat(98)) { timeout(1h) { action(Do::<'D'>) } });
    let (capacity, mut log) = (tree.snapshot_capacity(100), Log::default());
    assert_eq!(tree.tick(&mut log), Running);
    assert!(tree.snapshot_into(&mut log, &mut vec![0; capacity]).is_ok() && capacity < 400, "{capacity}");
}
