//! The rules of CONTRIBUTING.md that can be checked by reading the source.

mod imports;
mod keywords;
mod names;

use std::fs;
use std::path::{Path, PathBuf};

/// From the repository's root.
fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The Rust files in a folder and beneath it.
fn sources(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(path(folder)).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|entry| {
        let name = format!("{folder}/{}", entry.file_name().unwrap().display());
        match entry.extension() {
            None => sources(&name),
            Some(extension) if extension == "rs" => vec![name],
            Some(_) => Vec::new(),
        }
    });
    files.collect()
}

#[test]
fn the_readme_shows_the_xml_that_its_code_imports() {
    assert!(read("README.md").contains(&format!("```xml\n{}```", read("tests/trees/dock.xml"))));
}
