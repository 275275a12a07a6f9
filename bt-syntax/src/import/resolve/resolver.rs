//! Walks down from the main tree. Only what that reaches has to make sense.

use super::built_in::{Names, Reader};
use super::keys::{Keys, TOP};
use super::site::{Condition, Given, Meaning, Site};
use super::tree::{Branch, Tree};
use super::{spellings, subtrees};
use crate::import::limits::{MAX_ATTRIBUTE_BYTES, MAX_LEVELS, MAX_NODES};
use crate::import::place::{Mistake, Mistakes, Place};
use crate::import::read::{Attribute, Element, Project};
use crate::keywords::{Children, Keyword, MAX_WIDTH, Role};
use crate::suggest;

#[derive(Default)]
pub struct Options {
    /// For files that name none.
    pub format: Option<u8>,
    /// The IDs that are the user's own whatever they look like, each with the attributes that it gets if they are omitted.
    pub nodes: Vec<(String, Vec<(String, String)>)>,
    pub constants: Vec<String>,
    pub declared_keys: Vec<String>,
}

/// `None` after any mistake.
pub fn resolve(project: &Project, main: &str, options: &Options, mistakes: &mut Mistakes) -> Option<Tree> {
    let keys = Keys::new(&options.declared_keys);
    let mut resolver =
        Resolver { project, options, mistakes, keys, sites: Vec::new(), calls: Vec::new(), nodes: 0, bytes: 0 };
    let root =
        resolver.tree(main, &project.trees.get(main)?.element.place, At { scope: TOP, level: 1, format: None })?;
    Some(Tree { sites: resolver.sites, root, keys: resolver.keys.all })
}

struct Resolver<'a> {
    project: &'a Project,
    options: &'a Options,
    mistakes: &'a mut Mistakes,
    keys: Keys,
    sites: Vec<Site>,
    /// The trees on the way here.
    calls: Vec<&'a str>,
    /// These count what is in error too.
    nodes: usize,
    bytes: usize,
}

#[derive(Clone, Copy)]
struct At {
    scope: usize,
    level: usize,
    format: Option<u8>,
}

const CATEGORIES: [&str; 4] = ["Action", "Condition", "Control", "Decorator"];

impl<'a> Resolver<'a> {
    fn tree(&mut self, id: &str, called_at: &Place, at: At) -> Option<Branch> {
        let definition = self.project.trees.get_key_value(id).ok_or_else(|| self.project.unknown_tree(id, called_at));
        let (id, definition) = self.mistakes.keep(definition)?;
        if let Some(first) = self.calls.iter().position(|caller| caller == id) {
            let fault = format!("the tree `{id}` calls itself: {} > {id}", self.calls[first..].join(" > "));
            self.mistakes
                .add(called_at.mistake(fault, "a tree cannot recurse; loop with `Repeat` or `RetryUntilSuccessful`"));
            return None;
        }
        let [root] = &*definition.element.children else {
            let fault = format!("a tree has one root, but `{id}` has {}", definition.element.children.len());
            self.mistakes
                .add(definition.element.place.mistake(fault, "put its nodes under one parent, such as `Sequence`"));
            return None;
        };
        self.calls.push(id);
        let root = self.node(root, At { format: definition.format.or(self.options.format), ..at });
        self.calls.pop();
        root
    }

    fn is_past_a_limit(&self) -> bool {
        self.nodes > MAX_NODES || self.bytes > MAX_ATTRIBUTE_BYTES || self.mistakes.is_full()
    }

    fn node(&mut self, element: &'a Element, at: At) -> Option<Branch> {
        if self.is_past_a_limit() {
            return None;
        }
        let within_limits = self.count(element, at);
        self.mistakes.keep(within_limits)?;
        let (index, mut inner) = (self.sites.len(), At { level: at.level + 1, ..at });
        let site = self.site(element, &mut inner);
        let site = self.mistakes.keep(site);
        let called = site.as_ref().filter(|site| matches!(site.meaning, Meaning::Subtree)).map(|site| site.id.clone());
        let is_sound = site.is_some();
        self.sites.extend(site);
        let children: Vec<_> = match called {
            Some(id) => vec![self.tree(&id, &element.place, inner)],
            None => element.children.iter().map(|child| self.node(child, inner)).collect(),
        };
        Some(Branch { site: index, children: children.into_iter().collect::<Option<_>>()? }).filter(|_| is_sound)
    }

    fn count(&mut self, element: &Element, at: At) -> Result<(), Mistake> {
        let size = |attribute: &Attribute| attribute.name.len() + attribute.value.len();
        let model = element.value("ID").and_then(|id| self.project.tree_models.get(id));
        let supplied = model
            .iter()
            .flat_map(|model| &model.ports)
            .map(|port| port.name.len() + port.default.as_ref().map_or(0, String::len));
        self.nodes += 1;
        self.bytes += element.tag.len() + element.attributes.iter().map(size).chain(supplied).sum::<usize>();
        let (limit, help) = if self.nodes > MAX_NODES {
            (format!("{MAX_NODES} nodes"), "each call of a subtree is a copy; import a part as a tree of its own")
        } else if self.bytes > MAX_ATTRIBUTE_BYTES {
            (
                format!("{} MiB of attributes", MAX_ATTRIBUTE_BYTES >> 20),
                "set large values from the program, through keys",
            )
        } else if at.level > MAX_LEVELS {
            (format!("{MAX_LEVELS} levels"), "flatten the tree")
        } else {
            return Ok(());
        };
        Err(element.place.mistake(format!("with its subtrees expanded, the tree passes {limit} here"), help))
    }

    /// A subtree changes the scope of `inner`.
    fn site(&mut self, element: &Element, inner: &mut At) -> Result<Site, Mistake> {
        let place = &element.place;
        let category = CATEGORIES.contains(&&*element.tag).then(|| element.tag.clone());
        let named = || {
            element
                .value("ID")
                .ok_or_else(|| place.mistake(format!("this `<{}>` has no `ID`", element.tag), "add `ID=\"..\"`"))
        };
        let id = if category.is_some() { named()? } else { &element.tag };
        let defaults = self.options.nodes.iter().find(|(own, _)| own == id).map(|(_, defaults)| defaults);
        let built_in = spellings::built_in(id).filter(|_| defaults.is_none());
        if let Some(replacement) = spellings::replacement(id).filter(|_| defaults.is_none()) {
            return Err(place.mistake(format!("`{id}` is a node of format 3 only"), format!("write {replacement}")));
        }
        let (keyword, mut id) = built_in.map_or((None, id), |(keyword, id)| (Some(keyword), id));
        count_children(element, id, keyword)?;

        let (mut ports, scripts) = attributes(element, keyword)?;
        let mut names = Names { keys: &mut self.keys, scope: inner.scope, constants: &self.options.constants };
        let condition = |(condition, attribute): &(Condition, Attribute)| Ok((*condition, names.script(attribute)?));
        let conditions = scripts.iter().map(condition).collect::<Result<_, Mistake>>()?;
        let meaning = match keyword {
            Some(keyword) if keyword.role == Role::Subtree => {
                id = named()?;
                if let Some(call) = subtrees::call(&mut ports, inner.format, self.project.tree_models.get(id))? {
                    inner.scope = self.keys.enter(inner.scope, call);
                }
                Meaning::Subtree
            }
            Some(keyword) => {
                Reader { names, place, id, ports: &ports, children: element.children.len() }.meaning(keyword)?
            }
            None => {
                let emptied = supply(&mut ports, defaults.map_or(&[], |defaults| defaults), place);
                let given =
                    |attribute: &Attribute| Given { argument: names.argument(attribute), attribute: attribute.clone() };
                Meaning::Users { category, ports: ports.iter().chain(&emptied).map(given).collect() }
            }
        };
        ports.extend(scripts.into_iter().map(|(_, attribute)| attribute));
        let label = element.value("name").filter(|name| !name.is_empty()).map(String::from);
        Ok(Site { place: place.clone(), id: id.into(), label, attributes: ports, conditions, keyword, meaning })
    }
}

/// Adds the defaults of `nodes`. It gives the empty attributes that those replace, which still hold for text.
fn supply(ports: &mut Vec<Attribute>, defaults: &[(String, String)], place: &Place) -> Vec<Attribute> {
    let mut emptied = Vec::new();
    for (name, value) in defaults {
        let default = Attribute { place: place.clone(), name: name.clone(), value: value.clone() };
        match ports.iter_mut().find(|port| port.name == *name) {
            Some(port) if port.value.is_empty() => emptied.push(std::mem::replace(port, default)),
            Some(_) => {}
            None => ports.push(default),
        }
    }
    emptied
}

type Conditions = Vec<(Condition, Attribute)>;

/// The ports and the conditions. Any other name that begins with `_` is an editor's.
fn attributes(element: &Element, keyword: Option<&Keyword>) -> Result<(Vec<Attribute>, Conditions), Mistake> {
    let (mut ports, mut conditions) = (Vec::<Attribute>::new(), Vec::new());
    let is_subtree = keyword.is_some_and(|keyword| keyword.role == Role::Subtree);
    for attribute @ Attribute { place, name, value } in &element.attributes {
        let condition = Condition::ALL.iter().find(|(spelling, _)| spelling == name);
        let is_port =
            !name.starts_with('_') || (is_subtree && [subtrees::AUTOREMAP, subtrees::SHARED].contains(&&**name));
        if (is_port || condition.is_some()) && [name, value, &element.tag].iter().any(|text| text.contains('\u{fffd}'))
        {
            return Err(place.mistake("this text is not UTF-8", "save the file as UTF-8"));
        } else if let Some(&(_, condition)) = condition {
            conditions.extend((!value.trim().is_empty()).then(|| (condition, attribute.clone())));
        } else if !is_port {
            // Ignoring a condition that was misspelt would drop a guard.
            let known =
                Condition::ALL.iter().map(|(spelling, _)| *spelling).chain(is_subtree.then_some(subtrees::AUTOREMAP));
            let is_slip = |meant: &&str| suggest::distance(meant, name) <= meant.len() / 6;
            if let Some(meant) = suggest::nearest(name, known).filter(is_slip) {
                return Err(place.mistake(format!("unknown attribute `{name}`"), format!("did you mean `{meant}`?")));
            }
        } else if name != "ID" && name != "name" {
            let name = keyword.map_or(&**name, |keyword| spellings::respelt_port(keyword, name));
            if ports.iter().any(|earlier| earlier.name == name) {
                return Err(place.mistake(format!("`{name}` is given twice, under two names"), "remove one"));
            }
            ports.push(Attribute { name: name.into(), ..attribute.clone() });
        }
    }
    Ok((ports, conditions))
}

fn count_children(element: &Element, id: &str, keyword: Option<&Keyword>) -> Result<(), Mistake> {
    let (least, most) = match keyword.map(|keyword| keyword.children) {
        Some(Children::Between(least, most)) => (least, most),
        Some(Children::Guarded) => (2, 3),
        _ => (0, MAX_WIDTH),
    };
    let children = element.children.len();
    let wanted = match (least, most) {
        _ if (least..=most).contains(&children) || element.children.iter().any(|child| child.tag == "remap") => {
            return Ok(());
        }
        (0, 0) => "no children".into(),
        (1, 1) => "one child".into(),
        _ if least == most => format!("{least} children"),
        _ if children < least && most == MAX_WIDTH => format!("{least} or more children"),
        _ => format!("{least} to {most} children"),
    };
    let help = match most {
        _ if children < least => "add what is missing",
        0 => "close it with `/>`, and put the nodes after it",
        _ => "put some of them under a `Sequence`",
    };
    Err(element.place.mistake(format!("`{id}` takes {wanted}, but has {children}"), help))
}
