//! Finds payments that repeat, from their dates and amounts alone.

use lienzo_ledger::{
    Books, Result,
    query::{merchants::MerchantDay, selection::Selection},
};
use lienzo_shared::{
    Date, Money, Period,
    domain::{
        books::Kind,
        calendar::{add_days, add_months, days_between, with_day, working_day_on_or_before},
        categories::{CASH, OWNER_DRAW},
    },
    keyed_enum, labels,
};

use crate::DataRange;

/// Enough history to see a yearly payment twice.
pub(crate) const HISTORY_MONTHS: u32 = 26;
/// Only the latest charges decide, so a habit that changed is judged as it is now.
const JUDGED_CHARGES: usize = 8;
/// Two charges a year apart are chance, unless they cost the same or are one of these.
const YEARLY_CATEGORIES: [&str; 5] = ["subscriptions", "insurance", "taxes", "fees", "education"];

keyed_enum! {
    pub enum Cadence {
        Weekly = "weekly",
        Fortnightly = "fortnightly",
        Quincena = "quincena",
        Monthly = "monthly",
        TwoMonthly = "two_monthly",
        Yearly = "yearly",
    }
}

labels!(pub Cadence::label {
    Weekly: "Semanal", "Weekly";
    Fortnightly: "Cada dos semanas", "Every two weeks";
    Quincena: "Cada quincena", "Twice a month";
    Monthly: "Mensual", "Monthly";
    TwoMonthly: "Bimestral", "Every two months";
    Yearly: "Anual", "Yearly";
});

impl Cadence {
    pub fn per_year(self) -> u8 {
        match self {
            Self::Weekly => 52,
            Self::Fortnightly => 26,
            Self::Quincena => 24,
            Self::Monthly => 12,
            Self::TwoMonthly => 6,
            Self::Yearly => 1,
        }
    }

    /// The days between two charges, allowing for weekends and holidays.
    fn gap_days(self) -> std::ops::RangeInclusive<i64> {
        match self {
            Self::Weekly => 6..=8,
            Self::Fortnightly => 13..=15,
            Self::Quincena => 11..=19,
            Self::Monthly => 26..=35,
            Self::TwoMonthly => 54..=68,
            Self::Yearly => 355..=375,
        }
    }

    fn fits(self, dates: &[Date]) -> bool {
        let least = match self {
            Self::Yearly => 2,
            Self::Monthly | Self::TwoMonthly => 3,
            _ => 4,
        };
        let gaps: Vec<_> = dates.windows(2).map(|pair| days_between(pair[0], pair[1])).collect();
        let keeps_its_day = match self {
            Self::Quincena => {
                mostly(dates, |date| days_from_payday(*date) <= 3) && gaps.iter().any(|&gap| gap != 14)
            }
            _ => true,
        };
        dates.len() >= least && mostly(&gaps, |gap| self.gap_days().contains(gap)) && keeps_its_day
    }
}

/// Three in four.
fn mostly<T>(items: &[T], test: impl Fn(&T) -> bool) -> bool {
    items.iter().filter(|item| test(item)).count() * 4 >= items.len() * 3
}

/// How far the 15th or a month's end is.
fn days_from_payday(date: Date) -> i8 {
    let day = date.day();
    (day - 15).abs().min(day).min(date.days_in_month() - day)
}

/// One payment that repeats.
#[derive(Debug, Clone)]
pub struct Recurrence {
    pub cadence: Cadence,
    /// Oldest first.
    pub charges: Vec<MerchantDay>,
    pub last: MerchantDay,
}

impl Recurrence {
    /// Signed as in the books.
    pub fn usual_amount(&self) -> Money {
        let recent = self.recent();
        recent.iter().map(|charge| charge.amount).sum::<Money>().over(recent.len()).unwrap_or_default()
    }

    /// The charges whose mean is its usual amount: only the last, where its price is fixed.
    pub fn recent(&self) -> &[MerchantDay] {
        let repeats = self.charges.windows(2).rev().take(2).any(|pair| pair[0].amount == pair[1].amount);
        let count = if repeats || self.cadence == Cadence::Yearly { 1 } else { 3 };
        &self.charges[self.charges.len().saturating_sub(count)..]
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
    pub fn due_dates(&self) -> impl Iterator<Item = Date> {
        let (last, cadence) = (self.last.date, self.cadence);
        let mut days: Vec<_> = self.charges.iter().rev().take(3).map(|charge| charge.date.day()).collect();
        days.sort_unstable();
        // One charge that came late does not move the rest.
        let usual_day = days
            .get(days.len() / 2)
            .copied()
            .filter(|day| (day - last.day()).abs() <= 5)
            .unwrap_or(last.day());
        let mut quincena = Period::quincena_of(add_days(last, -4));
        (1..).map(move |step: i64| match cadence {
            Cadence::Weekly => add_days(last, 7 * step),
            Cadence::Fortnightly => add_days(last, 14 * step),
            Cadence::Quincena => {
                quincena = Period::quincena_of(add_days(quincena.to, 1));
                working_day_on_or_before(quincena.to)
            }
            Cadence::Monthly => with_day(add_months(last, step), usual_day),
            Cadence::TwoMonthly => with_day(add_months(last, 2 * step), usual_day),
            Cadence::Yearly => add_months(last, 12 * step),
        })
    }

    /// `latest` is the last day with data: a payment that has missed its turn before then has stopped.
    fn find(charges: &[MerchantDay], latest: Date) -> Option<Self> {
        let judged = &charges[charges.len().saturating_sub(JUDGED_CHARGES)..];
        let dates: Vec<_> = judged.iter().map(|charge| charge.date).collect();
        let order = [
            Cadence::Weekly,
            Cadence::Quincena,
            Cadence::Fortnightly,
            Cadence::Monthly,
            Cadence::TwoMonthly,
            Cadence::Yearly,
        ];
        let cadence = order.into_iter().find(|cadence| cadence.fits(&dates))?;
        let last = judged.last()?.clone();
        let mut sizes: Vec<_> = judged.iter().map(|charge| charge.amount.abs()).collect();
        sizes.sort_unstable();
        let median = sizes[sizes.len() / 2];
        let is_steady = mostly(&sizes, |size| size.times(2) >= median && *size <= median.times(2));
        let is_chance = cadence == Cadence::Yearly
            && sizes[0] != median
            && !YEARLY_CATEGORIES.contains(&last.category.as_str());
        let longest = *cadence.gap_days().end();
        let is_alive = days_between(last.date, latest) <= longest + (longest / 2).min(30);
        (is_steady && is_alive && !is_chance).then(|| Self { cadence, charges: charges.to_vec(), last })
    }
}

/// The selection's payments that were still repeating when the data ends, whatever its period. The owner's draw is
/// not one.
pub async fn payments(books: &Books, range: &DataRange, selection: &Selection) -> Result<Vec<Recurrence>> {
    let history = charges_of(&selection.without(OWNER_DRAW))
        .during(Period::months_ending(range.latest(), HISTORY_MONTHS));
    Ok(detect(books.merchant_days(&history).await?, range.latest()))
}

/// Expenses, without their refunds. A withdrawal is no bill, however regular.
pub fn charges_of(selection: &Selection) -> Selection {
    Selection { kinds: vec![Kind::Expense], ..selection.without(CASH) }
}

/// `days` are all of one sign.
pub(crate) fn detect(mut days: Vec<MerchantDay>, latest: Date) -> Vec<Recurrence> {
    let by_payee = |a: &MerchantDay, b: &MerchantDay| {
        (&a.merchant_key, &a.category).cmp(&(&b.merchant_key, &b.category))
    };
    days.sort_by(|a, b| by_payee(a, b).then(a.date.cmp(&b.date)));
    let mut found = Vec::new();
    for charges in days.chunk_by_mut(|a, b| by_payee(a, b).is_eq()) {
        match Recurrence::find(charges, latest) {
            Some(recurrence) => found.push(recurrence),
            // A subscription can hide among other purchases from the same merchant.
            None => {
                charges.sort_by_key(|day| day.amount);
                let by_price =
                    charges.chunk_by(|a, b| a.amount == b.amount).filter(|charges| charges.len() > 2);
                found.extend(by_price.filter_map(|charges| Recurrence::find(charges, latest)));
            }
        }
    }
    found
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
        detect(charges.split(' ').map(day).collect(), LATEST)
    }

    #[test]
    fn tells_each_cadence_and_its_next_date() {
        for (charges, cadence, next) in [
            ("11-23 11-30 12-07 12-14", Cadence::Weekly, "2026-12-21"),
            ("10-30 11-13 11-27 12-11", Cadence::Fortnightly, "2026-12-25"),
            ("10-15 10-30 11-13 11-30 12-15", Cadence::Quincena, "2026-12-31"),
            ("09-07 10-07 11-07 12-09", Cadence::Monthly, "2027-01-07"),
            ("08-31 09-30 10-31 11-30", Cadence::Monthly, "2026-12-30"),
            ("06-18=610 08-18=720 10-19=480", Cadence::TwoMonthly, "2026-12-18"),
            ("2025-07-16 07-16", Cadence::Yearly, "2027-07-16"),
        ] {
            let [recurrence] = &found(charges)[..] else { panic!("{charges}") };
            assert_eq!(recurrence.cadence, cadence, "{charges}");
            assert_eq!(recurrence.due_dates().next().unwrap().to_string(), next, "{charges}");
        }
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
