//! Type checks that `tree!` puts on each leaf, so that an error names the leaf and not the tree.
//!
//! A checked value comes back as `Pass<T>`. That is `T` when the check holds; when it fails the type
//! stays unknown, and rustc reports nothing further about the tree around it. Each trait has a
//! second impl that never applies, so that rustc prints the trait's message and not the impl's.

use core::marker::PhantomData;
use core::time::Duration;

use super::outcome::Outcome;
use crate::dispatch::Visit;
use crate::model::Status;
use crate::protocol::Answer;
use crate::state::{Sampled, Stored};
use crate::traits::{Action, Clock, Condition, Control};
use crate::tree::{Describe, Tree};

pub trait Never {}
pub enum Holds {}
pub enum Decoy {}

macro_rules! check {
    ($Check:ident $(, $Extra:ident)?: [$($bound:tt)+], $message:literal, $label:literal, $note:literal) => {
        #[diagnostic::on_unimplemented(message = $message, label = $label, note = $note)]
        pub trait $Check<C, Which>: Sized {
            type Pass<T>;

            fn pass<T>(checked: PhantomData<Self>, value: T) -> Self::Pass<T>;

            #[inline(always)]
            fn checked(self) -> Self::Pass<Self> {
                Self::pass(PhantomData, self)
            }
        }

        check!(@impl $Check, Holds, [$($bound)+] $($Extra)?);
        check!(@impl $Check, Decoy, [X: Never]);
    };
    (@impl $Check:ident, $Which:ident, [$($bound:tt)+] $($Extra:ident)?) => {
        #[diagnostic::do_not_recommend]
        impl<C, X $(, $Extra)?> $Check<C, $Which> for X where $($bound)+ {
            type Pass<T> = T;

            #[inline(always)]
            fn pass<T>(_: PhantomData<Self>, value: T) -> T {
                value
            }
        }
    };
}

check!(IsAction: [X: Action<C>],
    "`{Self}` is not an action for the context `{C}`", "not an action",
    "implement `Action<{C}>` for it, or write `action(|r| .., halt = |r| ..)`; for a tree, write `subtree(..)`");
check!(IsCondition: [X: Condition<C>],
    "`{Self}` is not a condition for the context `{C}`", "not a condition",
    "pass a closure `|r| ..` from `&{C}` to `bool`, or implement `Condition<{C}>`; for a tree, write `subtree(..)`");
check!(IsQuestion: [X: FnMut(&C) -> bool],
    "`{Self}` is not a condition for the context `{C}`", "not a condition",
    "pass a closure `|r| ..` from `&{C}` to `bool`, or implement `Condition<{C}>`; for a tree, write `subtree(..)`");
check!(IsControl: [X: Control<C>],
    "`{Self}` is not a control for the context `{C}`", "not a control",
    "implement `Control<{C}>` for it");
check!(IsTree: [X: Tree<C>],
    "this is not a tree for the context `{C}`", "not a tree for `{C}`",
    "pass a tree made by `tree!`; if it runs on a part of the context, add `context = |r| &mut r.part`, and \
     `clock = inherited` if it has that line");
check!(IsSomeTree: [X: Describe],
    "`{Self}` is not a tree", "not a tree",
    "pass a tree made by `tree!`");
check!(IsMaker, O: [X: FnMut(&mut C) -> O, O: Future],
    "this must take `&mut {C}` and return a future", "does not return a future",
    "write a closure `|r| ..` that ends with an `async move` block");
check!(IsEffect, O: [X: FnMut(&mut C) -> O, O: Outcome],
    "an effect takes `&mut {C}` and returns `()` or `bool`", "not an effect",
    "a `Result` would lose its error: store the error in the context and return `false`");
check!(IsStep: [X: FnMut(&mut C) -> Status],
    "this must take `&mut {C}` and return a `Status`", "wrong signature",
    "write a closure `|r| ..` that ends with a `Status`");
check!(IsHook: [X: FnMut(&mut C)],
    "this must take `&mut {C}` and return nothing", "wrong signature",
    "write a closure `|r| ..` that ends with `;`");
check!(IsGauge, O: [X: FnMut(&C) -> O, O: PartialOrd],
    "this must take `&{C}` and return a value that can be compared", "wrong signature",
    "write a closure `|r| ..` that returns a number, or another `PartialOrd` value");
check!(IsComparable: [X: PartialEq],
    "`restart_on` must compare its value, and `{Self}` is not `PartialEq`", "gives `{Self}`",
    "derive `PartialEq` for it, or return a part of it, such as an id");
check!(IsChoice, O: [X: FnMut(&C) -> O],
    "this must take `&{C}` and return the value to match", "wrong signature",
    "write a closure `|r| ..`");
#[cfg(feature = "import")]
check!(IsLeaf: [X: crate::import::Ports<Kind: crate::import::generated::LeafFor<X, C>>],
    "`{Self}` is not a leaf for the context `{C}`", "not a leaf",
    "implement `Action<{C}>` or `Condition<{C}>` for it, whichever its `#[ports(..)]` names");
check!(HasClock: [X: Clock],
    "this node needs the time, but the context `{Self}` has no clock", "needs `{Self}: Clock`",
    "implement `Clock` for `{Self}`: its one method, `now`, returns a `Duration`");
check!(HasClockBound: [X: Clock],
    "this node needs the time, but the context is not known to have a clock", "needs `Clock`",
    "add `+ Clock` to the context's bounds");

/// Tells a value from a function of the context, which look alike to the macro.
macro_rules! setting_check {
    ($Check:ident: $Value:ty, $message:literal, $note:literal) => {
        #[diagnostic::on_unimplemented(message = $message, label = "wrong type", note = $note)]
        pub trait $Check<Which> {
            type Setting;

            fn checked(self) -> Self::Setting;
        }

        #[diagnostic::do_not_recommend]
        impl $Check<Holds> for $Value {
            type Setting = Stored<Self>;

            #[inline(always)]
            fn checked(self) -> Self::Setting {
                Stored(self)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<C, F: Fn(&C) -> $Value> $Check<fn(&C)> for F {
            type Setting = Sampled<$Value, F>;

            #[inline(always)]
            fn checked(self) -> Self::Setting {
                Sampled::new(self)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<X: Never> $Check<Decoy> for X {
            type Setting = ();

            fn checked(self) {}
        }
    };
}

setting_check!(IsCount: u32, "a count is a `u32`, not `{Self}`",
    "write a number, a `u32` expression, or a closure `|r| ..` that returns one");
setting_check!(IsDuration: Duration, "a duration is a `Duration`, not `{Self}`",
    "write a literal such as `250ms`, a `Duration` expression, or a closure `|r| ..` that returns one");
setting_check!(IsScore: f32, "a margin is an `f32`, not `{Self}`",
    "write a number, an `f32` expression, or a closure `|r| ..` that returns one");
setting_check!(IsFlag: bool, "this argument is a `bool`, not `{Self}`",
    "write `true` or `false`, a `bool` expression, or a closure `|r| ..` that returns one");

/// `Tree<Part>`, for a subtree that a closure leads to `Part`.
#[diagnostic::on_unimplemented(
    message = "the subtree does not run on the context `{Part}`",
    label = "leads to `{Part}`",
    note = "lead to the type in the subtree's `context = ..;` line"
)]
pub trait RunsOn<Part, Which>: Sized {
    fn visit<const HAS_PART: bool>(visit: Visit<'_, '_, Self>, part: Option<&mut Part>) -> Answer;
}

#[diagnostic::do_not_recommend]
impl<Part, T: Tree<Part>> RunsOn<Part, Holds> for T {
    #[inline(always)]
    fn visit<const HAS_PART: bool>(visit: Visit<'_, '_, T>, part: Option<&mut Part>) -> Answer {
        visit.arrive::<HAS_PART, Part>(part)
    }
}

#[diagnostic::do_not_recommend]
impl<Part, T: Never> RunsOn<Part, Decoy> for T {
    fn visit<const HAS_PART: bool>(_: Visit<'_, '_, T>, _: Option<&mut Part>) -> Answer {
        Answer::Failure
    }
}

/// A lens calls one of these. It passes both the same `PhantomData`, which tells rustc the type of the part that is absent.
impl<T> Visit<'_, '_, T> {
    #[inline(always)]
    pub fn run<Part, Which>(self, _: PhantomData<(Part, Which)>, part: &mut Part) -> Answer
    where
        T: RunsOn<Part, Which>,
    {
        T::visit::<true>(self, Some(part))
    }

    #[inline(always)]
    #[must_use]
    pub fn run_without_part<Part, Which>(self, _: PhantomData<(Part, Which)>) -> Answer
    where
        T: RunsOn<Part, Which>,
    {
        T::visit::<false>(self, None)
    }
}
