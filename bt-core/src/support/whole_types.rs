//! Explains a leaf of a named tree whose type was read from its expression, and lacks its generic arguments.
//!
//! rustc has refused such a type, and then takes its [`Spelt::Verdict`] for any type. An impl for that matches [`Broken`] too,
//! and its constant hides the one of [`Sound`].

#[diagnostic::on_unimplemented(
    message = "a named tree must spell each leaf's type, and this name alone is not a type",
    label = "read as the leaf's type",
    note = "if it is generic, give its arguments: `Type::<2>::new(..)`, or after the keyword, `action::<Type<2>>(..)`"
)]
pub trait IsWhole: Sized {
    fn require(self) {}
}

#[diagnostic::do_not_recommend]
impl IsWhole for () {}

pub trait Spelt {
    type Verdict;
}

impl<T: ?Sized> Spelt for T {
    type Verdict = ();
}

pub struct Broken;

pub trait Sound {
    const VERDICT: () = ();
}
