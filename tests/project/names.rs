//! Each name has one meaning, so a search for it finds one thing.

use std::collections::BTreeMap;

use super::{read, sources};

/// Each keyword's file has a `Node`.
const REPEATED_BY_DESIGN: &str = "Node";

/// The name of the type or trait that a line declares. An associated type belongs to its trait, and does not count.
fn declared(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace().skip_while(|word| word.starts_with("pub"));
    let is_associated = line.starts_with("    ") && line.trim_start().starts_with("type ");
    let name = words.next().filter(|word| ["struct", "enum", "trait", "type"].contains(word)).and(words.next())?;
    name.split(|letter: char| !letter.is_alphanumeric()).next().filter(|name| !name.is_empty() && !is_associated)
}

#[test]
fn no_two_files_of_the_library_declare_one_name() {
    let mut files_by_name = BTreeMap::<String, Vec<String>>::new();
    for file in sources("bt-core/src") {
        for name in read(&file).lines().filter_map(declared) {
            files_by_name.entry(name.to_owned()).or_default().push(file.clone());
        }
    }
    assert!(files_by_name.remove(REPEATED_BY_DESIGN).is_some_and(|files| files.len() > 30));
    files_by_name.retain(|_, files| files.iter().any(|file| *file != files[0]));
    assert_eq!(files_by_name, BTreeMap::new());
}
