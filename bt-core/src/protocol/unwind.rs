use bt_macros::tick_path;

/// Runs `body`, and `mend` only if a panic leaves it. The ordinary path pays nothing.
#[tick_path]
pub(crate) fn on_unwind<S, T>(state: S, body: impl FnOnce(&mut S) -> T, mend: impl FnMut(&mut S)) -> T {
    struct Armed<S, F: FnMut(&mut S)>(S, F);

    impl<S, F: FnMut(&mut S)> Drop for Armed<S, F> {
        fn drop(&mut self) {
            self.1(&mut self.0);
        }
    }

    let mut armed = Armed(state, mend);
    let result = body(&mut armed.0);
    core::mem::forget(armed);
    result
}
