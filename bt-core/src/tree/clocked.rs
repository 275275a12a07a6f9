use core::time::Duration;

/// A part of a context, and the time: what a tree with the line `clock = inherited;` runs on.
///
/// Such a tree's leaves see only the part, and its time nodes read the outer tree's clock. `subtree(.., clock = inherited)`
/// puts the two together, so you name this type only in a signature, or to tick the tree alone.
///
/// ```
/// use bt_core::{Clocked, prelude::*};
/// use core::time::Duration;
///
/// struct Arm { raised: bool }
/// struct Robot { arm: Arm, now: Duration }
/// # impl Clock for Robot { fn now(&self) -> Duration { self.now } }
///
/// fn raise() -> impl for<'a> Tree<Clocked<'a, Arm>> {
///     tree! { context = Arm; clock = inherited; delay(2s) { effect(|arm| arm.raised = true) } }
/// }
///
/// let mut tree = tree! { context = Robot; subtree(raise(), context = |r| &mut r.arm, clock = inherited) };
/// let mut robot = Robot { arm: Arm { raised: false }, now: Duration::ZERO };
/// tree.tick(&mut robot);
/// robot.now = Duration::from_secs(2);
/// assert_eq!(tree.tick(&mut robot), Status::Success);
///
/// assert_eq!(raise().tick(&mut Clocked::new(&mut robot.arm, robot.now)), Status::Running);
/// ```
#[derive(Debug)]
pub struct Clocked<'a, Part> {
    pub(crate) part: &'a mut Part,
    pub(crate) now: Duration,
}

impl<'a, Part> Clocked<'a, Part> {
    /// The part, at the time `now`.
    #[inline]
    pub fn new(part: &'a mut Part, now: Duration) -> Self {
        Self { part, now }
    }
}
