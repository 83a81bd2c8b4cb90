//! The business's tools: invoices, who owes what, what has no invoice, and taxes.

mod list;
mod missing;
mod owed;
mod taxes;

pub(super) use list::ListInvoices;
pub(super) use missing::GetMissingInvoices;
pub(super) use owed::{GetPayables, GetReceivables};
pub(super) use taxes::EstimateTaxes;
