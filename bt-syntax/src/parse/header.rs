//! The lines before the root: `pub struct Name(..);`, `context = Type;` and `clock = inherited;`.

use proc_macro2::{Ident, Span};
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Generics, Meta, Result, Token, Type, Visibility, WhereClause, parenthesized, parse_quote, token};

use super::parser::Parser;
use super::tokens::{attempt, next_token, skip_until};
use crate::ast::{Item, Parameter};

syn::custom_keyword!(context);
syn::custom_keyword!(clock);
syn::custom_keyword!(inherited);

impl Parser<'_> {
    pub(crate) fn item(&mut self, stream: ParseStream<'_>) -> Option<Item> {
        let (mut attributes, visibility, keyword) = attempt(stream, |stream| {
            Ok((stream.call(Attribute::parse_outer)?, stream.parse::<Visibility>()?, stream.parse::<Token![struct]>()?))
        })
        .ok()?;
        let name = stream.parse().unwrap_or_else(|_| {
            self.errors.report(keyword, "this tree has no name", "write `struct Name;`");
            Ident::new("UnnamedTree", Span::mixed_site())
        });
        let errors_before = self.errors.count();
        let mut generics = attempt(stream, Generics::parse).unwrap_or_else(|error| {
            self.errors.push(error);
            Generics::default()
        });
        let parameters = self.parameters(stream);
        generics.where_clause = attempt(stream, Option::<WhereClause>::parse).unwrap_or_else(|error| {
            self.errors.push(error);
            None
        });
        if stream.parse::<Token![;]>().is_err() && self.errors.count() == errors_before {
            let help = format!("write `struct {name};` or `struct {name}(speed: f32);`");
            self.errors.report(&name, "the `struct` line must end with `;`", help);
        }
        if !stream.peek(context) && self.errors.count() > errors_before && has_context_line(stream) {
            skip_until(stream, |stream| stream.peek(context));
        }
        let const_new = attributes.extract_if(.., |attribute| attribute.path().is_ident("const_new")).last();
        if let Some(attribute) = const_new.as_ref().filter(|attribute| !matches!(attribute.meta, Meta::Path(_))) {
            self.errors.report(attribute, "this attribute takes no arguments", "write `#[const_new]`");
        }
        Some(Item { attributes, visibility, name, generics, parameters, const_new })
    }

    fn parameters(&mut self, stream: ParseStream<'_>) -> Vec<Parameter> {
        if !stream.peek(token::Paren) {
            return Vec::new();
        }
        attempt(stream, |stream| {
            let list;
            parenthesized!(list in stream);
            Ok(list.parse_terminated(parameter, Token![,])?.into_iter().collect())
        })
        .unwrap_or_else(|_| {
            let help = "write them as a function's: `(speed: f32, laps: u32)`";
            self.errors.report(next_token(stream), "each parameter needs a name and a type", help);
            Vec::new()
        })
    }

    pub(crate) fn context(&mut self, stream: ParseStream<'_>, item: Option<&Item>) -> Option<Type> {
        let Ok(keyword) = stream.parse::<context>() else {
            if let Some(Item { name, .. }) = item {
                let help = "add `context = YourType;` after the `struct` line";
                self.errors.report(name, "a named tree must name its context", help);
            }
            return None;
        };
        let help = "write `context = YourType;`";
        if stream.parse::<Token![=]>().is_err() {
            let colon = stream.parse::<Token![:]>().map_or(keyword.to_token_stream(), ToTokens::into_token_stream);
            self.errors.report(colon, "`context` is followed by `=`", help);
        }
        let has_bounds = stream.peek(Token![impl]) || stream.peek(Token![dyn]);
        let Ok(ty) = attempt(stream, if has_bounds { Type::parse } else { Type::without_plus }) else {
            self.errors.report(keyword, "`context` needs a type", help);
            skip_until(stream, |stream| stream.peek(Token![;]));
            next_token(stream);
            return None;
        };
        if stream.parse::<Token![;]>().is_err() {
            self.errors.report(&ty, "the `context` line must end with `;`", help);
            stream.parse::<Option<Token![,]>>().ok();
        }
        Some(self.usable(ty, item.is_some()))
    }

    /// After a mistake, it gives the nearest context that works, so that closures are still checked.
    fn usable(&mut self, context: Type, is_named: bool) -> Type {
        let bounds = match &context {
            Type::Group(group) => return self.usable((*group.elem).clone(), is_named),
            Type::TraitObject(object) if object.dyn_token.is_some() => &object.bounds,
            Type::ImplTrait(bounded) if !is_named => &bounded.bounds,
            _ => return context,
        };
        let text = bounds.to_token_stream().to_string();
        if matches!(context, Type::ImplTrait(_)) {
            let help = "put a line such as `struct Name;` first, and build the tree with `Name::new()`";
            self.errors.report(&context, "only a named tree can run on every context with a trait", help);
        } else {
            let object = if bounds.len() == 1 { format!("dyn {text}") } else { format!("(dyn {text})") };
            let help = format!(
                "write `impl {text}` in a named tree, or `&mut {object}` and tick the tree with `&mut &mut agent`"
            );
            self.errors.report(&context, "a context needs a known size, which `dyn` lacks", help);
        }
        if is_named { parse_quote!(impl #bounds) } else { parse_quote!(&mut (dyn #bounds)) }
    }

    pub(super) fn clock(&mut self, stream: ParseStream<'_>) -> bool {
        let Ok(keyword) = stream.parse::<clock>() else { return false };
        let is_sound = [
            stream.parse::<Token![=]>().is_ok(),
            stream.parse::<inherited>().is_ok(),
            stream.parse::<Token![;]>().is_ok(),
        ];
        if is_sound.contains(&false) {
            let help = "write `clock = inherited;`, or remove the line to read the context's own clock";
            self.errors.report(keyword, "this is not a `clock` line", help);
            if !is_sound[1] && !is_sound[2] {
                skip_until(stream, |stream| stream.peek(Token![;]));
                next_token(stream);
            }
        }
        true
    }
}

fn has_context_line(stream: ParseStream<'_>) -> bool {
    let ahead = stream.fork();
    skip_until(&ahead, |ahead| ahead.peek(context));
    !ahead.is_empty()
}

fn parameter(stream: ParseStream<'_>) -> Result<Parameter> {
    let (is_mut, name) = (stream.parse::<Option<Token![mut]>>()?.is_some(), stream.parse()?);
    stream.parse::<Token![:]>()?;
    Ok(Parameter { name, ty: stream.parse()?, is_mut })
}
