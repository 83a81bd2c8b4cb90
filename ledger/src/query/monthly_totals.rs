//! Which days of a period `monthly_totals` can answer for: whole months come from it, and only the days at the
//! period's edges from `daily_totals`.

use lienzo_shared::{Date, Period, domain::calendar::add_days};

use super::selection::{Selection, Selects};
use crate::{
    Books, Result,
    db::{Sql, sql},
};

/// A period this short is summed from its days: no edge is longer.
const HALF_MONTH_DAYS: i8 = 15;

/// One term of a period's sum.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Term {
    Months(Period),
    PlusDays(Period),
    MinusDays(Period),
}

/// Moves each end of the period to the nearest edge of a month, and makes up the difference with days. An end
/// that is not past goes forward instead, since the days still to come hold next to nothing.
pub(super) fn terms(period: Period, today: Date) -> Vec<Term> {
    if period.days() <= HALF_MONTH_DAYS.into() {
        return vec![Term::PlusDays(period)];
    }
    let Period { from, to } = period;
    let (month_of_from, month_of_to) = (Period::month_of(from), Period::month_of(to));
    let (first, start) = if from.day() <= HALF_MONTH_DAYS {
        (month_of_from.from, Term::MinusDays(Period::new(month_of_from.from, add_days(from, -1))))
    } else {
        (add_days(month_of_from.to, 1), Term::PlusDays(Period::new(from, month_of_from.to)))
    };
    let (last, end) = if to.day() > HALF_MONTH_DAYS || to >= today {
        (month_of_to.to, Term::MinusDays(Period::new(add_days(to, 1), month_of_to.to)))
    } else {
        (add_days(month_of_to.from, -1), Term::PlusDays(Period::new(month_of_to.from, to)))
    };
    let mut terms = vec![Term::Months(Period::new(first, last)), start, end];
    terms.retain(|(Term::Months(days) | Term::PlusDays(days) | Term::MinusDays(days))| days.from <= days.to);
    terms
}

impl Books {
    /// A period that starts with the books themselves may as well start with that month, and then has no edge.
    pub(super) async fn widened(&self, period: Period) -> Result<Period> {
        if period.from.day() <= HALF_MONTH_DAYS {
            return Ok(period);
        }
        let first =
            self.db.value::<Date>(sql!("SELECT MIN(date) FROM lines WHERE profile_id = ?", self.profile.id));
        let is_first = first.await? >= Some(period.from);
        Ok(if is_first { Period::new(period.from.first_of_month(), period.to) } else { period })
    }

    /// From the first selected line to the last, if there is any.
    pub async fn span(&self, selection: &dyn Selects) -> Result<Option<Period>> {
        let selection = &*selection.selection();
        let mut period = selection.period;
        // Without this, finding that a context has no lines would read them all.
        if selection.fits_monthly_totals() {
            let months = selection.during(Period::new(period.from.first_of_month(), period.to));
            let months = self.ends("monthly_totals", &months).await?;
            match months
                .and_then(|months| Period::new(months.from, months.to.last_of_month()).intersect(period))
            {
                Some(narrower) => period = narrower,
                None => return Ok(None),
            }
        }
        self.ends("lines", &selection.during(period)).await
    }

    async fn ends(&self, table: &'static str, selection: &Selection) -> Result<Option<Period>> {
        let end = |order| {
            let selected = sql!(table).then(sql!("l WHERE")).then(selection.condition(self));
            sql!("(SELECT l.date FROM")
                .then(selected)
                .then(sql!("ORDER BY"))
                .then(selection.date())
                .then(sql!(order))
        };
        let both = Sql::joined([end("LIMIT 1) AS first_day"), end("DESC LIMIT 1) AS last_day")]);
        Ok(self.db.first::<Option<Period>>(sql!("SELECT").then(both)).await?.flatten())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_terms_count_each_day_of_the_period_once_and_no_other() {
        let days = || (0..100).map(|day| add_days(Date::constant(2028, 1, 1), day));
        let today = Date::constant(2028, 3, 5);
        for period in
            days().flat_map(|from| days().filter(move |to| *to >= from).map(move |to| Period::new(from, to)))
        {
            let terms = terms(period, today);
            for day in days() {
                let times = |term: &Term| match *term {
                    Term::Months(months) => i8::from(months.contains(day.first_of_month())),
                    Term::PlusDays(days) => i8::from(days.contains(day)),
                    Term::MinusDays(days) => -i8::from(days.contains(day)),
                };
                assert_eq!(
                    terms.iter().map(times).sum::<i8>(),
                    i8::from(period.contains(day)),
                    "{period:?} {day}"
                );
            }
        }
    }
}
