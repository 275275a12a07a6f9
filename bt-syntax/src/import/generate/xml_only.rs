//! The nodes that `tree!` does not have.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::blackboard::Blackboard;
use super::parts::{self, built, by_default, function};
use super::scripts::Writer;
use crate::expand::form::Part;
use crate::import::literal::Scalar;
use crate::import::read::Attribute;
use crate::import::resolve::{Meaning, Outcome, Queue, Site};
use crate::import::script::{Expr, KeyUse};

pub fn logic(board: &mut Blackboard<'_>, site: &Site) -> Part {
    let (flag, skips, library) = (quote!(::core::primitive::bool), site.skips(), &board.types.input.library);
    let mut writer = Writer { board, place: &site.place, subject: &site.id };
    let effect = match &site.meaning {
        Meaning::Script { script, answers: true } => {
            let truth = Writer::of(board, script).truth(&script.body);
            let code = parts::code(board, &flag, &truth);
            return by_default(quote!(__import::Scripted<#code>));
        }
        Meaning::Script { script, answers: false } => Writer::of(board, script).effect(&script.body),
        Meaning::SetLiteral { target, value } => set_literal(board, target, value),
        Meaning::Unset(key) => {
            let place = board.layout.key(key.key);
            quote!(#place = ::core::option::Option::None;)
        }
        Meaning::Precondition { test, otherwise } => {
            let (holds, otherwise) = (Writer::of(board, test).truth(&test.body), answer(*otherwise));
            let code = parts::code(
                board,
                &quote!(::core::option::Option<__import::Answer>),
                &quote!((!#holds).then_some(#otherwise)),
            );
            return by_default(quote!(__import::Precondition<#skips, #code>));
        }
        Meaning::Switch { variable, cases } => {
            let arm = quote!(#library::nodes::switch::Arm);
            let choice = choice(&mut writer, variable, cases);
            let code = parts::code(board, &arm, &quote!(#arm(#choice)));
            return built(
                quote!(#library::nodes::switch::Node<__import::Read<#code>>),
                &quote!(::core::default::Default::default()),
            );
        }
        Meaning::Loop { queue, scalar, item, if_empty } => {
            let (take, if_empty) = (take_item(&mut writer, queue, *scalar, item.as_ref()), answer(*if_empty));
            let take = function("take", &quote!(, __index: ::core::primitive::usize), &flag, &take);
            let body = quote!(const IF_EMPTY: __import::Answer = #if_empty; #take);
            let code = board.types.declarations.code(&quote!(__import::Items<__Keys>), &body);
            return by_default(quote!(__import::Loop<#skips, #code>));
        }
        Meaning::Updated { key, .. } => {
            let (at, place, count) = (writer.at(key), board.layout.key(key.key), board.layout.writes(key.key));
            let code = parts::code(
                board,
                &quote!(__import::WriteCount),
                &quote!(__import::ops::get(#place.as_ref(), #at)?; #count),
            );
            return by_default(quote!(__import::Updated<#skips, #code>));
        }
        Meaning::Shared(_) | Meaning::Subtree | Meaning::Users { .. } => TokenStream::new(),
    };
    let code = parts::code(board, &flag, &quote!(#effect true));
    by_default(quote!(__import::Scripted<#code>))
}

fn answer(outcome: Outcome) -> TokenStream {
    let variant = format_ident!("{outcome:?}");
    quote!(__import::Answer::#variant)
}

fn set_literal(board: &mut Blackboard<'_>, target: &KeyUse, value: &Attribute) -> TokenStream {
    let (prepared, place, named) =
        (board.prepared(target.key, value), board.layout.key(target.key), board.type_of(target.key));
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
    let mut operand = |operand: &Expr| {
        if let Expr::Key(key) = operand {
            return writer.read(key);
        }
        let value = writer.value(operand);
        quote!(::core::result::Result::Ok(#value))
    };
    let (variable, last, index) = (operand(variable), cases.len(), 0..cases.len());
    let cases: Vec<TokenStream> = cases.iter().map(operand).collect();
    quote!({ let __variable = #variable; #(if __import::ops::matches(__variable, #cases) { #index } else)* { #last } })
}

fn take_item(writer: &mut Writer<'_, '_>, queue: &Queue, scalar: Scalar, item: Option<&KeyUse>) -> TokenStream {
    let mut target = item.map(|item| writer.board.layout.key(item.key));
    let mut borrow = TokenStream::new();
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
            let (indexer, at) = (writer.board.ability(key, &quote!(ITEM), writer.place, why), writer.at(key));
            let mut place = writer.board.layout.key(key.key);
            if let Some((item, target)) = item.filter(|item| item.key != key.key).zip(target.as_mut()) {
                (borrow, [*target, place]) = writer.board.layout.apart([item.key, key.key], &at);
            }
            quote!({ let __queue = __import::ops::get(#place.as_ref(), #at)?; #indexer.and_then(|__item| __item(__queue, __index)) })
        }
    };
    let store =
        item.zip(target).map(|(item, place)| writer.store(item, &place, &quote!(__item), scalar == Scalar::Text));
    quote!(#borrow match #next { ::core::option::Option::Some(__item) => { #store true } ::core::option::Option::None => false })
}
