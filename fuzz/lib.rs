//! What every fuzz target checks.

#[path = "../statements/tests/statements/ods_file.rs"]
pub mod ods_file;
#[path = "../statements/tests/statements/pdf_file.rs"]
pub mod pdf_file;

use lienzo_shared::{Date, Lang, limits};
use lienzo_statements::Options;

/// Reads `data` behind a `signature`, which keeps the fuzzer inside one format's parser. Whatever comes
/// out must be fit to store, or be a refusal that can be told.
pub fn read(signature: &str, data: &[u8]) {
    let file = [signature.as_bytes(), data].concat();
    match lienzo_statements::read(file, &Options::new(Date::constant(2026, 12, 15))) {
        Ok(statements) => {
            for row in statements.iter().flat_map(|statement| &statement.rows) {
                assert!((limits::FIRST_YEAR..=limits::LAST_YEAR).contains(&row.date.year()));
                assert!(!row.description.contains(char::is_control));
            }
        }
        Err(refusal) => assert!(!refusal.cause.message(Lang::Es).contains(char::is_control)),
    }
}
