#[cfg(feature = "alloc")]
use alloc::string::String;
use core::fmt;

/// Which of these a script has in hand follows from the types, so the optimizer keeps only that code.
#[derive(Clone, Copy)]
pub enum Value<'a> {
    Number(f64),
    Text(&'a str),
}

pub fn flag(text: &str) -> Option<bool> {
    match text {
        "true" | "True" | "TRUE" | "1" => Some(true),
        "false" | "False" | "FALSE" | "0" => Some(false),
        _ => None,
    }
}

/// Without spaces or a fraction of zeros at its end, so that `1000.0` is a whole number.
pub fn bare_number(text: &str) -> &str {
    let text = text.trim_ascii_end();
    text.trim_end_matches('0').strip_suffix('.').unwrap_or(text)
}

impl Value<'_> {
    #[inline(always)]
    pub(super) fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Text(text) => bare_number(text).parse().ok().or_else(|| flag(text).map(f64::from)),
        }
    }

    #[must_use]
    #[inline(always)]
    pub fn is_true(self) -> bool {
        self.number().map_or(!matches!(self, Self::Text("")), |number| number != 0.0)
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Text(text) => text.fmt(formatter),
        }
    }
}

/// The type of a key that scripts can compute with.
pub trait Operand: Sized {
    /// What `+` makes of it.
    type Sum;

    fn view(&self) -> Value<'_>;

    /// Leaves the key as it is if the value does not fit.
    fn store(key: &mut Option<Self>, value: Value<'_>) -> bool;
}

macro_rules! operands {
    ($($Type:ty)+: |$this:ident| $view:expr, |$number:ident| $fit:expr, |$text:ident| $parse:expr) => {$(
        #[allow(clippy::cast_lossless, clippy::unnecessary_cast, clippy::cast_precision_loss, clippy::cast_possible_truncation, reason = "`$fit` checks")]
        impl Operand for $Type {
            type Sum = f64;

            #[inline(always)]
            fn view(&self) -> Value<'_> {
                let $this = *self;
                Value::Number($view)
            }

            #[inline(always)]
            fn store(key: &mut Option<Self>, value: Value<'_>) -> bool {
                let fitted = match value {
                    Value::Number($number) => $fit,
                    Value::Text($text) => $parse,
                };
                *key = fitted.or(*key);
                fitted.is_some()
            }
        }
    )+};
}

/// `None` for a fraction, or what is not finite.
#[inline(always)]
#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::float_cmp,
    reason = "it checks just that"
)]
pub(super) fn whole(number: f64) -> Option<i128> {
    // Few processors convert 128 bits at once, and every number past 63 bits is whole.
    let small = number as i64;
    if number.abs() < i64::MAX as f64 {
        (small as f64 == number).then_some(small.into())
    } else {
        (number.abs() < i128::MAX as f64).then_some(number as i128)
    }
}

operands!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize:
    |this| this as f64, |number| whole(number).and_then(|whole| whole.try_into().ok()), |text| bare_number(text).parse().ok());
operands!(f32 f64:
    |this| this as f64, |number| Some(number as Self).filter(|fitted| fitted.is_finite() == number.is_finite()), |text| bare_number(text).parse().ok());
operands!(bool: |this| this.into(), |number| Some(number != 0.0), |text| flag(text));

#[cfg(feature = "alloc")]
impl Operand for String {
    type Sum = Self;

    #[inline(always)]
    fn view(&self) -> Value<'_> {
        Value::Text(self)
    }

    #[inline]
    fn store(key: &mut Option<Self>, value: Value<'_>) -> bool {
        rewrite(key.get_or_insert_default(), &[value]);
        true
    }
}

/// It allocates only when the text outgrows all that was there before.
#[cfg(feature = "alloc")]
#[inline]
fn rewrite(text: &mut String, parts: &[Value<'_>]) {
    text.clear();
    for part in parts {
        match part {
            Value::Text(part) => text.push_str(part),
            Value::Number(number) => _ = fmt::Write::write_fmt(text, format_args!("{number}")),
        }
    }
}

/// Room for the text that one operator makes.
#[derive(Clone, Default)]
pub struct Scratch {
    #[cfg(feature = "alloc")]
    text: String,
}

impl Scratch {
    /// `None` without an allocator.
    #[inline]
    #[cfg_attr(feature = "alloc", expect(clippy::unnecessary_wraps, reason = "it depends on the feature"))]
    #[cfg_attr(not(feature = "alloc"), expect(unused, clippy::unused_self, reason = "likewise"))]
    pub(super) fn join(&mut self, parts: &[Value<'_>]) -> Option<Value<'_>> {
        #[cfg(feature = "alloc")]
        {
            rewrite(&mut self.text, parts);
            Some(Value::Text(&self.text))
        }
        #[cfg(not(feature = "alloc"))]
        None
    }
}
