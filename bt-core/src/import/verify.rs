//! Checks of the XML against the user's types. They run in constants, so `cargo check` reports them.

use crate::model::{Kind, Message, Need, PortInfo, Role, are_equal};

/// The edit distance of the first bytes of each, whatever their case. No library works one out in a constant.
const fn distance(left: &[u8], right: &[u8]) -> usize {
    const LONGEST: usize = 64;
    const fn least(a: usize, b: usize) -> usize {
        if a < b { a } else { b }
    }

    let (rows, columns) = (least(left.len(), LONGEST), least(right.len(), LONGEST));
    let mut costs = [0; LONGEST + 1];
    let mut row = 0;
    while row <= rows {
        let (above, mut column) = (costs, 0);
        while column <= columns {
            costs[column] = if row == 0 || column == 0 {
                row + column
            } else {
                let differs = !left[row - 1].eq_ignore_ascii_case(&right[column - 1]);
                least(above[column - 1] + differs as usize, 1 + least(above[column], costs[column - 1]))
            };
            column += 1;
        }
        row += 1;
    }
    costs[columns]
}

/// # Errors
///
/// If there is no such port: `mistake`, and then what to write.
#[expect(clippy::result_large_err, reason = "it runs in a constant")]
pub const fn port_index(ports: &[PortInfo], name: &str, mistake: &str) -> Result<usize, Message> {
    let mut index = 0;
    while index < ports.len() {
        if are_equal(ports[index].name, name) {
            return Ok(index);
        }
        index += 1;
    }
    let (mut rest, mut nearest, mut least) = (ports, None, name.len() / 3 + 2);
    let mut listing = Message::of(&[mistake, "remove it, or add the port to the type, which has"]);
    listing.push(if ports.is_empty() { " none" } else { ":" });
    while let [port, later @ ..] = rest {
        let distance = distance(port.name.as_bytes(), name.as_bytes());
        if distance < least {
            (nearest, least) = (Some(port.name), distance);
        }
        listing.push(" ");
        listing.push(port.name);
        rest = later;
    }
    Err(if let Some(nearest) = nearest { Message::of(&[mistake, "did you mean `", nearest, "`?"]) } else { listing })
}

/// The first required port that is not `given`, or `""`. Each says whether it is empty, and then counts only for text.
#[must_use]
pub const fn missing_port(ports: &[PortInfo], given: &[(&str, bool)]) -> &'static str {
    let (mut rest, mut missing) = (ports, "");
    while let [earlier @ .., port] = rest {
        let (mut is_met, mut attributes) = (!matches!(port.need, Need::Required), given);
        while let [(name, is_empty), later @ ..] = attributes {
            is_met |= are_equal(name, port.name) && (port.is_text || !*is_empty);
            attributes = later;
        }
        if !is_met {
            missing = port.name;
        }
        rest = earlier;
    }
    // Where a port is misspelt, that is the mistake.
    let mut attributes = given;
    while let ([(name, is_empty), later @ ..], false) = (attributes, missing.is_empty()) {
        if !*is_empty && port_index(ports, name, "").is_err() {
            return "";
        }
        attributes = later;
    }
    missing
}

#[must_use]
pub const fn takes_children(kind: &Kind, children: usize) -> bool {
    match kind.role {
        Role::Control => children > 0,
        Role::Decorator => children == 1,
        Role::Question | Role::Work | Role::Filler | Role::Subtree => children == 0,
    }
}

/// What the macro asks about, to learn whether a node's type is in scope.
pub struct Unknown;

/// `Default`, with a message of its own.
#[diagnostic::on_unimplemented(
    message = "the XML uses `{Self}`, which has no `Default`",
    label = "in this file",
    note = "derive `Default` for it, or say how to build it: `nodes {{ \"ID\" = {Self}::new(..) }}`"
)]
pub trait Buildable {
    fn built() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Buildable for T {
    fn built() -> Self {
        Self::default()
    }
}
