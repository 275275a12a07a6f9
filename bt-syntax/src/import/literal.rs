//! What an attribute's text can be read as. `bt-core` parses it by the same rules when the tree is built.

pub fn flag(text: &str) -> Option<bool> {
    match text {
        "true" | "True" | "TRUE" | "1" => Some(true),
        "false" | "False" | "FALSE" | "0" => Some(false),
        _ => None,
    }
}

/// Without spaces or a fraction of zeros at its end, so that `1000.0` is a whole number.
pub fn number(text: &str) -> &str {
    let text = text.trim_ascii_end();
    text.trim_end_matches('0').strip_suffix('.').unwrap_or(text)
}

pub fn items(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split_terminator(';')
}

/// The key that a whole value in braces names. With a quote in it, that is an object of JSON.
pub fn key_name(value: &str) -> Option<&str> {
    value.trim_matches(' ').strip_prefix('{')?.strip_suffix('}').filter(|name| !name.is_empty() && !name.contains('"'))
}

/// What some texts all are.
pub struct Reading {
    /// The least and the greatest.
    pub whole: Option<(i128, i128)>,
    pub is_real: bool,
    pub is_flag: bool,
}

impl Reading {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut reading = Self { whole: Some((0, 0)), is_real: true, is_flag: true };
        for text in texts {
            reading.whole = reading
                .whole
                .zip(number(text).parse().ok())
                .map(|((low, high), number)| (low.min(number), high.max(number)));
            reading.is_real &= number(text).parse::<f64>().is_ok();
            reading.is_flag &= flag(text).is_some();
        }
        reading
    }
}

/// The types that scripts and literals give to keys.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Scalar {
    Number,
    Flag,
    Text,
}

impl Scalar {
    pub fn holding<'a>(mut literals: impl Iterator<Item = &'a str> + Clone) -> Self {
        if literals.clone().all(|text| text.parse().is_ok_and(f64::is_finite)) {
            Self::Number
        } else if literals.all(|text| flag(text).is_some()) {
            Self::Flag
        } else {
            Self::Text
        }
    }

    pub fn type_name(self) -> &'static str {
        match self {
            Self::Number => "f64",
            Self::Flag => "bool",
            Self::Text => "String",
        }
    }
}
