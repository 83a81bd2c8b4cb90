//! Tools about whose books these are, and the names in them.

pub(super) mod profile;
pub(super) mod vocabulary;
