//! Valid files, damaged at random.

use std::fs;

use crate::checking::{MISSION, MODELS};
use crate::project::Project;

const PIECES: [&str; 24] = [
    "<", ">", "\"", "'", "{", "}", "&", "&#0;", "@", "(", ")", ";", ":=", "..", "-", "1e999", "0x", "é", "\\", "\n",
    "{=}", "/>", " a=\"\" ", "?",
];

fn damaged(text: &str, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.usize(1..3) {
        // Most damage to the markup ends at the first step, so it goes mostly into values.
        let values: Vec<usize> = (2..bytes.len()).filter(|&at| bytes[..at].ends_with(b"=\"")).collect();
        let at = if random.u8(..4) == 0 {
            random.usize(..bytes.len())
        } else {
            values[random.usize(..values.len())] + random.usize(..4)
        };
        let (at, other) = (at.min(bytes.len()), random.usize(..bytes.len()));
        let piece = match random.u8(..4) {
            0 => bytes[other..bytes.len().min(other + random.usize(..12))].to_vec(),
            1 => Vec::new(),
            _ => PIECES[random.usize(..PIECES.len())].into(),
        };
        bytes.splice(at..bytes.len().min(at + random.usize(..2)), piece);
    }
    bytes
}

#[test]
fn the_macro_never_panics_and_always_emits_rust() {
    let (mut random, project, mut accepted) = (fastrand::Rng::with_seed(1), Project::new(""), 0);
    let made = fs::read_to_string("../tests/import/made/051.xml").unwrap();
    let file = project.0.path().join("main.xml");
    let call = format!(
        "bt; struct T; context = (); files = [{:?}]; allow = [all]; nodes {{ \"is.charged\" = A }}",
        file.to_str().unwrap()
    );
    for round in 0..600 {
        fs::write(&file, damaged(if round % 2 == 0 { MISSION } else { &made }, &mut random)).unwrap();
        let code = bt_syntax::import::include_tree(call.parse().unwrap());
        accepted += usize::from(code.to_string().contains("Written"));
        syn::parse2::<syn::File>(code).unwrap();
    }
    assert!((100..500).contains(&accepted), "{accepted}");
}

#[test]
fn no_command_panics() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..200 {
        let project = match round % 3 {
            0 => Project::new(MISSION).with("models.xml", damaged(MODELS, &mut random)),
            _ => Project::new(damaged(MISSION, &mut random)).with("models.xml", MODELS),
        };
        for command in ["check", "scaffold", "draw"] {
            let (code, output) = project.run(&format!("{command} main.xml models.xml"));
            assert!(matches!(code, Some(0 | 1)), "{output}");
            if (command, code) == ("scaffold", Some(0)) {
                syn::parse_file(&output).unwrap();
            }
        }
    }
}
