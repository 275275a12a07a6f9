//! What a `TreeNodesModel` says of a port's type.

use bt_syntax::import::literal::{self, Reading, Scalar};
use bt_syntax::import::read::{ModelPort, Project};
use bt_syntax::import::resolve::PortUse;

#[derive(Clone, PartialEq, Eq)]
pub enum PortType {
    /// With its name in Rust, and its range.
    Whole(&'static str, i128, i128),
    Real(&'static str),
    Flag,
    Text,
    List(Box<PortType>),
    /// The last name of its path.
    Other(String),
}

macro_rules! whole {
    ($Type:ty) => {
        PortType::Whole(stringify!($Type), <$Type>::MIN.into(), <$Type>::MAX.into())
    };
}

impl PortType {
    /// From its name in C++, or in Rust as a palette has it. `None` if that says nothing.
    pub fn named(name: &str) -> Option<Self> {
        // Editors spell out default arguments, as in `std::vector<int, std::allocator<int> >`.
        let (path, arguments) = name.split_once('<').unwrap_or((name, ""));
        let last = path.rsplit("::").next()?.trim();
        Some(match last.trim_end_matches('_') {
            "int8_t" | "signed char" | "i8" => whole!(i8),
            "uint8_t" | "unsigned char" | "u8" => whole!(u8),
            "int16_t" | "short" | "i16" => whole!(i16),
            "uint16_t" | "unsigned short" | "u16" => whole!(u16),
            "int32_t" | "int" | "i32" => whole!(i32),
            "uint32_t" | "unsigned" | "unsigned int" | "u32" => whole!(u32),
            "int64_t" | "long" | "long long" | "i64" => whole!(i64),
            "uint64_t" | "size_t" | "unsigned long" | "unsigned long long" | "u64" | "usize" | "milliseconds" => {
                whole!(u64)
            }
            "float" | "f32" => Self::Real("f32"),
            "double" | "f64" => Self::Real("f64"),
            "bool" => Self::Flag,
            "string" | "basic_string" | "String" => Self::Text,
            "vector" | "Vec" => Self::List(Self::named(arguments.split([',', '>']).next()?)?.into()),
            "" | "Any" | "AnyTypeAllowed" | "void" => return None,
            "shared_ptr" | "unique_ptr" | "optional" => Self::named(arguments.trim_end_matches(['>', ' ']))?,
            other => Self::Other(other.into()),
        })
    }

    pub fn of_scalar(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Number => Self::Real("f64"),
            Scalar::Flag => Self::Flag,
            Scalar::Text => Self::Text,
        }
    }

    pub fn rust_name(&self) -> String {
        match self {
            Self::Whole(name, ..) | Self::Real(name) => (*name).into(),
            Self::Flag => "bool".into(),
            Self::Text => "String".into(),
            Self::List(item) => format!("Vec<{}>", item.rust_name()),
            Self::Other(name) => name.clone(),
        }
    }

    /// Whether scripts can compute with it.
    pub fn is_scalar(&self) -> bool {
        !matches!(self, Self::List(_) | Self::Other(_))
    }

    /// Of the user's own types, nothing is known.
    pub fn may_take(&self, text: &str) -> bool {
        let reading = Reading::of([text]);
        match self {
            Self::Whole(_, least, most) => reading.whole.is_some_and(|(low, high)| *least <= low && high <= *most),
            Self::Real(_) => reading.is_real,
            Self::Flag => reading.is_flag,
            Self::List(item) => literal::items(text).all(|text| item.may_take(text)),
            Self::Text | Self::Other(_) => true,
        }
    }
}

pub fn model_port<'a>(project: &'a Project, port: &PortUse<'_>) -> Option<&'a ModelPort> {
    project.node_models.get(port.node)?.port(&port.attribute.name)
}

pub fn type_of(port: &ModelPort) -> Option<PortType> {
    PortType::named(port.type_name.as_deref()?)
}
