//! How much the books know about a context.

use lienzo_ledger::{
    coverage::Coverage,
    selection::{Selection, Valuation},
};
use lienzo_shared::{Date, Period, books::ContextView, cards::EmptyReason, messages};

use crate::{failure::Result, reader::Reader, report::Report};

messages! {
    nothing_yet: "Aún no hay movimientos{whose}. Importa un estado de cuenta para empezar.",
        "There are no transactions{whose} yet. Import a statement to begin.";
    nothing_then: "No hay datos{whose} {when}. Tus movimientos van {known}.",
        "There is no data{whose} {when}. Your transactions run {known}.";
    in_business: " en tu negocio", " in your business";
    in_both: " entre tu vida y tu negocio", " across your life and your business";
}

/// What is known of one context: its statements, and the days that it has data for.
pub(crate) struct Known {
    pub view: ContextView,
    pub coverage: Coverage,
    /// `None` with no transactions at all.
    pub days: Option<Period>,
}

impl Known {
    pub async fn of(reader: &Reader<'_>, view: ContextView) -> Result<Self> {
        let all = Selection { valuation: Valuation::Own, ..Selection::of(view, Period::ALL_TIME) };
        let (lines, coverage) = (reader.books.span(&all).await?, reader.books.coverage(view).await?);
        Ok(Self { view, days: lines, coverage })
    }

    /// From the first day with a statement or a transaction to the last.
    pub fn span(&self) -> Option<Period> {
        self.coverage.span().into_iter().chain(self.days).reduce(Period::hull)
    }

    /// The last day with data, but not after today.
    pub fn latest(&self, reader: &Reader<'_>) -> Date {
        self.span().map_or(reader.books.today, |span| span.to.min(reader.books.today))
    }

    /// Some statement or some transaction falls in the period.
    pub async fn has_data(&self, reader: &Reader<'_>, period: Period) -> Result<bool> {
        let any = Selection { valuation: Valuation::Own, ..Selection::of(self.view, period) };
        Ok(self.coverage.touches(period) || reader.books.span(&any).await?.is_some())
    }

    /// Names the context inside a sentence, where that is not plain: the word `whose`.
    pub fn introduce(&self, reader: &Reader<'_>, report: &mut Report) {
        let whose = match self.view {
            ContextView::Business => in_business(reader.lang),
            ContextView::All if reader.has_business() => in_both(reader.lang),
            _ => "",
        };
        report.word("whose", whose);
    }

    /// The report of a context, or of a period, with no data.
    pub fn no_data(&self, reader: &Reader<'_>, mut report: Report) -> Report {
        self.introduce(reader, &mut report);
        let Some(days) = self.days else {
            return report.emptied(EmptyReason::NoData, nothing_yet(reader.lang));
        };
        report.word("known", days.phrase(reader.lang));
        report.emptied(EmptyReason::NoData, nothing_then(reader.lang))
    }
}
