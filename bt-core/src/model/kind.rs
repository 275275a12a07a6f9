//! What exports and observers know of each keyword. The facts are in `bt-syntax`'s table, whose
//! columns these types repeat.

#[derive(Debug, PartialEq, Eq)]
pub struct Kind {
    pub keyword: &'static str,
    pub role: Role,
    pub blame: Blame,
    #[cfg(feature = "xml")]
    pub element: xml::Element,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Question,
    Work,
    Filler,
    Subtree,
    Control,
    Decorator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    LatestFailure,
    FirstFailure,
    FailsAnyway,
    FailsAfterSuccess,
}

#[cfg(feature = "xml")]
pub mod xml {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Element {
        BuiltIn(&'static str, &'static [Port]),
        Declared(&'static str, &'static [Port]),
        UsersOwn,
    }

    #[derive(Debug, PartialEq, Eq)]
    pub struct Port(pub &'static str, pub Format);

    /// All but `Fixed` name the parameter that gives the value.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Format {
        Count(&'static str),
        Milliseconds(&'static str),
        NonzeroMilliseconds(&'static str),
        Hertz(&'static str),
        Flag(&'static str),
        Fixed(&'static str),
    }
}

/// A `static` for each keyword, under its name, and `ALL` of them.
pub mod kinds {
    #[cfg(feature = "xml")]
    use super::xml::{Element, Format, Port};
    use super::{Blame, Kind, Role};

    bt_macros::kinds!();
}
