//! Finds how the user's code mentions a tree's variables, or the parameters of a named tree.
//!
//! It minds scopes, because a parameter that no closure needs is neither stored nor cloned.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Arm, Block, Expr, ExprAsync, ExprClosure, ExprForLoop, ExprIf, ExprLet, ExprWhile, FieldValue, Item, Local, Macro,
    Pat, PatIdent, Token,
};

use crate::ast::generated;

/// How a closure gets at one parameter.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    #[default]
    None,
    /// Through a reference of its name, with each mention rewritten to `(*name)`. That costs nothing, but
    /// only works where the mentions can be told: in Rust's own syntax.
    Reference,
    /// Moved into a variable of its name for the call, so that rustc resolves the name in any macro.
    Variable,
    /// As `Reference`, even in macros: a `move` closure inside would make off with a variable.
    OnlyReference,
}

/// The access to each name. Of two that are the same, the first counts.
pub fn find(expr: &Expr, names: &[&Ident]) -> Vec<Access> {
    let mut mentions = Mentions::of(names);
    if !names.is_empty() {
        mentions.visit_expr_mut(&mut expr.clone());
    }
    mentions.uses
}

/// Where the name is mentioned.
pub fn tokens(expr: &Expr, name: &Ident) -> Vec<Ident> {
    let names = [name];
    let mut mentions = Mentions::of(&names);
    mentions.visit_expr_mut(&mut expr.clone());
    mentions.tokens
}

/// False only if the closure names nothing but its own variables, and so surely captures nothing.
pub fn may_capture(closure: &ExprClosure) -> bool {
    #[derive(Default)]
    struct Names {
        all: Vec<Ident>,
        has_opaque_code: bool,
    }

    impl VisitMut for Names {
        fn visit_expr_mut(&mut self, expr: &mut Expr) {
            match expr {
                Expr::Path(path) => self.all.extend(path.path.get_ident().cloned()),
                Expr::Verbatim(_) => self.has_opaque_code = true,
                _ => visit_mut::visit_expr_mut(self, expr),
            }
        }

        fn visit_macro_mut(&mut self, _: &mut Macro) {
            self.has_opaque_code = true;
        }
    }

    let (mut closure, mut names) = (Expr::Closure(closure.clone()), Names::default());
    names.visit_expr_mut(&mut closure);
    names.has_opaque_code
        || find(&closure, &names.all.iter().collect::<Vec<_>>()).iter().any(|&access| access != Access::None)
}

/// Returns the access to each parameter, and rewrites the closure to suit.
pub fn resolve(closure: &mut ExprClosure, names: &[&Ident]) -> Vec<Access> {
    // The parameters are all that it could capture, and they stay with the tree.
    closure.capture = None;
    let mut mentions = Mentions::of(names);
    mentions.visit_expr_closure_mut(&mut closure.clone());
    mentions.rewrites = true;
    mentions.visit_expr_closure_mut(closure);
    mentions.uses
}

struct Mentions<'a> {
    names: &'a [&'a Ident],
    uses: Vec<Access>,
    tokens: Vec<Ident>,
    /// Set for the second pass, when the accesses are known.
    rewrites: bool,
    /// How many mentions were rewritten. A macro call with none keeps its own tokens.
    replaced: usize,
    /// What a mention in the current place needs.
    here: Access,
    /// The closure's own variables in scope, which shadow parameters.
    locals: Vec<Ident>,
}

impl<'a> Mentions<'a> {
    fn of(names: &'a [&'a Ident]) -> Self {
        let uses = vec![Access::None; names.len()];
        Self {
            names,
            uses,
            tokens: Vec::new(),
            rewrites: false,
            replaced: 0,
            here: Access::Reference,
            locals: Vec::new(),
        }
    }

    /// Notes the mention, if `name` is a parameter, and returns what must replace it.
    fn mention(&mut self, name: &Ident) -> Option<TokenStream> {
        let position = self.names.iter().position(|known| *known == name).filter(|_| !self.locals.contains(name))?;
        self.tokens.push(name.clone());
        let access = &mut self.uses[position];
        *access = self.here.max(*access);
        (self.rewrites && *access != Access::Variable).then(|| {
            self.replaced += 1;
            quote_spanned!(generated(name.span())=> (*#name))
        })
    }

    fn needing(&mut self, access: Access, visit: impl FnOnce(&mut Self)) {
        let outer = self.here;
        self.here = outer.max(access);
        self.scoped(visit);
        self.here = outer;
    }

    fn needing_if_moving(&mut self, capture: Option<Token![move]>, visit: impl FnOnce(&mut Self)) {
        self.needing(if capture.is_some() { Access::OnlyReference } else { Access::None }, visit);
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

    /// `{name}` and `name$` in a format string, which work the same through a reference.
    fn note_format_captures(&mut self, tokens: &TokenStream) {
        let text = tokens.to_string();
        for name in self.names {
            let plain = name.unraw();
            if [format!("{{{plain}}}"), format!("{{{plain}:"), format!("{plain}$")]
                .iter()
                .any(|capture| text.contains(capture))
            {
                self.mention(name);
            }
        }
    }

    fn rewrite_macro_input(&mut self, call: &Macro) -> TokenStream {
        if call.path.segments.last().is_some_and(|segment| segment.ident == "matches")
            && let Ok((mut scrutinee, mut pattern, mut guard)) = call.parse_body_with(matches_input)
        {
            self.visit_expr_mut(&mut scrutinee);
            self.visit_pat_mut(&mut pattern);
            if let Some(guard) = &mut guard {
                self.visit_expr_mut(guard);
            }
            let guard = guard.iter();
            return quote!(#scrutinee, #pattern #(if #guard)*);
        }
        match call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated) {
            Ok(mut arguments) => {
                arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
                arguments.into_token_stream()
            }
            Err(_) => self.rewrite_tokens(call.tokens.clone()),
        }
    }
}

fn matches_input(stream: ParseStream<'_>) -> syn::Result<(Expr, Pat, Option<Expr>)> {
    let scrutinee = stream.parse()?;
    stream.parse::<Token![,]>()?;
    let pattern = Pat::parse_multi_with_leading_vert(stream)?;
    let guard = stream.parse::<Option<Token![if]>>()?.map(|_| stream.parse()).transpose()?;
    stream.parse::<Option<Token![,]>>()?;
    Ok((scrutinee, pattern, guard))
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
        self.needing(Access::Variable, |this| {
            this.note_format_captures(&call.tokens);
            let replaced = this.replaced;
            let rewritten = this.rewrite_macro_input(call);
            if this.replaced > replaced {
                call.tokens = rewritten;
            }
        });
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
        self.needing_if_moving(closure.capture, |this| visit_mut::visit_expr_closure_mut(this, closure));
    }

    fn visit_expr_async_mut(&mut self, block: &mut ExprAsync) {
        self.needing_if_moving(block.capture, |this| visit_mut::visit_expr_async_mut(this, block));
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        self.scoped(|this| visit_mut::visit_block_mut(this, block));
    }

    fn visit_arm_mut(&mut self, arm: &mut Arm) {
        self.scoped(|this| visit_mut::visit_arm_mut(this, arm));
    }

    /// Of nested items, only a macro can see the parameters.
    fn visit_item_mut(&mut self, item: &mut Item) {
        if let Item::Macro(item) = item {
            self.visit_macro_mut(&mut item.mac);
        }
    }
}
