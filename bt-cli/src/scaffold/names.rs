use std::collections::BTreeSet;

use heck::{ToSnakeCase, ToUpperCamelCase};

/// Gives out identifiers, each once.
pub struct Names(BTreeSet<String>);

impl Names {
    pub fn without(taken: &str) -> Self {
        Self(taken.split_whitespace().map(String::from).collect())
    }

    /// `wish` itself, if that can be.
    pub fn for_type(&mut self, wish: &str) -> String {
        let is_plain = wish.starts_with(char::is_uppercase) && wish.chars().all(char::is_alphanumeric);
        self.free(&if is_plain { wish.into() } else { wish.to_upper_camel_case() }, "Node", "", &[""])
    }

    /// The name must be free with each of the `prefixes` too.
    pub fn for_value(&mut self, wish: &str, prefixes: &[&str]) -> String {
        self.free(&wish.to_snake_case(), "key_", "_", prefixes)
    }

    fn free(&mut self, wish: &str, filler: &str, joint: &str, prefixes: &[&str]) -> String {
        // syn takes `gen` for a name, as older editions did.
        let is_identifier = |name: &str| syn::parse_str::<syn::Ident>(name).is_ok() && name != "gen";
        let ascii: String = wish.chars().filter(char::is_ascii_alphanumeric).collect();
        let stem = [wish.to_owned(), format!("{wish}{joint}")].into_iter().find(|name| is_identifier(name));
        let stem = stem.unwrap_or_else(|| format!("{filler}{ascii}"));
        let forms = |name: &str| {
            prefixes.iter().flat_map(|prefix| [format!("{prefix}{name}"), format!("{name}_mut")]).collect::<Vec<_>>()
        };
        let mut names =
            (1..=usize::MAX).map(|count| if count == 1 { stem.clone() } else { format!("{stem}{joint}{count}") });
        let name = names.find(|name| forms(name).iter().all(|form| !self.0.contains(form))).unwrap_or_default();
        self.0.extend(forms(&name));
        name
    }
}
