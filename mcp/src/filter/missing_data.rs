//! What a report says of a context or a period that has no data.

use lienzo_analysis::DataRange;
use lienzo_shared::{domain::books::ContextView, messages, screen::cards::EmptyReason};

use crate::{report::Report, source::Reader};

messages! {
    nothing_yet: "Aún no hay movimientos{whose}. Importa un estado de cuenta para empezar.",
        "There are no transactions{whose} yet. Import a statement to begin.";
    nothing_then: "No hay datos{whose} {when}. Tus movimientos van {known}.",
        "There is no data{whose} {when}. Your transactions run {known}.";
    in_business: " en tu negocio", " in your business";
    in_both: " entre tu vida y tu negocio", " across your life and your business";
}

/// Names the context inside a sentence, where that is not plain.
pub(super) fn whose(reader: &Reader<'_>, view: ContextView) -> &'static str {
    match view {
        ContextView::Business => in_business(reader.lang),
        ContextView::All if reader.has_business() => in_both(reader.lang),
        _ => "",
    }
}

/// Gives a report the word `whose`.
pub(crate) fn introduce(reader: &Reader<'_>, view: ContextView, report: &mut Report) {
    report.word("whose", whose(reader, view));
}

/// The report of a context, or of a period, with no data.
pub(crate) fn no_data(reader: &Reader<'_>, range: &DataRange, mut report: Report) -> Report {
    introduce(reader, range.view, &mut report);
    let Some(days) = range.days else {
        return report.emptied(EmptyReason::NoData, nothing_yet(reader.lang));
    };
    report.word("known", days.phrase(reader.lang));
    report.emptied(EmptyReason::NoData, nothing_then(reader.lang))
}
