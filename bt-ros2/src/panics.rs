use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs `work`. If that panics, the error is the panic's message.
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        message.unwrap_or("a panic with no message").into()
    })
}
