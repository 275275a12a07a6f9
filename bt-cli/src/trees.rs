//! From the command line to resolved trees.

use std::path::Path;

use bt_syntax::import::place::Mistakes;
use bt_syntax::import::read::Project;
use bt_syntax::import::resolve::{self, Nav2, Options};
use clap::Args;

#[derive(Args)]
pub struct Files {
    /// The files of one project: its trees, and any `TreeNodesModel`
    #[arg(required = true, value_name = "FILE")]
    pub names: Vec<String>,
    /// The tree to start from [default: the first file's main tree]
    #[arg(long, value_name = "ID")]
    pub main: Option<String>,
    /// The format of files that have no `BTCPP_format`
    #[arg(long, value_parser = clap::value_parser!(u8).range(3..=4))]
    pub format: Option<u8>,
    /// The distribution whose Nav2 the trees are for: humble, jazzy, kilted or lyrical
    #[arg(long, value_name = "DISTRIBUTION", value_parser = Nav2::named)]
    pub nav2: Option<Nav2>,
    /// An attribute that begins with `_`, and is only a note; may be repeated
    #[arg(long = "ignore", value_name = "ATTRIBUTE")]
    pub ignored: Vec<String>,
    /// A name that scripts use as an enum, and not as a key; may be repeated
    #[arg(long = "constant", value_name = "NAME")]
    pub constants: Vec<String>,
}

impl Files {
    /// `None` after any error.
    pub fn load(&self, errors: &mut Mistakes) -> Option<Project> {
        Some(Project::load(Path::new(""), &self.names, errors)).filter(|_| errors.all().is_empty())
    }

    pub fn main(&self, project: &Project, errors: &mut Mistakes) -> Option<String> {
        errors.keep(project.main(self.main.as_deref(), "`--main ID`"))
    }

    /// A node is the user's own, whatever its name, if its model has a port that the built-in one lacks.
    pub fn options(&self, project: &Project) -> Options {
        let own = project.node_models.iter().filter(|(id, model)| {
            resolve::port_names(id).is_some_and(|known| {
                model.ports.iter().any(|port| !known.contains(&&*port.name) && !port.name.ends_with("threshold"))
            })
        });
        let nodes = own.map(|(id, _)| (id.clone(), Vec::new())).collect();
        Options {
            format: self.format,
            nav2: self.nav2,
            ignored: self.ignored.clone(),
            nodes,
            constants: self.constants.clone(),
            declared_keys: Vec::new(),
        }
    }
}
