//! Data that arrives by itself, through the same [`ingest`](crate::ingest) as a file that the person brings.

mod accounts;
mod connections;
mod fetching;
mod folder;
mod inbox;
mod sealing;
mod simplefin;

pub use connections::Reach;
pub use fetching::Fetched;
pub use inbox::{InboxFile, Outcome};
pub use sealing::SealingKey;
