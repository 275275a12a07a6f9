//! `bt view`, on the stored samples: every later release must open them.

use std::fs;

use serde_json::{Value, json};

use crate::project::Project;

const LOG: &[u8] = include_bytes!("stored/format-1.mcap");
const DUMP: &[u8] = include_bytes!("stored/format-1.journal");

fn page(project: &Project, arguments: &str) -> (String, Value) {
    let (code, report) = project.run(&format!("view {arguments} --output page.html"));
    assert_eq!(code, Some(0), "{report}");
    let page = fs::read_to_string(project.0.path().join("page.html")).unwrap();
    let data = page.split_once(r#"id="recording">"#).unwrap().1.split_once("</script>").unwrap().0;
    (report, serde_json::from_str(data).unwrap())
}

#[test]
fn a_log_of_format_1_opens_whole() {
    let (report, data) = page(&Project::new("").with("a.mcap", LOG), ".");
    let [header, frames, values] = &data.as_array().unwrap()[..] else { panic!("{data}") };
    assert_eq!((&*report, &header["title"], &header["ticks"]), ("", &json!("Stored <sample>"), &json!(1000)));
    assert_eq!(header["nodes"][1]["label"], "clear");
    assert_eq!((&header["walls"][0], &header["times"][2]), (&json!(1_797_861_600_000_000u64), &json!(20_000)));
    assert_eq!(frames[0], json!([0, [1, 10, 17], [], [], "first\n장애물"]));
    assert_eq!(frames[1], json!([99, [3, 11, 20], [[2, 1]], [[0, 1]], ""]));
    assert_eq!(values[0], json!([0, [["battery", "1.00"], ["docked", "false"], ["goal", "shelf \"3\""]]]));
    assert_eq!(values[1], json!([100, [["battery", "0.99"]]]));
    assert_eq!(header["gaps"], json!([[500, 998, "The writer fell behind."]]));
}

#[test]
fn a_journal_of_format_1_opens_whole() {
    let (report, data) = page(&Project::new("").with("dump.bin", DUMP), "dump.bin");
    let (header, frames) = (&data[0], data[1].as_array().unwrap());
    let micros: i64 = header["times"].as_array().unwrap().iter().map(|step| step.as_i64().unwrap()).sum();
    assert_eq!((&*report, &header["nodes"][5]["label"], micros), ("", &json!("let the water settle"), 3_950_000));
    let halts: Vec<_> =
        frames.iter().filter(|frame| frame[2] != json!([])).map(|frame| (&frame[0], &frame[2])).collect();
    assert_eq!(json!(halts), json!([[28, [[7, 6]]], [42, [[3, 1]]], [52, [[2, 1]]]]));
}

#[test]
fn a_range_is_written_in_any_usual_way() {
    let project = Project::new("").with("a.mcap", LOG);
    for (range, first, last) in [
        ("--from 2026-12-21T14:00:03Z --to 2026-12-21T15:00:05+01:00", 150, 250),
        ("--from 2026-12-19 --to 2026-12-23T10:00", 0, 999),
        ("--from 1000y", 0, 999),
    ] {
        let header = &page(&project, &format!("a.mcap {range}")).1[0];
        assert_eq!((&header["firstTick"], &header["ticks"]), (&json!(first), &json!(last + 1)), "{range}");
    }
    assert!(project.run("view a.mcap --from yesterday").1.contains("write a time as"));
}

#[test]
fn each_refusal_names_its_cause_and_a_cut_log_gets_a_warning() {
    let project = Project::new("<root>some XML</root>").with("a.mcap", LOG).with("cut.mcap", &LOG[..LOG.len() / 2]);
    for (arguments, cause) in [
        ("absent.mcap", "cannot read absent.mcap: "),
        ("main.xml", "main.xml cannot be opened: it is not an MCAP file"),
        ("a.mcap --from 2027-01-01 --to 2026-01-01", "--from is later than --to"),
        ("a.mcap --to 2020-01-01", "the logs reach from 2026-12-21T14:00:00.000Z"),
        ("a.mcap --output cut.mcap", "cut.mcap is a log"),
        ("a.mcap --output absent/page.html", "cannot write absent/page.html: "),
    ] {
        let error = project.error(&format!("view {arguments}"));
        assert!(error.contains(cause), "{error}");
    }
    let (report, data) = page(&project, "cut.mcap");
    assert_eq!(report, format!("warning: {}\n", data[0]["warnings"][0].as_str().unwrap()));
    assert!(report.contains("cut.mcap ends at 2026-12-21T14:00:0") && report.contains("unfinished"));
}
