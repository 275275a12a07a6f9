//! A tree as an expression. Closures stay closures, and rustc infers every type.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprUnary, Pat, Type, UnOp};

use super::closure::{self, Role, Setting};
use super::{Form, Part, Scope, generated, node, rows, start_of};
use crate::ast::{Argument, Input, Node, unwrapped};
use crate::errors::Errors;

pub fn tree(input: &Input, errors: &Errors) -> TokenStream {
    let context = input.context.clone().or_else(|| annotated_context(&input.root));
    let mut form = Inline { scope: Scope { library: &input.library, context } };
    let root = node::expand(&mut form, &input.root).value;
    let (span, root) = (generated(input.root.name.span()), form.scope.provided_clock(&input.root, root));
    let (engine, rows) = (form.scope.engine(span), rows::table(&form.scope, &input.root));
    let witness = if let Some(context) = &form.scope.context {
        quote_spanned!(span=> |_: &mut #context| ())
    } else {
        quote_spanned!(span=> #engine::AnyContext)
    };
    quote_spanned!(span=> {
        #errors
        enum __TreeRows {}
        impl #engine::Table for __TreeRows { #rows }
        #engine::Root::<__TreeRows, _, _>::new(#witness, #root)
    })
}

/// The context that the first closure with a typed parameter names.
fn annotated_context(node: &Node) -> Option<Type> {
    let own = node.arguments.iter().find_map(|argument| {
        let Expr::Closure(closure) = unwrapped(&argument.expr) else { return None };
        let Pat::Type(typed) = closure.inputs.first()? else { return None };
        let Type::Reference(reference) = &*typed.ty else { return None };
        (!matches!(*reference.elem, Type::Infer(_))).then(|| (*reference.elem).clone())
    });
    own.or_else(|| node.children.iter().find_map(annotated_context))
}

struct Inline<'a> {
    scope: Scope<'a>,
}

impl Inline<'_> {
    fn checked(&self, value: TokenStream, check: &str, span: Span) -> TokenStream {
        let Some(context) = &self.scope.context else { return value };
        let (engine, check) = (self.scope.engine(span), Ident::new(check, generated(span)));
        quote_spanned!(generated(span)=> <_ as #engine::check::#check<#context, _>>::checked(#value))
    }

    /// Through a `let`, so that no bound can pin a borrowed context's lifetime.
    fn unpinned(&self, closure: &syn::ExprClosure, role: Role) -> TokenStream {
        let typed = closure::typed(&self.scope, closure, role);
        quote_spanned!(generated(closure.inputs_begin.span)=> { let closure = #typed; closure })
    }
}

fn inferred(value: TokenStream) -> Part {
    Part { ty: quote!(_), value }
}

impl Form for Inline<'_> {
    fn scope(&self) -> &Scope<'_> {
        &self.scope
    }

    fn is_function(&self, _: &Node, argument: &Argument) -> bool {
        matches!(unwrapped(&argument.expr), Expr::Closure(_))
    }

    fn function(&mut self, function: &Expr, role: Role) -> Part {
        let span = start_of(function);
        let check = match role {
            Role::Condition => "IsCondition",
            Role::Step => "IsStep",
            Role::Hook => "IsHook",
            Role::Outcome => "IsEffect",
            Role::Making => "IsMaker",
            Role::Reading | Role::Setting(_) | Role::Choice | Role::Zone => "IsGauge",
        };
        inferred(match unwrapped(function) {
            Expr::Closure(closure)
                if closure::has_own_signature(closure) || matches!(role, Role::Reading | Role::Making) =>
            {
                self.checked(self.unpinned(closure, role), check, span)
            }
            Expr::Closure(closure) => closure::typed(&self.scope, closure, role),
            _ if role == Role::Outcome => {
                let (engine, function) =
                    (self.scope.engine(span), self.checked(function.to_token_stream(), check, span));
                quote_spanned!(generated(span)=> #engine::Succeeds(#function))
            }
            _ => self.checked(function.to_token_stream(), check, span),
        })
    }

    fn value(&mut self, node: &Node, Argument { expr, .. }: &Argument, check: &str) -> Part {
        let span = start_of(expr);
        let value = match &node.leaf_type {
            Some(ty) => quote_spanned!(generated(span)=> ::core::convert::identity::<#ty>(#expr)),
            None => expr.to_token_stream(),
        };
        inferred(self.checked(value, check, span))
    }

    fn stored(&mut self, expr: &Expr, setting: Setting) -> Part {
        let (span, engine) = (generated(start_of(expr)), self.scope.engine(start_of(expr)));
        let check = match setting {
            Setting::Count => quote_spanned!(span=> IsCount),
            Setting::Duration => quote_spanned!(span=> IsDuration),
            Setting::Flag => quote_spanned!(span=> IsFlag),
        };
        inferred(quote_spanned!(span=> <_ as #engine::check::#check<_>>::checked(#expr)))
    }

    fn band(&mut self, gauge: &Expr, on: &Expr, off: &Expr) -> Part {
        let span = generated(start_of(gauge));
        let (library, context) = (self.scope.library(span), self.scope.context_or_inferred(span));
        let gauge = self.function(gauge, Role::Reading).value;
        let band = if is_literal(on) && is_literal(off) {
            quote_spanned!(span=> FixedBand)
        } else {
            quote_spanned!(span=> Band)
        };
        inferred(quote_spanned!(span=> #library::nodes::hysteresis::#band::new::<#context, _>(#gauge, || (#on, #off))))
    }

    fn through_lens(&mut self, tree: Part, lens: &Expr) -> Part {
        let span = generated(start_of(lens));
        let (engine, context) = (self.scope.engine(span), self.scope.context_or_inferred(span));
        let (visitor, tree) = (self.unpinned(&closure::visitor(&self.scope, lens, &tree.ty), Role::Step), tree.value);
        inferred(quote_spanned!(span=> #engine::Embedded::through::<#context>(#tree, #visitor)))
    }
}

fn is_literal(expr: &Expr) -> bool {
    match unwrapped(expr) {
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) => is_literal(expr),
        other => matches!(other, Expr::Lit(_)),
    }
}
