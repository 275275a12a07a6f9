//! The trees and models of some files, and of those that they include.

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::document::{self, Element};
use super::includes::{Pending, included};
use crate::import::limits::{MAX_FILE_BYTES, MAX_FILES};
use crate::import::place::{Mistake, Mistakes, Place, Source};
use crate::suggest;

#[derive(Default)]
pub struct Project {
    /// Each file that could be read, well formed or not.
    pub sources: Vec<Rc<Source>>,
    pub files: Vec<File>,
    pub trees: BTreeMap<String, Definition>,
    pub node_models: BTreeMap<String, Model>,
    pub tree_models: BTreeMap<String, Model>,
    /// Whether an include names a ROS package, so that the environment can decide which file it is.
    pub names_a_package: bool,
}

pub struct File {
    pub place: Place,
    /// Its `main_tree_to_execute`.
    pub main: Option<String>,
    pub trees: Vec<String>,
    /// Each path that it includes, and where.
    includes: Vec<(PathBuf, Place)>,
}

pub struct Definition {
    pub element: Element,
    /// Its file's `BTCPP_format`, or that of the file which includes it.
    pub format: Option<u8>,
    /// Another tree has its ID. That matters only if it is to run.
    pub clash: Option<Mistake>,
}

/// An entry of a `TreeNodesModel`.
pub struct Model {
    pub category: String,
    pub ports: Vec<ModelPort>,
    /// The actuators in its `<Metadata uses=".."/>`.
    pub uses: Vec<String>,
}

impl Model {
    pub fn port(&self, name: &str) -> Option<&ModelPort> {
        self.ports.iter().find(|port| port.name == name)
    }
}

pub struct ModelPort {
    pub place: Place,
    pub name: String,
    pub flow: Flow,
    pub type_name: Option<String>,
    pub default: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    In,
    Out,
    InOut,
}

impl Project {
    /// The `names` are relative to `root`.
    pub fn load(root: &Path, names: &[String], mistakes: &mut Mistakes) -> Self {
        let pending =
            |name: &String| Pending { name: name.clone(), path: root.join(name), included_at: None, format: None };
        let listed: Vec<Pending> = names.iter().map(pending).collect();
        let (mut project, mut queue) = (Self::default(), VecDeque::from(listed.clone()));
        while let Some(next) = queue.pop_front().filter(|_| !mistakes.is_full()) {
            let root = project.read(&next).and_then(|source| source.as_ref().map(document::parse).transpose());
            if let Some(root) = mistakes.keep(root).flatten() {
                queue.extend(project.add(root, next.format, &listed, mistakes));
            }
        }
        project.refuse_cycles(mistakes);
        project
    }

    /// `None` if the file has been read before.
    fn read(&mut self, Pending { name, path, included_at, .. }: &Pending) -> Result<Option<Rc<Source>>, Mistake> {
        let refusal = |why: &dyn std::fmt::Display, help: &str| Mistake {
            place: included_at.clone(),
            ..Mistake::nowhere(format!("cannot read `{name}`: {why}"), help)
        };
        let help = match included_at {
            Some(_) => "the path of an include is relative to its own file".to_owned(),
            None => format!("it was looked for at `{}`", path.display()),
        };
        let path = path.canonicalize().map_err(|error| refusal(&error, &help))?;
        let metadata = path.metadata().map_err(|error| refusal(&error, &help))?;
        if self.sources.iter().any(|source| source.path == path) {
            return Ok(None);
        } else if !metadata.is_file() {
            return Err(refusal(&"it is no file", "name each XML file"));
        } else if metadata.len() > MAX_FILE_BYTES {
            return Err(refusal(&format_args!("it has more than {} MiB", MAX_FILE_BYTES >> 20), "split it"));
        } else if self.sources.len() == MAX_FILES {
            return Err(refusal(&format_args!("there are more than {MAX_FILES} files"), "include fewer"));
        }
        let bytes = fs::read(&path).map_err(|error| refusal(&error, &help))?;
        if bytes.contains(&0) {
            return Err(refusal(&"it is not UTF-8 text", "save it as UTF-8, which BehaviorTree.CPP needs too"));
        }
        // Comments may be in any encoding. A node with a byte that was replaced is refused later.
        let text =
            String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        self.sources.push(Source::new(name.clone(), path, text));
        Ok(self.sources.last().cloned())
    }

    /// It gives the files that this one includes.
    fn add(
        &mut self,
        root: Element,
        outer_format: Option<u8>,
        listed: &[Pending],
        mistakes: &mut Mistakes,
    ) -> Vec<Pending> {
        if root.tag != "root" {
            mistakes.add(
                root.place.mistake(format!("the outermost element is `<{}>`", root.tag), "put all inside `<root>`"),
            );
            return Vec::new();
        }
        let format = root.attribute("BTCPP_format").and_then(|format| {
            let known = format.value.trim().parse().ok().filter(|format| [3, 4].contains(format));
            mistakes.keep(
                known.ok_or_else(|| format.place.mistake(format!("unknown format `{}`", format.value), "write 3 or 4")),
            )
        });
        let (format, mut queue) = (format.or(outer_format), Vec::new());
        let main = root.value("main_tree_to_execute").filter(|main| !main.is_empty()).map(String::from);
        let mut file = File { place: root.place, main, trees: Vec::new(), includes: Vec::new() };
        for element in root.children {
            match &*element.tag {
                "BehaviorTree" => {
                    let id = element.value("ID").unwrap_or_default().to_owned();
                    if let Some(first) = self.trees.get_mut(&id) {
                        let help = format!("the first is at {}; rename one, or leave out a file", first.element.place);
                        first
                            .clash
                            .get_or_insert(element.place.mistake(format!("the tree `{id}` is defined twice"), help));
                    } else {
                        file.trees.push(id.clone());
                        self.trees.insert(id, Definition { element, format, clash: None });
                    }
                }
                "include" => {
                    self.names_a_package |= element.attribute("ros_pkg").is_some();
                    if let Some(included) = mistakes.keep(included(&element, format, listed)) {
                        file.includes.extend(included.path.canonicalize().map(|path| (path, element.place)));
                        queue.push(included);
                    }
                }
                "TreeNodesModel" => element.children.iter().for_each(|entry| self.add_model(entry)),
                // Editors keep notes of their own here.
                _ => {}
            }
        }
        self.files.push(file);
        queue
    }

    fn add_model(&mut self, entry: &Element) {
        let port = |element: &Element| {
            let flow = match &*element.tag {
                "input_port" => Flow::In,
                "output_port" => Flow::Out,
                "inout_port" | "bidirectional_port" => Flow::InOut,
                _ => return None,
            };
            let name = element.value("name").filter(|name| document::is_attribute_name(name))?.into();
            let (type_name, default) =
                (element.value("type").map(String::from), element.value("default").map(String::from));
            Some(ModelPort { place: element.place.clone(), name, flow, type_name, default })
        };
        let models = if entry.tag == "SubTree" { &mut self.tree_models } else { &mut self.node_models };
        if let Some(id) = entry.value("ID") {
            // Each file that an editor saves has its own copy, and some are out of date.
            let model = models.entry(id.into()).or_insert_with(|| Model {
                category: entry.tag.clone(),
                ports: Vec::new(),
                uses: Vec::new(),
            });
            let metadata =
                entry.children.iter().filter(|child| child.tag == "MetadataFields").flat_map(|fields| &fields.children);
            let uses = metadata.filter_map(|field| field.value("uses")).flat_map(|names| names.split([',', ';', ' ']));
            for actuator in uses.filter(|name| !name.is_empty()).take(crate::import::limits::MAX_ATTRIBUTES) {
                if model.uses.iter().all(|known| known != actuator) {
                    model.uses.push(actuator.into());
                }
            }
            for port in entry.children.iter().filter_map(port) {
                if model.ports.len() < crate::import::limits::MAX_ATTRIBUTES && model.port(&port.name).is_none() {
                    model.ports.push(port);
                }
            }
        }
    }

    /// Takes away each file that includes none of the rest. Any that remain lead into a circle.
    fn refuse_cycles(&self, mistakes: &mut Mistakes) {
        let mut left: BTreeMap<&Path, &File> = self.files.iter().map(|file| (&*file.place.source.path, file)).collect();
        let onward = |left: &BTreeMap<&Path, &File>, file: &File| {
            file.includes.iter().find(|(path, _)| left.contains_key(&**path)).cloned()
        };
        while let Some(free) = left.iter().rev().find(|(_, file)| onward(&left, file).is_none()).map(|(&path, _)| path)
        {
            left.remove(free);
        }
        let first = left.values().next().and_then(|file| onward(&left, file));
        let steps = std::iter::successors(first, |(path, _)| onward(&left, left[&**path]));
        if let Some((_, place)) = steps.take(left.len()).last() {
            mistakes.add(
                place.mistake(
                    "this include leads back to its own file",
                    "remove it: each file can use the other's trees",
                ),
            );
        }
    }

    /// The ID of the tree to run, if none is `named`.
    ///
    /// # Errors
    ///
    /// If there is no such tree, or no telling which.
    pub fn main(&self, named: Option<&str>, how_to_name: &str) -> Result<String, Mistake> {
        let first = self.files.first().ok_or_else(|| Mistake::nowhere("there is no file", "name one"))?;
        match (named.or(first.main.as_deref()), &*first.trees) {
            (Some(id), _) if self.trees.contains_key(id) => Ok(id.into()),
            (Some(id), _) => Err(self.unknown_tree(id, &first.place)),
            (None, [only]) => Ok(only.clone()),
            (None, trees) => Err(first.place.mistake(
                format!("this file has {} trees, and names none as its main one", trees.len()),
                format!(
                    "write {how_to_name}, with one of: {}",
                    self.trees.keys().cloned().collect::<Vec<_>>().join(", ")
                ),
            )),
        }
    }

    pub fn unknown_tree(&self, id: &str, place: &Place) -> Mistake {
        let nearest = suggest::nearest(id, self.trees.keys().map(String::as_str));
        let help = nearest
            .map_or("add the file that defines it to the list of files".into(), |id| format!("did you mean `{id}`?"));
        place.mistake(format!("unknown tree `{id}`"), help)
    }
}
