//! The days on which banks move money.

use jiff::civil::Weekday;

use super::calendar::add_days;
use crate::Date;

/// One country's banking days. Only Mexico's holidays are known; elsewhere it knows the weekends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BankDays {
    is_mexico: bool,
}

impl BankDays {
    /// `region` is an ISO 3166 country code.
    pub fn of(region: &str) -> Self {
        Self { is_mexico: region.eq_ignore_ascii_case("MX") }
    }

    pub fn is_open(self, date: Date) -> bool {
        let is_weekend = matches!(date.weekday(), Weekday::Saturday | Weekday::Sunday);
        !(is_weekend || self.is_mexico && is_mexican_holiday(date))
    }

    pub fn on_or_before(self, date: Date) -> Date {
        self.first_open(date, -1)
    }

    pub fn on_or_after(self, date: Date) -> Date {
        self.first_open(date, 1)
    }

    fn first_open(self, from: Date, step: i64) -> Date {
        (0..7).map(|days| add_days(from, days * step)).find(|&day| self.is_open(day)).unwrap_or(from)
    }
}

/// The rules behind the calendar that the CNBV publishes each December.
fn is_mexican_holiday(date: Date) -> bool {
    let is_monday = date.weekday() == Weekday::Monday;
    match (date.month(), date.day()) {
        (1 | 5, 1) | (9, 16) | (11, 2) | (12, 12 | 25) => true,
        (2, 1..=7) | (3 | 11, 15..=21) if is_monday => true,
        // A president takes office.
        (10, 1) => date.year() >= 2024 && (date.year() - 2024) % 6 == 0,
        (3 | 4, _) => [2, 3].into_iter().any(|days| add_days(date, days) == easter(date.year())),
        _ => false,
    }
}

/// The Gregorian computus.
fn easter(year: i16) -> Date {
    let (golden, century) = (i64::from(year) % 19, i64::from(year) / 100);
    let moon = (century - century / 4 - (8 * century + 13) / 25 + 19 * golden + 15) % 30;
    let full_moon = moon - (moon + golden / 11) / 29;
    let equinox = Date::new(year, 3, 21).unwrap_or_default();
    let paschal = add_days(equinox, full_moon);
    add_days(paschal, 7 - i64::from(paschal.weekday().to_sunday_zero_offset()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn weekdays_closed(region: &str, year: i16) -> String {
        let days = (0..365).map(|day| add_days(Date::new(year, 1, 1).unwrap(), day));
        let closed = days.filter(|&day| BankDays::of("").is_open(day) && !BankDays::of(region).is_open(day));
        closed.map(|day| day.strftime("%m-%d").to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn knows_mexicos_bank_holidays() {
        assert_eq!(
            weekdays_closed("MX", 2024),
            "01-01 02-05 03-18 03-28 03-29 05-01 09-16 10-01 11-18 12-12 12-25"
        );
        assert_eq!(
            weekdays_closed("MX", 2026),
            "01-01 02-02 03-16 04-02 04-03 05-01 09-16 11-02 11-16 12-25"
        );
        assert_eq!(weekdays_closed("ES", 2026), "");
        assert_eq!(
            [2019, 2027, 2038, 2049].map(|year| easter(year).to_string()),
            ["2019-04-21", "2027-03-28", "2038-04-25", "2049-04-18"]
        );
        assert_eq!(BankDays::of("MX").on_or_before(Date::constant(2024, 3, 31)), Date::constant(2024, 3, 27));
    }
}
