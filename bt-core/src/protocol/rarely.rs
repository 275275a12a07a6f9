use bt_macros::tick_path;

/// Gives `condition`, and tells LLVM to keep the code for `true` out of an ordinary tick's way.
#[tick_path]
pub(crate) fn is_rarely(condition: bool) -> bool {
    #[cold]
    #[inline]
    fn cold() {}

    if condition {
        cold();
    }
    condition
}
