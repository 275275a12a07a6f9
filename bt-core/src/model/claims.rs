//! Looks for conflicts over actuators, and for places that a suspension loses, where the macro cannot see: in subtrees and in types.
//! All of it runs in constants, and only for a tree where that could matter.

use super::{Holder, List, Message, Rivalry, Role, Row, STANDINGS, Stake, Staked, Table, are_equal};

const MOST_ACTUATORS: usize = 128;

#[derive(Clone, Copy)]
struct Claim {
    actuator: &'static str,
    node: &'static Row,
    /// The subtree of the outermost table that holds it.
    within: Option<&'static Row>,
    can_run: bool,
}

/// What an outer tree's checks must know of a tree.
pub struct Claims {
    /// One claim to each actuator, and one that can run if there is any.
    list: [Option<Claim>; MOST_ACTUATORS],
    length: usize,
    /// For each standing of the root, a node that then loses its place.
    losers: [Option<&'static Row>; STANDINGS],
}

/// The claims of each subtree beneath some nodes, in reading order.
pub type Subtrees = List<Claims>;

impl Claims {
    pub const NONE: Self = Self { list: [None; MOST_ACTUATORS], length: 0, losers: [None; STANDINGS] };

    #[must_use]
    pub const fn of_tree<T: Table>(subtrees: &Subtrees) -> Self {
        let (mut claims, mut standing) = (Self::of(T::ROWS, T::HOLDERS, subtrees), 0);
        while standing < STANDINGS {
            if let Some((loser, _)) = loser(T::ROWS, T::STAKES, standing, subtrees) {
                claims.losers[standing] = Some(loser);
            }
            standing += 1;
        }
        claims
    }

    /// The first that the macro could not see.
    #[must_use]
    pub const fn mistake<T: Table>(subtrees: &Subtrees) -> Option<Message> {
        let Some((loser, subtree)) = loser(T::ROWS, T::STAKES, 0, subtrees) else {
            return Self::conflict(T::ROWS, T::HOLDERS, T::RIVALRIES, subtrees);
        };
        let mut message = Message::of(&["a suspension would make a loop, a count or a `timeout` start over\n  "]);
        name(&mut message, loser);
        message.push(", in ");
        name(&mut message, subtree);
        message.push(bt_macros::lost_place_help!());
        Some(message)
    }

    #[must_use]
    pub const fn of(rows: &'static [Row], mut holders: &[Holder], subtrees: &Subtrees) -> Self {
        let mut claims = Self::NONE;
        while let [holder, later @ ..] = holders {
            let node = &rows[holder.row];
            // Only its type tells that a node of the XML is a condition.
            let can_run = holder.can_run && !matches!(node.kind.role, Role::Question);
            let [mut written, mut of_type] = holder.actuators;
            while let ([actuator, rest @ ..], others) | (others @ [], [actuator, rest @ ..]) = (written, of_type) {
                claims.add(Claim { actuator, node, within: None, can_run });
                (written, of_type) = (rest, others);
            }
            if let Some(number) = holder.subtree
                && let Some(inner) = subtrees.get(number)
            {
                claims.add_all(inner, Some(node));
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
        subtrees: &Subtrees,
    ) -> Option<Message> {
        if rivalries.is_empty() || Self::of(rows, holders, subtrees).length == 0 {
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

/// The first node that loses its place if the root has this standing, and the row of this table that it is or lies in.
const fn loser(
    rows: &'static [Row],
    mut stakes: &[Stake],
    standing: usize,
    subtrees: &Subtrees,
) -> Option<(&'static Row, &'static Row)> {
    while let [Stake { row, what }, later @ ..] = stakes {
        match *what {
            Staked::Limit(loses) if loses[standing] => return Some((&rows[*row], &rows[*row])),
            Staked::Limit(_) => {}
            Staked::Subtree(number, standings) => {
                if let Some(inner) = subtrees.get(number)
                    && let Some(loser) = inner.losers[standings[standing]]
                {
                    return Some((loser, &rows[*row]));
                }
            }
        }
        stakes = later;
    }
    None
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
