//! The variables of `with` and `for_each`. The tree holds them all, and lends them to each closure that mentions one.

use std::cell::RefCell;
use std::ptr;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;

use crate::ast::{Node, Parameter, generated};
use crate::mentions::{self, Access};

#[derive(Default)]
pub struct Variables<'a> {
    /// In reading order.
    pub all: Vec<&'a Parameter>,
    /// The numbers of those around the node that is being expanded, the innermost first.
    visible: RefCell<Vec<usize>>,
}

impl<'a> Variables<'a> {
    pub fn of(root: &'a Node) -> Self {
        fn beneath(node: &Node) -> Vec<&Parameter> {
            node.variable.iter().chain(node.children.iter().flat_map(beneath)).collect()
        }
        Self { all: beneath(root), visible: RefCell::default() }
    }

    pub fn number(&self, node: &Node) -> Option<usize> {
        let variable = node.variable.as_ref()?;
        self.all.iter().position(|&other| ptr::eq(other, variable))
    }

    pub fn enter(&self, node: &Node) {
        self.visible.borrow_mut().splice(0..0, self.number(node));
    }

    pub fn leave(&self, node: &Node) {
        self.visible.borrow_mut().retain(|&number| Some(number) != self.number(node));
    }

    /// The number of each that `expr` mentions.
    pub fn numbers_in(&self, expr: &Expr) -> Vec<usize> {
        let visible = self.visible.borrow();
        let names: Vec<&Ident> = visible.iter().map(|&number| &self.all[number].name).collect();
        let accesses = mentions::find(expr, &names).into_iter().zip(&*visible);
        accesses.filter_map(|(access, &number)| (access != Access::None).then_some(number)).collect()
    }

    /// The name and the place of each of those.
    pub fn mentioned_in(&self, expr: &Expr) -> Vec<(&'a Ident, TokenStream)> {
        let names = self.numbers_in(expr).into_iter().map(|number| (&self.all[number].name, number));
        names.map(|(name, number)| (name, self.place(number, name.span()))).collect()
    }

    /// An `Option` within `__variables`. The way there is that of `Part::balanced`.
    pub fn place(&self, mut number: usize, near: Span) -> TokenStream {
        let (mut steps, mut count) = (Vec::new(), self.all.len());
        while count > 1 {
            let first = count / 2;
            steps.push(if number < first { quote!(0) } else { quote!(1) });
            (number, count) = if number < first { (number, first) } else { (number - first, count - first) };
        }
        quote_spanned!(generated(near)=> __variables #(.#steps)* .value)
    }
}
