//! Monthly averages. They use fully covered months; where there is none, what there is, marked partial.

use lienzo_ledger::{
    selection::{Selection, Valuation},
    sums::Dimension,
};
use lienzo_shared::{Decimal, Period, books::ContextView, categories::BONUS, figure::Figure, messages};

use super::amount;
use crate::{
    failure::Result,
    filter::{Known, note_currencies},
    reader::Reader,
    report::{Basis, Lines, Report},
};

/// What "usually" means.
const USUAL_MONTHS: usize = 3;
/// A whole month older than this says less about today than a recent partial one.
const RECENT_MONTHS: u32 = 12;

messages! {
    months: "Meses", "Months";
    partial: "Promedio parcial: aún no hay un mes completo en tus estados de cuenta.",
        "A partial average: your statements do not yet cover a whole month.";
    monthly_income: "Ingreso mensual", "Monthly income";
    monthly_expenses: "Gasto mensual", "Monthly spending";
    monthly_saving: "Ahorro mensual", "Monthly saving";
}

/// The months that an average is taken over, oldest first.
pub(crate) struct Months {
    pub list: Vec<Period>,
    pub is_partial: bool,
}

impl Months {
    /// The whole months inside the period; failing any, the parts of months that have data.
    pub async fn within(reader: &Reader<'_>, known: &Known, period: Period) -> Result<Self> {
        let any = Selection { valuation: Valuation::Own, ..Selection::of(known.view, period) };
        let active = reader.books.groups(&any, Dimension::Month).await?;
        let has_lines =
            |month: &Period| active.iter().any(|group| month.from.to_string().starts_with(&group.key));
        let with_data: Vec<_> =
            period.months().filter(|month| has_lines(month) || known.coverage.touches(*month)).collect();
        let is_whole =
            |month: &Period| period.intersect(*month) == Some(*month) && known.coverage.is_whole(*month);
        let whole: Vec<_> = with_data.iter().copied().filter(is_whole).collect();
        if whole.is_empty() {
            let list = with_data.into_iter().filter_map(|month| month.intersect(period)).collect();
            return Ok(Self { list, is_partial: true });
        }
        Ok(Self { list: whole, is_partial: false })
    }

    /// The latest few.
    pub async fn usual(reader: &Reader<'_>, known: &Known) -> Result<Self> {
        let mut months =
            Self::within(reader, known, Period::months_ending(known.latest(reader), RECENT_MONTHS)).await?;
        months.list.drain(..months.list.len().saturating_sub(USUAL_MONTHS));
        Ok(months)
    }

    pub fn span(&self) -> Option<Period> {
        self.list.iter().copied().reduce(Period::hull)
    }

    /// Undefined with no months.
    pub async fn average(
        &self,
        reader: &Reader<'_>,
        report: &mut Report,
        (key, label): (&str, &str),
        lines: &Lines,
    ) -> Result<Figure> {
        let Some(span) = self.span() else {
            return Ok(report.add(key, reader.money(label, None), Basis::default()));
        };
        let groups = reader.books.groups(&lines.selection.during(span), Dimension::Month).await?;
        let mut month_total = |month: &Period| {
            let group = groups.iter().find(|group| month.from.to_string().starts_with(&group.key));
            let (key, lines) = (format!("{key}:{}", month.from), lines.narrowed(|all| all.during(*month)));
            report.summed(
                &key,
                &month.label(reader.lang),
                &lines,
                group.map(|group| group.total).unwrap_or_default(),
            )
        };
        let totals: Vec<_> = self.list.iter().map(&mut month_total).collect();
        let count = Decimal::from(totals.len());
        let average = totals.iter().map(amount).sum::<lienzo_shared::Money>().over(count);
        let basis = Basis::sum(&totals).over(&Figure::number(months(reader.lang), count));
        Ok(report.add(key, reader.money(label, average), basis))
    }

    pub fn note_if_partial(&self, report: &mut Report) {
        if self.is_partial && !self.list.is_empty() {
            report.notice(partial(report.lang));
        }
    }
}

/// What a month usually brings. One-off income is left out.
pub(crate) struct Usual {
    pub months: Months,
    pub income: Figure,
    pub expenses: Figure,
    pub saving: Figure,
}

/// A report on a context, with its usual month. Without one, the report already says that there is no data.
pub(crate) async fn report_on_usual(
    reader: &Reader<'_>,
    view: ContextView,
    title: &str,
) -> Result<(Report, Option<(Known, Usual)>)> {
    let (mut report, known) = (reader.report_on(view, title), Known::of(reader, view).await?);
    let Some(usual) = Usual::of(reader, &mut report, &known).await? else {
        return Ok((known.no_data(reader, report), None));
    };
    known.introduce(reader, &mut report);
    Ok((report, Some((known, usual))))
}

impl Usual {
    /// `None` for a context with no transactions.
    pub async fn of(reader: &Reader<'_>, report: &mut Report, known: &Known) -> Result<Option<Self>> {
        let (lang, view) = (reader.lang, known.view);
        let months = Months::usual(reader, known).await?;
        let Some(span) = months.span() else { return Ok(None) };
        let all = Selection::of(view, span);
        let (earned, spent) = (Lines::income(&all.without(BONUS)), Lines::spending(&all));
        let income = months
            .average(reader, report, (&format!("income:{view}"), monthly_income(lang)), &earned)
            .await?;
        let expenses = months
            .average(reader, report, (&format!("expenses:{view}"), monthly_expenses(lang)), &spent)
            .await?;
        let saving = report.difference(&format!("saving:{view}"), monthly_saving(lang), &income, &expenses);
        months.note_if_partial(report);
        note_currencies(reader, report, &Lines::net(&all)).await?;
        Ok(Some(Self { months, income, expenses, saving }))
    }
}
