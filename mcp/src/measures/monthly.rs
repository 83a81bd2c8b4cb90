//! Monthly averages, as figures that open into their months.

use lienzo_analysis::{
    DataRange,
    months::{Average, Months, UsualMonth},
};
use lienzo_ledger::query::{Total, selection::Selection};
use lienzo_shared::{Decimal, Period, domain::books::ContextView, messages, text::figure::Figure};

use crate::{
    failure::Result,
    filter::{introduce, no_data, note_currencies, note_unseen_cards},
    report::{Basis, Lines, Report, Sign},
    source::Reader,
};

messages! {
    months: "Meses", "Months";
    partial: "Promedio parcial: aún no hay un mes completo en tus estados de cuenta.",
        "A partial average: your statements do not yet cover a whole month.";
    monthly_income: "Ingreso mensual", "Monthly income";
    monthly_expenses: "Gasto mensual", "Monthly spending";
    monthly_saving: "Ahorro mensual", "Monthly saving";
}

impl Report {
    /// Records an average, and the total of each of its months. It has no value with no months.
    pub fn average(&mut self, (key, label): (&str, &str), average: &Average, sign: Sign) -> Figure {
        let figure = Figure::money(label, average.amount().map(|amount| sign.of(amount)), self.currency);
        if average.totals.is_empty() {
            return self.add(key, figure, Basis::default());
        }
        let of_month = |&(month, total): &(Period, Total)| {
            let lines = Lines { selection: average.selection.during(month), sign };
            self.summed(&format!("{key}:{}", month.from), &month.label(self.lang), &lines, total)
        };
        let totals: Vec<_> = average.totals.iter().map(of_month).collect();
        let count = Figure::number(months(self.lang), Decimal::from(totals.len()));
        self.add(key, figure, Basis::sum(&totals).over(&count))
    }

    /// Works out the average of some transactions over some months, and records it.
    pub async fn average_of(
        &mut self,
        reader: &Reader<'_>,
        months: &Months,
        name: (&str, &str),
        lines: &Lines,
    ) -> Result<Figure> {
        Ok(self.average(name, &months.average(&reader.books, &lines.selection).await?, lines.sign))
    }

    pub fn note_partial_average(&mut self) {
        self.notice(partial(self.lang));
    }
}

/// A usual month, with its figures as a report recorded them.
pub(crate) struct Usual {
    pub month: UsualMonth,
    pub income: Figure,
    pub expenses: Figure,
    pub saving: Figure,
}

/// A report on a context, with its usual month. Without one, the report already says that there is no data.
pub(crate) async fn report_on_usual(
    reader: &Reader<'_>,
    view: ContextView,
    title: &str,
) -> Result<(Report, Option<(DataRange, Usual)>)> {
    let (mut report, range) = (reader.report_on(view, title), DataRange::of(&reader.books, view).await?);
    let Some(usual) = Usual::of(reader, &mut report, &range).await? else {
        return Ok((no_data(reader, &range, report), None));
    };
    introduce(reader, view, &mut report);
    Ok((report, Some((range, usual))))
}

impl Usual {
    /// `None` for a context with no transactions.
    pub async fn of(reader: &Reader<'_>, report: &mut Report, range: &DataRange) -> Result<Option<Self>> {
        let Some(month) = UsualMonth::of(&reader.books, range).await? else { return Ok(None) };
        let (lang, view) = (reader.lang, range.view);
        let income =
            report.average((&format!("income:{view}"), monthly_income(lang)), &month.earned, Sign::Books);
        let expenses =
            report.average((&format!("expenses:{view}"), monthly_expenses(lang)), &month.spent, Sign::Spent);
        let saving = report.difference(&format!("saving:{view}"), monthly_saving(lang), &income, &expenses);
        if month.months.is_partial {
            report.note_partial_average();
        }
        let lines = Lines::net(&Selection::of(view, month.span));
        note_currencies(reader, report, &lines).await?;
        note_unseen_cards(reader, report, &lines).await?;
        Ok(Some(Self { month, income, expenses, saving }))
    }
}
