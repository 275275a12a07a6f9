use crate::protocol::Writes;

/// What an effect or a future may end with.
#[diagnostic::on_unimplemented(
    message = "this must end with `()` or `bool`, not `{Self}`",
    label = "ends with `{Self}`",
    note = "an error would be lost here: store it in the context and return `false`"
)]
pub trait Outcome {
    fn succeeded(self) -> bool;
}

#[diagnostic::do_not_recommend]
impl Outcome for () {
    #[inline(always)]
    fn succeeded(self) -> bool {
        true
    }
}

#[diagnostic::do_not_recommend]
impl Outcome for bool {
    #[inline(always)]
    fn succeeded(self) -> bool {
        self
    }
}

/// Names `!` on stable Rust, so that `effect(|r| todo!())` compiles.
pub trait Returns {
    type Output;
}

impl<T> Returns for fn() -> T {
    type Output = T;
}

#[diagnostic::do_not_recommend]
impl Outcome for <fn() -> ! as Returns>::Output {
    fn succeeded(self) -> bool {
        self
    }
}

/// Reads a closure's [`Outcome`] as a `bool`.
#[derive(Clone)]
pub struct Succeeds<F>(pub F);

impl<C, L, O: Outcome, F: FnMut(&mut C) -> O> Writes<C, L, bool> for Succeeds<F> {
    #[inline(always)]
    fn write(&mut self, context: &mut C, _: &mut L) -> bool {
        self.0(context).succeeded()
    }
}
