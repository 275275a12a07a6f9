//! The lines before the root: `pub struct Name(..);`, `context = Type;` and `clock = inherited;`.

use proc_macro2::{Ident, Span};
use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Generics, Result, Token, Type, Visibility, parenthesized, token};

use super::parser::Parser;
use super::tokens::{attempt, next_token, skip_until};
use crate::ast::{Item, Parameter};

syn::custom_keyword!(context);
syn::custom_keyword!(clock);
syn::custom_keyword!(inherited);

impl Parser<'_> {
    pub(crate) fn item(&mut self, stream: ParseStream<'_>) -> Option<Item> {
        let (attributes, visibility, keyword) = attempt(stream, |stream| {
            Ok((stream.call(Attribute::parse_outer)?, stream.parse::<Visibility>()?, stream.parse::<Token![struct]>()?))
        })
        .ok()?;
        let name = stream.parse().unwrap_or_else(|_| {
            self.errors.report(keyword, "this tree has no name", "write `struct Name;`");
            Ident::new("UnnamedTree", Span::mixed_site())
        });
        let errors_before = self.errors.count();
        if stream.peek(Token![<])
            && let Ok(generics) = attempt(stream, Generics::parse)
        {
            let help = "use concrete types, or write a generic function that returns `impl Tree<C>`";
            self.errors.report(generics, "a named tree cannot be generic", help);
        }
        let parameters = self.parameters(stream);
        if stream.parse::<Token![;]>().is_err() && self.errors.count() == errors_before {
            let help = format!("write `struct {name};` or `struct {name}(speed: f32);`");
            self.errors.report(&name, "the `struct` line must end with `;`", help);
        }
        if !stream.peek(context) && self.errors.count() > errors_before && has_context_line(stream) {
            skip_until(stream, |stream| stream.peek(context));
        }
        Some(Item { attributes, visibility, name, parameters })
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
        let Ok(ty) = attempt(stream, Type::without_plus) else {
            self.errors.report(keyword, "`context` needs a type", help);
            skip_until(stream, |stream| stream.peek(Token![;]));
            next_token(stream);
            return None;
        };
        if stream.parse::<Token![;]>().is_err() {
            self.errors.report(&ty, "the `context` line must end with `;`", help);
            stream.parse::<Option<Token![,]>>().ok();
        }
        Some(ty)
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
    let name = stream.parse()?;
    stream.parse::<Token![:]>()?;
    Ok(Parameter { name, ty: stream.parse()? })
}
