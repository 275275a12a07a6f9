use std::time::Duration;
use std::{fs, mem};

use bt_core::prelude::*;
use bt_core::snapshot::Change;
use bt_core::testing::{restore_at_every_tick, suspend_at_every_tick, update_at_every_tick};
use bt_core::{Migration, Restored};

use crate::behavior::Mission;
use crate::process::Process;
use crate::robot::{DOCK, Robot};
use crate::update;
use crate::world::World;

const MAX_TICKS: usize = 1000;

type Scene = (World, Robot);

fn build() -> (impl Tree<Scene>, Scene) {
    (tree! { context = Scene; subtree(Mission::new(), context = |(_, robot)| robot) }, (World::new(), Robot::default()))
}

fn step((world, robot): &mut Scene) {
    world.step(robot);
}

/// Each part that can be delivered is, once. The one whose station is blocked is back on its shelf.
fn is_right((world, robot): &Scene) -> bool {
    let reports: Vec<_> = robot.reports.iter().map(Option::as_deref).collect();
    world.releases == [(0, 12), (2, 12), (3, 6), (4, 13)]
        && reports == [None, Some("the gripper found nothing"), None, Some("the way to 19 m is blocked"), None]
}

fn wait_long((_, robot): &mut Scene) {
    robot.uptime += Duration::from_secs(1000);
}

fn tow_to_the_dock((world, _): &mut Scene) {
    (world.position, world.extension) = (DOCK, 0);
}

fn lose_all_but_the_reports((_, robot): &mut Scene) {
    *robot = Robot { reports: mem::take(&mut robot.reports), ..Robot::default() };
}

#[test]
fn a_suspension_at_any_tick_loses_no_job() {
    for meanwhile in [wait_long, tow_to_the_dock] {
        assert!(suspend_at_every_tick(MAX_TICKS, build, step, meanwhile, is_right).unwrap() > 200);
    }
}

#[test]
fn a_restart_at_any_tick_loses_no_job() {
    let is_moved_too = |scene: &mut Scene| {
        lose_all_but_the_reports(scene);
        tow_to_the_dock(scene);
    };
    for meanwhile in [lose_all_but_the_reports, is_moved_too] {
        assert!(
            restore_at_every_tick(Restored::StartAgain, MAX_TICKS, build, step, meanwhile, is_right).unwrap() > 200
        );
    }
}

#[test]
fn an_update_at_any_tick_loses_no_job_and_misses_no_halt() {
    let new = || tree! { context = Scene; subtree(update::Mission::new(), context = |(_, robot)| robot) };
    let only_starts_a_return_over = |scene: &Scene, migration: &Migration| {
        is_right(scene)
            && migration.changes().all(|change| matches!(change, Change::StartedOver(at) if at.node() == "sequence"))
    };
    for (how, meanwhile) in
        [(Restored::StartAgain, lose_all_but_the_reports as fn(&mut Scene)), (Restored::CarryOn, |_| {})]
    {
        assert!(
            update_at_every_tick(how, MAX_TICKS, build, new, step, meanwhile, only_starts_a_return_over).unwrap() > 200
        );
    }
}

/// The world has obeyed the tick whose checkpoint is lost, so the tree comes back a step behind it.
#[test]
fn a_crash_in_the_middle_of_any_write_loses_no_job() {
    let folder = tempfile::tempdir().unwrap();
    for crash in 2.. {
        let path = folder.path().join(format!("{crash}.json"));
        let (mut world, mut process) = (World::new(), Process::start(Mission::new(), &path).unwrap());
        loop {
            world.step(&mut process.robot);
            if !process.tree.tick(&mut process.robot).is_running() {
                break;
            } else if world.steps == crash - 1 {
                process.write(&path).unwrap().commit().unwrap();
            } else if world.steps == crash {
                let unfinished = process.write(&path).unwrap();
                unfinished.set_len(9).unwrap();
                world.step(&mut process.robot);
                process = Process::start(Mission::new(), &path).unwrap();
            }
        }
        let steps = world.steps;
        assert!(is_right(&(world, process.robot)), "a crash at step {crash}");
        if steps <= crash {
            return assert!(crash > 200);
        }
    }
}

#[test]
fn a_damaged_file_stops_the_process_from_starting() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, r#"{"tree": [66, 84], "reports": []}"#).unwrap();
    assert_eq!(Process::start(Mission::new(), file.path()).err().unwrap().to_string(), "the snapshot is cut short");
}
