//! Writes `construct`, which makes any one node at run time, over boxed children.

use std::collections::BTreeMap;

use bt_syntax::errors::Errors;
use bt_syntax::keywords::KEYWORDS;
use bt_syntax::{check, expand, parse};

use crate::spec::{Numbers, Spec, child_counts, head, wide_count, with_children};

pub fn constructors() -> String {
    let mut arms = BTreeMap::new();
    for keyword in KEYWORDS {
        let filler = Spec { keyword, seeds: [0; 2], children: Vec::new() };
        let seeds = (0..12).flat_map(|first| (0..3).map(move |second| [first, second]));
        let counts = child_counts(keyword).chain(wide_count(keyword));
        for (count, seeds) in counts.flat_map(|count| seeds.clone().map(move |seeds| (count, seeds))) {
            let spec = Spec { keyword, seeds, children: vec![filler.clone(); count] };
            let head = head(&spec, Numbers::Variables { closures: seeds[1] % 2 == 1 });
            let source = || with_children(&spec, &head, &vec![r#""glue": subtree(next())"#.to_owned(); count]);
            if spec.embedding().is_none() {
                arms.entry(format!("({head:?}, {count})")).or_insert_with(|| expansion(&source()));
            }
        }
    }
    let arms: Vec<String> = arms.iter().map(|(key, tree)| format!("{key} => Box::new({tree}),")).collect();
    format!(
        "pub fn construct(key: (&str, usize), id: u32, number: u32, duration: Duration, mut next: impl FnMut() -> BoxedTree) -> BoxedTree {{
            match key {{ {} _ => unreachable!() }}
        }}",
        arms.join("\n")
    )
}

/// What `tree!` gives, but with room for children that are skipped.
fn expansion(root: &str) -> String {
    let tokens = format!("bt_core; context = World; #[allow(all)] {root}").parse().expect("it is Rust");
    let mut errors = Errors::default();
    let mut input = parse::input(tokens, &mut errors).expect("it names the library");
    input.can_skip = true;
    let rejected = check::input(&input, &mut errors);
    expand::input(&input, &rejected, &errors).to_string()
}
