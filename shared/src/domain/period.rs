//! A run of calendar days, its names and its neighbours.

use serde::{Deserialize, Serialize};

use super::calendar::{self, add_days, add_months, days_between, months_between, with_day};
use crate::{Date, Lang, limits, messages};

/// The forms that [`Period::named`] reads, for descriptions and errors.
pub const PERIOD_NAMES: &str = "2026, 2026-08, 2026-Q1, 2026-08-15, today, yesterday, this_ or last_ with week, \
    quincena, month, quarter or year, last_90_days, last_6_months, latest_month, latest_6_months, all_time";
/// These end with the latest month with data, or the one before during its first week. Only the books can tell
/// which that is.
pub const LATEST_MONTH: &str = "latest_month";
pub const LATEST_HALF_YEAR: &str = "latest_6_months";

/// How many months the name stands for, if it is one of those.
pub fn latest_months(name: &str) -> Option<u32> {
    match name {
        LATEST_MONTH => Some(1),
        LATEST_HALF_YEAR => Some(6),
        _ => None,
    }
}

messages! {
    range(from, to): "{from} – {to}", "{from} – {to}";
    in_period(period): "en {period}", "in {period}";
    on_day(day): "el {day}", "on {day}";
    between_months(from, to): "de {from} a {to}", "from {from} to {to}";
    between_days(from, to): "del {from} al {to}", "from {from} to {to}";
}

/// Both ends are included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Period {
    pub from: Date,
    pub to: Date,
}

impl Period {
    /// Every date that the books can hold.
    pub const ALL_TIME: Self =
        Self::new(Date::constant(limits::FIRST_YEAR, 1, 1), Date::constant(limits::LAST_YEAR, 12, 31));

    pub const fn new(from: Date, to: Date) -> Self {
        Self { from, to }
    }

    pub const fn day(date: Date) -> Self {
        Self::new(date, date)
    }

    /// Monday to Sunday.
    pub fn week_of(date: Date) -> Self {
        let monday = add_days(date, -i64::from(date.weekday().to_monday_zero_offset()));
        Self::new(monday, add_days(monday, 6))
    }

    /// The 1st to the 15th, or the 16th to the month's end.
    pub fn quincena_of(date: Date) -> Self {
        if date.day() <= 15 {
            Self::new(date.first_of_month(), with_day(date, 15))
        } else {
            Self::new(with_day(date, 16), date.last_of_month())
        }
    }

    pub fn month_of(date: Date) -> Self {
        Self::new(date.first_of_month(), date.last_of_month())
    }

    pub fn quarter_of(date: Date) -> Self {
        let from = add_months(date.first_of_month(), -i64::from((date.month() - 1) % 3));
        Self::new(from, add_months(from, 2).last_of_month())
    }

    pub fn year_of(date: Date) -> Self {
        Self::new(date.first_of_year(), date.last_of_year())
    }

    /// `count` calendar months, ending with the month of `date`.
    pub fn months_ending(date: Date, count: u32) -> Self {
        Self::new(add_months(date.first_of_month(), 1 - i64::from(count)), date.last_of_month())
    }

    /// Reads one of [`PERIOD_NAMES`].
    pub fn named(name: &str, today: Date) -> Result<Self, String> {
        latest_months(name)
            .map(|months| Self::months_ending(today, months))
            .or_else(|| Self::relative(name, today))
            .or_else(|| Self::absolute(name))
            .ok_or_else(|| format!("{name:?} is not a period; use one of: {PERIOD_NAMES}"))
    }

    /// Reads a name, or two joined by `..`.
    pub fn ranged(name: &str, today: Date) -> Result<Self, String> {
        let (from, to) = name.split_once("..").unwrap_or((name, name));
        Ok(Self::named(from, today)?.hull(Self::named(to, today)?))
    }

    fn relative(name: &str, today: Date) -> Option<Self> {
        let unit = |unit| -> Option<fn(Date) -> Self> {
            match unit {
                "week" => Some(Self::week_of),
                "quincena" => Some(Self::quincena_of),
                "month" => Some(Self::month_of),
                "quarter" => Some(Self::quarter_of),
                "year" => Some(Self::year_of),
                _ => None,
            }
        };
        let count = |text: &str, most| text.parse::<u32>().ok().filter(|count| (1..=most).contains(count));
        match name.split('_').collect::<Vec<_>>()[..] {
            ["today"] => Some(Self::day(today)),
            ["yesterday"] => Some(Self::day(add_days(today, -1))),
            ["all", "time"] => Some(Self::ALL_TIME),
            ["this", name] => Some(unit(name)?(today)),
            ["last", name] => unit(name).map(|of| of(add_days(of(today).from, -1))),
            ["last", days, "days"] => count(days, limits::HORIZON_MONTHS * 31)
                .map(|days| Self::new(add_days(today, 1 - i64::from(days)), today)),
            ["last", months, "months"] => {
                count(months, limits::HORIZON_MONTHS).map(|months| Self::months_ending(today, months))
            }
            _ => None,
        }
    }

    fn absolute(name: &str) -> Option<Self> {
        let first_day = |rest: &str| calendar::parse_iso(&format!("{name}{rest}")).ok();
        if let Some((year, quarter)) = name.split_once("-Q") {
            let month = quarter.parse::<i8>().ok()?.checked_mul(3)?;
            return calendar::date(year.parse().ok()?, month, 1).map(Self::quarter_of);
        }
        (first_day("").map(Self::day))
            .or_else(|| first_day("-01").map(Self::month_of))
            .or_else(|| first_day("-01-01").map(Self::year_of))
    }

    pub fn contains(self, date: Date) -> bool {
        self.from <= date && date <= self.to
    }

    pub fn days(self) -> i64 {
        days_between(self.from, self.to) + 1
    }

    /// The days that both periods hold.
    pub fn intersect(self, other: Self) -> Option<Self> {
        Some(Self::new(self.from.max(other.from), self.to.min(other.to))).filter(|both| both.from <= both.to)
    }

    /// The shortest period that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.from.min(other.from), self.to.max(other.to))
    }

    /// Each calendar month that the period touches, whole.
    pub fn months(self) -> impl DoubleEndedIterator<Item = Self> {
        (0..=months_between(self.from, self.to)).map(move |step| Self::month_of(add_months(self.from, step)))
    }

    /// How many months it has, if it starts and ends on their edges.
    pub fn whole_months(self) -> Option<i64> {
        (self.from.day() == 1 && self.to == self.to.last_of_month())
            .then(|| months_between(self.from, self.to) + 1)
    }

    /// The period of the same kind that ends the day before this one starts.
    pub fn previous(self) -> Self {
        let to = add_days(self.from, -1);
        match self.whole_months() {
            Some(months) => Self::new(add_months(self.from, -months), to),
            None if self == Self::quincena_of(self.from) => Self::quincena_of(to),
            None => Self::new(add_days(self.from, -self.days()), to),
        }
    }

    /// Its first `days` days, or all of it if it is shorter.
    pub fn first_days(self, days: i64) -> Self {
        Self::new(self.from, add_days(self.from, days - 1).min(self.to))
    }

    /// "agosto de 2026", "2025", "1 ago – 15 ago 2026".
    pub fn label(self, lang: Lang) -> String {
        match self.ends(lang) {
            (Some(from), to) => range(lang, from, to),
            (None, only) => only,
        }
    }

    /// The label with its preposition, for sentences: "en agosto de 2026", "del 1 ago al 15 ago 2026".
    pub fn phrase(self, lang: Lang) -> String {
        match (self.ends(lang), self.whole_months()) {
            ((None, only), Some(_)) => in_period(lang, only),
            ((None, only), None) => on_day(lang, only),
            ((Some(from), to), Some(_)) => between_months(lang, from, to),
            ((Some(from), to), None) => between_days(lang, from, to),
        }
    }

    /// The words for each end; one word where the period has a name of its own.
    fn ends(self, lang: Lang) -> (Option<String>, String) {
        let Self { from, to } = self;
        let one_year = from.year() == to.year();
        match self.whole_months() {
            Some(1) => (None, calendar::month_label(to, lang)),
            Some(12) if one_year => (None, to.year().to_string()),
            Some(_) if one_year => {
                (Some(calendar::month_name(from, lang).into()), calendar::month_label(to, lang))
            }
            Some(_) => (Some(calendar::month_label(from, lang)), calendar::month_label(to, lang)),
            None if from == to => (None, calendar::day_label(to, lang)),
            None if one_year => (Some(calendar::short_day_label(from, lang)), calendar::day_label(to, lang)),
            None => (Some(calendar::day_label(from, lang)), calendar::day_label(to, lang)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TODAY: Date = Date::constant(2026, 3, 10);

    #[test]
    fn names_resolve_against_today() {
        for (name, from, to) in [
            ("2025", "2025-01-01", "2025-12-31"),
            ("2024-02", "2024-02-01", "2024-02-29"),
            ("2026-Q2", "2026-04-01", "2026-06-30"),
            ("yesterday", "2026-03-09", "2026-03-09"),
            ("last_week", "2026-03-02", "2026-03-08"),
            ("this_quincena", "2026-03-01", "2026-03-15"),
            ("last_quincena", "2026-02-16", "2026-02-28"),
            ("last_quarter", "2025-10-01", "2025-12-31"),
            ("last_10_days", "2026-03-01", "2026-03-10"),
            ("last_3_months", "2026-01-01", "2026-03-31"),
        ] {
            let period = Period::named(name, TODAY).unwrap();
            assert_eq!((period.from.to_string(), period.to.to_string()), (from.into(), to.into()), "{name}");
        }
        for bad in ["2026-13", "2026-Q5", "2026-Q99", "last_0_days", "august", "", "99999"] {
            assert!(Period::named(bad, TODAY).is_err(), "{bad}");
        }
    }

    #[test]
    fn labels_and_phrases_fit_the_period() {
        let named = |name| Period::named(name, TODAY).unwrap();
        assert_eq!(named("2026-08").label(Lang::Es), "agosto de 2026");
        assert_eq!(named("2025").phrase(Lang::En), "in 2025");
        assert_eq!(named("2026-Q1").phrase(Lang::Es), "de enero a marzo de 2026");
        assert_eq!(named("this_quincena").phrase(Lang::Es), "del 1 mar al 15 mar 2026");
    }

    #[test]
    fn the_previous_period_is_of_the_same_kind() {
        assert_eq!(Period::month_of(TODAY).previous(), Period::named("2026-02", TODAY).unwrap());
        assert_eq!(Period::quincena_of(TODAY).previous(), Period::named("last_quincena", TODAY).unwrap());
    }
}
