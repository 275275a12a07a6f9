//! Control: your own composite, from a value that implements [`Control`].
//!
//! The value only chooses which children to tick. The library halts each running child that was not
//! ticked, and all of them when the node finishes or is halted.
//!
//! ```
//! use bt_core::{Children, Control, prelude::*};
//!
//! /// Runs the child whose number is in the context.
//! struct Pick;
//!
//! impl Control<usize> for Pick {
//!     fn tick(&mut self, children: &mut impl Children<usize>) -> Status {
//!         let index = *children.context();
//!         children.tick(index)
//!     }
//! }
//!
//! let mut tree = tree! { control(Pick) { always_running, always_success } };
//! assert_eq!(tree.tick(&mut 0), Status::Running);
//! assert_eq!(tree.tick(&mut 1), Status::Success); // and the first child is halted
//! ```

use bt_macros::tick_path;

use crate::protocol::{Answer, Children, Entry, Env, Link, Logic, Memory};
use crate::state::{Bits, Outputs, Supervised};
use crate::traits::Control;

#[doc(hidden)]
#[derive(Clone)]
pub struct Node<const BYTES: usize, T> {
    pub(crate) control: T,
    running: Bits<BYTES>,
}

#[tick_path]
impl<const BYTES: usize, T> Node<BYTES, T> {
    pub fn new(control: T) -> Self {
        Self { control, running: Bits::EMPTY }
    }

    pub(crate) fn steer<C, L, K: Children<C, L>, To: Link, O: Outputs<L>>(
        &mut self,
        children: &mut K,
        entry: Entry,
        context: &mut C,
        env: &mut Env<L, To>,
    ) -> Answer
    where
        T: Control<C>,
    {
        if entry.starts() {
            self.running = Bits::EMPTY;
            self.control.start(context);
        }
        let mut children = Supervised::<BYTES, C, L, K, To, O>::new(children, entry, context, env, &mut self.running);
        let status = self.control.tick(&mut children);
        children.finish(status.is_running());
        Answer::of(status)
    }
}

#[tick_path]
impl<C, L, K, const BYTES: usize, T: Control<C>> Logic<C, L, K> for Node<BYTES, T> {
    fn tick(&mut self, children: &mut K, entry: Entry, context: &mut C, env: &mut Env<L, impl Link>) -> Answer
    where
        K: Children<C, L>,
    {
        self.steer::<C, L, K, _, ()>(children, entry, context, env)
    }
}

#[tick_path]
impl<const BYTES: usize, T> Memory for Node<BYTES, T> {
    const TELLS_AGAIN: bool = true;

    fn running(&self) -> Option<usize> {
        self.running.first_from(0)
    }

    fn running_after(&self, child: usize) -> Option<usize> {
        self.running.first_from(child + 1)
    }
}
