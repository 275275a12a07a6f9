//! A tree as an expression. Closures stay closures, and rustc infers every type.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::{Expr, ExprUnary, Type, UnOp};

use super::form::{Form, Part};
use super::scope::{Scope, start_of};
use super::{claims, closure, editor, made, node, rows};
use crate::ast::{Argument, Node, context_annotation, generated, unwrapped};
use crate::errors::Errors;
use crate::keywords::{Kind, Output, Signature};

pub fn tree(scope: Scope<'_>, root: &Node, errors: &Errors) -> TokenStream {
    let context = scope.context.or_else(|| annotated_context(root));
    let mut form = Inline { scope: Scope { context, ..scope } };
    let value = node::expand(&mut form, root).value;
    let span = generated(root.anchor);
    let (support, rows) = (form.scope.support(span), rows::table(&form.scope, root, &[]));
    let witness = if let Some(context) = &form.scope.context {
        quote_spanned!(span=> |_: &mut #context| ())
    } else {
        quote_spanned!(span=> #support::NoContextLine)
    };
    let variables = Part::of_variables(&form.scope).value;
    let new = form.scope.root_constructor(span);
    let mut tree =
        quote_spanned!(span=> #support::Root::<__TreeRows, _, _, _, _, _>::#new(#witness, #variables, #value));
    if let Some(span) = claims::open_question(&form.scope.claims) {
        let refusal = claims::refusal(&quote_spanned!(span=> conflict), span);
        tree = quote_spanned!(span=> #support::without_conflict(#tree, const {
            let (conflict, children) = #support::conflict_in::<__TreeRows, _>();
            #refusal
            children
        }));
    }
    if form.scope.inherits_clock {
        tree = quote_spanned!(span=> #support::NeedsClock(#tree));
    }
    let tree = form.scope.provided_clock(root, "HasClock", tree);
    let (words, names) = (editor::words(&form.scope, root), editor::names(root, &[]));
    quote_spanned!(span=> {
        #words
        let tree = #tree;
        enum __TreeRows {}
        impl #support::Table for __TreeRows { #rows }
        #names
        #errors
        tree
    })
}

/// The context that the first closure with a typed parameter names.
fn annotated_context(node: &Node) -> Option<Type> {
    let own = node.arguments.iter().chain(node.arm_values()).find_map(|argument| {
        let Expr::Closure(closure) = unwrapped(&argument.expr) else { return None };
        let reference = context_annotation(closure)?;
        (!matches!(*reference.elem, Type::Infer(_))).then(|| (*reference.elem).clone())
    });
    own.or_else(|| node.children.iter().find_map(annotated_context))
}

struct Inline<'a> {
    scope: Scope<'a>,
}

impl Inline<'_> {
    fn checked(&self, value: TokenStream, check: Option<&str>, span: Span) -> TokenStream {
        let (Some(context), Some(check)) = (&self.scope.context, check) else { return value };
        let (support, check) = (self.scope.support(span), Ident::new(check, generated(span)));
        quote_spanned!(generated(span)=> <_ as #support::check::#check<#context, _>>::checked(#value))
    }

    /// `None` if it needs none.
    fn with_variables(&self, closure: &syn::ExprClosure, kind: Kind) -> Option<TokenStream> {
        let mut closure = (!self.scope.variables.all.is_empty()).then(|| closure.clone())?;
        Part::lend_variables(&self.scope, &mut closure, kind).then(|| closure::typed(&self.scope, &closure, kind))
    }

    /// Through a `let`, so that no bound can pin a borrowed context's lifetime.
    fn unpinned(&self, closure: &syn::ExprClosure, kind: Kind) -> TokenStream {
        let typed = closure::typed(&self.scope, closure, kind);
        quote_spanned!(generated(closure.inputs_begin.span)=> { let closure = #typed; closure })
    }
}

impl Form for Inline<'_> {
    fn scope(&self) -> &Scope<'_> {
        &self.scope
    }

    fn is_function(&self, _: &Node, argument: &Argument) -> bool {
        closure::is_closure(&argument.expr)
    }

    fn function(&mut self, function: &Expr, kind: Kind) -> Part {
        let (span, Signature { output, function_check: check, .. }) = (start_of(function), kind.signature());
        if let Expr::Closure(closure) = unwrapped(function)
            && let Some(closure) = self.with_variables(closure, kind)
        {
            let support = self.scope.support(span);
            return Part::inferred(quote_spanned!(generated(span)=> #support::WithLocals(#closure)));
        }
        Part::inferred(match unwrapped(function) {
            Expr::Closure(closure) if closure::writes(closure, kind) != kind.signature().writes => {
                self.unpinned(closure, kind)
            }
            Expr::Closure(closure) if closure::has_own_signature(closure) || output == Output::Anything => {
                self.checked(self.unpinned(closure, kind), check, span)
            }
            Expr::Closure(closure) => closure::typed(&self.scope, closure, kind),
            _ if output == Output::Outcome => {
                let (support, function) =
                    (self.scope.support(span), self.checked(function.to_token_stream(), check, span));
                quote_spanned!(generated(span)=> #support::Succeeds(#function))
            }
            _ => self.checked(function.to_token_stream(), check, span),
        })
    }

    fn value(&mut self, node: &Node, Argument { expr, .. }: &Argument, check: Option<&'static str>) -> Part {
        let span = start_of(expr);
        let value = match &node.leaf_type {
            Some(ty) => quote_spanned!(generated(span)=> ::core::convert::identity::<#ty>(#expr)),
            None => expr.to_token_stream(),
        };
        Part::inferred(self.checked(value, check, span))
    }

    fn stored(&mut self, Argument { expr, param, .. }: &Argument) -> Part {
        let (span, support) = (generated(start_of(expr)), self.scope.support(start_of(expr)));
        let check = param.kind.signature().value_check.map(|check| Ident::new(check, span));
        Part::inferred(quote_spanned!(span=> <_ as #support::check::#check<_>>::checked(#expr)))
    }

    fn band(&mut self, gauge: &Expr, on: &Expr, off: &Expr) -> Part {
        if closure::is_closure(on) || closure::is_closure(off) || !self.scope.variables.mentioned_in(gauge).is_empty() {
            return self.function(&closure::zone(&self.scope, gauge, on, off), Kind::On);
        }
        let span = generated(start_of(gauge));
        let (library, context) = (self.scope.library(span), self.scope.context_or_inferred(span));
        let gauge = self.function(gauge, Kind::Gauge).value;
        let module = quote_spanned!(span=> #library::nodes::hysteresis);
        Part::inferred(if is_literal(on) && is_literal(off) {
            quote_spanned!(span=> #module::FixedBand::new::<#context, _>(#gauge, || (#on, #off)))
        } else {
            quote_spanned!(span=> #module::Band::new::<#context>(#gauge, (#on, #off)))
        })
    }

    fn through_lens(&mut self, tree: Part, lens: &Expr, lends_clock: bool) -> (TokenStream, TokenStream) {
        let span = generated(start_of(lens));
        let (support, context) = (self.scope.support(span), self.scope.context_or_inferred(span));
        let mut visitor = closure::visitor(&self.scope, lens, &tree.ty);
        let through = if Part::lend_variables(&self.scope, &mut visitor, Kind::Lens) {
            quote_spanned!(span=> through_locals::<#context, _>)
        } else {
            quote_spanned!(span=> through::<#context>)
        };
        let visitor = closure::typed(&self.scope, &visitor, Kind::Lens);
        // Inlined, it keeps only the code of the call that it is asked to make.
        let visitor =
            quote_spanned!(span=> { let closure = ::core::convert::identity(#[inline(always)] #visitor); closure });
        let tree = tree.value;
        let (can_skip, clock) = (self.scope.can_skip, lends_clock.then(|| quote_spanned!(span=> .lending_clock())));
        (
            quote_spanned!(span=> _),
            quote_spanned!(span=> #support::Projected::<#can_skip, _, _>::#through(#tree, #visitor) #clock),
        )
    }

    fn future(&mut self, node: &Node, make: &Expr) -> Part {
        made::future(self, node, make)
    }

    fn made(&mut self, node: &Node, make: &Argument) -> Part {
        made::action(self, node, make)
    }
}

fn is_literal(expr: &Expr) -> bool {
    match unwrapped(expr) {
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => is_literal(expr),
        other => matches!(other, Expr::Lit(_)),
    }
}
