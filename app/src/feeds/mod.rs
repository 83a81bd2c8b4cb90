//! What arrives by itself: the page of bank connections, and the inbox folder's files that wait.

mod api;
mod banks;
mod inbox;

pub use api::Feeder;
pub use banks::BanksPage;
pub use inbox::WaitingFiles;
