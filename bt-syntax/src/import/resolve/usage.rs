//! Who reads and writes each key.

use super::keys::{Initial, TOP};
use super::site::{Argument, Meaning, Queue};
use super::tree::Tree;
use crate::import::place::{Mistake, Place};
use crate::import::read::Attribute;
use crate::import::script::{Expr, KeyUse};
use crate::suggest;

#[derive(Default)]
pub struct Usage<'a> {
    /// The first read by a script or a built-in node.
    pub read: Option<(&'a Place, &'a KeyUse)>,
    /// The first such read that computes with the value.
    pub computed: Option<(&'a Place, &'a KeyUse)>,
    /// By a script, a built-in node, a subtree's argument or the program.
    pub is_written: bool,
    /// Whether anything but a port can give it another value than it has at first.
    pub is_changed: bool,
    /// Whether its writes are counted.
    pub is_watched: bool,
    /// The texts that are assigned to it, in any way but by a port.
    pub literals: Vec<(&'a str, &'a Place)>,
    /// Only the node's type knows whether these read or write.
    pub ports: Vec<PortUse<'a>>,
}

#[derive(Clone, Copy)]
pub struct PortUse<'a> {
    pub node: &'a str,
    pub attribute: &'a Attribute,
    pub key: &'a KeyUse,
}

/// For each key.
pub fn usage(tree: &Tree) -> Vec<Usage<'_>> {
    let is_given = |initial: &Initial| !initial.attribute.value.is_empty() || initial.default.is_some();
    let written = tree.keys.iter().map(|key| key.is_declared || key.initial.as_ref().is_some_and(is_given));
    let mut all = All(written.map(|is_written| Usage { is_written, ..Usage::default() }).collect());
    for (key, usage) in tree.keys.iter().zip(&mut all.0) {
        usage.is_changed = key.is_declared;
        let literals =
            key.initial.iter().flat_map(|initial| std::iter::once(&initial.attribute).chain(&initial.default));
        usage.literals.extend(
            literals.filter(|literal| !literal.value.is_empty()).map(|literal| (&*literal.value, &literal.place)),
        );
    }
    for site in &tree.sites {
        let place = &site.place;
        for script in site.scripts() {
            all.visit(&script.body, &script.place);
        }
        match &site.meaning {
            Meaning::Shared(settings) => {
                for (key, setting) in
                    settings.iter().filter_map(|setting| Some((setting.value.as_ref().err()?, setting)))
                {
                    all.compute(key, &setting.attribute.place);
                }
            }
            Meaning::Users { ports, .. } => {
                for port in ports {
                    if let Argument::Key(key) = &port.argument {
                        all.0[key.key].ports.push(PortUse { node: &site.id, attribute: &port.attribute, key });
                    }
                }
            }
            Meaning::SetLiteral { target, value } => {
                all.write(target);
                all.0[target.key].literals.push((&value.value, &value.place));
            }
            Meaning::Switch { variable, cases } => {
                std::iter::once(variable).chain(cases).for_each(|operand| all.visit(operand, place));
            }
            Meaning::Loop { queue, item, .. } => {
                if let Queue::Key(queue) = queue {
                    all.read(queue, place);
                }
                if let Some(item) = item {
                    all.write(item);
                }
            }
            Meaning::Updated { key, .. } => {
                all.read(key, place);
                all.0[key.key].is_watched = true;
            }
            Meaning::Unset(key) => all.0[key.key].is_changed = true,
            Meaning::Subtree | Meaning::Script { .. } | Meaning::Precondition { .. } => {}
        }
    }
    all.0
}

struct All<'a>(Vec<Usage<'a>>);

impl<'a> All<'a> {
    fn read(&mut self, key: &'a KeyUse, place: &'a Place) {
        self.0[key.key].read.get_or_insert((place, key));
    }

    fn write(&mut self, key: &KeyUse) {
        (self.0[key.key].is_written, self.0[key.key].is_changed) = (true, true);
    }

    fn compute(&mut self, key: &'a KeyUse, place: &'a Place) {
        self.read(key, place);
        self.0[key.key].computed.get_or_insert((place, key));
    }

    fn visit(&mut self, expr: &'a Expr, place: &'a Place) {
        match expr {
            Expr::Key(key) => self.compute(key, place),
            Expr::Assign { target, value, updates } => {
                self.0[target.key].is_written |= !updates;
                self.0[target.key].is_changed = true;
                for result in value.results() {
                    if let Expr::Text(text) = result {
                        self.0[target.key].literals.push((text, place));
                    }
                }
                if let Expr::Key(source) = &**value { self.read(source, place) } else { self.visit(value, place) }
            }
            _ => expr.parts().into_iter().for_each(|part| self.visit(part, place)),
        }
    }
}

impl Usage<'_> {
    /// What to say if it turns out that no port writes the key. `None` if it is written, or never read.
    pub fn never_written(&self, tree: &Tree, suggests: bool) -> Option<Mistake> {
        let first_port = self.ports.first().map(|port| (&port.attribute.place, port.key));
        let (place, KeyUse { key, name: spelling }) = self.read.or(first_port).filter(|_| !self.is_written)?;
        let key = &tree.keys[*key];
        let others = tree.keys.iter().filter(|other| other.scope == key.scope && other.name != key.name);
        let nearest = suggests.then(|| suggest::nearest(&key.name, others.map(|other| &*other.name))).flatten();
        // Keys that the program sets often have names much alike.
        let nearest = nearest.filter(|nearest| suggest::distance(&key.name, nearest) <= 2);
        let slip = nearest.map(|nearest| format!("did you mean `{nearest}`? otherwise ")).unwrap_or_default();
        let name = &key.name;
        let is_plain = name.chars().all(|character| character.is_alphanumeric() || character == '_')
            && syn::parse_str::<syn::Ident>(name).is_ok();
        let otherwise = match key.scope {
            _ if is_plain && !name.contains(char::is_lowercase) => {
                format!("make it a constant: `constants {{ {name} = .. }}`")
            }
            TOP if is_plain => format!("have the program set it: `blackboard {{ {name}: Type }}`"),
            TOP => format!("have the program set it: `blackboard {{ {name:?} as some_name: Type }}`"),
            _ => format!("pass it to the subtree: `{name}=\"{{..}}\"`"),
        };
        let help = format!("{slip}write it from an output or a script, or {otherwise}");
        let outer = if spelling.trim_start_matches('@') == name {
            String::new()
        } else {
            format!(", which is `{name}` outside,")
        };
        Some(place.mistake(format!("the key `{spelling}`{outer} is read, but nothing writes it"), help))
    }
}
