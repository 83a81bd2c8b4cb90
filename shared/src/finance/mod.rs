//! The arithmetic of loans and savings.

pub mod debts;
pub mod loan_application;
pub mod savings;
