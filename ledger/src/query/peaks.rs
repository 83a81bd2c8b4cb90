//! Finding a selection's largest lines without reading them all. `daily_totals` says which days may have them.

use lienzo_shared::Date;

use super::selection::Selection;
use crate::{
    Books, Result,
    db::{Sql, from_row, sql},
};

/// For a longer list, so many days would be read that the peaks save nothing.
const MOST_LINES: usize = 100;

from_row! {
    struct Peak {
        date: Date,
        has_peak: bool,
    }
}

impl Books {
    /// `FROM` and `WHERE` for `lines l`: some of the selection, with its first `count` in
    /// [`Order::Largest`](super::sums::Order). `None` if any day may have them.
    pub(super) async fn on_peak_days(&self, selection: &Selection, count: usize) -> Result<Option<Sql>> {
        if count > MOST_LINES || !selection.fits_daily_totals() {
            return Ok(None);
        }
        // Some may have lost their largest line, and then stand too early.
        let asked = count * 2;
        let query = sql!("SELECT l.date, l.has_peak FROM daily_totals l WHERE")
            .then(selection.condition(self))
            .then(sql!("ORDER BY l.kind = 'refund', l.peak DESC, l.date DESC LIMIT ?", asked as i64));
        let peaks = self.db.all::<Peak>(query).await?;
        // Each of these has a line that goes before every line of the days that only come later.
        let mut sure = (1..).zip(&peaks).filter(|(_, peak)| peak.has_peak).map(|(so_many, _)| so_many);
        let enough = sure.nth(count.saturating_sub(1)).or((peaks.len() < asked).then_some(peaks.len()));
        let days: Vec<_> = peaks.iter().take(enough.unwrap_or(0)).map(|peak| peak.date).collect();
        Ok((!days.is_empty()).then(|| self.on_days(selection, &days)))
    }

    fn on_days(&self, selection: &Selection, days: &[Date]) -> Sql {
        if self.db.dialect.needs_days_as_ranges() {
            sql!("FROM (SELECT DISTINCT column1 AS date FROM (VALUES")
                .then(Sql::joined(days.iter().map(|day| sql!("(?)", day))))
                .then(sql!(") v) d CROSS JOIN lines l WHERE"))
                .then(selection.condition_between(self, sql!("d.date AND d.date")))
        } else {
            sql!("FROM lines l WHERE l.date IN")
                .then(Sql::list(days))
                .then(sql!("AND"))
                .then(selection.condition(self))
        }
    }
}
