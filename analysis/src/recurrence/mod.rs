//! Finds payments that repeat, from their counterparties, dates and amounts.

mod timing;

use std::cmp::Ordering;

use lienzo_ledger::{
    Books, Result,
    query::{
        merchants::{MerchantDay, recurring_key},
        selection::Selection,
    },
};
pub use lienzo_shared::domain::bills::Cadence;
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        bank_days::BankDays,
        books::{CategoryId, Kind},
        calendar::days_between,
        categories::{CASH, OWNER_DRAW, UNCATEGORIZED},
    },
};
pub use timing::Timing;
pub(crate) use timing::gap_days;
use timing::mostly;

use crate::DataRange;

/// Enough history to see a yearly payment twice.
pub(crate) const HISTORY_MONTHS: u32 = 26;
/// Only the latest charges decide, so a habit that changed is judged as it is now.
const JUDGED_CHARGES: usize = 8;
/// Two charges a year apart are chance, unless they cost the same or are one of these.
const YEARLY_CATEGORIES: [&str; 5] = ["subscriptions", "insurance", "taxes", "fees", "education"];
/// What repeats in these is a habit, which nobody is owed, unless it is monthly at one price.
const HABIT_CATEGORIES: [&str; 8] =
    ["groceries", "food", "transport", "shopping", "entertainment", "personal_care", "pets", "travel"];

/// One payment that repeats.
#[derive(Debug, Clone)]
pub struct Recurrence {
    /// It stays the same as charges come.
    pub key: String,
    pub cadence: Cadence,
    /// Oldest first.
    pub charges: Vec<MerchantDay>,
    pub last: MerchantDay,
    pub(crate) timing: Timing,
}

impl Recurrence {
    /// Signed as in the books.
    pub fn usual_amount(&self) -> Money {
        let recent = self.recent();
        recent.iter().map(|charge| charge.amount).sum::<Money>().over(recent.len()).unwrap_or_default()
    }

    /// Its usual amount, spread over a month, with money out positive.
    pub fn monthly_cost(&self) -> Money {
        let recent = self.recent();
        let yearly = -recent.iter().map(|charge| charge.amount).sum::<Money>().times(self.cadence.per_year());
        yearly.over(recent.len() * 12).unwrap_or_default()
    }

    pub fn has_fixed_price(&self) -> bool {
        self.charges.windows(2).rev().take(2).any(|pair| pair[0].amount == pair[1].amount)
    }

    /// The charges whose mean is its usual amount: only the last, where its price is fixed.
    pub fn recent(&self) -> &[MerchantDay] {
        let count = if self.has_fixed_price() || self.cadence == Cadence::Yearly { 1 } else { 3 };
        &self.charges[self.charges.len().saturating_sub(count)..]
    }

    pub(crate) fn judged(&self) -> &[MerchantDay] {
        &self.charges[self.charges.len().saturating_sub(JUDGED_CHARGES)..]
    }

    /// That of its latest charge that has one.
    pub fn category(&self) -> &CategoryId {
        &self
            .charges
            .iter()
            .rfind(|charge| charge.category.as_str() != UNCATEGORIZED)
            .unwrap_or(&self.last)
            .category
    }

    /// Somebody is owed it.
    pub fn is_bill(&self) -> bool {
        let category = self.category().as_str();
        let is_set = self.cadence >= Cadence::Monthly
            && self.judged().iter().rev().take(3).all(|it| it.amount == self.last.amount);
        self.last.amount.is_negative()
            && ![CASH, OWNER_DRAW].contains(&category)
            && (is_set || !HABIT_CATEGORIES.contains(&category))
    }

    /// The last charge at the old price and the first at the new, if a fixed price rose within a year.
    pub fn price_rise(&self) -> Option<(&MerchantDay, &MerchantDay)> {
        let change = self.charges.iter().rposition(|charge| charge.amount != self.last.amount)?;
        let (old, new) = (&self.charges[change], &self.charges[change + 1]);
        let was_fixed =
            self.cadence == Cadence::Yearly || change > 0 && self.charges[change - 1].amount == old.amount;
        (was_fixed && new.amount.abs() > old.amount.abs() && days_between(new.date, self.last.date) < 365)
            .then_some((old, new))
    }

    /// When it falls due after its last charge, without end.
    pub fn due_dates(&self) -> impl Iterator<Item = Date> + use<> {
        self.timing.after(self.last.date)
    }

    /// The most days by which a recent charge has missed its date, leaving out turns that it skipped.
    pub(crate) fn slack_days(&self) -> i64 {
        let off = |pair: &[MerchantDay]| {
            Some(days_between(self.timing.after(pair[0].date).next()?, pair[1].date).abs())
        };
        let half = gap_days(self.cadence).start() / 2;
        self.judged().windows(2).filter_map(off).filter(|&days| days <= half).max().unwrap_or(0)
    }

    /// `latest` is the last day with data: a payment that has missed its turn before then has stopped.
    pub(crate) fn is_alive(&self, latest: Date) -> bool {
        let longest = *gap_days(self.cadence).end();
        days_between(self.last.date, latest) <= longest + (longest / 2).min(30)
    }

    fn find(charges: &[MerchantDay], about: &str, bank: BankDays) -> Option<Self> {
        let judged = &charges[charges.len().saturating_sub(JUDGED_CHARGES)..];
        let dates: Vec<_> = judged.iter().map(|charge| charge.date).collect();
        let last = judged.last()?.clone();
        let cadence =
            timing::cadence_of(&dates, last.amount.is_positive() && last.category.as_str() == "salary")?;
        let mut sizes: Vec<_> = judged.iter().map(|charge| charge.amount.abs()).collect();
        sizes.sort_unstable();
        let median = sizes[sizes.len() / 2];
        let is_steady = mostly(&sizes, |size| size.times(2) >= median && *size <= median.times(2));
        let is_chance = cadence == Cadence::Yearly
            && sizes[0] != median
            && !YEARLY_CATEGORIES.contains(&last.category.as_str());
        (is_steady && !is_chance).then(|| Self {
            key: recurring_key(about),
            cadence,
            charges: charges.to_vec(),
            timing: Timing::fitting(&dates, last.date, cadence, last.amount.is_positive(), bank),
            last,
        })
    }
}

/// The selection's payments that were still repeating when the data ends, whatever its period. The owner's draw is
/// not one.
pub async fn payments(books: &Books, range: &DataRange, selection: &Selection) -> Result<Vec<Recurrence>> {
    let history = charges_of(&selection.without(OWNER_DRAW))
        .during(Period::months_ending(range.latest(), HISTORY_MONTHS));
    let region = &books.profile.region;
    let search = async { Ok(detect(books.merchant_days(&history).await?, BankDays::of(region))) };
    let mut found = books.kept(std::slice::from_ref(&history), region, search).await?;
    found.retain(|payment| payment.is_alive(range.latest()));
    Ok(found)
}

/// Expenses, without their refunds. A withdrawal is no bill, however regular.
pub fn charges_of(selection: &Selection) -> Selection {
    Selection { kinds: vec![Kind::Expense], ..selection.without(CASH) }
}

/// All that has repeated, whether or not it still does.
pub(crate) fn detect(mut days: Vec<MerchantDay>, bank: BankDays) -> Vec<Recurrence> {
    let by_payee = |a: &MerchantDay, b: &MerchantDay| {
        (&a.merchant_key, a.amount.is_positive()).cmp(&(&b.merchant_key, b.amount.is_positive()))
    };
    days.sort_by(|a, b| by_payee(a, b).then(a.date.cmp(&b.date)));
    let mut found = Vec::new();
    for charges in days.chunk_by_mut(|a, b| by_payee(a, b).is_eq()) {
        let about = format!("{}|{}", charges[0].merchant_key, charges[0].amount.is_positive());
        search(charges, &about, &SPLITS, bank, &mut found);
    }
    found
}

/// Where a counterparty's charges do not repeat as a whole, some of them may: a subscription among other purchases.
#[derive(Clone, Copy)]
enum Split {
    Account,
    Category,
    Amount,
}
const SPLITS: [Split; 3] = [Split::Account, Split::Category, Split::Amount];

impl Split {
    fn order(self, a: &MerchantDay, b: &MerchantDay) -> Ordering {
        match self {
            Self::Account => a.account.cmp(&b.account),
            Self::Category => a.category.cmp(&b.category),
            Self::Amount => a.amount.cmp(&b.amount),
        }
    }

    fn name(self, day: &MerchantDay) -> String {
        match self {
            Self::Account => day.account.to_string(),
            Self::Category => day.category.to_string(),
            Self::Amount => day.amount.to_string(),
        }
    }
}

fn search(
    charges: &mut [MerchantDay],
    about: &str,
    splits: &[Split],
    bank: BankDays,
    found: &mut Vec<Recurrence>,
) {
    // Two monthly payments to one bank, half a month apart, are not one for each quincena.
    let is_one = |it: &Recurrence| {
        let alternates = |days: &[MerchantDay]| {
            days[0].category != days[1].category && days[0].category == days[2].category
        };
        !it.judged().windows(3).all(alternates) || it.cadence >= Cadence::Monthly
    };
    if let Some(whole) = Recurrence::find(charges, about, bank).filter(is_one) {
        return found.push(whole);
    }
    let Some((&split, finer)) = splits.split_first() else { return };
    charges.sort_by(|a, b| split.order(a, b));
    let (all, least) = (charges.len(), if finer.is_empty() { 3 } else { 2 });
    for part in charges.chunk_by_mut(|a, b| split.order(a, b).is_eq()).filter(|part| part.len() >= least) {
        let about =
            if part.len() == all { about.to_owned() } else { format!("{about}|{}", split.name(&part[0])) };
        search(part, &about, finer, bank, found);
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use lienzo_ledger::query::merchants::Dealing;

    use super::*;

    pub fn charge(account: &str, merchant: &str, date: Date, amount: Money) -> MerchantDay {
        let (merchant_key, merchant, category) = (merchant.into(), merchant.into(), "shopping".into());
        let dealing = Dealing { merchant_key, merchant, category, account: account.into() }.into();
        MerchantDay { dealing, date, amount }
    }

    const LATEST: Date = Date::constant(2026, 12, 15);

    /// Each charge is `MM-DD` in 2026, or a whole date, with `=pesos` where it is not 100.
    fn found(charges: &str) -> Vec<Recurrence> {
        let day = |written: &str| {
            let (date, pesos) = written.split_once('=').unwrap_or((written, "100"));
            let date = date.parse().or_else(|_| format!("2026-{date}").parse()).unwrap();
            charge("acc", "shop", date, -pesos.parse::<Money>().unwrap())
        };
        let mut found = detect(charges.split(' ').map(day).collect(), BankDays::of("MX"));
        found.retain(|it| it.is_alive(LATEST));
        found
    }

    #[test]
    fn tells_each_cadence_and_its_next_date() {
        for (charges, cadence, next) in [
            ("11-23 11-30 12-07 12-14", Cadence::Weekly, "2026-12-21"),
            ("10-30 11-13 11-27 12-11", Cadence::Fortnightly, "2026-12-25"),
            ("10-15 10-30 11-13 11-30 12-15", Cadence::Quincena, "2026-12-31"),
            ("09-07 10-07 11-07 12-09", Cadence::Monthly, "2027-01-07"),
            ("08-31 09-30 10-31 11-30", Cadence::Monthly, "2026-12-31"),
            ("06-18=610 08-18=720 10-19=480", Cadence::TwoMonthly, "2026-12-18"),
            ("2025-07-16 07-16", Cadence::Yearly, "2027-07-16"),
        ] {
            let [recurrence] = &found(charges)[..] else { panic!("{charges}") };
            assert_eq!(recurrence.cadence, cadence, "{charges}");
            assert_eq!(recurrence.due_dates().next().unwrap().to_string(), next, "{charges}");
        }
    }

    #[test]
    fn pay_moves_back_from_holidays_and_a_debit_keeps_the_way_that_it_moves() {
        let next = |dates: &str, pesos: i64| {
            let day = |date: &str| charge("acc", "payee", date.parse().unwrap(), Money::from_units(pesos));
            let found = detect(dates.split(' ').map(day).collect(), BankDays::of("MX"));
            found[0].due_dates().take(3).map(|date| date.to_string()).collect::<Vec<_>>().join(" ")
        };
        // The 15th of March 2027 is a holiday, and the 25th and 26th are in Holy Week.
        assert_eq!(
            next("2027-01-15 2027-01-29 2027-02-15 2027-02-26", 9_000),
            "2027-03-12 2027-03-31 2027-04-15"
        );
        assert_eq!(
            next("2027-02-26 2027-03-05 2027-03-12 2027-03-19", 4_000),
            "2027-03-24 2027-04-02 2027-04-09"
        );
        assert_eq!(
            next("2026-08-03 2026-09-01 2026-10-01 2026-11-03", -500),
            "2026-12-01 2027-01-04 2027-02-02"
        );
        assert_eq!(
            next("2026-09-01 2026-09-30 2026-11-01 2026-11-30", -7_000),
            "2027-01-01 2027-02-01 2027-03-01"
        );
    }

    #[test]
    fn a_counterparty_is_one_payment_whatever_its_concepts_were_sorted_as() {
        let paid = |(date, category): (&str, &str)| {
            let day = charge("acc", "landlord", date.parse().unwrap(), Money::from_units(-8_500));
            MerchantDay {
                dealing: Dealing { category: category.into(), ..(*day.dealing).clone() }.into(),
                ..day
            }
        };
        let days = [
            ("2026-09-03", "housing"),
            ("2026-10-02", "uncategorized"),
            ("2026-11-04", "housing"),
            ("2026-12-03", "uncategorized"),
        ];
        let [rent] = &detect(days.map(paid).into(), BankDays::of("MX"))[..] else { panic!() };
        assert_eq!(
            (rent.cadence, rent.category().as_str(), rent.charges.len()),
            (Cadence::Monthly, "housing", 4)
        );
    }

    #[test]
    fn leaves_out_what_is_irregular_or_has_stopped() {
        for charges in
            ["11-07 12-07", "09-03 09-20 11-11 12-01", "06-07 07-07 08-07 09-07", "2025-07-16=300 07-16=410"]
        {
            assert!(found(charges).is_empty(), "{charges}");
        }
    }

    #[test]
    fn finds_a_subscription_among_other_purchases() {
        let found = found("10-05=99 10-11=640 11-05=99 11-08=215 11-29=1300 12-05=99");
        assert_eq!(found.iter().map(|found| found.last.amount).collect::<Vec<_>>(), [Money::from_units(-99)]);
    }

    #[test]
    fn a_rise_is_a_fixed_price_going_up() {
        let rise = |charges| found(charges)[0].price_rise().map(|(_, new)| new.date.to_string());
        assert_eq!(rise("09-07=219 10-07=219 11-07=249 12-07=249").as_deref(), Some("2026-11-07"));
        assert_eq!(rise("09-07=249 10-07=249 11-07=219 12-07=219"), None);
        assert_eq!(rise("09-07=610 10-07=580 11-07=640 12-07=700"), None);
    }
}
