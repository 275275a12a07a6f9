use std::ptr;

use crate::ast::Node;
use crate::keywords::{Keyword, Rule};

/// The nodes that were read, but make no sense. Later stages assume nothing about them.
#[derive(Default)]
pub struct Rejected<'a>(Vec<&'a Node>);

impl<'a> Rejected<'a> {
    pub(super) fn add(&mut self, node: &'a Node) {
        self.0.push(node);
    }

    /// `None` if the node is in error, of any kind.
    pub fn keyword(&self, node: &Node) -> Option<&'static Keyword> {
        node.keyword.filter(|_| !self.0.iter().any(|&rejected| ptr::eq(rejected, node)))
    }

    pub(super) fn rule(&self, node: &Node) -> Option<Rule> {
        self.keyword(node).map(|keyword| keyword.rule)
    }

    /// Whether this node, or one beneath it, is in error.
    pub(super) fn any_in(&self, node: &Node) -> bool {
        self.keyword(node).is_none() || node.children.iter().any(|child| self.any_in(child))
    }
}
