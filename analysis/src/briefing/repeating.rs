//! Changes in what repeats: a price that rose, a payment that began, an income that did not come.

use std::collections::BTreeMap;

use lienzo_ledger::{Result, query::charges::Charge};
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        books::Kind,
        calendar::{add_days, days_between},
        categories::{CASH, OWNER_DRAW},
    },
    screen::cards::ItemKind,
};

use super::{DELIBERATE, FEES, NEWS_DAYS, OLDEST_DAYS, Search, What};
use crate::recurrence::{Cadence, Recurrence, gap_days};

/// A payment is new only if the account's statements began this long before it.
const SEEN_WITHOUT_DAYS: i64 = 38;

impl Search<'_> {
    pub(super) async fn price_rises(&mut self) -> Result<()> {
        let rises: Vec<_> = (self.history.recurring.iter())
            .filter(|it| it.last.amount.is_negative() && !DELIBERATE.contains(&it.category().as_str()))
            .filter_map(|it| Some((it, it.price_rise().filter(|(_, new)| new.date >= self.days.from)?)))
            .collect();
        let charges = self.charges_at(rises.iter().map(|(it, _)| &it.last.merchant_key)).await?;
        for (payment, (old, new)) in rises {
            let row = |date: Date, amount: Money| {
                charges
                    .get(&new.merchant_key)?
                    .iter()
                    .find(|it| (it.date, it.amount) == (date, amount))
                    .cloned()
            };
            let Some((old, new)) = row(old.date, old.amount).zip(row(new.date, new.amount)) else { continue };
            // Amounts at a shop or on a meter repeat by chance, so those need a longer run at one price.
            let at_old_price = payment
                .charges
                .iter()
                .rev()
                .skip_while(|it| it.date >= new.date)
                .take_while(|it| it.amount == old.amount)
                .count();
            let was_set = payment.is_bill() && payment.category().as_str() != "utilities"
                || payment.cadence >= Cadence::Monthly && at_old_price >= 3;
            let rise = old.amount - new.amount;
            if was_set
                && rise.times(50) >= -old.amount
                && rise < -old.amount
                && self.is_news(&new)
                && !self.is_told(&new)
            {
                let about = format!("{}|{}", new.merchant_key, new.amount);
                self.add(
                    ItemKind::PriceRise,
                    &about,
                    rise,
                    What::PriceRise { old: old.into(), new, cadence: payment.cadence },
                );
            }
        }
        Ok(())
    }

    /// Two equal charges a month apart, or four a week apart, from a merchant that never charged that before.
    pub(super) async fn new_payments(&mut self) -> Result<()> {
        let is_old = |charge: &Charge| {
            let is_it = |it: &&Recurrence| {
                it.last.merchant_key == charge.merchant_key
                    && it.charges.iter().any(|day| day.date == charge.date)
            };
            self.history.recurring.iter().find(is_it).is_some_and(|it| it.charges.len() > 5)
        };
        let mut recent = BTreeMap::<_, Vec<&Charge>>::new();
        for charge in self.news.iter().filter(|it| {
            it.kind == Kind::Expense && ![CASH, OWNER_DRAW, FEES].contains(&it.category.as_str())
        }) {
            recent.entry(&charge.merchant_key).or_default().push(charge);
        }
        // A merchant at which prices vary from visit to visit is a shop.
        recent.retain(|_, charges| charges.len() <= 6 && !is_old(charges[0]));
        let mut keys: Vec<_> = recent
            .iter()
            .map(|(key, charges)| (charges[0].category.as_str() != "subscriptions", charges[0].amount, *key))
            .collect();
        keys.sort();
        let all = self.charges_at(keys.into_iter().map(|(.., key)| key)).await?;
        let began = self.history.range.span().map_or(self.days.to, |span| span.from);
        for charges in BTreeMap::from_iter(all).into_values() {
            let Some(last) = charges.last() else { continue };
            // A price in another currency moves a little with the rate.
            let run: Vec<_> = charges
                .iter()
                .filter(|it| {
                    (it.amount - last.amount).abs().times(
                        if charges.len() <= 3 && it.category.as_str() == "subscriptions" {
                            25
                        } else {
                            100_000
                        },
                    ) <= -last.amount
                })
                .cloned()
                .collect();
            let keeps = |gaps: std::ops::RangeInclusive<i64>| {
                run.windows(2).all(|pair| gaps.contains(&days_between(pair[0].date, pair[1].date)))
            };
            let (cadence, told_by) = if keeps(27..=34) {
                (Cadence::Monthly, 1)
            } else if keeps(7..=7) {
                (Cadence::Weekly, 3)
            } else {
                continue;
            };
            let is_alone = run.len() == charges.len()
                || last.category.as_str() == "subscriptions"
                    && charges.iter().all(|it| it.date <= run[0].date || run.contains(it));
            let (first, account) = (&run[0], &last.account);
            let began = self.history.range.coverage.first_day_of(account).unwrap_or(began);
            let is_new = days_between(began, first.date) >= SEEN_WITHOUT_DAYS
                && charges.iter().all(|it| {
                    it.date >= first.date
                        || days_between(it.date, first.date) > 45
                        || -it.amount.times(10) < -first.amount
                });
            if is_alone
                && is_new
                && run.get(told_by).is_some_and(|it| self.is_news(it) || run.len() == told_by + 2)
                && self.is_news(last)
                && !self.history.is_instalment(account, last.amount)
                && !self.is_told(last)
            {
                let about = format!("{}|{}", first.merchant_key, first.date);
                self.add(
                    ItemKind::NewRecurring,
                    &about,
                    last.amount,
                    What::NewRecurring { charges: run, cadence },
                );
            }
        }
        Ok(())
    }

    /// Only income that keeps its dates, and is a tenth or more of all, is missed.
    pub(super) fn missed_income(&mut self) {
        for income in self
            .history
            .recurring
            .iter()
            .filter(|it| it.last.amount.is_positive() && it.cadence <= Cadence::Monthly)
        {
            let (usual, half) = (income.usual_amount(), gap_days(income.cadence).start() / 2);
            if usual.times(income.cadence.per_year()).times(10) < self.income.times(12)
                || income.slack_days() > 3
            {
                continue;
            }
            let skipped = income.judged().windows(2).filter_map(|pair| {
                let due = income.timing.after(pair[0].date).next()?;
                let caught_up = pair[1].amount.times(10) >= pair[0].amount.times(17);
                (days_between(due, pair[1].date) > half && !caught_up).then_some(due)
            });
            let overdue = self.history.overdue(income);
            let missed: Vec<_> = skipped.chain(overdue).collect();
            let news_from =
                add_days(self.history.seen_until(&income.last.account), -NEWS_DAYS).max(self.days.from);
            // One that has not come back is news for longer.
            let oldest = if overdue.is_some() { add_days(self.days.to, -OLDEST_DAYS) } else { news_from };
            // A payer that has skipped before is not one to count on.
            let Some(&due) = missed.last().filter(|&&due| due >= oldest && missed[0] >= oldest) else {
                continue;
            };
            let is_unseen = !self
                .history
                .range
                .coverage
                .gaps(Period::day(due))
                .iter()
                .all(|gap| gap.account.id != income.last.account);
            let paid_before = |row: &Charge| {
                self.history.recurring.iter().any(|it| {
                    it.last.merchant_key == row.merchant_key && it.charges[0].date < income.last.date
                })
            };
            let stands_in = |row: &Charge| {
                let is_its_own = income
                    .charges
                    .iter()
                    .any(|day| day.date == row.date && day.merchant_key == row.merchant_key);
                let is_alike = row.merchant_key == income.last.merchant_key
                    || row.category == income.last.category && (row.amount - usual).abs().times(5) <= usual;
                row.kind == Kind::Income
                    && !is_its_own
                    && is_alike
                    && ((-half..=half).contains(&days_between(due, row.date))
                        || due < news_from && !paid_before(row))
            };
            if !is_unseen && !self.news.iter().any(stands_in) {
                self.add(
                    ItemKind::MissedIncome,
                    &format!("{}|{due}", income.last.merchant_key),
                    usual,
                    What::MissedIncome { income: income.clone().into(), due },
                );
            }
        }
    }
}
