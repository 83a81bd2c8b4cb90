//! What the books are made of: money, dates, accounts, categories and records.

pub mod bank_days;
pub mod bills;
pub mod books;
pub mod calendar;
pub mod categories;
pub mod changes;
pub mod color;
pub mod invoices;
pub mod money;
pub mod period;
pub mod records;
pub mod rules;
pub mod tags;
pub mod untrusted;
pub mod worth;
