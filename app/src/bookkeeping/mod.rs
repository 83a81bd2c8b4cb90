//! The pages for what a person does to the books by hand.

mod accounts;
mod actions;
mod alerts;
mod api;
mod assets;
mod bills;
mod budgets;
mod card_terms;
mod categories;
mod debts;
mod fields;
mod form;
mod goals;
mod invoices;
mod lists;
mod pin;
mod profile;
mod rates;
mod records_page;
mod rules;
mod transactions;
mod writing;

pub use accounts::AccountsPage;
pub use alerts::AlertsPage;
pub use api::Bookkeeper;
pub use bills::BillsPage;
pub use budgets::BudgetsPage;
pub use categories::CategoriesPage;
pub use debts::DebtsPage;
pub use goals::GoalsPage;
pub use invoices::InvoicesPage;
pub use profile::ProfilePage;
pub use transactions::{NEW_EXPENSE_PATH, TransactionsPage};
pub use writing::Writer;
