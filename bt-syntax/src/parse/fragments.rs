//! Keeps a `macro_rules!` fragment whole.
//!
//! rustc ignores the invisible group around `$sum` once it has passed through a procedural macro, so
//! `$sum * 2` would silently change its meaning.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::visit_mut::{self, VisitMut};
use syn::{Error, Expr, ExprParen, Macro, Pat, Result, Token, Type, token};

use crate::ast::generated;

pub fn parenthesize(expr: &mut Expr) {
    Parenthesize.visit_expr_mut(expr);
}

struct Parenthesize;

impl VisitMut for Parenthesize {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        if let Expr::Group(group) = expr
            && !is_atom(&group.expr)
        {
            let paren_token = token::Paren(generated(group.group_token.span));
            *expr = Expr::Paren(ExprParen { attrs: Vec::new(), paren_token, expr: group.expr.clone() });
        }
    }

    /// Here a block, an assignment or a macro call might be a fragment of another kind, which takes none.
    fn visit_macro_mut(&mut self, call: &mut Macro) {
        call.tokens = in_tokens(call.tokens.clone(), &|fragment| {
            syn::parse2(fragment).is_ok_and(|expr| {
                !is_atom(&expr) && !matches!(expr, Expr::Block(_) | Expr::Assign(_) | Expr::Macro(_) | Expr::Let(_))
            })
        });
    }
}

fn is_atom(expr: &Expr) -> bool {
    matches!(
        expr,
        Expr::Array(_)
            | Expr::Call(_)
            | Expr::Infer(_)
            | Expr::Lit(_)
            | Expr::Paren(_)
            | Expr::Path(_)
            | Expr::Tuple(_)
    )
}

/// What must be done before syn reads the tokens: it keeps no trace of the group around a pattern.
pub fn prepare(tokens: TokenStream) -> TokenStream {
    in_tokens(free_statements(tokens, false), &|fragment| {
        let pattern = Pat::parse_multi_with_leading_vert.parse2(fragment.clone());
        matches!(pattern, Ok(Pat::Or(_) | Pat::Range(_)))
            || matches!(pattern, Ok(Pat::Ident(binding)) if binding.subpat.is_some())
            || matches!(syn::parse2(fragment), Ok(Type::TraitObject(object)) if object.dyn_token.is_some() && object.bounds.len() > 1)
    })
}

/// A statement such as `$block` needs no `;`, which syn only sees without the group.
fn free_statements(tokens: TokenStream, in_braces: bool) -> TokenStream {
    let mut freed: Vec<TokenTree> = Vec::new();
    for token in tokens {
        let follows = |mark| matches!(freed.last(), Some(TokenTree::Punct(punct)) if punct.as_char() == mark);
        let follows_block =
            matches!(freed.last(), Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace);
        let starts_statement = in_braces && (freed.is_empty() || follows(';') || follows_block);
        match token {
            TokenTree::Group(group)
                if group.delimiter() == Delimiter::None && starts_statement && is_block_like(&group) =>
            {
                freed.extend(free_statements(group.stream(), true));
            }
            // A macro's input has its own grammar.
            TokenTree::Group(group) if !follows('!') && holds_fragment(&group) => {
                let inner = free_statements(group.stream(), group.delimiter() == Delimiter::Brace);
                freed.push(regroup(group.delimiter(), inner, group.span()));
            }
            _ => freed.push(token),
        }
    }
    freed.into_iter().collect()
}

fn is_block_like(fragment: &Group) -> bool {
    matches!(
        syn::parse2(fragment.stream()),
        Ok(Expr::Block(_)
            | Expr::If(_)
            | Expr::Match(_)
            | Expr::Unsafe(_)
            | Expr::ForLoop(_)
            | Expr::Loop(_)
            | Expr::While(_))
    )
}

/// The pattern of an arm, which ends at its guard or its `=>`.
pub fn pattern(stream: ParseStream<'_>) -> Result<Pat> {
    let mut tokens = TokenStream::new();
    while !(stream.is_empty() || stream.peek(Token![if]) || stream.peek(Token![=>])) {
        tokens.extend([stream.parse::<TokenTree>()?]);
    }
    Pat::parse_multi_with_leading_vert.parse2(prepare(tokens))
}

/// The expression that begins an arm, and ends at its `=>`.
pub fn expression(stream: ParseStream<'_>, mend: impl FnOnce(TokenStream, &Error) -> Option<Expr>) -> Result<Expr> {
    let mut tokens = TokenStream::new();
    while !(stream.is_empty() || stream.peek(Token![=>])) {
        tokens.extend([stream.parse::<TokenTree>()?]);
    }
    let tokens = prepare(tokens);
    let mut expr = syn::parse2(tokens.clone()).or_else(|error| mend(tokens, &error).ok_or(error))?;
    parenthesize(&mut expr);
    Ok(expr)
}

fn in_tokens(tokens: TokenStream, needs_parentheses: &impl Fn(TokenStream) -> bool) -> TokenStream {
    let rewrite = |token: TokenTree| {
        let group = match &token {
            TokenTree::Group(group) if holds_fragment(group) => group,
            _ => return token,
        };
        let (delimiter, span) = if group.delimiter() == Delimiter::None && needs_parentheses(group.stream()) {
            (Delimiter::Parenthesis, generated(group.span()))
        } else {
            (group.delimiter(), group.span())
        };
        regroup(delimiter, in_tokens(group.stream(), needs_parentheses), span)
    };
    tokens.into_iter().map(rewrite).collect()
}

/// Other groups are left alone, since a new one has lost the spans of its brackets.
fn holds_fragment(group: &Group) -> bool {
    group.delimiter() == Delimiter::None
        || group.stream().into_iter().any(|token| matches!(token, TokenTree::Group(inner) if holds_fragment(&inner)))
}

fn regroup(delimiter: Delimiter, tokens: TokenStream, span: Span) -> TokenTree {
    let mut group = Group::new(delimiter, tokens);
    group.set_span(span);
    group.into()
}
