//! Looks for conflicts over actuators where the macro cannot see: in subtrees, and in the types that XML names. All of it
//! runs in constants, and only for a tree with such a node among rivals.

use super::{Holder, Message, Rivalry, Role, Row, are_equal};

const MOST_ACTUATORS: usize = 128;

#[derive(Clone, Copy)]
struct Claim {
    actuator: &'static str,
    node: &'static Row,
    /// The subtree of the outermost table that holds it.
    within: Option<&'static Row>,
    can_run: bool,
}

/// One claim to each actuator, and one that can run if there is any.
pub struct Claims {
    list: [Option<Claim>; MOST_ACTUATORS],
    length: usize,
}

/// The claims of each subtree beneath some nodes, in reading order.
#[derive(Clone, Copy)]
pub struct Subtrees {
    count: usize,
    only: Option<&'static Claims>,
    parts: &'static [Self],
}

impl Subtrees {
    pub const NONE: Self = Self { count: 0, only: None, parts: &[] };

    #[must_use]
    pub const fn one(claims: &'static Claims) -> Self {
        Self { count: 1, only: Some(claims), parts: &[] }
    }

    #[must_use]
    pub const fn of_all(parts: &'static [Self]) -> Self {
        let (mut count, mut rest) = (0, parts);
        while let [part, later @ ..] = rest {
            (count, rest) = (count + part.count, later);
        }
        Self { count, only: None, parts }
    }

    const fn get(self, mut number: usize) -> &'static Claims {
        let (mut only, mut parts) = (self.only, self.parts);
        while let [part, later @ ..] = parts {
            if number < part.count {
                (only, parts) = (part.only, part.parts);
            } else {
                (number, parts) = (number - part.count, later);
            }
        }
        if let Some(claims) = only { claims } else { &Claims::NONE }
    }
}

impl Claims {
    pub const NONE: Self = Self { list: [None; MOST_ACTUATORS], length: 0 };

    #[must_use]
    pub const fn of(rows: &'static [Row], mut holders: &[Holder], subtrees: Subtrees) -> Self {
        let mut claims = Self::NONE;
        while let [holder, later @ ..] = holders {
            let (node, mut actuators) = (&rows[holder.row], holder.actuators);
            while let [actuator, rest @ ..] = actuators {
                // Only its type tells that a node of the XML is a condition.
                let can_run = holder.can_run && !matches!(node.kind.role, Role::Question);
                claims.add(Claim { actuator, node, within: None, can_run });
                actuators = rest;
            }
            if let Some(number) = holder.subtree {
                claims.add_all(subtrees.get(number), Some(node));
            }
            holders = later;
        }
        claims
    }

    /// The first that the rivalries allow.
    #[must_use]
    pub const fn conflict(
        rows: &'static [Row],
        holders: &[Holder],
        mut rivalries: &[Rivalry],
        subtrees: Subtrees,
    ) -> Option<Message> {
        if Self::of(rows, holders, subtrees).length == 0 {
            return None;
        }
        while let [rivalry, rest @ ..] = rivalries {
            let (mut leaders, mut sides) = (Self::NONE, rivalry.sides);
            while let [side, later @ ..] = sides {
                let own = Self::of(rows, holders.split_at(side.end).0.split_at(side.start).1, subtrees);
                let mut claims = own.list.as_slice();
                while let (true, [Some(claim), others @ ..]) = (side.follows, claims) {
                    if let (true, Some(Some(leader))) = (
                        claim.can_run || !rivalry.needs_running,
                        leaders.list.split_at(leaders.position(claim)).1.first(),
                    ) {
                        return Some(explain(leader, claim, rivalry.help));
                    }
                    claims = others;
                }
                if side.leads {
                    leaders.add_all(&own, None);
                }
                sides = later;
            }
            rivalries = rest;
        }
        None
    }

    /// Of the claim to the same actuator, or else the length.
    const fn position(&self, claim: &Claim) -> usize {
        let (mut position, mut claims) = (0, self.list.as_slice());
        while let [Some(known), later @ ..] = claims
            && !are_equal(known.actuator, claim.actuator)
        {
            (position, claims) = (position + 1, later);
        }
        position
    }

    const fn add(&mut self, claim: Claim) {
        let position = self.position(&claim);
        assert!(position < MOST_ACTUATORS, "a tree can name 128 actuators; give one name to those that act together");
        match self.list[position] {
            None => self.length += 1,
            Some(known) if known.can_run || !claim.can_run => return,
            Some(_) => {}
        }
        self.list[position] = Some(claim);
    }

    const fn add_all(&mut self, others: &Self, within: Option<&'static Row>) {
        let mut claims = others.list.as_slice();
        while let [Some(claim), later @ ..] = claims {
            self.add(if within.is_some() { Claim { within, ..*claim } } else { *claim });
            claims = later;
        }
    }
}

const fn explain(first: &Claim, second: &Claim, help: &str) -> Message {
    let mut message = Message::of(&["two nodes can command `", first.actuator, "` at once"]);
    let mut claims: &[(&str, &Claim)] = &[("\n  first: ", first), ("\n  second: ", second)];
    while let [(heading, claim), rest @ ..] = claims {
        message.push(heading);
        name(&mut message, claim.node);
        if let Some(subtree) = claim.within {
            message.push(", in ");
            name(&mut message, subtree);
        }
        claims = rest;
    }
    message.push("\nhelp: ");
    message.push(help);
    message
}

const fn name(message: &mut Message, node: &Row) {
    const LONGEST: usize = 40;
    let (quote, text) = if let Some(label) = node.label { ("\"", label) } else { ("`", node.source) };
    let mut length = if text.len() > LONGEST { LONGEST } else { text.len() };
    while !text.is_char_boundary(length) {
        length -= 1;
    }
    let ellipsis = if length < text.len() { "…" } else { "" };
    message.push(Message::of(&[quote, text.split_at(length).0, ellipsis, quote, " at ", node.file, ":"]).as_str());
    message.push_number(node.line);
}
