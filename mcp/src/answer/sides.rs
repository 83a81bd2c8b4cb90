//! A query's one or two filters, resolved in the books.

use lienzo_analysis::query::{Evaluation, Side};
use lienzo_shared::{
    Period,
    domain::calendar::add_days,
    query::{Grouping, Measure, Query, Shift},
};

use crate::{
    failure::{Failure, Result, within},
    filter::Slice,
    source::Reader,
};

/// A trend or an average asked for with no period looks this far back.
const TREND_MONTHS: u32 = 6;

pub(super) struct Sides {
    pub this: Slice,
    pub other: Option<Slice>,
    pub evaluation: Evaluation,
    /// Where one period is still running and both were cut to as many days: the finished one's side, whole.
    pub uncut: Option<Side>,
}

impl Sides {
    pub async fn of(reader: &Reader<'_>, query: &Query) -> Result<Self> {
        refuse_contradictions(query)?;
        let is_trend = query.group_by.iter().any(|by| by.is_time() && *by != Grouping::Day);
        let months = if is_trend || query.aggregate.is_rate() { TREND_MONTHS } else { 1 };
        let mut this = reader.resolve(&query.filter, months).await?;
        let side = |slice: &Slice, measure: Measure| {
            Side::new(&slice.selection, &slice.range, reader.books.today, (measure, query.aggregate))
        };
        let (mut other, mut other_side, mut uncut, mut years_apart) = (None, None, None, 0);
        if let Some((against, (mut filter, measure))) = query.against.as_deref().zip(query.other()) {
            if !against.filter.names_a_period() {
                filter = filter.during(against.shift.map_or(this.period, |shift| shift.of(this.period)));
            }
            let mut slice = reader.resolve(&filter, months).await.map_err(|failure| match failure {
                Failure::Faults(faults) => Failure::Faults(within("against", faults).collect()),
                failure => failure,
            })?;
            if against.shift.is_some() && Shift::YearBefore.of(this.period) == slice.period {
                years_apart = 1;
            }
            if let Some((mine, theirs)) =
                same_days(this.period, slice.period, this.range.latest()).filter(|_| against.same_days)
            {
                uncut = Some(if this.period > slice.period {
                    side(&slice, measure)
                } else {
                    side(&this, query.measure)
                });
                this = reader.resolve(&query.filter.during(mine), months).await?;
                slice = reader.resolve(&filter.during(theirs), months).await?;
            }
            (other_side, other) = (Some(side(&slice, measure)), Some(slice));
        }
        let evaluation = Evaluation {
            this: side(&this, query.measure),
            other: other_side,
            combine: query.combine,
            years_apart,
        };
        Ok(Self { this, other, evaluation, uncut })
    }
}

/// Where the data ends inside one of two periods, both cut to as many days.
fn same_days(this: Period, other: Period, latest: lienzo_shared::Date) -> Option<(Period, Period)> {
    let cut = |running: Period, whole: Period| {
        let so_far = Period::new(running.from, latest);
        let theirs = match Shift::YearBefore.of(so_far) {
            // A leap day must not move the end.
            earlier if earlier.from == whole.from => Period::new(whole.from, earlier.to.min(whole.to)),
            _ => whole.first_days(so_far.days()),
        };
        (whole.to < latest && running.contains(latest) && running.contains(add_days(latest, 1)))
            .then_some((so_far, theirs))
    };
    cut(this, other).or_else(|| cut(other, this).map(|(theirs, mine)| (mine, theirs)))
}

fn refuse_contradictions(query: &Query) -> Result<()> {
    let against = query.against.as_deref();
    match query.group_by[..] {
        [first, second] if first == second => Err(Failure::at("groupBy", "names one grouping twice")),
        _ if against.is_some_and(|it| it.shift.is_some() && it.filter.names_a_period()) => {
            Err(Failure::at("against.shift", "give either shift or a period, not both"))
        }
        _ if query.above.is_some() && query.below.is_some() => {
            Err(Failure::at("above", "give either above or below, not both"))
        }
        _ => Ok(()),
    }
}
