//! When a payment that repeats falls due: its cadence, its day, and what it does when the banks are closed.

use std::ops::RangeInclusive;

use lienzo_shared::{
    Date,
    domain::{
        bank_days::BankDays,
        bills::Cadence,
        calendar::{add_days, add_months, days_between, with_day},
    },
};

/// A charge this far from its usual day has moved for good.
const MOVED_DAYS: i64 = 5;
const LAST_DAY: i8 = 31;

/// The days between two charges, allowing for weekends and holidays.
pub(crate) fn gap_days(cadence: Cadence) -> RangeInclusive<i64> {
    match cadence {
        Cadence::Weekly => 6..=8,
        Cadence::Fortnightly => 13..=15,
        Cadence::Quincena => 11..=19,
        Cadence::Monthly => 24..=37,
        Cadence::TwoMonthly => 54..=68,
        Cadence::Yearly => 355..=375,
    }
}

/// Three in four.
pub(super) fn mostly<T>(items: &[T], test: impl Fn(&T) -> bool) -> bool {
    items.iter().filter(|item| test(item)).count() * 4 >= items.len() * 3
}

/// A salary is expected to repeat, so it takes one date less.
pub(super) fn cadence_of(dates: &[Date], is_salary: bool) -> Option<Cadence> {
    use Cadence::*;
    let gaps: Vec<_> = dates.windows(2).map(|pair| days_between(pair[0], pair[1])).collect();
    let is_near_payday = |date: &Date| {
        let day = date.day();
        (day - 15).abs().min(day).min(date.days_in_month() - day) <= 4
    };
    let fits = |cadence: &Cadence| {
        let least = match cadence {
            Yearly => 2,
            Monthly | TwoMonthly => 3,
            Weekly | Fortnightly | Quincena => 4,
        };
        let keeps_its_day =
            *cadence != Quincena || mostly(dates, is_near_payday) && !mostly(&gaps, |gap| gap % 14 == 0);
        dates.len() >= (least - usize::from(is_salary)).max(2)
            && mostly(&gaps, |gap| gap_days(*cadence).contains(gap))
            && keeps_its_day
    };
    [Weekly, Quincena, Fortnightly, Monthly, TwoMonthly, Yearly].into_iter().find(fits)
}

/// What happens to a date on which the banks are closed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Shift {
    Stays,
    Back,
    Forward,
}

/// A day of the month.
#[derive(Debug, Clone, Copy)]
struct MonthDay {
    day: i8,
    shift: Shift,
    bank: BankDays,
}

impl MonthDay {
    fn in_month(self, month: Date) -> Date {
        let date = with_day(month, self.day);
        match self.shift {
            Shift::Stays => date,
            Shift::Back => self.bank.on_or_before(date),
            Shift::Forward => self.bank.on_or_after(date),
        }
    }

    /// The month whose turn a charge on this date took.
    fn month_of(self, date: Date) -> Date {
        add_days(date, i64::from(15 - self.day))
    }

    fn days_off(self, date: Date) -> i64 {
        days_between(self.in_month(self.month_of(date)), date).abs()
    }

    /// The one that best explains the dates. Of those that do so equally, the first of `days` and of `shifts`.
    fn fitting(dates: &[Date], days: &[i8], shifts: &[Shift], bank: BankDays) -> Option<Self> {
        let mut best: Option<(i64, Self)> = None;
        for day in days.iter().copied().chain(dates.iter().rev().map(|date| date.day())) {
            for &shift in shifts {
                let tried = Self { day, shift, bank };
                match dates.iter().map(|&date| tried.days_off(date).min(MOVED_DAYS)).sum() {
                    0 => return Some(tried),
                    off if best.is_none_or(|(least, _)| off < least) => best = Some((off, tried)),
                    _ => {}
                }
            }
        }
        best.map(|(_, day)| day)
    }
}

#[derive(Debug, Clone)]
pub struct Timing {
    pub cadence: Cadence,
    /// One, or a quincena's two. None for a cadence of weeks.
    days: Vec<MonthDay>,
    /// For a cadence of weeks: a day on which it fell due, and the banks that move it back.
    week_day: Date,
    moved_back_by: Option<BankDays>,
}

impl Timing {
    /// As the person states it.
    pub(crate) fn from(due: Date, cadence: Cadence, bank: BankDays) -> Self {
        let day = if due == due.last_of_month() { LAST_DAY } else { due.day() };
        let days = match (cadence, day) {
            (Cadence::Weekly | Cadence::Fortnightly, _) => vec![],
            (Cadence::Quincena, 15 | 30..) => vec![15, LAST_DAY],
            (Cadence::Quincena, _) => vec![day, if day > 15 { day - 15 } else { day + 15 }],
            _ => vec![day],
        };
        let days = days.into_iter().map(|day| MonthDay { day, shift: Shift::Stays, bank }).collect();
        Self { cadence, days, week_day: due, moved_back_by: None }
    }

    /// `dates` end with `last`. Pay is taken to move back from a closed day, unless its dates show otherwise.
    pub(super) fn fitting(
        dates: &[Date],
        last: Date,
        cadence: Cadence,
        is_pay: bool,
        bank: BankDays,
    ) -> Self {
        let shifts = match is_pay || cadence == Cadence::Quincena {
            true => [Shift::Back, Shift::Stays, Shift::Forward],
            false => [Shift::Stays, Shift::Forward, Shift::Back],
        };
        let fit = |dates: &[Date], days: &[i8]| MonthDay::fitting(dates, days, &shifts, bank);
        let days = match cadence {
            Cadence::Weekly | Cadence::Fortnightly => vec![],
            Cadence::Quincena => {
                let (middle, end): (Vec<_>, Vec<_>) =
                    dates.iter().partition(|date| (8..=22).contains(&date.day()));
                [fit(&middle, &[15]), fit(&end, &[LAST_DAY])].into_iter().flatten().collect()
            }
            Cadence::Monthly | Cadence::TwoMonthly | Cadence::Yearly => {
                let usual = fit(dates, &[]).filter(|day| day.days_off(last) <= MOVED_DAYS);
                Vec::from_iter(usual.or_else(|| fit(&[last], &[])))
            }
        };
        let on_weekday = |day: &Date| dates.iter().filter(|date| date.weekday() == day.weekday()).count();
        let week_day = [-3, 3, -2, 2, -1, 1, 0]
            .map(|days| add_days(last, days))
            .into_iter()
            .max_by_key(on_weekday)
            .unwrap_or(last);
        Self { cadence, days, week_day, moved_back_by: (is_pay && bank.is_open(week_day)).then_some(bank) }
    }

    /// When it falls due after the turn that a charge on this day took, without end.
    pub fn after(&self, charged: Date) -> impl Iterator<Item = Date> + use<> {
        let timing = self.clone();
        let next = move |&date: &Date| Some(timing.next(date)).filter(|&next| next > date);
        std::iter::successors(Some(self.next(charged)), next)
    }

    fn next(&self, charged: Date) -> Date {
        let months = i64::from(12 / self.cadence.per_year().min(12));
        match self.days[..] {
            [day] => day.in_month(add_months(day.month_of(charged), months)),
            [_, _, ..] => {
                let turns = (0..=2).flat_map(|ahead| {
                    self.days.iter().map(move |day| day.in_month(add_months(charged, ahead)))
                });
                turns.filter(|&turn| days_between(charged, turn) > 7).min().unwrap_or(charged)
            }
            [] => {
                let turn = charged.weekday().until(self.week_day.weekday());
                let step = if self.cadence == Cadence::Weekly { 7 } else { 14 };
                let due = add_days(charged, i64::from(if turn > 3 { turn - 7 } else { turn }) + step);
                self.moved_back_by.map_or(due, |bank| bank.on_or_before(due))
            }
        }
    }
}
