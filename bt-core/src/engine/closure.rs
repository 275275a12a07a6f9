//! Stand-ins for the `Fn` traits, which the closure structs of a named tree cannot implement.

pub trait Reads<C, T> {
    fn read(&mut self, context: &C) -> T;
}

impl<C, T, F: FnMut(&C) -> T> Reads<C, T> for F {
    #[inline(always)]
    fn read(&mut self, context: &C) -> T {
        self(context)
    }
}

pub trait Writes<C, T> {
    fn write(&mut self, context: &mut C) -> T;
}

impl<C, T, F: FnMut(&mut C) -> T> Writes<C, T> for F {
    #[inline(always)]
    fn write(&mut self, context: &mut C) -> T {
        self(context)
    }
}

/// An optional closure that was left out.
#[derive(Clone)]
pub struct DoNothing;

impl<C> Writes<C, ()> for DoNothing {
    #[inline(always)]
    fn write(&mut self, _: &mut C) {}
}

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

impl<C, O: Outcome, F: FnMut(&mut C) -> O> Writes<C, bool> for Succeeds<F> {
    #[inline(always)]
    fn write(&mut self, context: &mut C) -> bool {
        self.0(context).succeeded()
    }
}

/// The bound lets the closure return a borrow of what it captured.
#[inline(always)]
pub fn call_once<T>(body: impl FnOnce() -> T) -> T {
    body()
}
