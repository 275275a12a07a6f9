mod model;

use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;
use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, Event};

use self::model::{Model, Models};
use super::printer;
use crate::describe::{Describe, NodeId, NodeInfo};

/// BehaviorTree.CPP v4 XML with a `TreeNodesModel`, for viewing in Groot2. Needs the feature `xml`.
///
/// Your leaves and custom nodes are declared in the model, named after their type where the source
/// shows one. So are Nav2's four nodes, and those with **no equivalent** there: `priority`, `switch`,
/// `cooldown`, `finally`, `hysteresis`, `effect`, `future` and `always_running`. An argument that is
/// not a literal becomes a blackboard key, durations round up to milliseconds, and each node's source
/// text is its `_description`.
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
        Document { tree, models: Models::default(), trees: VecDeque::new() }
            .write(&mut writer)
            .map_err(|_| fmt::Error)?;
        writeln!(formatter, "{}", String::from_utf8_lossy(writer.get_ref()))
    })
}

type Output = Writer<Vec<u8>>;

struct Document<'a, T> {
    tree: &'a T,
    models: Models,
    /// The trees still to write, by name and root.
    trees: VecDeque<(String, NodeInfo)>,
}

impl<T: Describe> Document<'_, T> {
    fn write(mut self, output: &mut Output) -> io::Result<()> {
        self.trees.extend(self.tree.node(NodeId::ROOT).map(|root| ("Main".into(), root)));
        output.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        let root =
            output.create_element("root").with_attributes([("BTCPP_format", "4"), ("main_tree_to_execute", "Main")]);
        root.write_inner_content(|output| {
            while let Some((name, root)) = self.trees.pop_front() {
                let element = output.create_element("BehaviorTree").with_attribute(("ID", &*name));
                element.write_inner_content(|output| self.write_node(root, output))?;
            }
            output.create_element("TreeNodesModel").write_inner_content(|output| self.write_models(output)).map(drop)
        })?;
        Ok(())
    }

    fn write_node(&mut self, node: NodeInfo, output: &mut Output) -> io::Result<()> {
        let mut children: Vec<NodeInfo> = self.tree.children(node.id()).collect();
        let (tag, mut attributes) = if node.kind() == "subtree" {
            let name = format!("Subtree{}", node.id());
            self.trees.extend(children.pop().map(|root| (name.clone(), root)));
            ("SubTree".into(), vec![("ID", name), ("_autoremap", "true".into())])
        } else {
            self.models.element(node)
        };
        attributes.extend(node.label().map(|label| ("name", representable(label))));
        let arm = node.arm().map(|arm| format!("[{arm}] ")).unwrap_or_default();
        attributes.push(("_description", representable(&(arm + node.source()))));

        let element =
            output.create_element(tag).with_attributes(attributes.iter().map(|(key, value)| (*key, &**value)));
        if children.is_empty() {
            return element.write_empty().map(drop);
        }
        element
            .write_inner_content(|output| children.iter().try_for_each(|&child| self.write_node(child, output)))
            .map(drop)
    }

    fn write_models(&self, output: &mut Output) -> io::Result<()> {
        for (id, Model { category, ports }) in self.models.declared() {
            let element = output.create_element(*category).with_attribute(("ID", &**id));
            if ports.is_empty() {
                element.write_empty()?;
                continue;
            }
            element.write_inner_content(|output| {
                ports.iter().try_for_each(|port| {
                    output.create_element("input_port").with_attribute(("name", port.name)).write_empty().map(drop)
                })
            })?;
        }
        Ok(())
    }
}

/// XML 1.0 has no way to write these characters, not even escaped.
fn representable(text: &str) -> String {
    text.replace(
        |c| matches!(c, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}
