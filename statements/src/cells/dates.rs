//! Dates as banks and spreadsheets write them. A time or a zone never moves the day.

use lienzo_shared::{
    Date,
    api::importing::DateOrder,
    domain::{calendar, untrusted::fold},
};

const MONTHS: [&[&str]; 12] = [
    &["enero", "january"],
    &["febrero", "february"],
    &["marzo", "march", "mzo"],
    &["abril", "april"],
    &["mayo"],
    &["junio", "june"],
    &["julio", "july"],
    &["agosto", "august"],
    &["septiembre", "september", "setiembre"],
    &["octubre", "october"],
    &["noviembre", "november"],
    &["diciembre", "december"],
];
const WEEKDAYS: &[&str] = &[
    "lunes",
    "martes",
    "miercoles",
    "jueves",
    "viernes",
    "sabado",
    "domingo",
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];
const FILLERS: &[&str] = &["de", "del", "of", "t", "st", "nd", "rd", "th"];

/// How to read what a date leaves open.
#[derive(Debug, Clone, Copy)]
pub struct DateStyle {
    pub order: DateOrder,
    /// A date with no year is the last such day up to this one.
    pub latest: Date,
    /// The text is known to be a date, so a spreadsheet's day count or `150826` is one too.
    pub certain: bool,
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Digits(&'a str),
    Month(i8),
}

impl DateStyle {
    pub fn new(order: DateOrder, latest: Date) -> Self {
        Self { order, latest, certain: false }
    }

    pub fn read(self, text: &str) -> Option<Date> {
        use Token::{Digits, Month};
        if text.len() > 60 || !text.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let text = without_time(text)?;
        if self.certain
            && let Some(date) = from_day_count(text)
        {
            return Some(date);
        }
        match tokens(text)?[..] {
            [Digits(packed)] if packed == text => self.packed(packed),
            [Digits(a), Digits(b), Digits(c)] => self.numbers(a, b, c),
            [Digits(a), Month(month), Digits(c)] if a.len() == 4 => date(a, month, c),
            [Digits(day), Month(month), Digits(year)] | [Month(month), Digits(day), Digits(year)] => {
                date(year, month, day)
            }
            [Digits(day), Month(month)] | [Month(month), Digits(day)] => self.yearless(month, day),
            [Digits(a), Digits(b)] if self.certain && text.contains(['/', '-']) => match self.order {
                DateOrder::DayFirst => self.yearless(small(b)?, a),
                _ => self.yearless(small(a)?, b),
            },
            _ => None,
        }
    }

    /// Reads it in this order, or else with day and month the other way round.
    pub fn read_either_way(self, text: &str) -> Option<Date> {
        [self.order, DateOrder::DayFirst, DateOrder::MonthFirst]
            .into_iter()
            .find_map(|order| Self { order, ..self }.read(text))
    }

    /// Whether the date takes its year from `latest`.
    pub fn lacks_year(self, text: &str) -> bool {
        self.read(text) != Self { latest: calendar::add_months(self.latest, -48), ..self }.read(text)
    }

    /// The longest date that these words start with, and how many words it takes.
    pub fn read_leading(self, words: &[&str]) -> Option<(Date, usize)> {
        (1..=words.len().min(5)).rev().find_map(|count| {
            let run = &words[..count];
            let is_filler = |word: &&str| FILLERS.contains(&word.to_ascii_lowercase().as_str());
            if run.last().is_some_and(is_filler) || run.first().is_some_and(is_filler) {
                return None;
            }
            // In "16 DIC 17 DIC" and "16/DIC 20 LITROS", what follows the month is no year.
            let ends_in_number = count > 1 && run[count - 1].parse::<u16>().is_ok();
            let short_year = ends_in_number && run[count - 1].len() <= 2;
            let before_month = words.get(count).is_some_and(|next| month(next).is_some());
            let text = run.join(" ");
            let date = self.read_either_way(&text)?;
            let stray =
                !self.lacks_year(&text) && (ends_in_number && count == 2 || short_year && before_month);
            let far = short_year && (date.year() - self.latest.year()).abs() > 1;
            (!stray && !far).then_some((date, count))
        })
    }

    fn numbers(self, a: &str, b: &str, c: &str) -> Option<Date> {
        match self.order {
            _ if a.len() == 4 => date(a, small(b)?, c),
            DateOrder::DayFirst => date(c, small(b)?, a),
            DateOrder::MonthFirst => date(c, small(a)?, b),
            DateOrder::YearFirst => date(a, small(b)?, c),
        }
    }

    fn packed(self, digits: &str) -> Option<Date> {
        let recent = |date: &Date| (1970..2100).contains(&date.year());
        match digits.len() {
            6 if self.certain => self.numbers(&digits[..2], &digits[2..4], &digits[4..]),
            // A spreadsheet drops the zero of 01072026.
            7 if self.certain => self.packed(&format!("0{digits}")),
            8 => from_compact(digits)
                .filter(recent)
                .or_else(|| self.numbers(&digits[..2], &digits[2..4], &digits[4..]).filter(recent)),
            14 if self.certain => from_compact(digits),
            _ => None,
        }
    }

    fn yearless(self, month: i8, day: &str) -> Option<Date> {
        let day = small(day)?;
        (0..2)
            .filter_map(|back| calendar::date(self.latest.year() - back, month, day))
            .find(|&date| date <= self.latest)
    }
}

/// The day of a text that starts `YYYYMMDD`.
pub fn from_compact(text: &str) -> Option<Date> {
    date(text.get(..4)?, small(text.get(4..6)?)?, text.get(6..8)?)
}

/// A spreadsheet's count of days, for the years 1982 to 2078.
fn from_day_count(text: &str) -> Option<Date> {
    let (days, time) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let days = days.parse().ok().filter(|days| (30_000..65_000).contains(days))?;
    (!text.starts_with('0') && time.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| calendar::add_days(Date::constant(1899, 12, 30), days))
}

fn without_time(text: &str) -> Option<&str> {
    let Some((before, time)) = text.split_once(':') else {
        return Some(text.trim());
    };
    let is_time = time.starts_with(|c: char| c.is_ascii_digit())
        && time
            .chars()
            .all(|c| c.is_ascii_digit() || c.is_whitespace() || ":.+-apmhrsAPMZUTCGSDE".contains(c));
    is_time.then(|| before.trim_end_matches(|c: char| c.is_ascii_digit()).trim())
}

fn tokens(text: &str) -> Option<Vec<Token<'_>>> {
    let mut tokens = Vec::with_capacity(3);
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let end = |is_part: fn(char) -> bool| rest.find(|c| !is_part(c)).unwrap_or(rest.len());
        let length = if first.is_ascii_digit() {
            let length = end(|c| c.is_ascii_digit());
            tokens.push(Token::Digits(&rest[..length]));
            length
        } else if first.is_alphabetic() {
            let length = end(char::is_alphabetic);
            let word = fold(&rest[..length]);
            if let Some(month) = month(&word) {
                // "mar" is Tuesday where a month follows.
                if let [Token::Month(3), Token::Digits(_)] = tokens[..] {
                    tokens.remove(0);
                }
                tokens.push(Token::Month(month));
            } else if !FILLERS.contains(&word.as_str()) && !WEEKDAYS.iter().any(|day| abbreviates(&word, day))
            {
                return None;
            }
            length
        } else if first.is_whitespace() || "/-.,'".contains(first) {
            first.len_utf8()
        } else {
            return None;
        };
        rest = &rest[length..];
    }
    Some(tokens)
}

fn month(word: &str) -> Option<i8> {
    let word = word.trim_end_matches('.').to_ascii_lowercase();
    (1..)
        .zip(MONTHS)
        .find(|(_, names)| names.iter().any(|name| abbreviates(&word, name)))
        .map(|(month, _)| month)
}

fn abbreviates(word: &str, name: &str) -> bool {
    word == name || (3..=4).contains(&word.len()) && name.starts_with(word)
}

fn small(digits: &str) -> Option<i8> {
    digits.parse().ok().filter(|_| digits.len() <= 2)
}

fn date(year: &str, month: i8, day: &str) -> Option<Date> {
    let year = match (year.len(), year.parse::<i16>().ok()?) {
        (2, year @ 70..) => 1900 + year,
        (2, year) => 2000 + year,
        (4, year) => year,
        _ => return None,
    };
    calendar::date(year, month, small(day)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STYLE: DateStyle =
        DateStyle { order: DateOrder::DayFirst, latest: Date::constant(2027, 1, 14), certain: true };

    #[test]
    fn reads_every_spelling_of_one_day() {
        for text in [
            "04/08/2026",
            "4-8-26",
            "04.08.2026",
            "2026/08/04",
            "2026-08-04T23:30:00-06:00",
            "04/08/2026 9:12 p. m.",
            "04/ago./2026",
            "04AGO2026",
            "mar, 4 de agosto de 2026",
            "Aug 4th, 2026",
            "04/AGO",
            "04082026",
            "4082026",
            "20260804",
            "040826",
            "46238",
            "46238.75",
        ] {
            assert_eq!(STYLE.read(text), Some(Date::constant(2026, 8, 4)), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_no_day() {
        for text in ["31/02/2026", "12.50", "agosto 2026", "04/08/202", "OXXO 4", "-1,284.50", "09:12"] {
            assert_eq!(STYLE.read(text), None, "{text}");
        }
    }

    #[test]
    fn a_second_date_is_not_the_year_of_the_first() {
        let day = Date::constant(2026, 12, 26);
        assert_eq!(STYLE.read_leading(&["26", "DIC", "27", "DIC", "OXXO"]), Some((day, 2)));
        assert_eq!(STYLE.read_leading(&["26", "DIC", "2026", "27", "DIC"]), Some((day, 3)));
    }
}
