//! Each node as its logic and what stands beside it, as `expand::node` gives them for `tree!`.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::blackboard::Blackboard;
use super::scripts::Writer;
use super::users::{self, Use};
use crate::ast::Node;
use crate::expand::arguments::fixed;
use crate::expand::form::Part;
use crate::expand::item::Check;
use crate::expand::node::{list, logic};
use crate::expand::scope::Scope;
use crate::import::literal::Scalar;
use crate::import::resolve::{Condition, Given, Meaning, Measure, Outcome, Queue, Setting, Site};
use crate::import::script::{Expr, KeyUse};
use crate::keywords::{Keyword, Kind, Literal, Rule};

pub struct Nodes<'a, 'b> {
    pub scope: Scope<'a>,
    pub board: &'a mut Blackboard<'b>,
    pub sites: &'a [Site],
    pub checks: Vec<Check>,
}

/// A type whose value is its `Default`.
fn by_default(ty: TokenStream) -> Part {
    Part { value: quote!(<#ty as ::core::default::Default>::default()), ty }
}

fn built(ty: TokenStream, argument: &TokenStream) -> Part {
    Part { value: quote!(<#ty>::new(#argument)), ty }
}

fn answer(outcome: Outcome) -> TokenStream {
    let variant = format_ident!("{outcome:?}");
    quote!(__import::Answer::#variant)
}

/// A function on `__keys`, whose `body` ends with a value of the type `output`.
fn function(name: &str, more_parameters: &TokenStream, output: &TokenStream, body: &TokenStream) -> TokenStream {
    let name = format_ident!("{name}");
    quote!(#[inline] fn #name(__keys: &mut __Keys #more_parameters) -> __import::Outcome<#output> { ::core::result::Result::Ok({ #body }) })
}

impl Nodes<'_, '_> {
    pub fn expand(&mut self, node: &Node) -> Part {
        let Some(site) = node.origin.as_ref().map(|origin| &self.sites[origin.index]) else { return Part::joined(&[]) };
        let children: Vec<Part> = node.children.iter().map(|child| self.expand(child)).collect();
        let (mut beside, mut ready) = (list(&self.scope, &children, node.name.span()), TokenStream::new());
        self.scope.can_skip = node.children.iter().any(Node::may_skip);
        let own = match (&site.meaning, site.keyword) {
            (Meaning::Users { ports, .. }, _) => self.users(site, ports, children.len(), &mut beside, &mut ready),
            (Meaning::Shared(settings), Some(keyword)) => self.shared(node, keyword, settings, &mut ready),
            (Meaning::Subtree, Some(keyword)) => logic(&self.scope, node, keyword, &[]),
            _ => self.scripted(site),
        };
        Part::joined(&[self.conditioned(site, own, &ready), beside])
    }

    fn code(&mut self, output: &TokenStream, body: &TokenStream) -> Ident {
        let run = function("run", &TokenStream::new(), output, body);
        self.board.types.declarations.code(&quote!(__import::Code<__Keys, #output>), &run)
    }

    fn users(
        &mut self,
        site: &Site,
        ports: &[Given],
        children: usize,
        beside: &mut Part,
        ready: &mut TokenStream,
    ) -> Part {
        let Use { node: Part { ty, value }, wires, ready: requirements } =
            users::expand(self.board, site, ports, children);
        *ready = requirements;
        let name = if children == 0 { "IsLeaf" } else { "IsControl" };
        if !self.checks.iter().any(|check| check.name == name && check.ty.to_string() == ty.to_string()) {
            self.checks.push(Check { ty: ty.clone(), name, is_subtree: false });
        }
        if children > 0 {
            let bytes = children.div_ceil(8);
            return built(quote!(__import::Custom<#bytes, #ty, #wires>), &value);
        }
        let library = self.scope.library;
        *beside =
            Part::tuple(self.board.types.declarations.span, &[built(quote!(__import::Wired<#ty, #wires>), &value)]);
        let leaf = quote!(<<#ty as #library::Ports>::Kind as __import::Leaf>);
        Part { ty: quote!(#leaf::Logic), value: quote!(#leaf::logic()) }
    }

    fn shared(&mut self, node: &Node, keyword: &Keyword, settings: &[Setting], ready: &mut TokenStream) -> Part {
        if matches!(keyword.rule, Rule::Parallel | Rule::ParallelAll) {
            return self.parallel(node, settings, ready);
        }
        let mut arguments = Vec::new();
        for setting in settings {
            let argument = match &setting.value {
                Ok(literal) => fixed(&self.scope, *literal, node.name.span()),
                Err(key) => {
                    let (output, read) = self.measured(setting, key, 0);
                    self.sampled(&output, &read, ready)
                }
            };
            match setting.param {
                Some(_) => arguments.push(argument),
                None if matches!(setting.value, Ok(Literal::Flag(false))) => {}
                None => {
                    let Part { ty, value } = argument;
                    return built(quote!(__import::OnceThenSkip<#ty>), &value);
                }
            }
        }
        logic(&self.scope, node, keyword, &arguments)
    }

    /// The type of a setting on a key, and code that reads it.
    fn measured(
        &mut self,
        Setting { measure, attribute, .. }: &Setting,
        key: &KeyUse,
        children: u8,
    ) -> (TokenStream, TokenStream) {
        let mut writer = Writer { board: self.board, place: &attribute.place, subject: &attribute.name };
        let (read, at, duration) = (writer.read(key), writer.here(), quote!(::core::time::Duration));
        match measure {
            Measure::Runs => {
                (quote!(::core::option::Option<::core::primitive::u32>), quote!(__import::ops::runs(#read?, #at)?))
            }
            Measure::Retries => (quote!(::core::primitive::u32), quote!(__import::ops::integer(#read?, #at)?)),
            Measure::Threshold => (quote!(_), quote!(__import::ops::threshold(#read?, #children, #at)?)),
            Measure::Milliseconds => (duration, quote!(__import::ops::milliseconds(#read?, #at)?)),
            Measure::Timeout => (duration, quote!(__import::ops::timeout(#read?, #at)?)),
            Measure::Hertz => (duration, quote!(__import::ops::period(#read?, #at)?)),
            Measure::Flag => (quote!(::core::primitive::bool), quote!(#read?.is_true())),
        }
    }

    fn sampled(&mut self, output: &TokenStream, read: &TokenStream, ready: &mut TokenStream) -> Part {
        let (code, library) = (self.code(output, read), self.scope.library);
        ready.extend(quote!(if __starts { <#code as __import::Code<__Keys, #output>>::run(__keys)?; }));
        by_default(quote!(#library::support::Sampled<#output, __import::Read<#code>>))
    }

    fn parallel(&mut self, node: &Node, settings: &[Setting], ready: &mut TokenStream) -> Part {
        let children = node.children.len().try_into().unwrap_or(u8::MAX);
        let mut threshold =
            |kind: Kind| match settings.iter().find(|setting| setting.param.is_some_and(|param| param.kind == kind)) {
                Some(setting @ Setting { value: Err(key), .. }) => Err(self.measured(setting, key, children).1),
                Some(Setting { attribute, value: Ok(literal), .. }) => {
                    let count = if let Literal::Count(count) = *literal { count } else { 0 };
                    let count = u8::try_from(count).unwrap_or(u8::MAX);
                    Ok((quote!(#count), attribute.value.starts_with('-')))
                }
                None => Ok((quote!({ __import::Quorum::WAIT_FOR_ALL }), true)),
            };
        let quorum = match [threshold(Kind::Successes), threshold(Kind::Failures)] {
            [Ok((success, skips_succeed)), Ok((failure, _))] => {
                quote!(__import::FixedQuorum<#success, #skips_succeed, #failure>)
            }
            both => {
                let both = both
                    .map(|threshold| threshold.map_or_else(|read| read, |(count, all_but)| quote!((#count, #all_but))));
                self.sampled(&quote!(__import::Quorum), &quote!(__import::ops::quorum(#(#both),*)), ready).ty
            }
        };
        let (library, bytes) = (self.scope.library, node.children.len().div_ceil(8));
        let skips = if self.scope.can_skip { bytes } else { 0 };
        built(quote!(#library::nodes::parallel::Parallel<#bytes, #skips, #quorum>), &TokenStream::new())
    }

    /// The nodes that only XML has.
    fn scripted(&mut self, site: &Site) -> Part {
        let (flag, skips, library) = (quote!(::core::primitive::bool), site.skips(), self.scope.library);
        let mut writer = Writer { board: self.board, place: &site.place, subject: &site.id };
        let effect = match &site.meaning {
            Meaning::Script { script, answers: true } => {
                let truth = Writer::of(self.board, script).truth(&script.body);
                let code = self.code(&flag, &truth);
                return by_default(quote!(__import::Scripted<#code>));
            }
            Meaning::Script { script, answers: false } => Writer::of(self.board, script).effect(&script.body),
            Meaning::SetLiteral { target, value } => set_literal(self.board, target, value),
            Meaning::Unset(key) => {
                let place = Blackboard::place(key.key);
                quote!(#place = ::core::option::Option::None;)
            }
            Meaning::Precondition { test, otherwise } => {
                let (holds, otherwise) = (Writer::of(self.board, test).truth(&test.body), answer(*otherwise));
                let code = self
                    .code(&quote!(::core::option::Option<__import::Answer>), &quote!((!#holds).then_some(#otherwise)));
                return by_default(quote!(__import::Precondition<#skips, #code>));
            }
            Meaning::Switch { variable, cases } => {
                let arm = quote!(#library::nodes::switch::Arm);
                let choice = choice(&mut writer, variable, cases);
                let code = self.code(&arm, &quote!(#arm(#choice)));
                return built(
                    quote!(#library::nodes::switch::Node<__import::Read<#code>>),
                    &quote!(::core::default::Default::default()),
                );
            }
            Meaning::Loop { queue, scalar, item, if_empty } => {
                let (take, if_empty) = (take_item(&mut writer, queue, *scalar, item.as_ref()), answer(*if_empty));
                let take = function("take", &quote!(, __index: ::core::primitive::usize), &flag, &take);
                let body = quote!(const IF_EMPTY: __import::Answer = #if_empty; #take);
                let code = self.board.types.declarations.code(&quote!(__import::Items<__Keys>), &body);
                return by_default(quote!(__import::Loop<#skips, #code>));
            }
            Meaning::Updated { key, .. } => {
                let (place, writes, at) = (Blackboard::place(key.key), Blackboard::writes(key.key), writer.at(key));
                let code =
                    self.code(&quote!(__import::Writes), &quote!(__import::ops::get(#place.as_ref(), #at)?; #writes));
                return by_default(quote!(__import::Updated<#skips, #code>));
            }
            Meaning::Shared(_) | Meaning::Subtree | Meaning::Users { .. } => TokenStream::new(),
        };
        let code = self.code(&flag, &quote!(#effect true));
        by_default(quote!(__import::Scripted<#code>))
    }

    fn conditioned(&mut self, site: &Site, own: Part, ready: &TokenStream) -> Part {
        if site.conditions.is_empty() && ready.is_empty() {
            return own;
        }
        let mut body = TokenStream::new();
        if !ready.is_empty() {
            body.extend(function("ready", &quote!(, __starts: ::core::primitive::bool), &quote!(()), ready));
        }
        for (condition, script) in &site.conditions {
            let name = match condition {
                Condition::FailureIf => "failure_if",
                Condition::SuccessIf => "success_if",
                Condition::SkipIf => "skip_if",
                Condition::While => "goes_on_while",
                Condition::OnSuccess => "on_success",
                Condition::OnFailure => "on_failure",
                Condition::Post => "post",
                Condition::OnHalted => "on_halted",
            };
            let mut writer = Writer::of(self.board, script);
            let (output, code) = if condition.is_question() {
                (quote!(::core::primitive::bool), writer.truth(&script.body))
            } else {
                (quote!(()), writer.effect(&script.body))
            };
            body.extend(function(name, &TokenStream::new(), &output, &code));
        }
        let code = self.board.types.declarations.code(&quote!(__import::Conditions<__Keys>), &body);
        let (skips, hears_halts, Part { ty, value }) =
            (site.is_skipped_by_conditions(), site.has(Condition::OnHalted), own);
        Part {
            ty: quote!(__import::Conditioned<#skips, #hears_halts, #code, #ty>),
            value: quote!(__import::Conditioned::<#skips, #hears_halts, #code, _>::new(#value)),
        }
    }
}

fn set_literal(board: &mut Blackboard<'_>, target: &KeyUse, value: &crate::import::read::Attribute) -> TokenStream {
    let (prepared, place, named) =
        (board.prepared(target.key, value), Blackboard::place(target.key), board.type_of(target.key));
    let (ty, wrote) = (&named.ty, board.wrote(target.key, &quote!(true)));
    let clone = quote!(__import::Between::<#ty, #ty>::CLONE);
    let mistake =
        value.place.mistake(format!("{}, which is not `Clone`", board.describe(target)), "implement `Clone` for it");
    board.types.declarations.require(&quote!(#clone.is_some()), &mistake, &[&named.name]);
    quote!(if let (::core::option::Option::Some(__clone), ::core::option::Option::Some(__value)) = (#clone, &#prepared) {
        __clone(&mut #place, __value);
        #wrote
    })
}

/// The index of the first case that matches, or else of the last child.
fn choice(writer: &mut Writer<'_, '_>, variable: &Expr, cases: &[Expr]) -> TokenStream {
    let mut operand = |operand: &Expr| match operand {
        Expr::Key(key) => writer.read(key),
        _ => {
            let value = writer.value(operand);
            quote!(::core::result::Result::Ok(#value))
        }
    };
    let (variable, last, index) = (operand(variable), cases.len(), 0..cases.len());
    let cases: Vec<TokenStream> = cases.iter().map(operand).collect();
    quote!({ let __variable = #variable; #(if __import::ops::matches(__variable, #cases) { #index } else)* { #last } })
}

fn take_item(writer: &mut Writer<'_, '_>, queue: &Queue, scalar: Scalar, item: Option<&KeyUse>) -> TokenStream {
    let next = match queue {
        Queue::Items(items) => {
            let items = items.iter().map(|item| match item {
                Expr::Flag(flag) => writer.value(&Expr::Number(f64::from(*flag))),
                _ => writer.value(item),
            });
            let items = quote!(&[#(#items),*]);
            let items = writer.board.types.declarations.constant(&quote!(&[__import::Value<'static>]), &items);
            quote!(#items.get(__index).copied())
        }
        Queue::Key(key) => {
            let why = ("a loop cannot go through", "use a `Vec`, `VecDeque` or array of numbers, `bool` or `String`");
            let (indexer, place, at) = (
                writer.board.ability(key, &quote!(ITEM), writer.place, why),
                Blackboard::place(key.key),
                writer.at(key),
            );
            quote!({ let __queue = __import::ops::get(#place.as_ref(), #at)?; #indexer.and_then(|__item| __item(__queue, __index)) })
        }
    };
    let store = item.map(|item| writer.store(item, &quote!(__item), scalar == Scalar::Text));
    quote!(match #next { ::core::option::Option::Some(__item) => { #store true } ::core::option::Option::None => false })
}
