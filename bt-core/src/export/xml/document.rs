use alloc::collections::{BTreeSet, VecDeque};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, Event};

use super::elements::{Elements, MAIN_TREE, Model, tree_id};
use crate::export::printer::printer;
use crate::model::{NodeId, NodeInfo, Role};
use crate::tree::Describe;

/// BehaviorTree.CPP v4 XML with a `TreeNodesModel`, for viewing in Groot2. Needs the feature `xml`.
///
/// Your leaves and custom nodes are declared in the model, named after their type or method where the
/// source shows one. So are Nav2's nodes, and ours that have no equivalent there. Each node's source text
/// is its `_description`, and an argument that is not a literal becomes a blackboard key.
///
/// Some values change so that BehaviorTree.CPP takes them. Durations round up to milliseconds, a
/// `timeout`'s to at least one, and stop at 49 days. Counts stop at `i32::MAX`. Control characters become
/// U+FFFD, and a subtree whose label is taken gets its id after it.
///
/// ```
/// use bt_core::{export, prelude::*};
///
/// let tree = tree! { retry(3) { always_failure } };
/// assert!(export::xml(&tree).to_string().contains(r#"<RetryUntilSuccessful num_attempts="3""#));
/// ```
#[must_use]
pub fn xml(tree: &impl Describe) -> impl fmt::Display {
    printer(|formatter| {
        let mut writer = Writer::new_with_indent(Vec::new(), ' ', 2);
        Document { tree, elements: Elements::default(), trees: VecDeque::new(), paths: BTreeSet::new() }
            .write(&mut writer)
            .map_err(|_| fmt::Error)?;
        writeln!(formatter, "{}", String::from_utf8_lossy(writer.get_ref()))
    })
}

type Output = Writer<Vec<u8>>;

struct Document<'a, T> {
    tree: &'a T,
    elements: Elements,
    /// The trees still to write.
    trees: VecDeque<Pending>,
    /// BehaviorTree.CPP joins the names of nested subtrees with `/`, and wants each such path only once.
    paths: BTreeSet<String>,
}

struct Pending {
    id: String,
    root: NodeInfo,
    /// Empty, or ending in `/`.
    path: String,
}

impl<T: Describe> Document<'_, T> {
    fn write(mut self, output: &mut Output) -> io::Result<()> {
        self.trees.extend(self.tree.node(NodeId::ROOT).map(|root| Pending {
            id: MAIN_TREE.into(),
            root,
            path: String::new(),
        }));
        output.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let root =
            output.create_element("root").with_attributes([("BTCPP_format", "4"), ("main_tree_to_execute", MAIN_TREE)]);
        root.write_inner_content(|output| {
            while let Some(Pending { id, root, path }) = self.trees.pop_front() {
                let element = output.create_element("BehaviorTree").with_attribute(("ID", &*id));
                element.write_inner_content(|output| self.write_node(root, &path, output))?;
            }
            output.create_element("TreeNodesModel").write_inner_content(|output| self.write_models(output)).map(drop)
        })?;
        Ok(())
    }

    fn write_node(&mut self, node: NodeInfo, path: &str, output: &mut Output) -> io::Result<()> {
        let mut children: Vec<NodeInfo> = self.tree.children(node.id()).collect();
        let (tag, mut attributes) = self.elements.of(node);
        let mut name = node.label().map(representable);
        if node.row.kind.role == Role::Subtree {
            let id = tree_id(node.id());
            let path = self.claim_path(path, &mut name, node.id());
            self.trees.extend(children.pop().map(|root| Pending { id: id.clone(), root, path }));
            attributes.extend([("ID", id), ("_autoremap", "true".into())]);
        }
        attributes.extend(name.map(|name| ("name", name)));
        let arm = node.arm().map(|arm| format!("[{arm}] ")).unwrap_or_default();
        attributes.push(("_description", representable(&(arm + node.source()))));

        let element =
            output.create_element(tag).with_attributes(attributes.iter().map(|(key, value)| (*key, &**value)));
        if children.is_empty() {
            return element.write_empty().map(drop);
        }
        element
            .write_inner_content(|output| children.iter().try_for_each(|&child| self.write_node(child, path, output)))
            .map(drop)
    }

    /// Lengthens a subtree's name until its path is free, and returns that. With no name, BehaviorTree.CPP
    /// makes up one of its own.
    fn claim_path(&mut self, parent: &str, name: &mut Option<String>, id: NodeId) -> String {
        let Some(name) = name else { return format!("{parent}{}::/", tree_id(id)) };
        while !self.paths.insert(format!("{parent}{name}")) {
            *name = format!("{name} {id}");
        }
        format!("{parent}{name}/")
    }

    fn write_models(&self, output: &mut Output) -> io::Result<()> {
        for (id, Model { category, ports }) in self.elements.declared() {
            let element = output.create_element(*category).with_attribute(("ID", &**id));
            if ports.is_empty() {
                element.write_empty()?;
                continue;
            }
            element.write_inner_content(|output| {
                ports.iter().try_for_each(|port| {
                    output.create_element("input_port").with_attribute(("name", port.0)).write_empty().map(drop)
                })
            })?;
        }
        Ok(())
    }
}

/// XML 1.0 has no way to write these characters, not even escaped, or BehaviorTree.CPP refuses them.
fn representable(text: &str) -> String {
    let is_refused =
        |c: char| (c.is_ascii_control() && !matches!(c, '\t' | '\n' | '\r')) || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(is_refused, "\u{fffd}")
}
