//! Scripts as Rust expressions on `__keys`, which may return a fault with `?`.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::blackboard::Blackboard;
use super::declarations::BLANK;
use super::types::Named;
use crate::import::place::Place;
use crate::import::script::{Binary, Comparison, Expr, KeyUse, Script, Unary};

pub struct Writer<'a, 'b> {
    pub board: &'a mut Blackboard<'b>,
    pub place: &'a Place,
    /// What a value that does not fit is blamed on, if not a key.
    pub subject: &'a str,
}

impl<'a, 'b> Writer<'a, 'b> {
    pub fn of(board: &'a mut Blackboard<'b>, script: &'a Script) -> Self {
        Self { board, place: &script.place, subject: &script.text }
    }

    pub fn here(&mut self) -> Ident {
        self.board.types.declarations.spot(self.place, self.subject)
    }

    pub fn at(&mut self, key: &KeyUse) -> Ident {
        self.board.types.declarations.spot(self.place, &key.name)
    }

    /// An `OrFault<Value>`.
    pub fn read(&mut self, key: &KeyUse) -> TokenStream {
        let why = (
            "a script or a built-in node cannot compute with",
            "use a key that holds a number, a `bool` or a `String`",
        );
        let (view, place, at) =
            (self.board.ability(key, &quote!(VIEW), self.place, why), self.board.layout.key(key.key), self.at(key));
        quote!(__import::ops::read(#place.as_ref(), #view, #at))
    }

    /// A `Value`.
    pub fn value(&mut self, expr: &Expr) -> TokenStream {
        match expr {
            Expr::Text(text) => quote!(__import::Value::Text(#text)),
            Expr::Key(key) => {
                let read = self.read(key);
                quote!(#read?)
            }
            Expr::Assign { target, .. } => {
                let (effect, read) = (self.effect(expr), self.read(target));
                quote!({ #effect #read? })
            }
            Expr::Statements(earlier, last) => {
                let (earlier, last) = (self.effects(earlier), self.value(last));
                quote!({ #earlier #last })
            }
            Expr::Choice(parts) => {
                let (question, then, otherwise) = (self.truth(&parts[0]), self.value(&parts[1]), self.value(&parts[2]));
                quote!((if #question { #then } else { #otherwise }))
            }
            Expr::Binary(operator, left, right) if may_be_text(expr) => {
                let function = if *operator == Binary::Add { quote!(add) } else { quote!(join) };
                let (left, right, at) = (self.held(left, right), self.value(right), self.here());
                let [scratch, _] = self.board.layout.spare(&quote!(__import::Scratch));
                quote!(__import::ops::#function(&mut #scratch, #left, #right, #at)?)
            }
            _ => {
                let number = self.number(expr);
                quote!(__import::Value::Number(#number))
            }
        }
    }

    /// A `Value` that stays as it is while `later` runs.
    fn held(&mut self, expr: &Expr, later: &Expr) -> TokenStream {
        let value = self.value(expr);
        if !may_be_text(expr) || !later.any(&|part| matches!(part, Expr::Assign { .. })) {
            return value;
        }
        let ([scratch, _], at) = (self.board.layout.spare(&quote!(__import::Scratch)), self.here());
        quote!(__import::ops::hold(&mut #scratch, #value, #at)?)
    }

    /// An `f64`.
    fn number(&mut self, expr: &Expr) -> TokenStream {
        match expr {
            Expr::Number(number) => {
                let number = Literal::f64_suffixed(*number);
                quote!((#number))
            }
            Expr::Constant(index) => {
                let constant = format_ident!("__constant{index}");
                quote!(#constant())
            }
            Expr::Flag(_)
            | Expr::Chain(..)
            | Expr::Unary(Unary::Not, _)
            | Expr::Binary(Binary::And | Binary::Or, ..) => {
                let truth = self.truth(expr);
                quote!(::core::primitive::f64::from(#truth))
            }
            Expr::Unary(Unary::Negate, only) => {
                let only = self.number(only);
                quote!((-#only))
            }
            Expr::Unary(Unary::Complement, only) => {
                let only = self.bits(only);
                quote!((!#only as ::core::primitive::f64))
            }
            Expr::Binary(operator, left, right) if !may_be_text(expr) => {
                let (mark, of_bits) = match operator {
                    Binary::BitOr => (quote!(|), true),
                    Binary::BitXor => (quote!(^), true),
                    Binary::BitAnd => (quote!(&), true),
                    Binary::Subtract => (quote!(-), false),
                    Binary::Multiply => (quote!(*), false),
                    Binary::Divide => (quote!(/), false),
                    Binary::Add | Binary::Join | Binary::And | Binary::Or => (quote!(+), false),
                };
                let [left, right] = [left, right].map(|side| if of_bits { self.bits(side) } else { self.number(side) });
                if of_bits {
                    quote!(((#left #mark #right) as ::core::primitive::f64))
                } else {
                    quote!((#left #mark #right))
                }
            }
            _ => {
                self.check_number(expr);
                let (value, at) = (self.value(expr), self.here());
                quote!(__import::ops::number(#value, #at)?)
            }
        }
    }

    fn check_number(&mut self, expr: &Expr) {
        if let Expr::Text(text) = expr
            && text.parse::<f64>().is_err()
            && crate::import::literal::flag(text).is_none()
        {
            let mistake = self.place.mistake(format!("{text:?} is no number"), "to join text and numbers, write `..`");
            self.board.types.declarations.require(&quote!(false), &mistake, &[]);
        }
    }

    fn bits(&mut self, expr: &Expr) -> TokenStream {
        let (value, at) = (self.value(expr), self.here());
        quote!(__import::ops::integer::<::core::primitive::i64>(#value, #at)?)
    }

    /// A `bool`.
    pub fn truth(&mut self, expr: &Expr) -> TokenStream {
        match expr {
            Expr::Flag(flag) => quote!(#flag),
            Expr::Unary(Unary::Not, only) => {
                let only = self.truth(only);
                quote!((!#only))
            }
            Expr::Binary(operator @ (Binary::And | Binary::Or), left, right) => {
                let (left, right) = (self.truth(left), self.truth(right));
                if *operator == Binary::And { quote!((#left && #right)) } else { quote!((#left || #right)) }
            }
            Expr::Chain(first, rest) => {
                let first = self.held(first, &rest[0].1);
                let chain = self.comparisons(rest);
                quote!(({ let __left = #first; #chain }))
            }
            _ => {
                let value = self.value(expr);
                quote!(__import::Value::is_true(#value))
            }
        }
    }

    fn comparisons(&mut self, chain: &[(Comparison, Expr)]) -> TokenStream {
        let Some(((comparison, right), rest)) = chain.split_first() else { return quote!(true) };
        let right = if let Some((_, next)) = rest.first() { self.held(right, next) } else { self.value(right) };
        let at = self.here();
        let ordered = |test: TokenStream| quote!(__import::ops::order(__left, __right, #at)?.is_some_and(::core::cmp::Ordering::#test));
        let holds = match comparison {
            Comparison::Equal => quote!(__import::ops::equal(__left, __right, #at)?),
            Comparison::Unequal => quote!(!__import::ops::equal(__left, __right, #at)?),
            Comparison::Less => ordered(quote!(is_lt)),
            Comparison::AtMost => ordered(quote!(is_le)),
            Comparison::Greater => ordered(quote!(is_gt)),
            Comparison::AtLeast => ordered(quote!(is_ge)),
        };
        let onward = (!rest.is_empty()).then(|| self.comparisons(rest)).into_iter();
        quote!(let __right = #right; #holds #(&& { let __left = __right; #onward })*)
    }

    fn effects(&mut self, statements: &[Expr]) -> TokenStream {
        statements.iter().map(|statement| self.effect(statement)).collect()
    }

    /// Statements.
    pub fn effect(&mut self, expr: &Expr) -> TokenStream {
        match expr {
            Expr::Assign { target, value, .. } => self.assign(target, value),
            Expr::Statements(earlier, last) => [self.effects(earlier), self.effect(last)].into_iter().collect(),
            Expr::Choice(parts) => {
                let (question, then, otherwise) =
                    (self.truth(&parts[0]), self.effect(&parts[1]), self.effect(&parts[2]));
                quote!(if #question { #then } else { #otherwise })
            }
            _ => {
                let value = self.value(expr);
                quote!(let _ = #value;)
            }
        }
    }

    /// Wherever the value is a key's, it is copied, so that can be of any type.
    fn assign(&mut self, target: &KeyUse, value: &Expr) -> TokenStream {
        match value {
            Expr::Key(source) => self.copy(target, source),
            Expr::Assign { target: source, .. } => {
                [self.effect(value), self.copy(target, source)].into_iter().collect()
            }
            Expr::Statements(earlier, last) => [self.effects(earlier), self.assign(target, last)].into_iter().collect(),
            Expr::Choice(parts) => {
                let (question, then, otherwise) =
                    (self.truth(&parts[0]), self.assign(target, &parts[1]), self.assign(target, &parts[2]));
                quote!(if #question { #then } else { #otherwise })
            }
            _ => {
                let named = self.board.type_of(target.key);
                if let Expr::Text(text) = value {
                    self.board.types.check_literal(
                        &named,
                        text,
                        &format!("the key `{}`", target.name),
                        self.place,
                        &quote!(false),
                    );
                }
                let code = self.value(value);
                self.store(target, &self.board.layout.key(target.key), &code, may_be_text(value))
            }
        }
    }

    /// Statements that assign a `Value` to the `target`, which is at `place`.
    pub fn store(
        &mut self,
        target: &KeyUse,
        place: &TokenStream,
        value: &TokenStream,
        may_be_text: bool,
    ) -> TokenStream {
        let named = self.board.type_of(target.key);
        let (Named { ty, name }, parser) = (&named, self.board.types.parser(&named));
        let fault = format!("{}, which cannot take this value", self.board.describe(target));
        let mistake =
            self.place.mistake(fault, "a number goes to a key of a built-in type, and text to one with `FromStr`");
        let can_take = quote!(__import::Abilities::<#ty>::STORE.is_some() || (#may_be_text && #parser.is_some()));
        self.board.types.declarations.require(&can_take, &mistake, &[name]);
        self.unchecked_store(target, place, value)
    }

    fn unchecked_store(&mut self, target: &KeyUse, place: &TokenStream, value: &TokenStream) -> TokenStream {
        let named = self.board.type_of(target.key);
        let (ty, parser, at) = (&named.ty, self.board.types.parser(&named), self.at(target));
        let wrote = self.board.wrote(target.key, &quote!(true));
        quote!({ let __value = #value; __import::ops::assign(&mut #place, __value, __import::Abilities::<#ty>::STORE, #parser, #at)?; #wrote })
    }

    fn copy(&mut self, target: &KeyUse, source: &KeyUse) -> TokenStream {
        let (at, wrote) = (self.at(source), self.board.wrote(target.key, &quote!(true)));
        if target.key == source.key {
            let from = self.board.layout.key(source.key);
            return quote!(__import::ops::get(#from.as_ref(), #at)?; #wrote);
        }
        let (borrow, [to, from]) = self.board.layout.apart([target.key, source.key], &at);
        let (to_type, from_type) = (self.board.type_of(target.key), self.board.type_of(source.key));
        let (to_ty, from_ty, parser) = (&to_type.ty, &from_type.ty, self.board.types.parser(&to_type));
        let (clone, view) =
            (quote!(__import::Between::<#to_ty, #from_ty>::CLONE), quote!(__import::Abilities::<#from_ty>::VIEW));
        let takes_text = quote!(#parser.is_some() && __import::Abilities::<#from_ty>::EMPTY.is_some());
        let can_copy = quote!(#clone.is_some() || (#view.is_some() && __import::Abilities::<#to_ty>::STORE.is_some()) || (#takes_text));
        let fault =
            format!("{}, which cannot take a copy of `{}`, a `{BLANK}`", self.board.describe(target), source.name);
        let mistake = self.place.mistake(fault, "give both keys one type, which implements `Clone`");
        self.board.types.declarations.require(&can_copy, &mistake, &[&to_type.name, &from_type.name]);
        let convert = self.unchecked_store(target, &to, &quote!(__import::ops::read(#from.as_ref(), #view, #at)?));
        quote!(#borrow if let ::core::option::Option::Some(__clone) = #clone {
            __clone(&mut #to, __import::ops::get(#from.as_ref(), #at)?);
            #wrote
        } else #convert)
    }
}

fn may_be_text(expr: &Expr) -> bool {
    match expr {
        Expr::Text(_) | Expr::Key(_) | Expr::Assign { .. } | Expr::Binary(Binary::Join, ..) => true,
        Expr::Binary(Binary::Add, left, right) => may_be_text(left) && may_be_text(right),
        Expr::Choice(parts) => parts[1..].iter().any(may_be_text),
        Expr::Statements(_, last) => may_be_text(last),
        _ => false,
    }
}
