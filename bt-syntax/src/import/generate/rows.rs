//! The static description of an imported tree.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::types::Types;
use crate::import::read::Attribute;
use crate::import::resolve::{Site, Tree};
use crate::keywords::Arity;

/// The body of a `support::Table` impl.
pub fn table(types: &mut Types<'_>, tree: &Tree) -> TokenStream {
    let (mut rows, mut hasher) = (Vec::new(), DefaultHasher::new());
    let library = &types.input.library;
    tree.root.visit(None, &mut |branch, parent| {
        let (site, count) = (&tree.sites[branch.site], branch.size());
        let parent = parent.map(|(parent, position)| (&tree.sites[parent.site], position));
        let arm = parent
            .and_then(|(parent, position)| parent.arm(position))
            .map(|arm| quote!(arm: ::core::option::Option::Some(#arm),));
        let is_guard =
            matches!(parent, Some((Site { keyword: Some(keyword), .. }, 0)) if keyword.children == Arity::Guarded);
        let is_guard = is_guard.then(|| quote!(is_guard: true,));
        (site.source(), &site.label, count).hash(&mut hasher);
        rows.push(row(types, site, &quote!(rows: #count, #arm #is_guard)));
    });
    let fingerprint = hasher.finish();
    quote! {
        #[allow(clippy::large_stack_arrays)]
        const ROWS: &'static [#library::support::Row] = &[#(#rows),*];
        const FINGERPRINT: ::core::primitive::u64 = #fingerprint;
    }
}

/// An element has the same row in each call of its tree, even the fields that give its `position`.
fn row(
    types: &mut Types<'_>,
    site @ Site { place, id, label, attributes, .. }: &Site,
    position: &TokenStream,
) -> Ident {
    let (row, is_new) =
        types.declarations.name("ROW", format_args!("{} {}", place.source.path.display(), place.offset));
    if is_new {
        let (library, option) = (&types.input.library, quote!(::core::option::Option));
        let (kind, ports, uses) = if let Some(keyword) = site.keyword {
            let name = format_ident!("{}", keyword.name);
            (quote!(#library::support::kinds::#name), quote!(#option::None), quote!(&[]))
        } else {
            let node = types.node(id, place);
            let node = quote!(<#node as #library::Ports>);
            (quote!(#node::__KIND), quote!(#option::Some(#node::__PORTS)), quote!(#node::__USES))
        };
        let attributes = attributes.iter().map(|Attribute { name, value, .. }| quote!((#name, #value)));
        let (file, line, source, label) = (&place.source.name, place.line(), site.source(), label.iter());
        types.declarations.items.extend(quote!(const #row: #library::support::Row = #library::support::Row {
            #position
            kind: #kind,
            source: #source,
            line: #line,
            #(label: #option::Some(#label),)*
            written: #option::Some(&__import::Written { id: #id, attributes: &[#(#attributes),*], ports: #ports, uses: #uses }),
            ..#library::support::Row::plain(#file)
        };));
    }
    row
}
