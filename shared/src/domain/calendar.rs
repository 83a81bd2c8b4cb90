//! Calendar days: reading them, stepping through them and naming them.

use jiff::{Span, civil::Weekday};

use crate::{Date, Lang, limits, messages};

const MONTHS_ES: [&str; 12] = [
    "enero",
    "febrero",
    "marzo",
    "abril",
    "mayo",
    "junio",
    "julio",
    "agosto",
    "septiembre",
    "octubre",
    "noviembre",
    "diciembre",
];
const MONTHS_EN: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const WEEKDAYS_ES: [&str; 7] = ["Lunes", "Martes", "Miércoles", "Jueves", "Viernes", "Sábado", "Domingo"];
const WEEKDAYS_EN: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

messages! {
    month_of_year(month, year): "{month} de {year}", "{month} {year}";
    day_of_month(day, month): "{day} {month}", "{month} {day}";
    long_day(day, month): "{day} de {month}", "{month} {day}";
    day_of_year(day, year): "{day} {year}", "{day}, {year}";
}

/// The date with these parts, if it exists and its year is within our limits.
pub fn date(year: i16, month: i8, day: i8) -> Option<Date> {
    Date::new(year, month, day).ok().filter(|_| (limits::FIRST_YEAR..=limits::LAST_YEAR).contains(&year))
}

/// Reads exactly `YYYY-MM-DD`.
pub fn parse_iso(text: &str) -> Result<Date, String> {
    let read = || {
        let (year, rest) = text.split_once('-')?;
        let (month, day) = rest.split_once('-')?;
        date(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?)
            .filter(|date| date.to_string() == text)
    };
    read().ok_or_else(|| format!("{text:?} is not a real date written YYYY-MM-DD"))
}

pub fn add_days(date: Date, days: i64) -> Date {
    Span::new().try_days(days).map_or(date, |span| date.saturating_add(span))
}

/// The same day some months away, or the last day of a shorter month.
pub fn add_months(date: Date, months: i64) -> Date {
    Span::new().try_months(months).map_or(date, |span| date.saturating_add(span))
}

/// Negative when `to` is the earlier one.
pub fn days_between(from: Date, to: Date) -> i64 {
    from.duration_until(to).as_hours() / 24
}

/// How many month boundaries lie between two dates.
pub fn months_between(from: Date, to: Date) -> i64 {
    i64::from(to.year() - from.year()) * 12 + i64::from(to.month() - from.month())
}

/// This day of the date's month, or its last day where the month is shorter.
pub fn with_day(date: Date, day: i8) -> Date {
    add_days(date.first_of_month(), i64::from(day.clamp(1, date.days_in_month())) - 1)
}

/// The date itself, or the Friday before if it falls on a weekend: when a quincena is paid.
pub fn working_day_on_or_before(date: Date) -> Date {
    match date.weekday() {
        Weekday::Saturday => add_days(date, -1),
        Weekday::Sunday => add_days(date, -2),
        _ => date,
    }
}

/// "agosto", "August".
pub fn month_name(date: Date, lang: Lang) -> &'static str {
    let names = match lang {
        Lang::Es => MONTHS_ES,
        Lang::En => MONTHS_EN,
    };
    names[usize::from(date.month().unsigned_abs()) - 1]
}

pub fn weekday_name(weekday: Weekday, lang: Lang) -> &'static str {
    let names = match lang {
        Lang::Es => WEEKDAYS_ES,
        Lang::En => WEEKDAYS_EN,
    };
    names[usize::from(weekday.to_monday_zero_offset().unsigned_abs())]
}

/// "agosto de 2026", "August 2026".
pub fn month_label(date: Date, lang: Lang) -> String {
    month_of_year(lang, month_name(date, lang), date.year())
}

/// "ago 2026", "Aug 2026": for axes.
pub fn short_month_label(date: Date, lang: Lang) -> String {
    format!("{} {}", &month_name(date, lang)[..3], date.year())
}

/// "15 ago", "Aug 15".
pub fn short_day_label(date: Date, lang: Lang) -> String {
    day_of_month(lang, date.day(), &month_name(date, lang)[..3])
}

/// "15 ago 2026", "Aug 15, 2026".
pub fn day_label(date: Date, lang: Lang) -> String {
    day_of_year(lang, short_day_label(date, lang), date.year())
}

/// The ways in which a sentence may name this day.
pub fn spellings(date: Date, lang: Lang) -> [String; 4] {
    let long = long_day(lang, date.day(), month_name(date, lang));
    [date.to_string(), date.year().to_string(), short_day_label(date, lang), long]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_only_real_iso_dates() {
        assert_eq!(parse_iso("2024-02-29"), Ok(Date::constant(2024, 2, 29)));
        for bad in ["2026-02-30", "2026-2-3", "20260203", "2026-02-03T10:00", "0001-01-01", "+026-01-01"] {
            assert!(parse_iso(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_month_later_stays_inside_a_shorter_month() {
        assert_eq!(add_months(Date::constant(2026, 1, 31), 1), Date::constant(2026, 2, 28));
        assert_eq!(with_day(Date::constant(2026, 2, 3), 31), Date::constant(2026, 2, 28));
    }
}
