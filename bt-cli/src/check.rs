//! `bt check`: what `include_tree!` would find, with a `TreeNodesModel` in the place of the Rust types.

use std::collections::BTreeSet;
use std::fmt::Write;

use bt_syntax::ast::{Lint, LintLevel};
use bt_syntax::import::limits::MAX_NODES;
use bt_syntax::import::place::{Mistake, Mistakes};
use bt_syntax::import::read::{Element, Flow, Model, Project};
use bt_syntax::import::resolve::{self, Argument, Given, KeyType, Meaning, Site, Tree};
use bt_syntax::suggest;

use crate::models::{PortType, model_port, type_of};
use crate::trees::Files;

/// In all trees together.
const MOST_NODES: usize = 25 * MAX_NODES;

pub fn report(files: &Files, errors: &mut Mistakes) -> String {
    let mut warnings = Mistakes::default();
    let (mut report, project) = (String::new(), files.load(errors));
    if let Some(project) = &project {
        Checker { project, errors, warnings: &mut warnings, omissions: BTreeSet::new() }.all_trees(files);
    }
    for (level, mistakes) in [("warning", &warnings), ("error", errors)] {
        for mistake in mistakes.all() {
            _ = writeln!(report, "{level}: {mistake}\n");
        }
    }
    if project.is_some_and(|project| project.node_models.is_empty()) {
        report += "note: no file has a `TreeNodesModel`, so your own nodes and their ports were not checked\n";
    }
    let count = |mistakes: &Mistakes, level: &str| match mistakes.all().len() {
        1 => format!("1 {level}"),
        count => format!("{count} {level}s{}", if mistakes.is_full() { " or more" } else { "" }),
    };
    report + &format!("{}, {}\n", count(errors, "error"), count(&warnings, "warning"))
}

struct Checker<'a> {
    project: &'a Project,
    errors: &'a mut Mistakes,
    warnings: &'a mut Mistakes,
    /// The nodes and ports that a model lacks, or that lack a value. Each is reported once.
    omissions: BTreeSet<(String, String)>,
}

fn add_called<'a>(element: &'a Element, called: &mut BTreeSet<&'a str>) {
    called.extend(element.value("ID").filter(|_| element.tag == "SubTree"));
    element.children.iter().for_each(|child| add_called(child, called));
}

impl Checker<'_> {
    /// A subtree is checked where it is called, since that gives it its keys.
    fn all_trees(&mut self, files: &Files) {
        let (project, options) = (self.project, files.options(self.project));
        let mut called = BTreeSet::new();
        project.trees.values().for_each(|tree| add_called(&tree.element, &mut called));
        for file in &project.files {
            if let Some(main) =
                files.main.as_ref().or(file.main.as_ref()).filter(|main| !project.trees.contains_key(*main))
            {
                self.errors.add(project.unknown_tree(main, &file.place));
            }
        }
        let is_chosen = |id: &&String| files.main.as_ref().is_none_or(|main| main == *id);
        let mut roots: Vec<&String> = project.trees.keys().filter(is_chosen).collect();
        roots.sort_by_key(|id| called.contains(id.as_str()));
        let (mut reached, mut nodes) = (BTreeSet::new(), 0);
        let is_main =
            |id: &String| files.main.is_some() || project.files.iter().any(|file| file.main.as_ref() == Some(id));
        for id in roots {
            if let Some(clash) =
                project.trees[id].clash.as_ref().filter(|_| !is_main(id) && !called.contains(id.as_str()))
            {
                self.warnings.add(clash.clone());
            } else if nodes > MOST_NODES {
                return self
                    .errors
                    .add(Mistake::nowhere("these trees are too large to check together", "choose one with `--main`"));
            } else if !reached.contains(id.as_str()) {
                let mut pending = vec![id.as_str()];
                while let Some(tree) = pending.pop().map(|id| project.trees.get(id).filter(|_| reached.insert(id))) {
                    let mut called = BTreeSet::new();
                    if let Some(tree) = tree {
                        add_called(&tree.element, &mut called);
                    }
                    pending.extend(called);
                }
                let tree = resolve::resolve(project, id, &options, self.errors);
                nodes += tree.as_ref().map_or(MAX_NODES / 4, |tree| tree.sites.len());
                if let Some(tree) = &tree {
                    self.tree(tree);
                }
            }
        }
    }

    fn tree(&mut self, tree: &Tree) {
        for (lint, mistake) in
            resolve::check(tree, &Lint::ALL.map(|lint| LintLevel { lint, allowed: false }), &self.project.node_models)
        {
            match lint {
                Some(lint) => {
                    self.warnings.add(Mistake { fault: format!("{} [{}]", mistake.fault, lint.name()), ..mistake });
                }
                None => self.errors.add(mistake),
            }
        }
        tree.root.visit(None, &mut |branch, _| {
            if let site @ Site { meaning: Meaning::Users { ports, .. }, .. } = &tree.sites[branch.site] {
                match self.project.node_models.get(&site.id) {
                    Some(model) => self.node(site, ports, branch.children.len(), model),
                    None => self.unknown_node(site),
                }
            }
        });
        self.keys(tree);
    }

    fn unknown_node(&mut self, Site { id, place, .. }: &Site) {
        let models = &self.project.node_models;
        if !self.omissions.insert((id.clone(), String::new())) || self.errors.is_full() || self.warnings.is_full() {
            return;
        }
        let nearest = suggest::nearest(id, resolve::ids().chain(models.keys().map(String::as_str)));
        let help = match nearest {
            _ if self.project.trees.contains_key(id) => format!("to call the tree, write `<SubTree ID={id:?}/>`"),
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "add it to the `TreeNodesModel`, or also name the file that has its model".into(),
        };
        if !models.is_empty() {
            self.errors.add(place.mistake(format!("unknown node `{id}`"), help));
        } else if nearest.is_some_and(|nearest| suggest::distance(id, nearest) <= 2) {
            self.warnings.add(place.mistake(format!("`{id}` is not built in"), help));
        }
    }

    fn node(&mut self, Site { id, place, .. }: &Site, ports: &[Given], children: usize, model: &Model) {
        let (fits, wanted) = match &*model.category {
            "Control" => (children > 0, "1 or more children"),
            "Decorator" => (children == 1, "one child"),
            _ => (children == 0, "no children"),
        };
        if !fits {
            let help = format!("its model says `{}`", model.category);
            self.errors.add(place.mistake(format!("`{id}` takes {wanted}, but has {children}"), help));
        }
        for given @ Given { attribute, argument } in
            ports.iter().filter(|port| !matches!(port.argument, Argument::Empty))
        {
            let (name, value) = (&attribute.name, &attribute.value);
            let (fault, help) = match model.port(name).map(|port| (port, type_of(port))) {
                None => {
                    let nearest = suggest::nearest(name, model.ports.iter().map(|port| &*port.name));
                    let help = nearest.map_or("remove it, or add it to the model".into(), |nearest| {
                        format!("did you mean `{nearest}`?")
                    });
                    (format!("`{id}` has no port `{name}`"), help)
                }
                Some(_) if matches!(argument, Argument::Key(_)) => continue,
                Some((port, _)) if port.flow == Flow::Out => {
                    self.errors.add(given.needs_a_key());
                    continue;
                }
                Some((_, Some(ty))) if !ty.may_take(value) => {
                    let fault =
                        format!("{value:?} is no value of the port `{name}`, whose type is `{}`", ty.rust_name());
                    (fault, "write a value of that type, or a key in braces".into())
                }
                Some(_) => continue,
            };
            self.errors.add(attribute.place.mistake(fault, help));
        }
        // A model does not say whether the node can do without.
        for port in model.ports.iter().filter(|port| port.flow != Flow::Out && port.default.is_none()) {
            if ports.iter().all(|given| given.attribute.name != port.name)
                && self.omissions.insert((id.clone(), port.name.clone()))
            {
                let help = format!("add `{}=\"..\"`, or give it a `default` in the model if it is optional", port.name);
                self.warnings
                    .add(place.mistake(format!("`{id}` lacks its port `{}`, which has no default", port.name), help));
            }
        }
    }

    fn keys(&mut self, tree: &Tree) {
        let (project, usage) = (self.project, resolve::usage(tree));
        let written_by_default = defaults_that_write(project, tree);
        let mut types = Vec::new();
        for (key, usage) in tree.keys.iter().zip(&usage) {
            let only_read =
                usage.ports.iter().all(|port| model_port(project, port).is_some_and(|port| port.flow == Flow::In));
            if only_read
                && key.initial.is_none()
                && !written_by_default.contains(&*key.name)
                && !self.warnings.is_full()
            {
                usage.never_written(tree, true).into_iter().for_each(|mistake| self.warnings.add(mistake));
            }
            let mut modelled = usage.ports.iter().filter_map(|port| Some((port, type_of(model_port(project, port)?)?)));
            let first = modelled.next();
            if let Some(((earlier, ty), (port, other))) =
                first.as_ref().and_then(|first| Some((first, modelled.find(|(_, ty)| *ty != first.1)?)))
            {
                let (name, ty, other) = (&port.key.name, ty.rust_name(), other.rust_name());
                let fault = format!(
                    "one key has two types: the key `{name}` is a `{ty}` at {}, and a `{other}` for the port `{}` here",
                    earlier.attribute.place, port.attribute.name
                );
                self.errors.add(
                    port.attribute.place.mistake(fault, "give both one type, or use two keys and copy with a script"),
                );
            }
            types.push(first.map(|(_, ty)| ty));
        }
        for ((key, usage), inferred) in tree.keys.iter().zip(&usage).zip(resolve::infer(tree, &usage)) {
            let ty = match inferred.ty {
                KeyType::Known(key) => types[key].clone(),
                KeyType::Scalar(scalar) => Some(PortType::of_scalar(scalar)),
                KeyType::List(_) | KeyType::SumOf(_) => None,
            };
            for (text, place) in &usage.literals {
                if let Some(ty) = ty.as_ref().filter(|ty| !ty.may_take(text)) {
                    let fault =
                        format!("{text:?} is no value of the key `{}`, whose type is `{}`", key.name, ty.rust_name());
                    self.errors.add(place.mistake(fault, "a key has one type; use two keys"));
                }
            }
        }
    }
}

/// The names of the keys that an output goes to when the XML omits it.
fn defaults_that_write<'a>(project: &'a Project, tree: &Tree) -> BTreeSet<&'a str> {
    let ids: BTreeSet<&str> = tree.sites.iter().map(|site| &*site.id).collect();
    let ports = ids.into_iter().filter_map(|id| project.node_models.get(id)).flat_map(|model| &model.ports);
    let keys = ports.filter(|port| port.flow != Flow::In).filter_map(|port| {
        bt_syntax::import::literal::key_name(port.default.as_deref()?)
            .map(|key| if key == "=" { &*port.name } else { key })
    });
    keys.collect()
}
