//! One node as a call to `bt_core::nodes::<keyword>::Logic::new`.

use proc_macro2::{Literal as Token, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Expr, parse_quote_spanned};

use super::closure::{self, Role, Setting};
use super::{Form, Part, future, generated, start_of};
use crate::ast::{Argument, Literal, Node, unwrapped};
use crate::keywords::{Keyword, Kind, NONE, Param, Rule};

/// `bt-core` takes tuples of any length up to the first of these, and powers of two up to the second.
const EXACT_TUPLE: usize = 16;
const LONGEST_TUPLE: usize = 256;

pub fn expand(form: &mut impl Form, node: &Node) -> Part {
    let Some(keyword) = node.keyword else { return stand_in(form, node) };
    let span = node.name.span();
    if keyword.name == "subtree" {
        return subtree(form, node);
    }
    let logic = logic(form, node, keyword);
    if keyword.children == NONE {
        return wrap(form, "Leaf", span, &[logic]);
    }
    let children = children(form, node);
    wrap(form, "Branch", span, &[logic, children])
}

/// One of the engine's tuple structs around `parts`.
fn wrap(form: &impl Form, name: &str, span: Span, parts: &[Part]) -> Part {
    let (engine, name) = (form.scope().engine(span), syn::Ident::new(name, generated(span)));
    Part::tuple_struct(&quote_spanned!(generated(span)=> #engine::#name), span, parts)
}

impl Part {
    fn tuple_struct(path: &TokenStream, span: Span, fields: &[Self]) -> Self {
        let (types, values) = (fields.iter().map(|field| &field.ty), fields.iter().map(|field| &field.value));
        Self {
            ty: quote_spanned!(generated(span)=> #path<#(#types),*>),
            value: quote_spanned!(generated(span)=> #path(#(#values),*)),
        }
    }

    fn unit_struct(path: TokenStream) -> Self {
        Self { ty: path.clone(), value: path }
    }
}

/// The user's own keyword token names the module, so that hovering over it shows the node's page.
fn module(form: &impl Form, node: &Node) -> TokenStream {
    let (library, name) = (form.scope().library(node.name.span()), &node.name);
    quote_spanned!(generated(name.span())=> #library::nodes::#name)
}

fn logic(form: &mut impl Form, node: &Node, keyword: &Keyword) -> Part {
    let mut constants = Vec::new();
    if matches!(keyword.rule, Rule::Parallel | Rule::ParallelAll | Rule::Pipeline) || keyword.name == "control" {
        constants.push(node.children.len().div_ceil(8));
    }
    let quorums = keyword.params.iter().filter(|param| param.kind == Kind::Quorum);
    constants.extend(quorums.map(|param| node.quorum(param.name)));
    let constants: Vec<Token> = constants.into_iter().map(Token::usize_unsuffixed).collect();

    let argument = keyword.params.first().and_then(|param| argument(form, node, param));
    let (ty, value) = argument.map(|Part { ty, value }| (ty, value)).unzip();
    let (module, span) = (module(form, node), generated(node.name.span()));
    let inferred = ty.as_ref().map(|_| quote_spanned!(span=> _));
    Part {
        ty: quote_spanned!(span=> #module::Logic<#(#constants,)* #ty>),
        value: quote_spanned!(span=> #module::Logic::<#(#constants,)* #inferred>::new(#value)),
    }
}

/// What `Logic::new` takes: the first argument, with any others folded into it.
fn argument(form: &mut impl Form, node: &Node, param: &Param) -> Option<Part> {
    let Some(argument) = node.argument(param.name) else {
        return (param.kind == Kind::Flag).then(|| fixed(form, Literal::Flag(true), node.name.span()));
    };
    let expr = &argument.expr;
    Some(match param.kind {
        Kind::Action if node.argument("halt").is_some() => closure_action(form, node, expr),
        Kind::Action => form.value(node, argument, "IsAction"),
        Kind::Condition if form.is_function(node, argument) => form.function(expr, Role::Condition),
        Kind::Condition => form.value(node, argument, "IsCondition"),
        Kind::Control => form.value(node, argument, "IsControl"),
        Kind::Effect => form.function(expr, Role::Outcome),
        Kind::Hook => form.function(expr, Role::Hook),
        Kind::Gauge => form.band(expr, &node.argument("on")?.expr, &node.argument("off")?.expr),
        Kind::Scrutinee => form.function(&closure::choice(form.scope(), expr, node), Role::Choice),
        Kind::MakeFuture => future::polled(form, node, expr),
        Kind::Runs | Kind::Retries => setting(form, node, argument, Setting::Count),
        Kind::Duration | Kind::Period => setting(form, node, argument, Setting::Duration),
        Kind::Flag => setting(form, node, argument, Setting::Flag),
        Kind::Quorum | Kind::Tree | Kind::Threshold | Kind::Lens | Kind::Done => return None,
    })
}

fn closure_action(form: &mut impl Form, node: &Node, tick: &Expr) -> Part {
    let fields = [form.function(tick, Role::Step), hook(form, node, "halt"), hook(form, node, "start")];
    let (module, span) = (module(form, node), node.name.span());
    Part::tuple_struct(&quote_spanned!(generated(span)=> #module::Closures), span, &fields)
}

pub fn hook(form: &mut impl Form, node: &Node, name: &str) -> Part {
    if let Some(argument) = node.argument(name) {
        return form.function(&argument.expr, Role::Hook);
    }
    let engine = form.scope().engine(node.name.span());
    Part::unit_struct(quote!(#engine::DoNothing))
}

fn setting(form: &mut impl Form, node: &Node, argument: &Argument, setting: Setting) -> Part {
    let span = start_of(&argument.expr);
    if let Some(literal) = argument.literal {
        return fixed(form, literal, span);
    }
    if !form.is_function(node, argument) {
        return form.stored(&argument.expr, setting);
    }
    let Part { ty, value } = form.function(&argument.expr, Role::Setting(setting));
    let (engine, output) = (form.scope().engine(span), setting.ty(span));
    Part {
        ty: quote_spanned!(generated(span)=> #engine::Sampled<#output, #ty>),
        value: quote_spanned!(generated(span)=> #engine::Sampled::<#output, _>::new(#value)),
    }
}

/// A literal lives in the type, so that no instance stores it.
fn fixed(form: &impl Form, literal: Literal, span: Span) -> Part {
    let engine = form.scope().engine(span);
    Part::unit_struct(match literal {
        Literal::Count(count) => quote!(#engine::FixedCount::<#count>),
        Literal::Flag(flag) => quote!(#engine::FixedFlag::<#flag>),
        Literal::Duration(duration) => {
            let (seconds, nanoseconds) = (duration.as_secs(), duration.subsec_nanos());
            quote!(#engine::FixedDuration::<#seconds, #nanoseconds>)
        }
        Literal::Forever | Literal::All => quote!(#engine::Forever),
    })
}

fn subtree(form: &mut impl Form, node: &Node) -> Part {
    let Some(argument) = node.argument("tree") else { return stand_in(form, node) };
    let span = node.name.span();
    let embedded = if let Some(lens) = node.argument("context") {
        let tree = form.value(node, argument, "IsSomeTree");
        form.through_lens(tree, &lens.expr)
    } else {
        let engine = form.scope().engine(span);
        let fields = [form.value(node, argument, "IsTree"), Part::unit_struct(quote!(#engine::WholeContext))];
        wrap(form, "Embedded", span, &fields)
    };
    let module = module(form, node);
    wrap(form, "Branch", span, &[Part::unit_struct(quote_spanned!(generated(span)=> #module::Logic)), embedded])
}

fn children(form: &mut impl Form, node: &Node) -> Part {
    let expand_child = |(index, child): (usize, &Node)| {
        let part = expand(form, child);
        if node.is_guard(index) { wrap(form, "Guard", child.name.span(), &[part]) } else { part }
    };
    list(&node.children.iter().enumerate().map(expand_child).collect::<Vec<_>>())
}

fn list(parts: &[Part]) -> Part {
    if let [only] = parts {
        return Part { ty: only.ty.clone(), value: only.value.clone() };
    }
    if parts.len() > LONGEST_TUPLE {
        return list(&parts.chunks(LONGEST_TUPLE).map(list).collect::<Vec<_>>());
    }
    let missing = if parts.len() > EXACT_TUPLE { parts.len().next_power_of_two() - parts.len() } else { 0 };
    let padding = vec![quote!(()); missing];
    let (types, values) = (parts.iter().map(|part| &part.ty), parts.iter().map(|part| &part.value));
    Part { ty: quote!((#(#types,)* #(#padding,)*)), value: quote!((#(#values,)* #(#padding,)*)) }
}

/// Takes the place of a node in error. Its closures and children are still compiled, so that their
/// own mistakes show in the same run, and the editor can complete inside them.
fn stand_in(form: &mut impl Form, node: &Node) -> Part {
    let span = node.name.span();
    let mut compiled: Vec<TokenStream> = node.children.iter().map(|child| expand(form, child).value).collect();
    for argument in &node.arguments {
        if let Expr::Closure(closure) = unwrapped(&argument.expr)
            && closure.inputs.len() == 1
            && form.scope().context.is_some()
            && !matches!(argument.param.kind, Kind::Scrutinee | Kind::Lens)
        {
            let closure = closure::typed(form.scope(), closure, Role::Making);
            let holder = parse_quote_spanned!(generated(span)=> |_| { let _ = #closure; });
            compiled.push(form.function(&holder, Role::Hook).value);
        }
    }
    let library = form.scope().library(span);
    let ty = quote!(#library::nodes::always_running::Logic);
    let value = quote!({ #(let _ = #compiled;)* #ty::new() });
    wrap(form, "Leaf", span, &[Part { ty, value }])
}
