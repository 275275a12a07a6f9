//! What the type of a key can do. The macro cannot see types, so its code asks here.
//!
//! An inherent constant hides a trait's of the same name, if its impl applies. So each of these is `Some` for a type that
//! has the ability, and `None` for any other, and the macro's checks then name the XML's line. The calls are direct
//! once optimized.

#[cfg(feature = "alloc")]
use alloc::{collections::VecDeque, string::String, vec::Vec};
use core::marker::PhantomData;
use core::str::FromStr;

use super::script::{Operand, Value, bare_number, flag};

pub struct Abilities<T>(PhantomData<T>);

pub type Parser<T> = Option<fn(&str) -> Option<T>>;
pub type Viewer<T> = Option<fn(&T) -> Value<'_>>;
/// It says whether the value fits.
pub type Storer<T> = Option<fn(&mut Option<T>, Value<'_>) -> bool>;
pub type Indexer<T> = Option<fn(&T, usize) -> Option<Value<'_>>>;
pub type Cloner<To, From> = Option<fn(&mut Option<To>, &From)>;

pub trait Lacks<T> {
    const SCALAR: Parser<T> = None;
    const LIST: Parser<T> = None;
    const VIEW: Viewer<T> = None;
    const STORE: Storer<T> = None;
    const ITEM: Indexer<T> = None;
    const EMPTY: Option<fn() -> T> = None;
    const SPELLING: Spelling = Spelling::Unknown;
}

impl<T> Lacks<T> for Abilities<T> {}

#[must_use]
pub const fn either<T>(scalar: Parser<T>, list: Parser<T>) -> Parser<T> {
    if scalar.is_some() { scalar } else { list }
}

/// `bool` knows only one spelling of each flag.
fn parse<T: FromStr>(text: &str) -> Option<T> {
    text.parse()
        .ok()
        .or_else(|| bare_number(text).parse().ok())
        .or_else(|| if flag(text)? { "true" } else { "false" }.parse().ok())
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split_terminator(';')
}

impl<T: FromStr> Abilities<T> {
    pub const SCALAR: Parser<T> = Some(parse);
}

impl<T: Operand> Abilities<T> {
    pub const VIEW: Viewer<T> = Some(T::view);
    pub const STORE: Storer<T> = Some(T::store);
}

impl<T: FromStr, const N: usize> Abilities<[T; N]> {
    pub const LIST: Parser<[T; N]> = Some(|text| {
        let mut items = items(text);
        let parsed: [Option<T>; N] = core::array::from_fn(|_| parse(items.next()?));
        (items.next().is_none() && parsed.iter().all(Option::is_some)).then(|| parsed.map(Option::unwrap))
    });
}

impl<T: Operand, const N: usize> Abilities<[T; N]> {
    pub const ITEM: Indexer<[T; N]> = Some(|list, index| list.get(index).map(T::view));
}

#[cfg(feature = "alloc")]
macro_rules! growing {
    ($($List:ident)+) => {$(
        impl<T: FromStr> Abilities<$List<T>> {
            pub const LIST: Parser<$List<T>> = Some(|text| items(text).map(parse).collect());
        }

        impl<T: Operand> Abilities<$List<T>> {
            pub const ITEM: Indexer<$List<T>> = Some(|list, index| list.get(index).map(T::view));
        }

        impl<T: Checked> Checked for $List<T> {
            const SPELLING: Spelling = Spelling::List(&T::SPELLING, None);
        }
    )+};
}

#[cfg(feature = "alloc")]
growing!(Vec VecDeque);

#[cfg(feature = "alloc")]
impl Abilities<String> {
    pub const ITEM: Indexer<String> = Some(|text, index| items(text).nth(index).map(Value::Text));
    pub const EMPTY: Option<fn() -> String> = Some(String::new);
}

/// The literals that a built-in type takes.
#[derive(Clone, Copy)]
pub enum Spelling {
    Unknown,
    Whole(i128, i128),
    Real,
    Flag,
    /// With its length, if that is fixed.
    List(&'static Spelling, Option<usize>),
}

/// What some texts all are, as the macro has parsed them.
#[derive(Clone, Copy)]
pub struct Reading {
    /// The least and the greatest.
    pub whole: Option<(i128, i128)>,
    pub is_real: bool,
    pub is_flag: bool,
}

impl Spelling {
    /// The literal is read both as it stands and as `count` items.
    #[must_use]
    pub const fn takes(self, text: Reading, items: Reading, count: usize) -> bool {
        match (self, text.whole) {
            (Self::Unknown, _) => true,
            (Self::Whole(least, most), Some((low, high))) => least <= low && high <= most,
            (Self::Whole(..), None) => false,
            (Self::Real, _) => text.is_real,
            (Self::Flag, _) => text.is_flag,
            (Self::List(_, Some(length)), _) if length != count => false,
            (Self::List(item, _), _) => count == 0 || item.takes(items, items, 1),
        }
    }
}

pub trait Checked {
    const SPELLING: Spelling;
}

impl<T: Checked> Abilities<T> {
    pub const SPELLING: Spelling = T::SPELLING;
}

macro_rules! checked {
    ($($Type:ty => $shape:expr),+) => { $(impl Checked for $Type { const SPELLING: Spelling = $shape; })+ };
    ($($Whole:ty)+) => { checked!($($Whole => Spelling::Whole(<$Whole>::MIN as i128, <$Whole>::MAX as i128)),+); };
}

checked!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
checked!(f32 => Spelling::Real, f64 => Spelling::Real, bool => Spelling::Flag);

impl<T: Checked, const N: usize> Checked for [T; N] {
    const SPELLING: Spelling = Spelling::List(&T::SPELLING, Some(N));
}

/// The same for two types.
pub struct Between<To, From>(PhantomData<(To, From)>);

pub trait LacksBetween<To, From> {
    const ARE_SAME: bool = false;
    const CLONE: Cloner<To, From> = None;

    /// A check has failed by then. This only keeps rustc from adding an error that names no line.
    #[must_use]
    fn same(_: &mut Option<From>) -> &mut Option<To> {
        unreachable!()
    }
}

impl<To, From> LacksBetween<To, From> for Between<To, From> {}

impl<T> Between<T, T> {
    pub const ARE_SAME: bool = true;

    #[inline(always)]
    pub fn same(key: &mut Option<T>) -> &mut Option<T> {
        key
    }
}

impl<T: Clone> Between<T, T> {
    pub const CLONE: Cloner<T, T> = Some(|to, from| match to {
        Some(to) => to.clone_from(from),
        None => *to = Some(from.clone()),
    });
}
