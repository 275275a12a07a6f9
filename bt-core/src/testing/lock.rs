use std::sync::{Mutex, MutexGuard, PoisonError};

/// A failed assertion elsewhere must not hide behind a poisoned lock.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
