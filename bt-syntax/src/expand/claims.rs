//! Leaves to rustc the conflicts over actuators that depend on types.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use crate::ast::{Node, generated};
use crate::check::claims::{Claims, Holder, Side};

/// Items of a `support::Table` impl. `of_type` gives the actuators of a node whose type has them.
pub fn table(
    claims: &Claims<'_>,
    support: &TokenStream,
    mut of_type: impl FnMut(&Node) -> Option<TokenStream>,
) -> Option<TokenStream> {
    let holders = claims.holders.iter().map(|holder @ Holder { node, row, can_run, subtree }| {
        let written = holder.actuators();
        let actuators = of_type(node).unwrap_or_else(|| quote!(&[#(#written),*]));
        let subtree = subtree.map_or(quote!(None), |number| quote!(Some(#number)));
        quote!(#support::Holder { row: #row, actuators: #actuators, can_run: #can_run, subtree: ::core::option::Option::#subtree })
    });
    let rivalries = claims.unsettled().map(|rivalry| {
        let sides = rivalry.sides.iter().map(|Side { holders, leads, follows }| {
            let (start, end) = (holders.start, holders.end);
            quote!(#support::Side { start: #start, end: #end, leads: #leads, follows: #follows })
        });
        let escape = if rivalry.parent.origin.is_some() {
            "write `allow = [conflict];`".to_owned()
        } else {
            format!("put `#[allow(conflict)]` before the `{}`", rivalry.parent.name)
        };
        let (needs_running, help) =
            (rivalry.needs_running(), format!("{}\nhelp: if this is meant, {escape}", rivalry.help()));
        quote!(#support::Rivalry { sides: const { &[#(#sides),*] }, needs_running: #needs_running, help: #help })
    });
    (!claims.holders.is_empty()).then(|| {
        quote! {
            const HOLDERS: &'static [#support::Holder] = &[#(#holders),*];
            const RIVALRIES: &'static [#support::Rivalry] = &[#(#rivalries),*];
        }
    })
}

/// Where an error from rustc should point, if it has anything to look for.
pub fn open_question(claims: &Claims<'_>) -> Option<Span> {
    // Of several, the constant tells which. The last is the outermost.
    claims.unsettled().last().map(|rivalry| generated(rivalry.parent.anchor))
}

/// A statement for a constant, which fails the build if `conflict` holds a message.
pub fn refusal(conflict: &TokenStream, span: Span) -> TokenStream {
    quote_spanned!(span=> if let ::core::option::Option::Some(__message) = #conflict { ::core::panic!("{}", __message.as_str()) })
}
