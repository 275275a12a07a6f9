//! Finds the parameters of a named tree that a closure mentions.
//!
//! The closure's body sees its clone of each through a `&mut`, so a mention becomes `(*name)`.
//! Cloning on each call would need no rewriting, but could allocate.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Arm, Block, Expr, ExprClosure, ExprForLoop, ExprIf, ExprLet, ExprWhile, FieldValue, Item, Local, Macro, PatIdent,
    Token,
};

use super::generated;
use crate::ast::Parameter;

pub fn rewrite<'a>(closure: &mut ExprClosure, parameters: &'a [Parameter]) -> Vec<&'a Parameter> {
    if parameters.is_empty() {
        return Vec::new();
    }
    let mut mentions = Mentions { parameters, mentioned: vec![false; parameters.len()], locals: Vec::new() };
    mentions.visit_expr_closure_mut(closure);
    parameters
        .iter()
        .zip(mentions.mentioned)
        .filter_map(|(parameter, mentioned)| mentioned.then_some(parameter))
        .collect()
}

struct Mentions<'a> {
    parameters: &'a [Parameter],
    mentioned: Vec<bool>,
    /// The closure's own variables in scope, which shadow parameters.
    locals: Vec<Ident>,
}

impl Mentions<'_> {
    /// Notes the mention, if `name` is a parameter.
    fn mention(&mut self, name: &Ident) -> Option<TokenStream> {
        let position = self.parameters.iter().position(|parameter| parameter.name == *name)?;
        (!self.locals.contains(name)).then(|| {
            self.mentioned[position] = true;
            quote_spanned!(generated(name.span())=> (*#name))
        })
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.locals.len();
        visit(self);
        self.locals.truncate(outer);
    }

    /// For macro input that is not a list of expressions: a name counts unless it reads as a field,
    /// a path or a macro.
    fn rewrite_tokens(&mut self, tokens: TokenStream) -> TokenStream {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mark = |index: usize| match tokens.get(index) {
            Some(TokenTree::Punct(punct)) => punct.as_char(),
            _ => ' ',
        };
        let is_variable = |index: usize| {
            let before = [mark(index.wrapping_sub(2)), mark(index.wrapping_sub(1))];
            let is_member = before == [':', ':'] || (before[1] == '.' && before[0] != '.');
            let is_macro = mark(index + 1) == '!' && mark(index + 2) != '=';
            !is_member && !is_macro && mark(index + 1) != ':'
        };
        let rewrite = |(index, token): (usize, &TokenTree)| match token {
            TokenTree::Group(group) => {
                let mut rewritten = Group::new(group.delimiter(), self.rewrite_tokens(group.stream()));
                rewritten.set_span(group.span());
                rewritten.into_token_stream()
            }
            TokenTree::Ident(name) if is_variable(index) => {
                self.mention(name).unwrap_or_else(|| name.to_token_stream())
            }
            _ => token.to_token_stream(),
        };
        tokens.iter().enumerate().map(rewrite).collect()
    }

    /// `{name}` in a format string needs the parameter in scope, and prints the same through `&mut`.
    fn note_format_captures(&mut self, tokens: &TokenStream) {
        let text = tokens.to_string();
        for Parameter { name, .. } in self.parameters {
            if text.contains(&format!("{{{name}}}")) || text.contains(&format!("{{{name}:")) {
                self.mention(name);
            }
        }
    }
}

impl VisitMut for Mentions<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Path(path) = expr
            && let Some(place) = path.path.get_ident().and_then(|name| self.mention(name))
        {
            *expr = Expr::Verbatim(place);
        } else {
            visit_mut::visit_expr_mut(self, expr);
        }
    }

    fn visit_field_value_mut(&mut self, field: &mut FieldValue) {
        self.visit_expr_mut(&mut field.expr);
        if matches!(field.expr, Expr::Verbatim(_)) {
            field.colon_token.get_or_insert_default();
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.note_format_captures(&call.tokens);
        let is_matches = call.path.segments.last().is_some_and(|segment| segment.ident == "matches");
        call.tokens = match call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated) {
            Ok(mut arguments) => {
                let expressions = if is_matches { 1 } else { usize::MAX };
                arguments.iter_mut().take(expressions).for_each(|argument| self.visit_expr_mut(argument));
                arguments.into_token_stream()
            }
            Err(_) => self.rewrite_tokens(call.tokens.clone()),
        };
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
        self.locals.push(pattern.ident.clone());
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_local_mut(&mut self, local: &mut Local) {
        if let Some(init) = &mut local.init {
            self.visit_local_init_mut(init);
        }
        self.visit_pat_mut(&mut local.pat);
    }

    fn visit_expr_let_mut(&mut self, binding: &mut ExprLet) {
        self.visit_expr_mut(&mut binding.expr);
        self.visit_pat_mut(&mut binding.pat);
    }

    fn visit_expr_for_loop_mut(&mut self, each: &mut ExprForLoop) {
        self.visit_expr_mut(&mut each.expr);
        self.scoped(|this| {
            this.visit_pat_mut(&mut each.pat);
            this.visit_block_mut(&mut each.body);
        });
    }

    fn visit_expr_if_mut(&mut self, choice: &mut ExprIf) {
        self.scoped(|this| {
            this.visit_expr_mut(&mut choice.cond);
            this.visit_block_mut(&mut choice.then_branch);
        });
        if let Some((_, otherwise)) = &mut choice.else_branch {
            self.visit_expr_mut(otherwise);
        }
    }

    fn visit_expr_while_mut(&mut self, looping: &mut ExprWhile) {
        self.scoped(|this| visit_mut::visit_expr_while_mut(this, looping));
    }

    fn visit_expr_closure_mut(&mut self, closure: &mut ExprClosure) {
        self.scoped(|this| visit_mut::visit_expr_closure_mut(this, closure));
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        self.scoped(|this| visit_mut::visit_block_mut(this, block));
    }

    fn visit_arm_mut(&mut self, arm: &mut Arm) {
        self.scoped(|this| visit_mut::visit_arm_mut(this, arm));
    }

    /// A nested function cannot see the parameters.
    fn visit_item_mut(&mut self, _: &mut Item) {}
}
