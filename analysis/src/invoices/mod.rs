//! What the invoices say: who owes what, which rows may be theirs, and which rows have none.

mod listing;
mod missing;
mod owed;
mod suggestions;

use lienzo_ledger::{Books, Result};
use lienzo_shared::domain::books::Context;
pub use listing::{Lister, party_matches};
pub use missing::Missing;
pub use owed::{AGES, Debtor, Open, debtors};
pub use suggestions::{Offer, Suggestion, Why, suggestions};

/// The context whose money the invoices are about. Many who invoice have only personal accounts.
pub async fn home(books: &Books) -> Result<Context> {
    Ok(books.accounts().await?.iter().map(|account| account.context).max().unwrap_or_default())
}
