use super::rejected::Rejected;
use super::report::Report;
use super::{context, lints, marks, structure, variables};
use crate::ast::{Input, Node};
use crate::errors::Errors;

pub fn input<'a>(input: &'a Input, errors: &mut Errors) -> Rejected<'a> {
    let mut rejected = Rejected::default();
    structure::check(&input.root, input.item.as_ref(), &mut rejected, errors);
    marks::check(&input.root, None, errors);
    variables::check(&input.root, &mut Vec::new(), &mut rejected, errors);
    if input.item.is_none()
        && input.context.is_none()
        && input.root.annotated_context().is_none()
        && errors.count() == 0
    {
        context::check(&input.root, &mut false, &mut rejected, errors);
    }
    lints::check(&input.root, &rejected, errors);
    rejected
}

/// The checks that apply to a tree from XML, whose arguments are checked as they are read.
pub fn imported(root: &Node, report: &mut dyn Report) {
    fn guards<'a>(node: &'a Node, rejected: &mut Rejected<'a>, report: &mut dyn Report) {
        for (index, child) in node.children.iter().enumerate() {
            guards(child, rejected, report);
            if node.is_guard(index) {
                structure::guard(child, rejected, report);
            }
        }
    }

    let mut rejected = Rejected::default();
    guards(root, &mut rejected, report);
    lints::check(root, &rejected, report);
}
