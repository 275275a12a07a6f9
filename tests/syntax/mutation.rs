//! Feeds the macro damaged trees.

use bt_tests::{seeded, spec};
use proc_macro2::{Group, TokenStream, TokenTree};
use proptest::prelude::*;
use proptest::sample::{Index, select};

const HAND_WRITTEN: &[&str] = &[
    r"#[const_new] #[derive(Clone, Debug)] struct Blink<'a, P: Pin, const N: u32>(pin: &'a P) where P: Copy; context = impl Agent + Clock;
       parallel { #[uses(led, base)] with(level: u8 = |a| a.level() + N) { effect(|_| pin.set(*level)) }, #[uses(arm)] subtree(Wave::new()) }",
    r#"#[derive(Clone)] pub struct Patrol(speed: f32, laps: u32); context = View<'_>;
       "top": #[allow(unreachable, restarts)] priority {
           hysteresis(|r| r.distance, on_below = -1.0, off_above = speed) => repeat(laps) { action::<Drive<f32>>(drive(speed)) },
           _ => subtree(Search::new(), context = |r| &mut r.arm),
       }"#,
    r"context = Robot; sequence < switch(|r| r.mode) < Mode::A(x) | Mode::B(x) if x > 1 => sleep(1.5s), _ => invert < always_success >>,
       future(|r| async { 1 }, halt = stop, done = |r, n: u8| n > 0), rate(4hz) < action(|r: &mut Robot| go(r), halt = |_| ()) > >",
];

#[derive(Clone, Copy, Debug)]
enum Damage {
    Drop,
    Double,
    Swap,
    Ungroup,
}

fn count(tokens: TokenStream) -> usize {
    tokens
        .into_iter()
        .map(|token| if let TokenTree::Group(group) = token { 1 + count(group.stream()) } else { 1 })
        .sum()
}

/// Damages the token that `countdown` reaches, in reading order.
fn damage(tokens: TokenStream, countdown: &mut usize, how: Damage) -> TokenStream {
    let mut damaged: Vec<TokenTree> = Vec::new();
    for token in tokens {
        *countdown = countdown.wrapping_sub(1);
        match (*countdown == usize::MAX, how, token) {
            (true, Damage::Double, token) => damaged.extend([token.clone(), token]),
            (true, Damage::Swap, token) => damaged.insert(damaged.len().saturating_sub(1), token),
            (true, Damage::Ungroup, TokenTree::Group(group)) => damaged.extend(group.stream()),
            (true, _, _) => {}
            (false, _, TokenTree::Group(group)) => {
                damaged.push(Group::new(group.delimiter(), damage(group.stream(), countdown, how)).into());
            }
            (false, _, token) => damaged.push(token),
        }
    }
    damaged.into_iter().collect()
}

fn sources() -> impl Strategy<Value = String> {
    let header = select(&["", "context = World;", "struct Named(w: u8); context = World;"][..]);
    prop_oneof![
        (header, spec::trees()).prop_map(|(header, spec)| format!("{header} {spec}")),
        select(HAND_WRITTEN).prop_map(String::from),
    ]
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_macro_never_panics_and_always_emits_rust(
        source in sources(),
        damages in proptest::collection::vec(
            (any::<Index>(), select(&[Damage::Drop, Damage::Double, Damage::Swap, Damage::Ungroup][..])),
            1..4,
        ),
    ) {
        let mut tokens: TokenStream = source.parse().unwrap();
        for (position, how) in damages {
            let mut countdown = position.index(count(tokens.clone()).max(1));
            tokens = damage(tokens, &mut countdown, how);
        }
        let expansion = bt_syntax::tree(quote::quote!(bt_core; #tokens));
        let parsed = syn::parse2::<syn::Block>(quote::quote!({ #expansion }));
        prop_assert!(parsed.is_ok(), "{} expands to {}", tokens, expansion);
    }
}

#[test]
fn the_undamaged_trees_are_accepted() {
    for source in HAND_WRITTEN {
        let expansion = bt_syntax::tree(super::call(&source.replace("rate(4hz)", "delay(1s)"))).to_string();
        assert!(!expansion.contains("compile_error"), "{expansion}");
    }
}

#[test]
fn input_past_a_limit_gets_one_error() {
    let deep = |levels: usize, open: &str, close: &str| {
        format!("{}always_success{}", open.repeat(levels), close.repeat(levels))
    };
    let wide = |children: usize| format!("sequence {{ {} }}", "always_success,".repeat(children));
    let cases = [
        (deep(35, "invert {", "}"), None),
        (deep(36, "invert {", "}"), Some("more than 36 levels")),
        (deep(300, "invert {", "}"), Some("more than 36 levels")),
        (deep(10_000, "invert <", ">"), Some("more than 36 levels")),
        (deep(10_000, "label: ", ""), Some("more than 36 levels")),
        (wide(255), None),
        (wide(256), Some("more than 255 children")),
        (wide(100_000), Some("more than 255 children")),
    ];
    for (source, error) in cases {
        let expansion = bt_syntax::tree(super::call(&source)).to_string();
        assert_eq!(expansion.matches("compile_error").count(), usize::from(error.is_some()));
        assert!(expansion.contains(error.unwrap_or_default()));
    }
}
