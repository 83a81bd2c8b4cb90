//! How much came in, and how much went out.

use lienzo_analysis::months::Months;
use lienzo_ledger::query::selection::Selection;
use lienzo_shared::{
    Decimal, Period, keyed_enum, messages,
    screen::cards::{Body, Change, Series, Shape},
    text::{Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    failure::Result,
    filter::{Filter, Slice, like_for_like},
    measures,
    measures::{
        amount,
        direction::Direction,
        single,
        timeline::{INCOME_COLOR, SPENDING_COLOR, Timeline},
    },
    report::{Basis, Extra, Lines, Report, Spec},
    source::{Reader, Reading},
};

/// An average asked for with no period is taken over this many months.
const AVERAGE_MONTHS: u32 = 6;

keyed_enum! {
    #[derive(Default, JsonSchema)]
    enum Lead {
        #[default]
        Total = "total",
        Count = "count",
        Average = "average",
        Daily = "dailyAverage",
        Weekly = "weeklyAverage",
        Quincena = "quincenaAverage",
        Monthly = "monthlyAverage",
        Largest = "largest",
        Share = "share",
    }
}

messages! {
    once: "{when} {verb} {total}{about}, en un solo movimiento.", "{when} {verb} {total}{about}, in a single transaction.";
    how_often: "{when} hubo {count} movimientos{about}: {verb} {total}.", "{when} there were {count} transactions{about}: {verb} {total}.";
    each_time: "{when} {verb} en promedio {average} por movimiento{about}.", "{when} {verb} {average} per transaction on average{about}.";
    each_day: "{when} {verb} en promedio {dailyAverage} al día{about}.", "{when} {verb} {dailyAverage} a day on average{about}.";
    each_week: "{when} {verb} en promedio {weeklyAverage} por semana{about}.", "{when} {verb} {weeklyAverage} a week on average{about}.";
    each_quincena: "{whole} {verb} en promedio {quincenaAverage} por quincena{about}.", "{whole} {verb} {quincenaAverage} a quincena on average{about}.";
    of_the_whole: "{when} {verb} {total}{about}: el {share} de {all}.", "{when} {verb} {total}{about}: {share} of {all}.";
    each_month: "{whole} {verb} en promedio {monthlyAverage} al mes{about}.", "{whole} {verb} {monthlyAverage} a month on average{about}.";
    at_most: "{when}, lo más que {verb} de una vez{about} fue {largest}.", "{when}, the most {verb} at once{about} was {largest}.";
    per_transaction: "Promedio por movimiento", "Average per transaction";
    per_day: "Promedio diario", "Daily average";
    per_week: "Promedio semanal", "Weekly average";
    per_quincena: "Promedio por quincena", "Average per quincena";
    quincenas: "Quincenas de un mes", "Quincenas in a month";
    share: "Parte del total", "Share of the total";
    per_month: "Promedio mensual", "Monthly average";
    largest: "El mayor", "The largest";
    partial: "parcial", "partial";
    days: "Días con datos", "Days with data";
    week: "Días de una semana", "Days in a week";
    against(period): "vs. {period}", "vs. {period}";
}

#[derive(Deserialize, JsonSchema)]
struct Flow {
    #[serde(flatten)]
    filter: Filter,
    /// The field that the summary and a kpi_card lead with.
    #[serde(default)]
    lead: Lead,
}

const FLOW: Spec = Spec {
    figures: &[
        "total",
        "average",
        "dailyAverage",
        "weeklyAverage",
        "quincenaAverage",
        "monthlyAverage",
        "largest",
        "share",
    ],
    counts: &["count"],
    words: &["period", "context"],
    extras: &[("series", "array")],
    shapes: &[Shape::Series],
    ..Spec::BASE
};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetExpenses(Flow);

impl Reading for GetExpenses {
    const SPEC: &'static Spec = &Spec {
        name: "get_expenses",
        description: "Spending in a period, as a positive total net of refunds, with its count, averages and trend. \
            Transfers and card payments are not spending.",
        ..FLOW
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        self.0.read(reader, Direction::Out).await
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct GetIncome(Flow);

impl Reading for GetIncome {
    const SPEC: &'static Spec = &Spec {
        name: "get_income",
        description: "Income in a period, with its count, averages and trend. Transfers and loans are not income.",
        ..FLOW
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        self.0.read(reader, Direction::In).await
    }
}

impl Flow {
    async fn read(self, reader: &Reader<'_>, direction: Direction) -> Result<Report> {
        let lang = reader.lang;
        let is_average =
            matches!(self.lead, Lead::Average | Lead::Daily | Lead::Weekly | Lead::Quincena | Lead::Monthly);
        let slice = reader.resolve(&self.filter, if is_average { AVERAGE_MONTHS } else { 1 }).await?;
        let (mut report, total, count) = direction.report(reader, &slice, direction.label(lang)).await?;
        if report.empty.is_some() {
            return Ok(report);
        }
        let lines = direction.lines(&slice);
        let average = self.averages(reader, &mut report, &slice, &lines, (&total, &count)).await?;
        if let Some(row) = reader.books.largest(&lines.selection, lang).await? {
            single(&mut report, "largest", largest(lang), &row, &lines);
        }

        let unfiltered = Selection {
            kinds: lines.selection.kinds.clone(),
            ..Selection::of(slice.range.view, slice.period)
        };
        let (all, _) =
            report.sum(reader, "all", direction.label(lang), &lines.narrowed(|_| unfiltered.clone())).await?;
        report.share("share", share(lang), &total, &all);

        let timeline = Timeline::of(reader, &slice, None).await?;
        let color = match &slice.selection.categories[..] {
            [only] => only.color(),
            _ => direction.pick(SPENDING_COLOR, INCOME_COLOR),
        };
        let line =
            timeline.line(reader, &mut report, ("total", direction.label(lang), color), &lines).await?;
        report.put("series", Extra::Aggregate(timeline.to_json(&[("total", &line)])));
        report.bodies.push(Body::Series(Series { lines: vec![line] }));

        let is_single = count.value == Some(Decimal::ONE);
        report.lead = Some(self.lead.key());
        report.details =
            if self.lead == Lead::Total { vec![count, average] } else { vec![total.clone(), count] };
        match self.lead {
            Lead::Total => report.change = change(reader, &mut report, &slice, direction, &total).await?,
            Lead::Count => report.say("summary", if is_single { once(lang) } else { how_often(lang) }),
            Lead::Average => report.say("summary", each_time(lang)),
            Lead::Daily => report.say("summary", each_day(lang)),
            Lead::Weekly => report.say("summary", each_week(lang)),
            Lead::Quincena => report.say("summary", each_quincena(lang)),
            Lead::Share => report.say("summary", of_the_whole(lang)),
            Lead::Monthly => report.say("summary", each_month(lang)),
            Lead::Largest => report.say("summary", at_most(lang)),
        }
        Ok(report)
    }

    /// Records every average, and gives back the one for each transaction.
    async fn averages(
        &self,
        reader: &Reader<'_>,
        report: &mut Report,
        slice: &Slice,
        lines: &Lines,
        (total, count): (&Figure, &Figure),
    ) -> Result<Figure> {
        let lang = reader.lang;
        let first = slice.range.span().map(|span| span.from);
        let with_data = Period::new(first.unwrap_or(slice.period.from), slice.range.latest());
        let day_count = Decimal::from(slice.period.intersect(with_data).unwrap_or(slice.period).days());
        let (day_figure, seven) = (Figure::number(days(lang), day_count), Decimal::from(7));
        report.add(
            "dailyAverage",
            reader.money(per_day(lang), amount(total).over(day_count)),
            Basis::from(total).over(&day_figure),
        );
        let weekly = reader.money(per_week(lang), amount(total).times(seven).over(day_count));
        report.add(
            "weeklyAverage",
            weekly,
            Basis::from(total).times(&Figure::number(week(lang), seven)).over(&day_figure),
        );

        let months = Months::within(&reader.books, &slice.range, slice.period).await?;
        let mut monthly =
            report.average_of(reader, &months, ("monthlyAverage", per_month(lang)), lines).await?;
        report.word("whole", months.span().unwrap_or(slice.period).phrase(lang));
        let halves = Figure::number(quincenas(lang), Decimal::TWO);
        report.add(
            "quincenaAverage",
            reader.money(per_quincena(lang), amount(&monthly).over(2)),
            Basis::from(&monthly).over(&halves),
        );
        if matches!(self.lead, Lead::Quincena | Lead::Monthly) {
            if months.is_partial && !months.list.is_empty() {
                report.note_partial_average();
            }
        } else if months.is_partial {
            monthly.label = format!("{} ({})", monthly.label, partial(lang));
            report.alias("monthlyAverage", &monthly);
        }
        let each = reader.money(per_transaction(lang), amount(total).over(count.value.unwrap_or_default()));
        Ok(report.add("average", each, Basis::from(total).over(count)))
    }
}

/// Against the period before, where the statements cover both.
async fn change(
    reader: &Reader<'_>,
    report: &mut Report,
    slice: &Slice,
    direction: Direction,
    total: &Figure,
) -> Result<Option<Change>> {
    let (current, previous) = like_for_like(slice.period, slice.period.previous(), reader.books.today);
    let coverage = &slice.range.coverage;
    if !coverage.is_whole(previous) || !coverage.gaps(current).is_empty() {
        return Ok(None);
    }
    let label = previous.label(reader.lang);
    let (before, _) = report
        .sum(reader, "previous", &label, &direction.lines(slice).narrowed(|all| all.during(previous)))
        .await?;
    let moved = report.difference("change", measures::difference(reader.lang), total, &before);
    let percent = report.share("changePct", &against(reader.lang, label), &moved, &before);
    let is_better = amount(&moved).is_positive() == (direction == Direction::In);
    let tone = if is_better && amount(&moved).minor() != 0 { Tone::Good } else { Tone::Neutral };
    Ok(percent.value.is_some().then_some(Change { percent, tone }))
}
