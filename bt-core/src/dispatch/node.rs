//! One node: its logic, of the type `$P`, with what stands beside it, `$K`. Its `$link` is of the type `To`.
//!
//! What every tree needs of every node is a macro. rustc compiles a generic function once more for each node, under a
//! name that spells out all beneath it, and that is most of the time that a large tree takes to build.

use crate::archive::Life;
use crate::model::Event;
use crate::protocol::{
    AnyLink, Children, Cut, Fails, Forecast, Link, Logic, Memory, Runs, Search, Siblings, Variables,
};

/// `$env` is the parent's, which the node borrows. `$is_heavy` speaks of the node and its siblings.
macro_rules! tick {
    ($P:ty, $K:ty, $is_heavy:expr, $logic:expr, $beside:expr, $entry:expr, $context:expr, $env:ident, $link:expr) => {{
        let first = $env.link;
        if To::LISTENS {
            $link.report($crate::model::Event::Tick);
            $env.link = $link.past(1);
        }
        let entry = if <$P>::HAS_STEPS && matches!($env.pickup, $crate::protocol::Pickup::CleanedUp) {
            $crate::protocol::Entry::Start
        } else {
            $entry
        };
        let answer = if !$crate::dispatch::inlining::Weight::<$K>::IS_TINY && $is_heavy {
            $crate::dispatch::inlining::tick_apart(
                &mut $logic,
                &mut $beside,
                entry,
                $context,
                $env.locals,
                $env.link,
                $env.pickup,
            )
        } else {
            $logic.tick(&mut $beside, entry, $context, $env)
        };
        if To::LISTENS {
            $env.link = first;
            $link.report_answer(answer);
        }
        answer
    }};
}

/// Follows the running branches down. The node must be in a run. `$first` reports the halt, and gives the first child's link.
macro_rules! cut {
    ($P:ty, $K:ty, $logic:expr, $beside:expr, $cut:expr, $context:expr, $locals:expr, $first:expr) => {{
        let cut = if <$P>::HAS_STEPS { $cut.at_steps() } else { $cut };
        let discards = matches!(cut, $crate::protocol::Cut::Discard);
        if !discards {
            let first = $first;
            if <$K>::HAS_NODES {
                let (mut running, beneath) = ($logic.running(), $logic.pass_on(cut));
                while let Some(child) = running {
                    $beside.cut(child, beneath, $context, $locals, first);
                    running = $logic.running_after(child);
                }
                $logic.was_cut(cut);
            }
            if cut.stops_timers() {
                $logic.stop_timer($context, $locals);
            }
            if <$P>::ENDS {
                $logic.end(&mut $beside, cut, $context, $locals, first);
            }
        }
        if discards || (<$P>::HOLDS_VALUE && !cut.keeps_place()) {
            $crate::dispatch::node::forget!($P, $K, $logic, $beside, $crate::protocol::Forget::VALUES, $locals);
        }
    }};
}

/// Tells the observer that the node of `$link` is halted, and gives its first child's link.
macro_rules! report_halt {
    ($link:expr) => {
        if To::LISTENS {
            $link.report($crate::model::Event::Halt);
            $link.past(1)
        } else {
            $link
        }
    };
}

/// See `Children::settle`.
macro_rules! settle {
    ($P:ty, $K:ty, $logic:expr, $beside:expr, $context:expr, $locals:expr, $link:expr) => {{
        let first = if To::LISTENS { $link.past(1) } else { $link };
        let halt = $crate::protocol::Cut::Halt;
        if <$P>::SUSPENDS && $logic.owes_end() {
            $crate::dispatch::node::cut_own_run(&mut $logic, &mut $beside, halt, $context, $locals, first);
        }
        if <$K>::HAS_NODES {
            $beside.settle($context, $locals, first, &[]);
        }
        if <$P>::ENDS && $logic.owes_end() {
            // A parent's halt would have had to be reported before its children's.
            if To::LISTENS && !<$K>::HAS_NODES {
                $link.report($crate::model::Event::Halt);
            }
            $logic.end(&mut $beside, halt, $context, $locals, first);
        }
    }};
}

/// Inner values are dropped before outer ones, as in a block.
macro_rules! forget {
    ($P:ty, $K:ty, $logic:expr, $beside:expr, $what:expr, $variables:expr) => {{
        use $crate::protocol::Forget;
        let beneath =
            if <$P>::HOLDS_VALUE && $what.has(Forget::VALUES) { $what.and(Forget::SUSPENSIONS) } else { $what };
        if <$K>::HAS_NODES && !(<$P>::SUSPENDS && $logic.holds_suspension() && !beneath.has(Forget::SUSPENSIONS)) {
            $beside.forget(beneath, $variables);
        }
        $logic.forget($what, $variables);
    }};
}

/// `$method` is `transfer` or `transfer_memory`, and `$reach` what that takes before the archive.
macro_rules! transfer {
    ($P:ty, $K:ty, $life:expr, $archive:ident, $logic:expr, $beside:expr, $method:ident($($own:expr),*) ($($reach:expr),+)) => {{
        let life = if <$P>::HAS_STEPS { $life.at_steps() } else { $life };
        $archive.enter(life, <$K>::COUNT, const { $crate::dispatch::inlining::traits_of_node::<$P, $K>().runners > 0 });
        $logic.$method($($own,)* $($reach,)+ $archive);
        if <$K>::HAS_NODES {
            $beside.$method(&$crate::dispatch::node::parent(&$logic, life), $($reach,)+ $archive);
        }
    }};
}

pub(super) use {cut, forget, report_halt, settle, tick, transfer};

/// A closure that is written here is compiled once for each keyword, and not for each node.
pub fn parent(logic: &impl Memory, life: Life) -> impl Fn(usize) -> Life {
    move |child| logic.life_of(child, life)
}

/// `cut!`, for the few nodes that need it elsewhere than in their parent. `first` is the first child's link.
#[inline]
pub fn cut_own_run<C, L: Variables, P: Logic<C, L, K>, K: Children<C, L>>(
    logic: &mut P,
    beside: &mut K,
    cut: Cut,
    context: &mut C,
    locals: &mut L,
    first: impl Link,
) {
    cut!(P, K, logic, *beside, cut, context, locals, first);
}

/// Whether a timer is counting in this node, which is running, or beneath it.
#[inline]
pub fn is_timing<P: Memory, K: Siblings>(logic: &P, children: &K) -> bool {
    let mut running = if K::HAS_NODES { logic.running() } else { None };
    while let Some(child) = running {
        if children.is_timing(child) {
            return true;
        }
        running = logic.running_after(child);
    }
    logic.is_timing()
}

/// `cut!`, for a running node that needs no context: nothing in it owes an end, or has a timer to stop.
#[inline]
pub fn stand_down<P: Memory, K: Siblings>(
    logic: &mut P,
    children: &mut K,
    cut: Cut,
    variables: &mut impl Variables,
    link: AnyLink<'_>,
) {
    let cut = if P::HAS_STEPS { cut.at_steps() } else { cut };
    if let Some(link) = link {
        link.report(Event::Halt);
    }
    if K::HAS_NODES {
        let mut running = logic.running();
        while let Some(child) = running {
            children.stand_down(child, cut, variables, link.map(|link| link.past(1)));
            running = logic.running_after(child);
        }
        logic.was_cut(cut);
    }
    if P::HOLDS_VALUE && !cut.keeps_place() {
        forget!(P, K, logic, children, Forget::VALUES, variables);
    }
}

/// See `Children::forecast`.
#[inline]
pub fn forecast<C, L, P: Logic<C, L, K>, K: Children<C, L>>(
    logic: &mut P,
    children: &mut K,
    is_sure: bool,
    context: &mut C,
    locals: &mut L,
) -> Forecast {
    if const { matches!(P::FAILS, Fails::Unpredictably) } {
        return if matches!(P::RUNS, Runs::Never) { Forecast::Instant } else { Forecast::Unknown };
    } else if logic.holds_suspension() {
        return Forecast::Unknown;
    } else if logic.is_cooling(context, locals) {
        return Forecast::Cooling;
    }
    let mut overall = if matches!(P::FAILS, Fails::WithEveryChild) { Forecast::Cooling } else { Forecast::Instant };
    for child in 0..K::COUNT {
        let is_sure = is_sure && (child == 0 || overall == Forecast::Cooling);
        match (children.forecast(child, is_sure, context, locals), P::FAILS) {
            (Forecast::Unknown, _) => return Forecast::Unknown,
            (Forecast::Cooling, Fails::WithAnyChild) => return Forecast::Cooling,
            (Forecast::Cooling, _) => {}
            (Forecast::Instant, _) => overall = Forecast::Instant,
        }
    }
    overall
}

pub fn search(logic: &impl Memory, children: &impl Siblings, life: Life, search: &mut Search) {
    if search.enters(1 + children.size(), life, &|| logic.owes_end() || children.owes_end()) {
        children.search(&parent(logic, life), search);
    }
}
