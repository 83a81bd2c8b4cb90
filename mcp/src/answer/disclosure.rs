//! Which parts of an answer give away a single transaction. `report::visibility` keeps those from a model that may
//! only read aggregates.

use lienzo_analysis::query::{Cell, Evaluation};
use lienzo_shared::{
    messages,
    query::{Grouping, Query},
};

use super::Answer;

messages! {
    withheld: "La respuesta revelaría un solo movimiento.", "The answer would give away a single transaction.";
}

/// A period shorter than this dates a transaction.
const NARROW_DAYS: i64 = 7;

/// The smallest, the largest and the median are amounts of single transactions. So is any figure of one
/// transaction, which tells who or when where the query names a payee, a day or an amount.
pub(super) fn gives_away_a_row(query: &Query, evaluation: &Evaluation, cell: &Cell) -> bool {
    let by = &query.group_by[..cell.groups().len()];
    let is_finely_grouped =
        by.iter().any(|by| matches!(by, Grouping::Merchant | Grouping::Day | Grouping::Tag))
            || by.len() > 1 && by.contains(&Grouping::Weekday);
    let mut sides = [(&evaluation.this, &cell.this)]
        .into_iter()
        .chain(evaluation.other.as_ref().zip(cell.other.as_ref()));
    query.aggregate.picks_a_transaction()
        || sides.any(|(side, part)| {
            let is_narrow =
                !side.selection.fits_monthly_totals() || side.selection.period.days() < NARROW_DAYS;
            part.count == 1 && (is_finely_grouped || is_narrow)
        })
}

impl Answer<'_> {
    pub(super) fn gives_away_a_row(&self, cell: &Cell) -> bool {
        gives_away_a_row(self.query, &self.sides.evaluation, cell)
    }

    pub(super) fn mark_single_rows(&mut self, names_a_row: bool) {
        let mut fields = Vec::new();
        if self.gives_away_a_row(&self.whole) {
            fields.extend(["value", "current", "previous"]);
            fields.extend((self.whole.this.count == 1).then_some("total"));
        }
        if self.rows.iter().any(|cell| self.gives_away_a_row(cell)) {
            fields.extend(["top", "topValue"]);
        }
        // A chart of a query with no groupings has days or merchants of its own.
        let is_drawn_finer = self.query.group_by.is_empty() && !self.reader.cards.is_empty();
        if !fields.is_empty() || names_a_row {
            self.report.summary_without_rows = Some(withheld(self.reader.lang).into());
        }
        fields.extend(
            (is_drawn_finer && !self.sides.evaluation.this.selection.fits_monthly_totals()).then_some("top"),
        );
        self.report.of_single_rows = fields;
    }
}
