//! The three handles: a database, one profile's books at one moment, and those books locked for writing. Every
//! other module adds its methods to these.

pub(crate) mod books;
pub(crate) mod ledger;
pub(crate) mod profile;
pub(crate) mod writer;
