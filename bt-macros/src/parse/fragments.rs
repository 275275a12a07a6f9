//! Keeps a `macro_rules!` fragment whole.
//!
//! rustc ignores the invisible group around `$sum` once it has passed through a procedural macro, so
//! `$sum * 2` would silently change its meaning.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprParen, Macro, token};

pub fn parenthesize(expr: &mut Expr) {
    Parenthesize.visit_expr_mut(expr);
}

struct Parenthesize;

impl VisitMut for Parenthesize {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        if let Expr::Group(group) = expr
            && binds_loosely(&group.expr)
        {
            let paren_token = token::Paren(Span::mixed_site().located_at(group.group_token.span));
            *expr = Expr::Paren(ExprParen { attrs: Vec::new(), paren_token, expr: group.expr.clone() });
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        call.tokens = in_tokens(call.tokens.clone());
    }
}

fn in_tokens(tokens: TokenStream) -> TokenStream {
    let rewrite = |token: TokenTree| {
        let TokenTree::Group(group) = token else { return token };
        let is_loose =
            group.delimiter() == Delimiter::None && syn::parse2(group.stream()).is_ok_and(|expr| binds_loosely(&expr));
        let mut rewritten =
            Group::new(if is_loose { Delimiter::Parenthesis } else { group.delimiter() }, in_tokens(group.stream()));
        rewritten.set_span(if is_loose { Span::mixed_site().located_at(group.span()) } else { group.span() });
        rewritten.into()
    };
    tokens.into_iter().map(rewrite).collect()
}

fn binds_loosely(expr: &Expr) -> bool {
    matches!(
        expr,
        Expr::Binary(_) | Expr::Cast(_) | Expr::Closure(_) | Expr::Range(_) | Expr::Reference(_) | Expr::Unary(_)
    )
}
