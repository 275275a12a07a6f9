use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use crate::keywords::{Element, Format, KEYWORDS, Keyword, Port, RETRIES_PER_TICK, tuple_widths};

/// The body of `bt_core::model::kinds`.
pub fn kinds() -> TokenStream {
    let names: Vec<_> = KEYWORDS.iter().map(|keyword| format_ident!("{}", keyword.name)).collect();
    let kinds = KEYWORDS.iter().map(kind);
    quote! {
        #(pub static #names: Kind = #kinds;)*

        #[cfg(feature = "xml")]
        pub static ALL: &[&Kind] = &[#(&#names),*];
    }
}

fn kind(Keyword { name, role, blame, element, .. }: &Keyword) -> TokenStream {
    let (role, blame) = (format_ident!("{}", format!("{role:?}")), format_ident!("{}", format!("{blame:?}")));
    let list = |ports: &[Port]| ports.iter().map(port).collect::<TokenStream>();
    let element = match *element {
        Element::BuiltIn(name, ports) => {
            let ports = list(ports);
            quote!(BuiltIn(#name, &[#ports]))
        }
        Element::Declared(name, ports) => {
            let ports = list(ports);
            quote!(Declared(#name, &[#ports]))
        }
        Element::UsersOwn => quote!(UsersOwn),
    };
    quote! {
        Kind { keyword: #name, role: Role::#role, blame: Blame::#blame, #[cfg(feature = "xml")] element: Element::#element }
    }
}

fn port(Port(name, format): &Port) -> TokenStream {
    let format = match format {
        Format::Count(parameter) => quote!(Count(#parameter)),
        Format::Milliseconds(parameter) => quote!(Milliseconds(#parameter)),
        Format::NonzeroMilliseconds(parameter) => quote!(NonzeroMilliseconds(#parameter)),
        Format::Hertz(parameter) => quote!(Hertz(#parameter)),
        Format::Flag(parameter) => quote!(Flag(#parameter)),
        Format::Fixed(value) => quote!(Fixed(#value)),
    };
    quote!(Port(#name, Format::#format),)
}

/// Calls the macro `callback` for each width of tuple. For each child it passes the index, and a type name
/// and a field for its logic and for its own children.
pub fn each_tuple(callback: &TokenStream) -> TokenStream {
    let child = |index: usize| {
        let (logic_type, children_type) = (format_ident!("Logic{index}"), format_ident!("Children{index}"));
        let [index, logic, children] = [index, 2 * index, 2 * index + 1].map(Literal::usize_unsuffixed);
        quote!(#index: #logic_type #logic #children_type #children)
    };
    let tuples = tuple_widths().map(|width| (0..width).map(child).collect::<TokenStream>());
    quote!(#(#callback!(#tuples);)*)
}

pub fn retries_per_tick() -> TokenStream {
    quote!(#RETRIES_PER_TICK)
}
