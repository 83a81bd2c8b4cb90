//! A period as it was said, and the dates that it comes to.

use lienzo_shared::{
    Date, Period,
    domain::calendar::{self, add_days, add_months, with_day},
    screen::plan::Args,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Parts of a year are kept in this one, which has a 29 February.
const ANY_YEAR: i16 = 2000;

/// Names that keep a saved screen moving with the calendar.
const MOVING_NAMES: [&str; 12] = [
    "today",
    "yesterday",
    "this_week",
    "last_week",
    "this_quincena",
    "last_quincena",
    "this_month",
    "last_month",
    "this_quarter",
    "last_quarter",
    "this_year",
    "last_year",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Day,
    Week,
    Quincena,
    Month,
    TwoMonths,
    Quarter,
    FourMonths,
    Half,
    Year,
}

impl Unit {
    pub fn named(class: &str) -> Option<Self> {
        Some(match class {
            "day" => Self::Day,
            "week" => Self::Week,
            "quincena" => Self::Quincena,
            "month" => Self::Month,
            "two_months" => Self::TwoMonths,
            "quarter" => Self::Quarter,
            "four_months" => Self::FourMonths,
            "half" => Self::Half,
            "year" => Self::Year,
            _ => return None,
        })
    }

    /// The unit that a period is exactly one of.
    pub fn of(period: Period) -> Option<Self> {
        let units =
            [Self::Day, Self::Week, Self::Quincena, Self::Month, Self::Quarter, Self::Half, Self::Year];
        units.into_iter().find(|unit| unit.away(period.from, 0) == period)
    }

    pub fn months(self) -> Option<i64> {
        match self {
            Self::Day | Self::Week | Self::Quincena => None,
            Self::Month => Some(1),
            Self::TwoMonths => Some(2),
            Self::Quarter => Some(3),
            Self::FourMonths => Some(4),
            Self::Half => Some(6),
            Self::Year => Some(12),
        }
    }

    fn days(self) -> i64 {
        match self {
            Self::Day => 1,
            Self::Week => 7,
            Self::Quincena => 15,
            _ => 30 * self.months().unwrap_or(1),
        }
    }

    /// The calendar's unit that lies `steps` from the one that holds `date`.
    pub fn away(self, date: Date, steps: i64) -> Period {
        if let Some(months) = self.months() {
            let from =
                add_months(date.first_of_month(), steps * months - i64::from(date.month() - 1) % months);
            return Period::new(from, add_months(from, months - 1).last_of_month());
        }
        match self {
            Self::Week => Period::week_of(add_days(date, 7 * steps)),
            Self::Quincena => {
                let halves = steps + i64::from(date.day() > 15);
                let month = add_months(date.first_of_month(), halves.div_euclid(2));
                Period::quincena_of(with_day(month, if halves % 2 == 0 { 1 } else { 16 }))
            }
            _ => Period::day(add_days(date, steps)),
        }
    }

    /// From `date` to `count` units later.
    pub fn ahead(self, date: Date, count: i64) -> Period {
        let to = self
            .months()
            .map_or(add_days(date, count * self.days()), |months| add_months(date, count * months));
        Period::new(date, to)
    }
}

/// A period that is said by way of another: "el mes anterior".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shift {
    Previous,
    Following,
    YearBefore,
}

/// One period, not yet placed on the calendar.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Stretch {
    Fixed(Period),
    /// A part of a year that was not said.
    Yearly(Period),
    /// So many units, up to today or from it.
    Rolling(Unit, i64),
    /// "El último mes": its length in days, up to today.
    Recent(Unit),
    /// Everything up to a date: the one for the past, and the one for the future.
    Until(Date, Date),
    Shifted(Shift, Unit),
}

impl Stretch {
    pub fn day(month: i8, day: i8) -> Option<Self> {
        calendar::date(ANY_YEAR, month, day).map(|date| Self::Yearly(Period::day(date)))
    }

    pub fn month(month: i8) -> Option<Self> {
        Self::months(month, month)
    }

    pub fn months(first: i8, last: i8) -> Option<Self> {
        let start = |month| calendar::date(ANY_YEAR, month, 1);
        Some(Self::Yearly(Period::new(start(first)?, start(last)?.last_of_month())))
    }

    /// The `nth` run of so many months in a year.
    pub fn part_of_year(nth: i64, months: i64) -> Option<Self> {
        let last = i8::try_from(nth * months).ok()?;
        Self::months(last - i8::try_from(months).ok()? + 1, last)
    }

    /// The `nth` day, week or quincena of a month, or its last.
    pub fn part_of_month(month: i8, unit: Unit, nth: Option<i64>) -> Option<Self> {
        let whole = Period::month_of(calendar::date(ANY_YEAR, month, 1)?);
        let part = match (unit, nth) {
            (Unit::Quincena | Unit::Half, Some(1)) => Period::quincena_of(whole.from),
            (Unit::Quincena | Unit::Half, Some(2) | None) => Period::quincena_of(whole.to),
            (Unit::Day | Unit::Week, Some(nth)) => {
                Period::new(add_days(whole.from, (nth - 1) * unit.days()), whole.to).first_days(unit.days())
            }
            (Unit::Day | Unit::Week, None) => Period::new(add_days(whole.to, 1 - unit.days()), whole.to),
            _ => return None,
        };
        Some(Self::Yearly(part))
    }

    /// The latest such day of the week, up to `date`.
    pub fn weekday(day: i8, date: Date) -> Self {
        let back = (date.weekday().to_monday_zero_offset() - day).rem_euclid(7);
        Self::Fixed(Period::day(add_days(date, -i64::from(back))))
    }

    /// The latest Saturday up to `date`, and its Sunday.
    pub fn weekend(date: Date) -> Self {
        let saturday = Self::weekday(5, date).latest(date).from;
        Self::Fixed(Period::new(saturday, add_days(saturday, 1)))
    }

    pub fn in_year(self, year: i16) -> Option<Self> {
        calendar::date(year, 1, 1)?;
        Some(if let Self::Yearly(part) = self { Self::Fixed(moved(part, year - ANY_YEAR)) } else { self })
    }

    /// Another day of the same month, if this is one day.
    pub fn with_day(self, day: i64) -> Option<Self> {
        let other = |one: Period| {
            let date = calendar::date(one.from.year(), one.from.month(), i8::try_from(day).ok()?)?;
            (one.days() == 1).then_some(Period::day(date))
        };
        match self {
            Self::Yearly(one) => other(one).map(Self::Yearly),
            Self::Fixed(one) => other(one).map(Self::Fixed),
            _ => None,
        }
    }

    /// Its latest occurrence that has begun by `date`.
    pub fn latest(self, date: Date) -> Period {
        let last_days = |days: i64| Period::new(add_days(date, 1 - days), date);
        match self {
            Self::Fixed(period) => period,
            Self::Yearly(part) => {
                let this_year = moved(part, date.year() - ANY_YEAR);
                if this_year.from <= date { this_year } else { moved(part, date.year() - ANY_YEAR - 1) }
            }
            Self::Rolling(unit, count) => match unit.months() {
                Some(months) => Period::months_ending(date, u32::try_from(months * count).unwrap_or(1)),
                None => last_days(unit.days() * count),
            },
            Self::Recent(Unit::Year) => Period::months_ending(date, 12),
            Self::Recent(unit) => last_days(unit.days()),
            Self::Until(to, _) => Period::new(Period::ALL_TIME.from, to),
            Self::Shifted(Shift::Previous, unit) => unit.away(date, -1),
            Self::Shifted(Shift::Following, unit) => unit.away(date, 1),
            Self::Shifted(Shift::YearBefore, unit) => moved(unit.away(date, 0), -1),
        }
    }

    /// Its first occurrence that has not ended by `date`.
    pub fn next(self, date: Date) -> Period {
        match self {
            Self::Yearly(part) => {
                let this_year = moved(part, date.year() - ANY_YEAR);
                if this_year.to >= date { this_year } else { moved(part, date.year() - ANY_YEAR + 1) }
            }
            Self::Rolling(unit, count) => unit.ahead(date, count),
            Self::Until(_, to) => Period::new(date.min(to), to),
            _ => self.latest(date),
        }
    }
}

fn moved(period: Period, years: i16) -> Period {
    let step = |date| add_months(date, 12 * i64::from(years));
    let to = if period.to == period.to.last_of_month() {
        step(period.to).last_of_month()
    } else {
        step(period.to)
    };
    Period::new(step(period.from), to)
}

/// A period that a question names.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct When {
    pub said: String,
    pub period: Period,
    /// Its last day when the question is about the future: "para junio".
    pub deadline: Date,
    /// A name that the tools read against today, if it was said that way.
    moving_name: Option<String>,
    /// The two ends of "de julio a agosto", which a comparison takes apart.
    pub ends: Option<(Period, Period)>,
    pub shift: Option<Shift>,
    /// It can only be read as ahead of today: "el próximo mes".
    pub is_future: bool,
    /// It is a part of a year that was not said.
    pub lacks_year: bool,
}

impl When {
    /// `following` lends its year: "mayo y junio de 2024".
    pub fn new(
        said: String,
        first: Stretch,
        last: Option<Stretch>,
        following: Option<&Self>,
        today: Date,
    ) -> Self {
        let mut when =
            Self { said, deadline: last.unwrap_or(first).next(today).to, ..Self::of(first.latest(today)) };
        match (first, last) {
            (Stretch::Fixed(start), Some(last @ Stretch::Yearly(_))) => {
                when.span(start, last.next(start.from))
            }
            (_, Some(last)) => when.span(first.latest(last.latest(today).to.min(today)), last.latest(today)),
            (Stretch::Yearly(_), None) => {
                let dated = following.filter(|other| {
                    !other.is_a_year() && other.said.contains(&other.period.to.year().to_string())
                });
                let lent = dated
                    .and_then(|other| Some((first.in_year(other.period.to.year())?.latest(today), other)));
                when.period =
                    lent.filter(|(lent, other)| *lent != other.period).map_or(when.period, |(lent, _)| lent);
            }
            (Stretch::Rolling(..) | Stretch::Recent(_), None) => {
                let months = when.period.whole_months().filter(|_| when.period == first.latest(today));
                let names = months.map(|months| format!("last_{months}_months"));
                when.name_among(
                    names.into_iter().chain([format!("last_{}_days", when.period.days())]),
                    today,
                );
            }
            (Stretch::Shifted(shift, _), None) => when.shift = Some(shift),
            (_, None) if when.said.contains(|c: char| c.is_ascii_digit()) => {}
            (_, None) => when.name_among(MOVING_NAMES.map(String::from).into_iter(), today),
        }
        when.lacks_year = matches!((first, last), (Stretch::Yearly(_), None | Some(Stretch::Yearly(_))))
            && when.period.to.year() >= today.year() - 1
            && following
                .is_none_or(|it| it.lacks_year || it.is_a_year() || !it.said.contains(char::is_numeric));
        when.is_future = when.shift.is_none()
            && when.period.from >= today
            && when.period.to > today
            && when.moving_name.is_none();
        when
    }

    pub fn of(period: Period) -> Self {
        Self {
            said: String::new(),
            period,
            deadline: period.to,
            moving_name: None,
            ends: None,
            shift: None,
            is_future: false,
            lacks_year: false,
        }
    }

    /// One of the names that the tools read.
    pub fn named(name: &str, today: Date) -> Option<Self> {
        Some(Self { moving_name: Some(name.to_owned()), ..Self::of(Period::named(name, today).ok()?) })
    }

    pub fn is_a_year(&self) -> bool {
        self.period == Period::year_of(self.period.from)
    }

    /// The same part of another year.
    pub fn in_year(&self, year: i16) -> Self {
        let step = |period| moved(period, year - self.period.to.year());
        let ends = self.ends.map(|(first, last)| (step(first), step(last)));
        Self { said: self.said.clone(), ends, ..Self::of(step(self.period)) }
    }

    fn span(&mut self, first: Period, last: Period) {
        self.period = Period::new(first.from.min(last.from), first.to.max(last.to));
        self.ends = Some((first, last));
    }

    fn name_among(&mut self, mut names: impl Iterator<Item = String>, today: Date) {
        self.moving_name = names.find(|name| Period::named(name, today) == Ok(self.period));
    }

    /// Places "el mes anterior" by the period that it is anterior to. "El año anterior" of a month is that
    /// month a year before.
    pub fn count_from(&mut self, base: Period) {
        let whole_year = self.period.whole_months() == Some(12) && base.days() < 365;
        self.period = match self.shift.take() {
            Some(Shift::Previous) if !whole_year => base.previous(),
            Some(Shift::Following) if whole_year => moved(base, 1),
            Some(Shift::Following) => Unit::of(base).map_or(self.period, |unit| unit.away(base.from, 1)),
            Some(_) => moved(base, -1),
            None => return,
        };
        self.moving_name = None;
    }

    /// What the tools call it, if it has a name.
    pub fn name(&self) -> Option<String> {
        let Period { from, .. } = self.period;
        let names = [
            "all_time".to_owned(),
            from.to_string(),
            format!("{}-{:02}", from.year(), from.month()),
            format!("{}-Q{}", from.year(), (from.month() + 2) / 3),
            from.year().to_string(),
        ];
        self.moving_name
            .clone()
            .or(names.into_iter().find(|name| Period::named(name, from) == Ok(self.period)))
    }

    /// As a tool's arguments.
    pub fn args(&self) -> Args {
        match self.name() {
            Some(name) => Args::from_iter([("period".into(), json!(name))]),
            None => Args::from_iter([
                ("from".into(), json!(self.period.from)),
                ("to".into(), json!(self.period.to)),
            ]),
        }
    }
}
