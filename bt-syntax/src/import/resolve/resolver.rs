//! Walks down from the main tree. Only what that reaches has to make sense.

use super::built_in::{Names, Reader};
use super::elements::{count_children, ports_and_conditions, supply};
use super::keys::{Keys, TOP};
use super::nav2::{Nav2, supply_wrapping};
use super::site::{Condition, Given, Meaning, Site};
use super::tree::{Branch, Tree};
use super::{spellings, subtrees};
use crate::import::limits::{MAX_ATTRIBUTE_BYTES, MAX_LEVELS, MAX_NODES};
use crate::import::place::{Mistake, Mistakes, Place};
use crate::import::read::{Attribute, Element, Project};
use crate::keywords::{Role, Rule};

#[derive(Default)]
pub struct Options {
    /// For files that name none.
    pub format: Option<u8>,
    pub nav2: Option<Nav2>,
    /// Attributes that begin with `_`, and are only notes.
    pub ignored: Vec<String>,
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
        if let Some(clash) = &definition.clash {
            self.mistakes.add(clash.clone());
            return None;
        }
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
        let given_id = || {
            element
                .value("ID")
                .ok_or_else(|| place.mistake(format!("this `<{}>` has no `ID`", element.tag), "add `ID=\"..\"`"))
        };
        let id = if category.is_some() { given_id()? } else { &element.tag };
        let defaults = self.options.nodes.iter().find(|(own, _)| own == id).map(|(_, defaults)| defaults);
        let built_in = spellings::built_in(id).filter(|_| defaults.is_none());
        if let Some(replacement) = spellings::replacement(id).filter(|_| defaults.is_none()) {
            return Err(place.mistake(format!("`{id}` is a node of format 3 only"), format!("write {replacement}")));
        }
        let (keyword, mut id) = built_in.map_or((None, id), |(keyword, id)| (Some(keyword), id));
        count_children(element, id, keyword)?;

        let (mut ports, scripts) = ports_and_conditions(element, keyword, &self.options.ignored)?;
        let mut names = Names { keys: &mut self.keys, scope: inner.scope, constants: &self.options.constants };
        let condition = |(condition, attribute): &(Condition, Attribute)| Ok((*condition, names.script(attribute)?));
        let conditions = scripts.iter().map(condition).collect::<Result<_, Mistake>>()?;
        let meaning = match keyword {
            Some(keyword) if keyword.role == Role::Subtree => {
                id = given_id()?;
                if let Some(call) = subtrees::call(&mut ports, inner.format, self.project.tree_models.get(id))? {
                    inner.scope = self.keys.enter(inner.scope, Some(self.sites.len()), call);
                }
                Meaning::Subtree
            }
            Some(keyword) => {
                if keyword.rule == Rule::RoundRobin {
                    supply_wrapping(
                        &mut ports,
                        place,
                        self.options.nav2,
                        self.project.node_models.get(id),
                        inner.format,
                    )?;
                }
                Reader { names, place, id, ports: &ports, children: element.children.len() }.meaning(keyword)?
            }
            None => {
                let emptied = supply(&mut ports, defaults.map_or(&[], |defaults| defaults), place);
                let given =
                    |attribute: &Attribute| Given { argument: names.argument(attribute), attribute: attribute.clone() };
                let category = category.or_else(|| Some(self.project.node_models.get(id)?.category.clone()));
                Meaning::Users { category, ports: ports.iter().chain(&emptied).map(given).collect() }
            }
        };
        ports.extend(scripts.into_iter().map(|(_, attribute)| attribute));
        let label = element.value("name").filter(|name| !name.is_empty()).map(String::from);
        let keys = std::mem::take(&mut self.keys.found);
        Ok(Site { place: place.clone(), id: id.into(), label, attributes: ports, conditions, keyword, meaning, keys })
    }
}
