//! Tells from the syntax whether a closure changes a parameter of its named tree, so that a snapshot must hold it.
//!
//! The answer is part of a tree's shape. To keep stored snapshots readable, these lists must never change.

use proc_macro2::Ident;
use syn::{BinOp, Expr, Macro, Type, UnOp};

use crate::ast::{is_place, unwrapped};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    #[default]
    No,
    /// By a method or a macro that may take `&mut`.
    Possibly,
    Surely,
}

const READING_METHODS: &str = "abs as_deref as_millis as_nanos as_ref as_secs as_secs_f32 as_secs_f64 as_slice as_str ceil chars \
    clamp clone cmp contains contains_key copied cos ends_with eq first floor get into iter keys last len load lock map max min \
    mul_f32 mul_f64 ne partial_cmp pow powf powi recv round send sin sqrt starts_with to_degrees to_owned to_radians to_string \
    to_vec try_into try_recv try_send unwrap unwrap_or values";
const READING_PREFIXES: [&str; 5] = ["is_", "has_", "checked_", "saturating_", "wrapping_"];
const READING_MACROS: &str = "assert assert_eq assert_ne dbg debug debug_assert debug_assert_eq debug_assert_ne eprint eprintln \
    error format format_args info matches panic print println trace unreachable vec warn";
/// Nothing but an assignment changes one of these.
const SHARED_TYPES: &str = "Arc Rc bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize Duration";

fn lists(list: &str, name: &Ident) -> bool {
    list.split(' ').any(|listed| name == listed)
}

impl Change {
    pub fn applies_to(self, ty: &Type) -> bool {
        let is_shared = match ty {
            Type::Path(path) => path.path.segments.last().is_some_and(|last| lists(SHARED_TYPES, &last.ident)),
            Type::Group(group) => return self.applies_to(&group.elem),
            Type::Reference(_) | Type::FnPtr(_) => true,
            _ => false,
        };
        self == Self::Surely || (self == Self::Possibly && !is_shared)
    }

    /// Of all that is mentioned in its input.
    pub fn in_macro(call: &Macro) -> Self {
        let reads = call.path.segments.last().is_some_and(|last| lists(READING_MACROS, &last.ident));
        if reads { Self::No } else { Self::Possibly }
    }

    /// What this expression itself does, and to which variables.
    pub fn by(expr: &Expr) -> (Self, Vec<&Ident>) {
        match expr {
            Expr::Assign(assignment) => (Self::Surely, owners(&assignment.left)),
            Expr::Binary(binary) if assigns(binary.op) => (Self::Surely, owners(&binary.left)),
            Expr::Reference(reference) if reference.mutability.is_some() && is_place(&reference.expr) => {
                (Self::Surely, owners(&reference.expr))
            }
            Expr::MethodCall(call) if !only_reads(&call.method) && is_place(&call.receiver) => {
                (Self::Possibly, owners(&call.receiver))
            }
            _ => (Self::No, Vec::new()),
        }
    }
}

fn only_reads(method: &Ident) -> bool {
    lists(READING_METHODS, method) || READING_PREFIXES.iter().any(|prefix| method.to_string().starts_with(prefix))
}

fn assigns(operator: BinOp) -> bool {
    use BinOp::{
        AddAssign, BitAndAssign, BitOrAssign, BitXorAssign, DivAssign, MulAssign, RemAssign, ShlAssign, ShrAssign,
        SubAssign,
    };
    matches!(
        operator,
        AddAssign(_)
            | SubAssign(_)
            | MulAssign(_)
            | DivAssign(_)
            | RemAssign(_)
            | BitAndAssign(_)
            | BitOrAssign(_)
            | BitXorAssign(_)
            | ShlAssign(_)
            | ShrAssign(_)
    )
}

/// The variables that hold this place, or these places.
fn owners(place: &Expr) -> Vec<&Ident> {
    match unwrapped(place) {
        Expr::Path(path) => path.path.get_ident().into_iter().collect(),
        Expr::Field(field) => owners(&field.base),
        Expr::Index(index) => owners(&index.expr),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => owners(&unary.expr),
        Expr::Tuple(tuple) => tuple.elems.iter().flat_map(owners).collect(),
        Expr::Array(array) => array.elems.iter().flat_map(owners).collect(),
        Expr::Call(call) => call.args.iter().flat_map(owners).collect(),
        Expr::Struct(literal) => literal.fields.iter().flat_map(|field| owners(&field.expr)).collect(),
        _ => Vec::new(),
    }
}
