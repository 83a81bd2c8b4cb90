//! Which days the statements cover. "No data" is different from zero.

use lienzo_shared::{
    Date, Period,
    domain::{
        books::{AccountId, ContextView},
        calendar::add_days,
        records::Account,
    },
};

use crate::{
    Books, Result,
    db::{from_row, sql},
};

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

impl Books {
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
