//! Writes the program. Text from the XML is only ever a string literal, or made into an identifier.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use bt_syntax::ast::{Lint, LintLevel};
use bt_syntax::import::place::Mistakes;
use bt_syntax::import::read::{Flow, Project};
use bt_syntax::import::resolve::{self, Options, Tree};
use bt_syntax::keywords::{Role, for_users};

use super::names::Names;
use super::plan::{self, Plan, Stub};
use crate::models::PortType;
use crate::trees::Files;

const TAKEN: &str = "Robot Action Condition Clock Status Tree Ports Control Children Duration Option String Vec Result \
                     Default Clone Some None Ok Err Box Self FromStr Infallible";

pub fn program(files: &Files, errors: &mut Mistakes) -> Option<String> {
    let project = files.load(errors)?;
    let main = files.main(&project, errors)?;
    let mut options = files.options(&project);
    // These are plain decorators, so a stub does for them.
    options.nodes.extend(resolve::BLACKBOARD_CHECKS.map(|id| (id.into(), Vec::new())));
    options.nodes = plan::defaults(&project, &resolve::resolve(&project, &main, &options, errors)?);
    let tree = resolve::resolve(&project, &main, &options, errors)?;
    let allowed = allowed(&project, &tree, errors);
    let mut printer = Printer { text: String::new(), types: Names::without(TAKEN), placeholders: BTreeMap::new() };
    printer.all(files, &main, &options, &allowed, &Plan::new(&project, &tree)).ok()?;
    Some(printer.text).filter(|_| errors.all().is_empty())
}

/// Lifting one check can let another find more.
fn allowed(project: &Project, tree: &Tree, errors: &mut Mistakes) -> Vec<Lint> {
    let mut levels = Vec::new();
    loop {
        let (lints, certain): (Vec<_>, Vec<_>) =
            resolve::check(tree, &levels, &project.node_models).into_iter().partition(|(lint, _)| lint.is_some());
        for (_, mistake) in certain {
            errors.add(mistake);
        }
        match lints.first().and_then(|(lint, _)| *lint) {
            Some(lint) => levels.push(LintLevel { lint, allowed: true }),
            None => return levels.iter().map(|level| level.lint).collect(),
        }
    }
}

struct Printer {
    text: String,
    types: Names,
    /// The Rust names of the C++ types that have no equivalent.
    placeholders: BTreeMap<String, String>,
}

impl Printer {
    fn all(&mut self, files: &Files, main: &str, options: &Options, allowed: &[Lint], plan: &Plan<'_>) -> fmt::Result {
        let names: BTreeMap<&str, String> = plan.stubs.keys().map(|id| (*id, self.types.for_type(id))).collect();
        let tree = self.types.for_type(if main.is_empty() { "MainTree" } else { main });
        self.text += "//! Needs `bt-core` with its feature `import`. The XML's paths are from the crate's root.\n\n";
        self.text += "#![allow(dead_code, reason = \"the stubs do not read their ports yet\")]\n\n";
        self.text += "use std::time::Duration;\n\nuse bt_core::{include_tree, prelude::*};\n\n";
        writeln!(
            self.text,
            "include_tree! {{\n    struct {tree};\n    context = Robot;\n    files = {:?};",
            files.names
        )?;
        writeln!(self.text, "    main = {main:?};")?;
        files.format.iter().try_for_each(|format| writeln!(self.text, "    format = {format};"))?;
        files.nav2.iter().try_for_each(|nav2| writeln!(self.text, "    nav2 = {};", nav2.name))?;
        if !files.ignored.is_empty() {
            writeln!(self.text, "    ignore = {:?};", files.ignored)?;
        }
        if !allowed.is_empty() {
            let names: Vec<_> = allowed.iter().map(|lint| lint.name()).collect();
            writeln!(self.text, "    // `bt check` shows what these found.\n    allow = [{}];", names.join(", "))?;
        }
        let nodes = options.nodes.iter().filter_map(|(id, defaults)| {
            let list: Vec<_> = defaults.iter().map(|(port, value)| format!("{port:?} = {value:?}")).collect();
            let list = if list.is_empty() { String::new() } else { format!("({})", list.join(", ")) };
            let name = names.get(id.as_str())?;
            (name != id
                || !list.is_empty()
                || resolve::port_names(id).is_some()
                || resolve::BLACKBOARD_CHECKS.contains(&&**id))
            .then(|| format!("{id:?}{list} = {name}"))
        });
        self.block("nodes", nodes.collect())?;
        let constants = files.constants.iter().zip(0..).map(|(name, value)| format!("{name} = {value} /* TODO */"));
        self.block("constants", constants.collect())?;
        let mut accessors = Names::without("");
        let keys = plan.keys.iter().map(|(key, ty)| {
            match (accessors.for_value(key, &["", "set_", "take_"]), self.type_name(ty)) {
                (accessor, ty) if accessor == *key => format!("{key}: {ty}"),
                (accessor, ty) => format!("{key:?} as {accessor}: {ty}"),
            }
        });
        let keys = keys.collect();
        self.block("blackboard", keys)?;
        self.text += "}\n\n#[derive(Default)]\nstruct Robot {\n    now: Duration,\n}\n\n";
        self.text += "impl Clock for Robot {\n    fn now(&self) -> Duration {\n        self.now\n    }\n}\n\n";
        writeln!(self.text, "fn main() -> Result<(), bt_core::ImportError> {{")?;
        writeln!(self.text, "    let (mut tree, mut robot) = ({tree}::new()?, Robot::default());")?;
        self.text += "    println!(\"{}\", tree.tick(&mut robot));\n    if let Some(fault) = tree.fault() {\n";
        self.text += "        println!(\"{fault}\");\n    }\n    tree.halt(&mut robot);\n    Ok(())\n}\n";
        plan.stubs.iter().try_for_each(|(id, stub)| self.stub(&names[id], stub))?;
        self.placeholders.values().try_for_each(|name| placeholder(&mut self.text, name))
    }

    fn block(&mut self, line: &str, entries: Vec<String>) -> fmt::Result {
        if entries.is_empty() {
            return Ok(());
        }
        writeln!(self.text, "    {line} {{")?;
        entries.into_iter().try_for_each(|entry| writeln!(self.text, "        {entry},"))?;
        writeln!(self.text, "    }}")
    }

    fn type_name(&mut self, ty: &PortType) -> String {
        match ty {
            PortType::Other(name) => {
                self.placeholders.entry(name.clone()).or_insert_with(|| self.types.for_type(name)).clone()
            }
            PortType::List(item) => format!("Vec<{}>", self.type_name(item)),
            _ => ty.rust_name(),
        }
    }

    fn stub(&mut self, name: &str, Stub { role, ports, actuators, .. }: &Stub<'_>) -> fmt::Result {
        let kind = for_users(*role).map_or("", |keyword| keyword.name);
        let actuators: Vec<String> = actuators.iter().map(|name| Names::without("").for_value(name, &[""])).collect();
        let uses = if actuators.is_empty() { String::new() } else { format!("#[uses({})]\n", actuators.join(", ")) };
        write!(
            self.text,
            "\n#[derive(Default, bt_core::Ports)]\n#[ports({kind})]\n{uses}struct {name}{}",
            if ports.is_empty() { ";" } else { " {\n" }
        )?;
        let mut fields = Names::without("");
        for (port_name, port) in ports {
            let (field, ty) = (fields.for_value(port_name, &[""]), self.type_name(&port.ty));
            let mark = match port.flow {
                Flow::In => "input",
                Flow::Out => "output",
                Flow::InOut => "inout",
            };
            let renamed = if field == *port_name { String::new() } else { format!("(name = {port_name:?})") };
            let ty = if port.is_required { ty } else { format!("Option<{ty}>") };
            let doubt = if port.is_guess { " // TODO: no model gives its direction or its type" } else { "" };
            writeln!(self.text, "    #[{mark}{renamed}]{doubt}\n    {field}: {ty},")?;
        }
        self.text += if ports.is_empty() { "\n\n" } else { "}\n\n" };
        let (implements, methods) = match role {
            Role::Question => {
                ("Condition", "fn check(&mut self, _robot: &Robot) -> bool {\n        true // TODO\n    }")
            }
            Role::Control | Role::Decorator => (
                "bt_core::Control",
                "fn tick(&mut self, children: &mut impl bt_core::Children<Robot>) -> Status {\n        children.tick(0) // TODO\n    }",
            ),
            _ => (
                "Action",
                "fn tick(&mut self, _robot: &mut Robot) -> Status {\n        Status::Success // TODO\n    }\n\n    \
                 fn halt(&mut self, _robot: &mut Robot) {}",
            ),
        };
        writeln!(self.text, "impl {implements}<Robot> for {name} {{\n    {methods}\n}}")
    }
}

fn placeholder(text: &mut String, name: &str) -> fmt::Result {
    writeln!(
        text,
        "
// TODO: this stands for a C++ type, and only keeps the text of a literal.
#[derive(Clone, Default)]
struct {name}(String);

impl std::str::FromStr for {name} {{
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {{
        Ok(Self(text.into()))
    }}
}}"
    )
}
