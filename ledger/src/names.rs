//! The names that people give to their records.

use lienzo_shared::{domain::untrusted::printable, limits};

use crate::{Result, Violation};

/// A name as it is stored, unless it is empty or too long.
pub(crate) fn checked_name(name: &str) -> Result<String> {
    let most = limits::NAME_CHARS;
    Some(printable(name))
        .filter(|name| (1..=most).contains(&name.chars().count()))
        .ok_or(Violation::NameLength { most }.into())
}
