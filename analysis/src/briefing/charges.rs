//! Charges that are out of the ordinary: made twice, far too large, or a fee that is not usually paid.

use std::collections::{BTreeMap, HashMap, HashSet};

use lienzo_ledger::{
    Result,
    query::{charges::Charge, selection::Selection},
};
use lienzo_shared::{
    Money, Period,
    domain::{
        books::Kind,
        calendar::{add_days, days_between},
    },
    screen::cards::ItemKind,
};

use super::{DELIBERATE, FEES, Search, What};
use crate::recurrence::Cadence;

/// Equal charges this close may be one purchase.
const TWIN_DAYS: i64 = 2;
/// A first charge in these is large by nature, up to half a month's spending.
const LARGE: [&str; 5] = ["housing", "premises", "education", "insurance", "loan_payment"];
/// Bounds on the work in very large books.
const CANDIDATES: usize = 200;
const EARLIER_ROWS: u32 = 20_000;
const LARGEST_ROWS: u32 = 400;

fn is_among(charge: &Charge, categories: &[&str]) -> bool {
    categories.contains(&charge.category.as_str())
}

/// The runs of two or more equal charges on one account, each close to the one before.
fn twins<'a>(charges: impl Iterator<Item = &'a Charge>) -> Vec<Vec<Charge>> {
    let mut alike = BTreeMap::<_, Vec<&Charge>>::new();
    for charge in charges {
        let same = alike.entry((&charge.merchant_key, &charge.account, charge.amount)).or_default();
        // The parts of a split are one charge.
        same.extend(same.last().is_none_or(|last| last.id != charge.id).then_some(charge));
    }
    let runs =
        alike.values().flat_map(|same| same.chunk_by(|a, b| days_between(a.date, b.date) <= TWIN_DAYS));
    runs.filter(|run| run.len() > 1).map(|run| run.iter().copied().cloned().collect()).collect()
}

impl Search<'_> {
    fn expenses(&self) -> impl Iterator<Item = &Charge> {
        self.news.iter().filter(|charge| charge.kind == Kind::Expense && !is_among(charge, &DELIBERATE))
    }

    /// A year of these merchants' charges, by merchant and oldest first.
    pub(super) async fn charges_at(
        &self,
        merchants: impl Iterator<Item = &String>,
    ) -> Result<HashMap<String, Vec<Charge>>> {
        let (merchant_keys, mut by_merchant) =
            (Vec::from_iter(merchants.take(CANDIDATES).cloned()), HashMap::<_, Vec<_>>::new());
        if !merchant_keys.is_empty() {
            let year = self.lines(&[Kind::Expense], Period::months_ending(self.days.to, 14));
            for charge in
                self.history.books.latest_charges(&Selection { merchant_keys, ..year }, EARLIER_ROWS).await?
            {
                by_merchant.entry(charge.merchant_key.clone()).or_default().push(charge);
            }
        }
        Ok(by_merchant)
    }

    /// Two tolls or two coffees in a day are a habit, which the merchant's other charges show.
    pub(super) async fn duplicates(&mut self) -> Result<()> {
        let mut runs = twins(self.expenses().filter(|charge| !is_among(charge, &[FEES])));
        runs.retain(|run| self.is_news(&run[1]));
        runs.sort_by_key(|run| run[0].amount);
        let earlier = self.charges_at(runs.iter().map(|run| &run[0].merchant_key)).await?;
        let least = self.spending.over(200).unwrap_or_default().min(Money::from_units(100));
        for run in runs {
            let (first, second) = (&run[0], &run[1]);
            let Some(all) =
                earlier.get(&first.merchant_key).filter(|_| self.refunds_of(first) + 1 < run.len())
            else {
                continue;
            };
            let others = || all.iter().filter(|it| run.iter().all(|twin| twin.id != it.id));
            let at_its_price: Vec<_> = others().filter(|it| it.amount == first.amount).collect();
            let is_subscription = is_among(first, &["subscriptions"])
                || at_its_price.len() > 1
                    && at_its_price.len() * 2 > others().count()
                    && at_its_price.windows(2).all(|pair| days_between(pair[0].date, pair[1].date) >= 20);
            // How often the price comes up tells how soon it would come twice by chance.
            let lately = at_its_price.iter().filter(|it| days_between(it.date, second.date) <= 120).count();
            let is_chance = lately > if first.date == second.date { 12 } else { 2 };
            let habit = twins(others()).len();
            let is_habit =
                if is_subscription { habit > 1 } else { habit > 0 || is_chance || -first.amount < least };
            let plans = self
                .history
                .cards()
                .flat_map(|card| &card.plans)
                .filter(|plan| plan.terms.monthly == -first.amount);
            if !is_habit && plans.count() < run.len() {
                let about =
                    format!("{}|{}|{}|{}", first.merchant_key, first.account, first.amount, first.date);
                self.add(ItemKind::DuplicateCharge, &about, first.amount, What::Duplicate(run));
            }
        }
        Ok(())
    }

    /// A fee is usual where the account has paid about as much on two earlier days.
    pub(super) async fn fees(&mut self) -> Result<()> {
        if !self.news.iter().any(|charge| is_among(charge, &[FEES])) {
            return Ok(());
        }
        let months = self
            .lines(&[Kind::Expense], Period::new(add_days(self.days.from, -100), self.days.to))
            .in_category(FEES.into());
        let mut days = BTreeMap::<_, Vec<Charge>>::new();
        for fee in self.history.books.latest_charges(&months, EARLIER_ROWS).await? {
            days.entry((fee.account.clone(), fee.date)).or_default().push(fee);
        }
        let paid = |fees: &[Charge]| -fees.iter().map(|fee| fee.amount).sum::<Money>();
        let least = self.spending.over(300).unwrap_or_default().min(Money::from_units(100));
        let began = self.history.range.span().map_or(self.days.from, |span| span.from);
        for ((account, date), fees) in &days {
            let (size, earlier) =
                (paid(fees), days.range((account.clone(), add_days(*date, -100))..(account.clone(), *date)));
            let alike = earlier
                .filter(|(_, other)| paid(other).times(3) >= size.times(2) && paid(other) <= size.times(2))
                .count();
            let is_usual = alike as i64 >= (days_between(began, *date) / 31).clamp(1, 2);
            if self.is_news(&fees[0])
                && size >= least
                && !is_usual
                && !fees.iter().any(|fee| self.is_refunded(fee) || self.is_told(fee))
            {
                self.add(ItemKind::Fee, &format!("{account}|{date}"), size, What::Fee(fees.clone()));
            }
        }
        Ok(())
    }

    /// Far above all that its merchant has charged, or above the household's largest purchases.
    pub(super) async fn unusual(&mut self) -> Result<()> {
        let least = self.spending.over(25).unwrap_or_default();
        let mut large: Vec<_> = self
            .expenses()
            .filter(|it| -it.amount >= least && self.is_news(it) && !is_among(it, &[FEES]))
            .cloned()
            .collect();
        large.sort_by_key(|charge| charge.amount);
        large.truncate(CANDIDATES);
        if large.is_empty() {
            return Ok(());
        }
        let at_merchant = self.charges_at(large.iter().map(|charge| &charge.merchant_key)).await?;
        let bills: HashSet<_> = self
            .history
            .recurring
            .iter()
            .filter(|it| it.is_bill() && it.cadence < Cadence::Yearly)
            .map(|it| &it.last.merchant_key)
            .collect();
        let year = self.lines(&[Kind::Expense], Period::months_ending(self.days.to, 14));
        let year = Selection {
            without_categories: DELIBERATE.iter().chain(&LARGE).map(|&it| it.into()).collect(),
            ..year
        };
        let (books, year) = (self.history.books, [year]);
        let mut purchases =
            books.kept(&year, &LARGEST_ROWS, books.largest_charges(&year[0], LARGEST_ROWS)).await?;
        purchases.retain(|it| !bills.contains(&it.merchant_key));
        let began = self.history.range.span().map_or(self.days.to, |span| span.from);
        for charge in large {
            let size = -charge.amount;
            let mut its: Vec<_> = at_merchant
                .get(&charge.merchant_key)
                .into_iter()
                .flatten()
                .filter(|it| it.date < charge.date)
                .collect();
            its.sort_by_key(|it| it.amount);
            let is_above = |other: &Charge, tenths: i64| size.times(10) >= (-other.amount).times(tenths);
            let for_its_merchant =
                its.first().copied().filter(|largest| match bills.contains(&charge.merchant_key) {
                    true => its.len() >= 3 && is_above(largest, 20),
                    false => {
                        let is_far =
                            its.len() >= 6 && is_above(largest, 30) && is_above(its[its.len() / 2], 60);
                        is_far && size.times(10) >= self.spending || its.len() >= 3 && is_above(largest, 80)
                    }
                });
            let before: Vec<_> = purchases.iter().filter(|it| it.date < charge.date).take(3).collect();
            let is_a_first = (!is_among(&charge, &LARGE) || size.times(2) >= self.spending)
                && its.first().is_none_or(|largest| is_above(largest, 20));
            let stands_out =
                is_a_first && size.times(4) >= self.spending && days_between(began, charge.date) >= 45;
            let for_the_household = before.first().copied().filter(|largest| {
                stands_out && is_above(largest, 11) && before.last().is_some_and(|third| is_above(third, 25))
            });
            if let Some(largest) = for_its_merchant
                .or(for_the_household)
                .filter(|_| !self.is_told(&charge) && !self.is_refunded(&charge))
            {
                let about =
                    format!("{}|{}|{}|{}", charge.merchant_key, charge.account, charge.amount, charge.date);
                self.add(
                    ItemKind::UnusualCharge,
                    &about,
                    size,
                    What::Unusual { largest: largest.clone().into(), charge },
                );
            }
        }
        Ok(())
    }
}
