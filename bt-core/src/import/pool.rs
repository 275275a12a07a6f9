//! Lets the calls of a subtree share their code, and still have keys of their own.

use core::array;
use core::ops::{Index, IndexMut};

use bt_macros::tick_path;

use super::errors::{Fault, OrFault, Spot};

/// Values that the same code reaches in different calls. An index is clamped, which leaves no way to panic.
#[derive(Clone)]
pub struct Pool<T, const N: usize>(pub [T; N]);

impl<T: Default, const N: usize> Default for Pool<T, N> {
    fn default() -> Self {
        Self(array::from_fn(|_| T::default()))
    }
}

#[tick_path]
impl<T, const N: usize> Pool<T, N> {
    /// Generated code only asks for two that differ, so it never gets the fault.
    pub fn both(&mut self, first: usize, second: usize, spot: &'static Spot) -> OrFault<[&mut T; 2]> {
        self.0.get_disjoint_mut([first, second]).map_err(|_| Fault::unset(spot))
    }

    fn clamped(index: usize) -> usize {
        if index < N { index } else { 0 }
    }
}

#[tick_path]
impl<T, const N: usize> Index<usize> for Pool<T, N> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.0[Self::clamped(index)]
    }
}

#[tick_path]
impl<T, const N: usize> IndexMut<usize> for Pool<T, N> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.0[Self::clamped(index)]
    }
}
