//! Counts, durations and flags: a literal lives in the type, anything else in the node.

use core::time::Duration;

use bt_macros::tick_path;

use crate::archive::{Archive, Packed};
use crate::protocol::{Reads, Writes};

#[tick_path]
pub trait Setting<C, L> {
    type Value: Packed + Copy;

    /// Whether `refresh` does anything.
    const IS_SAMPLED: bool = false;

    /// Called when the node starts a run.
    fn refresh(&mut self, _: &mut C, _: &mut L) {}

    fn get(&self) -> Self::Value;

    /// Every setting is saved, so that a literal can become a closure, but only a closure's is restored.
    fn transfer(&mut self, _: Option<&mut C>, _: &mut L, archive: &mut Archive<'_>) {
        archive.exchange(self.get());
    }
}

macro_rules! literals {
    ($($(#[$doc:meta])* $Name:ident<$($CONSTANT:ident: $Type:ty),*>: $Value:ty = $value:expr;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Default)]
        pub struct $Name<$(const $CONSTANT: $Type),*>;

        #[tick_path]
        impl<C, L, $(const $CONSTANT: $Type),*> Setting<C, L> for $Name<$($CONSTANT),*> {
            type Value = $Value;

            fn get(&self) -> $Value {
                const { $value }
            }
        }
    )+};
}

literals! {
    FixedCount<COUNT: u32>: u32 = COUNT;
    /// The count without a limit.
    Forever<>: Option<u32> = None;
    FixedDuration<SECONDS: u64, NANOSECONDS: u32>: Duration = Duration::new(SECONDS, NANOSECONDS);
    FixedFlag<FLAG: bool>: bool = FLAG;
    FixedReal<BITS: u32>: f32 = f32::from_bits(BITS);
    FixedQuorum<SUCCESS: u8, SKIPS_SUCCEED: bool, FAILURE: u8>: Quorum =
        Quorum { success: SUCCESS, skips_succeed: SKIPS_SUCCEED, failure: FAILURE };
}

/// The thresholds of a `parallel`.
#[derive(Clone, Copy, Default)]
pub struct Quorum {
    pub success: u8,
    /// Whether a child counts as a success in a tick that skips it, as for `success = all`.
    pub skips_succeed: bool,
    pub failure: u8,
}

impl Quorum {
    /// The `success` of `parallel_all`, which decides nothing until every child has finished.
    pub const WAIT_FOR_ALL: u8 = 0;
}

impl Packed for Quorum {
    type Bytes = [u8; 3];

    fn to_bytes(&self) -> [u8; 3] {
        [self.success, self.skips_succeed.into(), self.failure]
    }

    fn from_bytes([success, skips_succeed, failure]: [u8; 3]) -> Option<Self> {
        Some(Self { success, skips_succeed: bool::from_bytes([skips_succeed])?, failure })
    }
}

/// An expression, evaluated when the tree was built. It is aligned as a timer is, to save padding.
#[derive(Clone)]
#[repr(C, packed(4))]
pub struct Stored<T: Copy>(pub T);

#[tick_path]
impl<C, L, T: Packed + Copy> Setting<C, L> for Stored<T> {
    type Value = T;

    fn get(&self) -> T {
        self.0
    }
}

/// `Default`, for a `const fn`.
pub trait Blank: Copy {
    const BLANK: Self;
}

macro_rules! blank {
    ($($Type:ty = $value:expr),+) => { $(impl Blank for $Type { const BLANK: Self = $value; })+ };
}

blank!(u32 = 0, Option<u32> = None, bool = false, f32 = 0.0, Duration = Duration::ZERO);
blank!(Quorum = Quorum { success: 0, skips_succeed: false, failure: 0 });

/// A closure over the context, with what it gave at the start of this run. It may change the context if `WRITES`.
#[derive(Clone)]
pub struct Sampled<T: Copy, F, const WRITES: bool = false> {
    value: Stored<T>,
    source: F,
}

#[tick_path]
impl<T: Blank, F, const WRITES: bool> Sampled<T, F, WRITES> {
    pub const fn new(source: F) -> Self {
        Self { value: Stored(T::BLANK), source }
    }
}

impl<T: Blank, F: Default> Default for Sampled<T, F> {
    fn default() -> Self {
        Self::new(F::default())
    }
}

macro_rules! sampled {
    ($WRITES:literal, $Callback:ident::$call:ident) => {
        #[tick_path]
        impl<C, L, T: Packed + Copy, F: $Callback<C, L, T>> Setting<C, L> for Sampled<T, F, $WRITES> {
            type Value = T;

            const IS_SAMPLED: bool = true;

            fn refresh(&mut self, context: &mut C, locals: &mut L) {
                self.value = Stored(self.source.$call(context, locals));
            }

            fn get(&self) -> T {
                self.value.0
            }

            fn transfer(&mut self, context: Option<&mut C>, locals: &mut L, archive: &mut Archive<'_>) {
                let saved = archive.exchange(self.value.0);
                archive.set(&mut self.value, Stored(saved));
                if let Some(context) = context.filter(|_| archive.resamples()) {
                    self.refresh(context, locals);
                }
            }
        }
    };
}

sampled!(false, Reads::read);
sampled!(true, Writes::write);
