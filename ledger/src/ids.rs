//! Ids of records. They are short enough for a model to repeat cheaply, and all letters, so that none can
//! be mistaken for an account number: `goal_kqmzrtwbea`.

use sha2::{Digest, Sha256};

const LETTERS: usize = 10;

pub(crate) fn new_id(prefix: &str) -> String {
    id_from(prefix, &uuid::Uuid::new_v4().to_string())
}

/// The same id for the same seed, so that the demo is the same everywhere.
pub(crate) fn id_from(prefix: &str, seed: &str) -> String {
    let letters: String =
        Sha256::digest(seed).iter().take(LETTERS).map(|byte| char::from(b'a' + byte % 26)).collect();
    format!("{prefix}_{letters}")
}
