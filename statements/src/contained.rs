//! Running other people's parsers, which may panic on a damaged file.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

use crate::{Cause, Refusal};

thread_local!(static CONTAINING: Cell<bool> = const { Cell::new(false) });

/// Turns a panic in `parse` into a refusal, and keeps its message off the terminal.
pub fn contained<T>(parse: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !CONTAINING.get() {
                report(info);
            }
        }));
    });
    CONTAINING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(parse));
    CONTAINING.set(false);
    outcome.unwrap_or_else(|_| Err(Cause::Damaged.into()))
}
