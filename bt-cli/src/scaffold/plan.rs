//! Chooses a kind for each node, and a direction and a type for each port, such that the import compiles.

use std::collections::{BTreeMap, HashMap};

use bt_syntax::import::literal::{self, Scalar};
use bt_syntax::import::read::{Flow, ModelPort, Project};
use bt_syntax::import::resolve::{self, Argument, Given, Meaning, Queue, Tree, Usage};
use bt_syntax::import::script::Expr;
use bt_syntax::keywords::Role;
use petgraph::unionfind::UnionFind;

use crate::draw::role;
use crate::models::{PortType, type_of};

pub struct Stub<'a> {
    pub role: Role,
    pub ports: BTreeMap<&'a str, Port<'a>>,
    pub actuators: &'a [String],
    uses: usize,
}

pub struct Port<'a> {
    pub flow: Flow,
    /// Whether no model gave the flow.
    pub is_guess: bool,
    pub is_required: bool,
    pub ty: PortType,
    model: Option<&'a ModelPort>,
    /// How many uses give it a value.
    given: usize,
    keys: Vec<usize>,
    literals: Vec<&'a str>,
}

pub struct Plan<'a> {
    pub stubs: BTreeMap<&'a str, Stub<'a>>,
    /// The keys that the program must set, and so declares.
    pub keys: Vec<(&'a str, PortType)>,
}

/// For each node, the defaults of its model that say something.
pub fn defaults(project: &Project, tree: &Tree) -> Vec<(String, Vec<(String, String)>)> {
    let users = tree.sites.iter().filter(|site| site.keyword.is_none());
    let models: BTreeMap<_, _> = users.map(|site| (site.id.clone(), project.node_models.get(&site.id))).collect();
    let default = |port: &ModelPort| {
        let default = port.default.clone().filter(|default| !default.is_empty() && !port.name.starts_with('_'))?;
        let is_of_use = port.flow != Flow::Out || literal::key_name(&default).is_some();
        (is_of_use && !["ID", "name"].contains(&&*port.name)).then(|| (port.name.clone(), default))
    };
    models
        .into_iter()
        .map(|(id, model)| (id, model.iter().flat_map(|model| &model.ports).filter_map(default).collect()))
        .collect()
}

impl<'a> Plan<'a> {
    pub fn new(project: &'a Project, tree: &'a Tree) -> Self {
        let mut plan = Self { stubs: BTreeMap::new(), keys: Vec::new() };
        tree.root.visit(None, &mut |branch, _| {
            let site = &tree.sites[branch.site];
            if let Meaning::Users { ports, .. } = &site.meaning {
                let role = role(site, branch.children.len(), project);
                let actuators = project.node_models.get(&site.id).map_or(&[][..], |model| &model.uses);
                let stub = plan.stubs.entry(&site.id).or_insert_with(|| Stub {
                    role,
                    ports: BTreeMap::new(),
                    actuators,
                    uses: 0,
                });
                stub.add_use(role, ports);
            }
        });
        for (id, stub) in &mut plan.stubs {
            let models = project.node_models.get(*id).into_iter().flat_map(|model| &model.ports);
            for model in models.filter(|port| !port.name.starts_with('_') && !["ID", "name"].contains(&&*port.name)) {
                stub.port(&model.name).model = Some(model);
            }
            stub.ports.iter_mut().for_each(|(name, port)| port.choose_flow(name, stub.uses));
        }
        let usage = resolve::usage(tree);
        let unwritten = plan.find_writers(tree, &usage);
        let types = plan.choose_types(tree, &usage);
        plan.keys = unwritten.into_iter().map(|key| (&*tree.keys[key].name, types[key].clone())).collect();
        plan
    }

    /// Gives the top tree's keys that nothing writes. Only a node can write any other.
    fn find_writers(&mut self, tree: &Tree, usage: &[Usage<'_>]) -> Vec<usize> {
        let mut unwritten = Vec::new();
        for (key, usage) in usage.iter().enumerate().filter(|(_, usage)| usage.never_written(tree, false).is_some()) {
            let ports = usage.ports.iter().map(|port| (port.node, &*port.attribute.name));
            if ports.clone().all(|(node, port)| self.stubs[node].ports[port].flow == Flow::In) {
                let likeliest = ports.min_by_key(|&(node, port)| !self.stubs[node].ports[port].is_guess);
                match likeliest.and_then(|(node, port)| self.stubs.get_mut(node)?.ports.get_mut(port)) {
                    _ if tree.keys[key].scope == 0 => unwritten.push(key),
                    Some(port) => (port.flow, port.is_guess, port.is_required) = (Flow::InOut, true, false),
                    None => {}
                }
            }
        }
        unwritten
    }

    /// Keys that share a port, or that are copied to each other, get one type. It gives each key's.
    fn choose_types(&mut self, tree: &Tree, usage: &[Usage<'_>]) -> Vec<PortType> {
        let mut ports: Vec<&mut Port<'a>> = self.stubs.values_mut().flat_map(|stub| stub.ports.values_mut()).collect();
        let mut groups = UnionFind::new(usage.len() + ports.len());
        for (port, slot) in ports.iter().zip(usage.len()..) {
            port.keys.iter().for_each(|&key| _ = groups.union(key, slot));
        }
        let mut assigned = Vec::new();
        for site in &tree.sites {
            for script in site.scripts() {
                assignments(&script.body, &mut assigned);
            }
        }
        let mut demands: HashMap<usize, Demands<'_>> = HashMap::new();
        for &(target, value) in &assigned {
            if let Expr::Key(source) = value {
                groups.union(target, source.key);
            }
        }
        for (target, value) in assigned {
            let scalar = match value {
                Expr::Key(_) | Expr::Text(_) => continue,
                _ => resolve::scalar_of(value),
            };
            demands.entry(groups.find(target)).or_default().assigned.push(scalar);
        }
        for site in &tree.sites {
            if let Meaning::Loop { queue, scalar, item, .. } = &site.meaning {
                if let Some(item) = item {
                    demands.entry(groups.find(item.key)).or_default().assigned.push(Some(*scalar));
                }
                if let Queue::Key(queue) = queue {
                    demands.entry(groups.find(queue.key)).or_default().items = Some(*scalar);
                }
            }
        }
        for (key, usage) in usage.iter().enumerate() {
            let demands = demands.entry(groups.find(key)).or_default();
            demands.is_computed |= usage.computed.is_some();
            demands.literals.extend(usage.literals.iter().map(|&(text, _)| text));
            demands.literals.extend(tree.keys[key].initial.as_ref().filter(|_| !usage.is_written).map(|_| ""));
        }
        for (port, slot) in ports.iter().zip(usage.len()..) {
            let demands = demands.entry(groups.find(slot)).or_default();
            demands.literals.extend(&port.literals);
            demands.modelled.extend(port.model.and_then(type_of));
        }
        let chosen: HashMap<usize, PortType> =
            demands.iter().map(|(&group, demands)| (group, demands.choose())).collect();
        ports.iter_mut().zip(usage.len()..).for_each(|(port, slot)| port.ty = chosen[&groups.find(slot)].clone());
        (0..usage.len()).map(|key| chosen[&groups.find(key)].clone()).collect()
    }
}

/// Each key that is assigned, with each value that it may get.
fn assignments<'a>(expr: &'a Expr, found: &mut Vec<(usize, &'a Expr)>) {
    if let Expr::Assign { target, value, .. } = expr {
        found.extend(value.results().into_iter().map(|result| (target.key, result)));
    }
    expr.parts().into_iter().for_each(|part| assignments(part, found));
}

impl<'a> Stub<'a> {
    fn port(&mut self, name: &'a str) -> &mut Port<'a> {
        self.ports.entry(name).or_insert_with(|| Port {
            flow: Flow::In,
            is_guess: false,
            is_required: false,
            ty: PortType::Text,
            model: None,
            given: 0,
            keys: Vec::new(),
            literals: Vec::new(),
        })
    }

    fn add_use(&mut self, role: Role, ports: &'a [Given]) {
        self.uses += 1;
        if role == Role::Control {
            self.role = role;
        }
        for Given { attribute, argument } in ports {
            let port = self.port(&attribute.name);
            match argument {
                Argument::Key(key) => port.keys.push(key.key),
                Argument::Literal => port.literals.push(&attribute.value),
                Argument::Empty => continue,
            }
            port.given += 1;
        }
    }
}

impl Port<'_> {
    fn choose_flow(&mut self, name: &str, uses: usize) {
        let sounds_like_output =
            ["out", "result", "error"].iter().any(|start| name.split('_').any(|word| word.starts_with(start)));
        self.flow = match self.model.map(|model| model.flow) {
            Some(Flow::Out) if !self.literals.is_empty() => Flow::InOut,
            Some(flow) => flow,
            None if self.literals.is_empty() && sounds_like_output => Flow::Out,
            None => Flow::In,
        };
        self.is_guess = self.model.is_none() && self.literals.is_empty();
        self.is_required = self.flow == Flow::In && self.given == uses;
    }
}

/// What the uses of one group of keys and ports ask of its type.
#[derive(Default)]
struct Demands<'a> {
    modelled: Vec<PortType>,
    literals: Vec<&'a str>,
    /// `None` for a value whose type depends on a key's.
    assigned: Vec<Option<Scalar>>,
    is_computed: bool,
    /// Those of a loop that goes through it.
    items: Option<Scalar>,
}

impl Demands<'_> {
    /// A `String` meets every demand.
    fn choose(&self) -> PortType {
        let has = |scalar| self.assigned.contains(&Some(scalar));
        let guess = match (self.items, &*self.literals) {
            (Some(item), _) => PortType::List(PortType::of_scalar(item).into()),
            _ if has(Scalar::Text) => PortType::Text,
            _ if has(Scalar::Number) => PortType::of_scalar(Scalar::Number),
            _ if has(Scalar::Flag) => PortType::Flag,
            (None, []) if self.is_computed && self.assigned.is_empty() => PortType::of_scalar(Scalar::Number),
            (None, []) => PortType::Text,
            (None, literals) => PortType::of_scalar(Scalar::holding(literals.iter().copied())),
        };
        let meets = |ty: &&PortType| {
            let takes = |text: &&str| if text.is_empty() { **ty == PortType::Text } else { ty.may_take(text) };
            (ty.is_scalar() || (!self.is_computed && self.assigned.is_empty()))
                && (self.items.is_none() || matches!(ty, PortType::List(item) if item.is_scalar()))
                && !matches!(ty, PortType::List(item) if matches!(**item, PortType::List(_)))
                && self.literals.iter().all(takes)
        };
        self.modelled.iter().chain([&guess]).find(meets).cloned().unwrap_or(PortType::Text)
    }
}
