//! What a person does to the books by hand, which no tool may do.

mod accounts;
mod categories;
mod lines;
mod pairs;
mod profile;

mod transactions;

use futures::future::BoxFuture;
use lienzo_shared::{
    Date, Period,
    api::{
        bookkeeping::{Edit, Edited, MerchantGroup},
        pages::QueueGroup,
    },
    domain::records::Rule,
    limits,
};

use crate::{BooksWriter, Result, Violation, error::require};

impl BooksWriter {
    /// Makes one edit and audits it. After a refusal the change must be dropped, not committed.
    pub fn apply(&mut self, edit: Edit) -> BoxFuture<'_, Result<Edited>> {
        Box::pin(async move {
            let mut sorted = None;
            let moves_rows = matches!(
                edit,
                Edit::AddTransaction { .. }
                    | Edit::UpdateTransaction { .. }
                    | Edit::DeleteTransaction { .. }
                    | Edit::UpdateAccount(_)
            );
            match edit {
                Edit::AddAccount { account, balance } => {
                    let account = self.create_account(&account).await?;
                    if let Some(balance) = balance {
                        self.state_balance(&account.id, balance).await?;
                    }
                }
                Edit::UpdateAccount(account) => self.update_account(account).await?,
                Edit::StateBalance { account, balance } => self.state_balance(&account, balance).await?,
                Edit::DeleteAccount(id) => self.delete_account(&id).await?,
                Edit::AddTransaction { account, terms } => self.add_transaction(account, terms).await?,
                Edit::UpdateTransaction { id, revision, terms } => {
                    self.update_transaction(&id, revision, terms).await?;
                }
                Edit::DeleteTransaction { id, revision } => self.delete_transaction(&id, revision).await?,
                Edit::SortGroup { group, category, remember } => {
                    let MerchantGroup { merchant_key: payee_key, is_in, currency } = group;
                    let group = QueueGroup { payee_key, is_in, currency, only: None };
                    sorted = self.sort_waiting(&group, &category, false).await?.changed;
                    if remember {
                        self.set_rule(Rule { pattern: group.payee_key, category }).await?;
                    }
                }
                Edit::AddCategory { name, kind } => self.add_category(&name, kind).await?,
                Edit::RenameCategory { id, name } => self.rename_category(&id, &name).await?,
                Edit::DeleteCategory { id, heir } => self.delete_category(&id, &heir).await?,
                Edit::SetRule { rule, apply } => {
                    let rule = self.set_rule(rule).await?;
                    if apply {
                        sorted = self.apply_rule(&rule).await?.changed;
                    }
                }
                Edit::DeleteRule(pattern) => self.delete_rule(&pattern).await?,
                Edit::AddGoal(terms) => {
                    terms.target_date.map_or(Ok(()), |date| self.check_year(date))?;
                    self.create_goal(terms).await?;
                }
                Edit::UpdateGoal(goal) => {
                    goal.terms.target_date.map_or(Ok(()), |date| self.check_year(date))?;
                    self.update_goal(&goal.id, goal.revision, goal.terms).await?;
                }
                Edit::DeleteGoal(id) => self.delete_goal(&id).await?,
                Edit::AddLoan { context, terms } => self.add_loan(context, terms).await?,
                Edit::UpdateLoan(loan) => self.update_loan(loan).await?,
                Edit::DeleteLoan(id) => self.delete_loan(&id).await?,
                Edit::SetBudget { context, category, monthly, revision } => {
                    self.add_or_change_budget(context, &category, monthly, revision).await?;
                }
                Edit::UpdateProfile(terms) => self.update_profile(terms).await?,
                Edit::SetPin(pin) => self.set_pin(&pin).await?,
                Edit::SetRate(rate) => self.set_rate(rate).await?,
                Edit::DeleteRate { currency, date } => self.delete_rate(currency, date).await?,
            }
            if moves_rows {
                self.match_invoices().await?;
            }
            Ok(Edited { sorted })
        })
    }

    fn check_year(&self, date: Date) -> Result<()> {
        require(
            Period::ALL_TIME.contains(date),
            Violation::YearOutOfRange { first: limits::FIRST_YEAR, last: limits::LAST_YEAR },
        )
    }

    /// For the day of something that has happened.
    fn check_past(&self, date: Date) -> Result<()> {
        self.check_year(date)?;
        require(date <= self.today, Violation::DateInTheFuture)
    }
}
