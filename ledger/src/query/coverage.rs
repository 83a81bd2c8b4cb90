//! Which days the statements cover. "No data" is different from zero.

use lienzo_shared::{
    Date, Period,
    domain::{
        books::{AccountId, AccountType, Context, ContextView, TransactionId},
        calendar::add_days,
        categories::CARD_PAYMENT,
        records::Account,
    },
    limits,
};

use super::selection::Selection;
use crate::{
    Books, Result,
    db::{from_row, sql},
};

const CREDITED_DAYS: i64 = 3;

/// The days that each imported account has statements for. An account kept by hand has no gaps, so it is
/// not here.
#[derive(Debug, Clone)]
pub struct Coverage {
    accounts: Vec<(Account, Vec<Period>)>,
    today: Date,
}

/// The first run of days, within some period, that an account has no statement for.
#[derive(Debug, Clone, PartialEq)]
pub struct Gap {
    pub account: Account,
    pub missing: Period,
}

from_row! {
    struct Covered {
        account_id: AccountId,
        period: Period = ..,
    }
}

from_row! {
    struct Payment {
        id: TransactionId,
        date: Date,
    }
}

impl Books {
    /// The card payments of these days that no card's statement shows arriving, if there are any.
    pub async fn payments_to_unseen_cards(
        &self,
        context: Option<Context>,
        period: Period,
    ) -> Result<Option<Selection>> {
        let all = Selection { context, ..Selection::everything(period) }.in_category(CARD_PAYMENT.into());
        // Where both sides of each are in the books, they cancel out.
        if !self.total(&Selection { context: None, ..all.clone() }).await?.amount.is_negative() {
            return Ok(None);
        }
        let unpaired = sql!(
            "SELECT t.id, t.date FROM transactions t CROSS JOIN lines l WHERE t.profile_id = ? AND t.pairable IS NOT NULL
             AND t.date BETWEEN ? AND ? AND t.pair_id IS NULL AND t.amount_minor < 0 AND l.transaction_id = t.id AND",
            self.profile.id, period.from, period.to,
        );
        let unpaired: Vec<Payment> = self
            .db
            .all(
                unpaired
                    .then(all.condition(self))
                    .then(sql!("ORDER BY t.date DESC LIMIT ?", limits::PAGE_ROWS)),
            )
            .await?;
        // One made in the last days may not have reached its card yet.
        let has_card =
            self.accounts().await?.iter().any(|account| account.account_type == AccountType::CreditCard);
        let is_missing = |it: &Payment| !has_card || it.date < add_days(self.today, -CREDITED_DAYS);
        let transactions: Vec<_> = unpaired.into_iter().filter(is_missing).map(|it| it.id).collect();
        Ok((!transactions.is_empty()).then_some(Selection { transactions, ..all }))
    }

    /// The first day after a period on which a statement for some of it was imported.
    pub async fn imported_after(&self, period: Period) -> Result<Option<Date>> {
        let query = sql!(
            "SELECT MIN(day) FROM imports WHERE profile_id = ? AND published = 1 AND day > ? AND covers_from <= ? AND covers_to >= ?",
            self.profile.id,
            period.to,
            period.to,
            period.from,
        );
        self.db.value(query).await
    }

    pub async fn coverage(&self, view: ContextView) -> Result<Coverage> {
        let query = sql!(
            "SELECT account_id, COALESCE(chained_from, covers_from) AS first_day, covers_to AS last_day FROM imports
             WHERE profile_id = ? AND published = 1 AND covers_from IS NOT NULL ORDER BY first_day",
            self.profile.id
        );
        let covered: Vec<Covered> = self.db.all(query).await?;
        let accounts = (self.accounts().await?.into_iter())
            .filter(|account| view.includes(account.context))
            .map(|account| {
                let periods = covered.iter().filter(|it| it.account_id == account.id).map(|it| it.period);
                let periods: Vec<_> = periods.collect();
                (account, periods)
            })
            .filter(|(_, periods)| !periods.is_empty())
            .collect();
        Ok(Coverage { accounts, today: self.today })
    }
}

impl Coverage {
    /// Some account has a statement for some day of the period.
    pub fn touches(&self, period: Period) -> bool {
        self.accounts
            .iter()
            .flat_map(|(_, periods)| periods)
            .any(|covered| covered.intersect(period).is_some())
    }

    /// From the first day with a statement to the last.
    pub fn span(&self) -> Option<Period> {
        self.accounts.iter().flat_map(|(_, periods)| periods).copied().reduce(Period::hull)
    }

    pub fn first_day_of(&self, account: &AccountId) -> Option<Date> {
        Some(self.accounts.iter().find(|(known, _)| known.id == *account)?.1.first()?.from)
    }

    /// The last day that an account has a statement for. `None` for one that is kept by hand.
    pub fn last_day_of(&self, account: &AccountId) -> Option<Date> {
        let (_, periods) = self.accounts.iter().find(|(known, _)| known.id == *account)?;
        periods.iter().map(|period| period.to).max()
    }

    /// Every run of days that an open account lacks, from its first statement until yesterday.
    pub fn all_gaps(&self) -> Vec<Gap> {
        let mut gaps = Vec::new();
        for (account, covered) in self.accounts.iter().filter(|(account, _)| !account.closed) {
            let mut from = covered.first().map_or(self.today, |first| first.from);
            while from < self.today
                && let Some(missing) = first_gap(Period::new(from, add_days(self.today, -1)), covered)
            {
                from = add_days(missing.to, 1);
                gaps.push(Gap { account: account.clone(), missing });
            }
        }
        gaps
    }

    /// Today and later days are never a gap, nor are the days after a closed account's last statement.
    pub fn gaps(&self, period: Period) -> Vec<Gap> {
        let gap = |(account, covered): &(Account, Vec<Period>)| {
            let last = covered.iter().map(|period| period.to).max().filter(|_| account.closed);
            let expected =
                period.intersect(Period::new(period.from, last.unwrap_or(add_days(self.today, -1))))?;
            Some(Gap { account: account.clone(), missing: first_gap(expected, covered)? })
        };
        self.accounts.iter().filter_map(gap).collect()
    }

    /// The period is over, and no account has a gap in it.
    pub fn is_whole(&self, period: Period) -> bool {
        period.to < self.today && self.gaps(period).is_empty()
    }
}

/// `covered` is ordered by its first days.
fn first_gap(expected: Period, covered: &[Period]) -> Option<Period> {
    let mut next = expected.from;
    for period in covered {
        if period.from > next {
            return Period::new(next, add_days(period.from, -1)).intersect(expected);
        }
        next = next.max(add_days(period.to, 1));
    }
    Period::new(next, expected.to).intersect(expected)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn days(from: i8, to: i8) -> Period {
        Period::new(Date::constant(2026, 8, from), Date::constant(2026, 8, to))
    }

    #[test]
    fn finds_the_first_days_without_a_statement() {
        assert_eq!(first_gap(days(1, 31), &[days(1, 10), days(5, 8), days(11, 31)]), None);
        assert_eq!(first_gap(days(1, 31), &[days(1, 10), days(15, 31)]), Some(days(11, 14)));
        assert_eq!(first_gap(days(5, 20), &[days(1, 10)]), Some(days(11, 20)));
        assert_eq!(first_gap(days(1, 5), &[days(1, 10), days(20, 31)]), None);
    }
}
