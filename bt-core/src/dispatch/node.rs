//! One node: its logic, of the type `$P`, with what stands beside it, `$K`. Its `$link` is of the type `To`.
//!
//! What every tree needs of every node is a macro. rustc compiles a generic function once more for each node, under a
//! name that spells out all beneath it, and that is most of the time that a large tree takes to build.

use crate::archive::Life;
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
            $crate::dispatch::inlining::tick_apart(
                &mut $logic,
                &mut $beside,
                $entry,
                $context,
                $env.locals,
                $env.link,
                $env.pickup,
            )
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

/// The same, but each node keeps its place.
macro_rules! suspend {
    ($P:ty, $K:ty, $logic:expr, $beside:expr, $context:expr, $locals:expr, $link:expr) => {{
        $link.report($crate::model::Event::Halt);
        let first = $link.past(1);
        if <$K>::HAS_NODES {
            let mut running = $logic.running();
            while let Some(child) = running {
                $beside.suspend(child, $context, $locals, first);
                running = $logic.running_after(child);
            }
            $logic.suspended();
        }
        $logic.stop_timer($context, $locals);
        if <$P>::ENDS && $logic.owes_end() {
            $logic.end(&mut $beside, $context, $locals, first);
        }
    }};
}

/// See `Children::settle`.
macro_rules! settle {
    ($P:ty, $K:ty, $logic:expr, $beside:expr, $context:expr, $locals:expr, $link:expr) => {{
        let first = if To::LISTENS { $link.past(1) } else { $link };
        if <$P>::SUSPENDS && $logic.owes_end() {
            $logic.end(&mut $beside, $context, $locals, first);
        }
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
    ($P:ty, $K:ty, $logic:expr, $beside:expr, $what:expr) => {{
        if <$K>::HAS_NODES && !(<$P>::SUSPENDS && $logic.shields($what)) {
            $beside.forget($what);
        }
        $logic.forget($what);
    }};
}

/// `$method` is `transfer` or `transfer_memory`, and `$reach` what that takes before the archive.
macro_rules! transfer {
    ($P:ty, $K:ty, $life:expr, $archive:ident, $logic:expr, $beside:expr, $method:ident($($own:expr),*) ($($reach:expr),+)) => {{
        let life = $life;
        $archive.enter(life, <$K>::COUNT, const { $crate::dispatch::inlining::traits_of_node::<$P, $K>().runners > 0 });
        $logic.$method($($own,)* $($reach,)+ $archive);
        if <$K>::HAS_NODES {
            $beside.$method(&$crate::dispatch::node::parent(&$logic, life), $($reach,)+ $archive);
        }
    }};
}

pub(super) use {forget, halt, settle, suspend, tick, transfer};

/// A closure that is written here is compiled once for each keyword, and not for each node.
pub fn parent(logic: &impl Memory, life: Life) -> impl Fn(usize) -> Life {
    move |child| logic.life_of(child, life)
}

/// Halts or suspends a node that needs no context for that.
#[inline]
pub fn stand_down<K: Siblings>(logic: &mut impl Memory, children: &mut K, link: AnyLink<'_>, suspends: bool) {
    if let Some(link) = link {
        link.report(Event::Halt);
    }
    if K::HAS_NODES {
        let mut running = logic.running();
        while let Some(child) = running {
            children.stand_down(child, link.map(|link| link.past(1)), suspends);
            running = logic.running_after(child);
        }
        if suspends { logic.suspended() } else { logic.halted() }
    }
}

pub fn search(children: &impl Siblings, search: &mut Search) {
    if search.enters(1 + children.size()) {
        children.search(search);
    }
}
