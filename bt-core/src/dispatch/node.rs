//! One node: its logic, of the type `$P`, with what stands beside it, `$K`. Its `$link` is of the type `To`.
//!
//! What every tree needs of every node is a macro. rustc compiles a generic function once more for each node, under a
//! name that spells out all beneath it, and that is most of the time that a large tree takes to build.

use crate::model::Event;
use crate::protocol::{AnyLink, Link, Memory, Search, Siblings};

/// `$env` is the parent's, which the node borrows. `$is_heavy` speaks of the node and its siblings.
macro_rules! tick {
    ($K:ty, $is_heavy:expr, $logic:expr, $beside:expr, $entry:expr, $context:expr, $env:ident, $link:expr) => {{
        let first = $env.link;
        if To::LISTENS {
            $link.report($crate::model::Event::Tick);
            $env.link = $link.past(1);
        }
        let answer = if !$crate::dispatch::inlining::Weight::<$K>::IS_TINY && $is_heavy {
            $crate::dispatch::inlining::tick_apart(&mut $logic, &mut $beside, $entry, $context, $env.locals, $env.link)
        } else {
            $logic.tick(&mut $beside, $entry, $context, $env)
        };
        if To::LISTENS {
            $env.link = first;
            $link.report_answer(answer);
        }
        answer
    }};
}

/// Follows the running branches down. The node must be running.
macro_rules! halt {
    ($P:ty, $K:ty, $logic:expr, $beside:expr, $context:expr, $locals:expr, $link:expr) => {{
        let mut first = $link;
        if To::LISTENS {
            $link.report($crate::model::Event::Halt);
            first = $link.past(1);
        }
        if <$K>::HAS_NODES {
            let mut running = $logic.running();
            while let Some(child) = running {
                $beside.halt(child, $context, $locals, first);
                running = $logic.running_after(child);
            }
            $logic.halted();
        }
        if <$P>::ENDS {
            $logic.end(&mut $beside, $context, $locals, first);
        }
    }};
}

/// See `Children::settle`.
macro_rules! settle {
    ($P:ty, $K:ty, $logic:expr, $beside:expr, $context:expr, $locals:expr, $link:expr) => {{
        let first = if To::LISTENS { $link.past(1) } else { $link };
        if <$K>::HAS_NODES {
            $beside.settle($context, $locals, first, &[]);
        }
        if <$P>::ENDS && $logic.owes_end() {
            // A parent's halt would have had to be reported before its children's.
            if To::LISTENS && !<$K>::HAS_NODES {
                $link.report($crate::model::Event::Halt);
            }
            $logic.end(&mut $beside, $context, $locals, first);
        }
    }};
}

macro_rules! forget {
    ($K:ty, $logic:expr, $beside:expr, $what:expr) => {{
        if <$K>::HAS_NODES {
            $beside.forget($what);
        }
        $logic.forget($what);
    }};
}

pub(super) use {forget, halt, settle, tick};

/// Halts a node that owes no end.
#[inline]
pub fn stand_down<K: Siblings>(logic: &mut impl Memory, children: &mut K, link: AnyLink<'_>) {
    if let Some(link) = link {
        link.report(Event::Halt);
    }
    if K::HAS_NODES {
        let mut running = logic.running();
        while let Some(child) = running {
            children.stand_down(child, link.map(|link| link.past(1)));
            running = logic.running_after(child);
        }
        logic.halted();
    }
}

pub fn search(children: &impl Siblings, search: &mut Search) {
    if search.enters(1 + children.size()) {
        children.search(search);
    }
}
