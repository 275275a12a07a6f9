//! Hands the tree to the checks of `tree!`.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Span};

use super::site::{Meaning, Site};
use super::spellings::in_xml_words;
use super::tree::{Branch, Tree};
use crate::ast::{Argument, Lint, LintLevel, Node, Origin, Users};
use crate::check::{self, Finding, Report};
use crate::import::place::Mistake;
use crate::import::read::Model;
use crate::import::script::Expr;
use crate::keywords::{Role, for_users};

/// The same tree, as the checks and the expansion know trees. Each keyword is given at `span`.
pub fn syntax(tree: &Tree, levels: &[LintLevel], span: Span) -> Node {
    Node { lint_levels: levels.into(), ..node(tree, &tree.root, span) }
}

/// Gives each node of the user's the actuators of its model.
fn add_uses(node: &mut Node, models: &BTreeMap<String, Model>) {
    let model = node.origin.as_ref().filter(|origin| origin.users.is_some()).and_then(|origin| models.get(&origin.id));
    node.uses = model.map(|model| model.uses.clone());
    if model.is_some_and(|model| model.category == "Condition" && !model.uses.is_empty()) && node.children.is_empty() {
        node.keyword = for_users(Role::Question);
    }
    node.children.iter_mut().for_each(|child| add_uses(child, models));
}

fn node(tree: &Tree, branch: &Branch, span: Span) -> Node {
    let site = &tree.sites[branch.site];
    let children: Vec<Node> = branch.children.iter().map(|child| node(tree, child, span)).collect();
    let settings = if let Meaning::Shared(settings) = &site.meaning { &settings[..] } else { &[] };
    let arguments: Vec<Argument> = settings
        .iter()
        .filter_map(|setting| {
            Some(Argument {
                param: setting.param?,
                expr: syn::Expr::PLACEHOLDER,
                literal: setting.value.as_ref().ok().copied(),
            })
        })
        .collect();
    // Of a user's node, or a `parallel` with a threshold on a key, no more is known than of a custom control.
    let has_unknown_quorum =
        arguments.iter().any(|argument| argument.param.kind.is_quorum() && argument.literal.is_none());
    let keyword = site.keyword.filter(|_| !has_unknown_quorum).or(for_users(Role::Control));
    let may_skip = site.skips() || site.is_skipped_by_conditions() || children.iter().any(Node::may_skip);
    let users = match &site.meaning {
        Meaning::Users { category: Some(category), .. } if category == "Action" => Some(Users::Action),
        Meaning::Users { .. } => Some(Users::Other),
        _ => None,
    };
    let origin = Origin {
        index: branch.site,
        id: site.id.clone(),
        place: site.place.to_string(),
        may_be_overruled: may_be_overruled(site),
        may_skip,
        users,
    };
    let name = Ident::new(site.keyword.or(keyword).map_or("unknown", |keyword| keyword.name), span);
    Node { anchor: span, keyword, arguments, children, origin: Some(origin), ..Node::named(name) }
}

fn may_be_overruled(site: &Site) -> bool {
    // A plain number may not fit its key, but a tree that counts on that is worth a look.
    let can_fault = |expr: &Expr| expr.any(&|part| matches!(part, Expr::Key(_)));
    site.conditions.iter().any(|(condition, script)| condition.is_question() || can_fault(&script.body))
        || match &site.meaning {
            Meaning::Shared(settings) => settings.iter().any(|setting| setting.value.is_err()),
            Meaning::Script { script, .. } => can_fault(&script.body),
            _ => false,
        }
}

/// Each finding, with the lint that lifts it. `models` stand in for the user's types.
pub fn check(tree: &Tree, levels: &[LintLevel], models: &BTreeMap<String, Model>) -> Vec<(Option<Lint>, Mistake)> {
    struct Found<'a>(&'a Tree, Vec<(Option<Lint>, Mistake)>);

    impl Report for Found<'_> {
        fn found(&mut self, Finding { node, lint, fault, help, .. }: Finding<'_>) {
            let place = &self.0.sites[node.origin.as_ref().map_or(0, |origin| origin.index)].place;
            self.1.push((lint, place.mistake(in_xml_words(&fault), in_xml_words(&help))));
        }
    }

    let mut root = syntax(tree, levels, Span::call_site());
    add_uses(&mut root, models);
    let mut found = Found(tree, Vec::new());
    check::imported(&root, &mut found);
    found.1
}
