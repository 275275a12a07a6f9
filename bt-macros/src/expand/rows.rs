//! The static description of a tree: one `engine::Row` a node, in reading order.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::Scope;
use crate::ast::{Arm, Literal, Node};
use crate::keywords::Kind;

/// The body of an `engine::Table` impl.
pub fn table(scope: &Scope<'_>, root: &Node) -> TokenStream {
    let engine = scope.engine(Span::mixed_site());
    let mut rows = Vec::new();
    collect(root, &engine, &mut rows);
    quote! {
        #[allow(clippy::large_stack_arrays)]
        const ROWS: &'static [#engine::Row] = &[#(#rows),*];
    }
}

fn collect(node: &Node, engine: &TokenStream, rows: &mut Vec<TokenStream>) {
    let position = rows.len();
    rows.push(TokenStream::new());
    for child in &node.children {
        collect(child, engine, rows);
    }
    let (kind, source, count) = (node.name.to_string(), &node.source, rows.len() - position);
    let label = optional(node.label.as_ref().map(syn::LitStr::value));
    let (arm, literals) = (optional(node.arm.as_ref().map(arm_text)), literals(node));
    // Under the user's span, these give the keyword's place and not the macro call's.
    let place = quote_spanned!(node.name.span()=> file: ::core::file!(), line: ::core::line!());
    rows[position] = quote! {
        #engine::Row { kind: #kind, source: #source, label: #label, arm: #arm, literals: &[#(#literals),*], #place, rows: #count }
    };
}

fn optional(text: Option<String>) -> TokenStream {
    text.map_or_else(|| quote!(::core::option::Option::None), |text| quote!(::core::option::Option::Some(#text)))
}

fn arm_text(arm: &Arm) -> String {
    match arm {
        Arm::Guard => "if".to_owned(),
        Arm::Guarded => "then".to_owned(),
        Arm::Default => "else".to_owned(),
        Arm::Pattern(pattern) => pattern.to_token_stream().to_string().replace(" :: ", "::").replace('\n', " "),
    }
}

fn literals(node: &Node) -> impl Iterator<Item = TokenStream> {
    let params = node.keyword.map_or(&[][..], |keyword| keyword.params);
    params.iter().filter_map(|param| {
        let value: i128 = match node.argument(param.name).and_then(|argument| argument.literal) {
            _ if param.kind == Kind::Quorum => node.quorum(param.name).try_into().ok()?,
            Some(Literal::Count(count)) => count.into(),
            Some(Literal::Duration(duration)) => duration.as_nanos().try_into().ok()?,
            Some(Literal::Flag(flag)) => flag.into(),
            Some(Literal::Forever) => -1,
            Some(Literal::All) | None => return None,
        };
        let name = param.name;
        Some(quote!((#name, #value)))
    })
}
