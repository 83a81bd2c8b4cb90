//! What is coming, or is slipping: the balance, the bills, the budgets and the statements.

use lienzo_ledger::Result;
use lienzo_shared::{
    Money, Period,
    domain::{
        bills::{BillKind, Cadence},
        calendar::{add_days, days_between},
    },
    screen::cards::ItemKind,
};

use super::{OLDEST_DAYS, Search, What};
use crate::{
    bills::{Bill, Bills},
    budgets::Allowance,
    forecast::{Cause, Caveat, Forecast, Outlook},
};

const AHEAD_DAYS: i64 = 30;
/// A shortfall this near is told even if it is not certain.
const SOON_DAYS: i64 = 10;
const UNPAID_DAYS: usize = 7;
/// A month's statement has had this long, from the end of the last, to be issued and imported.
const STATEMENT_DAYS: i64 = 40;
/// A hole between two statements that is shorter than this may only be days with no transaction.
const HOLE_DAYS: i64 = 25;

impl Search<'_> {
    pub(super) async fn look_ahead(&mut self) -> Result<()> {
        let today = self.history.books.today;
        let last_day = add_days(today, AHEAD_DAYS);
        let outlook = match Forecast::of(self.history, last_day).await? {
            Some(forecast) => {
                self.low_balance(&forecast);
                forecast.outlook
            }
            None => Outlook::read(self.history, last_day).await?,
        };
        let is_stale = outlook.is_stale();
        for bill in Bills::of(self.history, outlook).all {
            if self.notice_days(&bill).is_some_and(|days| days_between(today, bill.date) <= days)
                && (bill.origin.is_entered || !is_stale)
            {
                // A bill that is late stays due today, and is still the same one.
                let days = Period::new(
                    bill.date,
                    add_days(bill.date, if bill.origin.cadence == Some(Cadence::Weekly) { 6 } else { 12 }),
                );
                self.add_for(
                    ItemKind::BillDue,
                    &bill.origin.key.clone(),
                    days,
                    bill.amount,
                    What::BillDue(bill.into()),
                );
            }
        }
        Ok(())
    }

    /// How long before its date a bill is told of. One that is small, or is charged to a card each month, pays itself.
    fn notice_days(&self, bill: &Bill) -> Option<i64> {
        let origin = &bill.origin;
        match origin.kind {
            // Taxes and overdue invoices are items of their own.
            BillKind::Instalment | BillKind::Tax | BillKind::Invoice => None,
            BillKind::Card => Some(5),
            _ if origin.cadence == Some(Cadence::Yearly) => Some(7),
            BillKind::Own | BillKind::Loan => Some(3),
            BillKind::Recurring => (bill.card.is_none()
                && origin.cadence >= Some(Cadence::Monthly)
                && bill.amount.times(20) >= self.spending)
                .then_some(3),
        }
    }

    fn low_balance(&mut self, forecast: &Forecast) {
        let (today, caveats) = (self.history.books.today, &forecast.outlook.caveats);
        if forecast.outlook.is_stale() {
            return;
        }
        if forecast.start.is_negative() {
            let (days, start) = (Period::new(today, add_days(today, AHEAD_DAYS / 2)), forecast.start);
            return self.add_for(
                ItemKind::LowBalance,
                self.context.key(),
                days,
                start,
                What::Overdrawn(start),
            );
        }
        let is_certain = forecast.days.iter().any(|day| day.high.is_negative());
        let is_expected =
            forecast.short_on().is_some_and(|day| is_certain || days_between(today, day) <= SOON_DAYS);
        let days = match is_expected {
            true => forecast.days.clone(),
            // Income with no date may well skip a week.
            false if caveats.contains(&Caveat::IrregularIncome) => forecast
                .days
                .iter()
                .take(UNPAID_DAYS + 1)
                .map(|day| day.without(Cause::UsualIncome))
                .collect(),
            false => return,
        };
        let short = days.iter().find(|day| day.balance.is_negative());
        let Some((short, lowest)) = short.zip(days.iter().min_by_key(|day| day.balance)) else { return };
        self.add_for(
            ItemKind::LowBalance,
            self.context.key(),
            Period::new(today, add_days(short.date, AHEAD_DAYS / 2)),
            lowest.balance,
            What::LowBalance {
                start: forecast.start,
                lowest: lowest.clone(),
                short_on: short.date,
                unless_paid: !is_expected,
            },
        );
    }

    pub(super) async fn budgets(&mut self) -> Result<()> {
        let (books, range) = (self.history.books, self.history.range);
        let month = Period::month_of(range.latest());
        if days_between(month.to, books.today) > 10 {
            return Ok(());
        }
        for allowance in Allowance::all(books, range, month).await? {
            let spent = -books.total(&allowance.counted(month)).await?.amount;
            if spent > allowance.limit().max(Money::ZERO) {
                let about = format!("{}|{}", self.context, allowance.category);
                self.add_for(
                    ItemKind::Budget,
                    &about,
                    month,
                    spent - allowance.limit(),
                    What::OverBudget { allowance: allowance.into(), month, spent },
                );
            }
        }
        Ok(())
    }

    pub(super) fn statements(&mut self) {
        let today = self.history.books.today;
        for gap in self.history.range.coverage.all_gaps() {
            let is_the_latest = days_between(gap.missing.to, today) <= 1;
            let is_recent = days_between(gap.missing.to, today) <= 2 * OLDEST_DAYS;
            if gap.missing.days() >= if is_the_latest { STATEMENT_DAYS } else { HOLE_DAYS } && is_recent {
                let about = format!("{}|{}", gap.account.id, gap.missing.from);
                self.add(ItemKind::StatementMissing, &about, Money::ZERO, What::StatementMissing(gap));
            }
        }
    }
}
