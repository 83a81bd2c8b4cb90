//! A query's report: its figures, the sentence that answers it, and what its cards draw.

mod cells;
mod charts;
mod disclosure;
mod listing;
mod sentence;
mod several;
mod sides;
mod tables;
mod watched;

use cells::{Figures, Names, lines_of, record};
use lienzo_analysis::query::{Cell, Outcome};
use lienzo_shared::{
    Decimal, limits, messages,
    query::{Aggregate, Grouping, Query, Sort},
    screen::cards::{Body, CardType, EmptyReason},
    text::{Text, figure::Figure},
};
use serde_json::json;
use sides::Sides;
pub(crate) use watched::{Checked, check_watch};

use crate::{
    failure::Result,
    filter::{no_data, note_currencies},
    report::{Basis, Extra, Report},
    source::Reader,
};

messages! {
    by(what, groupings): "{what} por {groupings}", "{what} by {groupings}";
    versus(other): "vs. {other}", "vs. {other}";
    first_rows(shown, all): "Se muestran {shown} de {all} grupos. El total los incluye todos.",
        "{shown} of {all} groups are shown. The total includes them all.";
    overlapping: "Un movimiento cuenta en cada una de sus etiquetas, y en ninguna si no tiene.",
        "A transaction counts under each of its tags, and under none if it has no tag.";
}

/// A query that has run, while its report is written.
struct Answer<'a> {
    reader: &'a Reader<'a>,
    query: &'a Query,
    sides: Sides,
    /// What tells each side from the other.
    side_names: [String; 2],
    report: Report,
    whole: Cell,
    /// Every group, in the query's order.
    rows: Vec<Cell>,
    /// What the groups or transactions that are shown add up to, where they are only some.
    shown_sum: Option<Text>,
}

/// The books, read under some groupings.
struct Grouped<'a> {
    by: Vec<Grouping>,
    outcome: Outcome,
    names: Names<'a>,
}

impl<'a> Grouped<'a> {
    async fn read(reader: &'a Reader<'a>, sides: &Sides, by: &[Grouping]) -> Result<Self> {
        let outcome = sides.evaluation.read(&reader.books, by).await?;
        Ok(Self { by: by.to_vec(), outcome, names: Names::of(reader, &sides.evaluation, by).await? })
    }

    fn sorted(&mut self, by: &[Grouping], order: Sort) -> Vec<Cell> {
        let mut cells = self.outcome.cells(by);
        self.names.sort(by, &mut cells, order);
        cells
    }
}

pub(crate) async fn report(reader: &Reader<'_>, query: &Query) -> Result<Report> {
    let sides = Sides::of(reader, query).await?;
    let mut grouped = Grouped::read(reader, &sides, &query.group_by).await?;
    let mut answer = Answer::start(reader, query, sides, &mut grouped).await?;
    let whole = answer.record_whole();
    answer.list_groups(&grouped.names);
    if !answer.sides.this.has_data {
        return Ok(no_data(reader, &answer.sides.this.range, answer.report));
    }
    let named_row = answer.list_transactions().await?;
    answer.write_summary(&whole, &grouped.names, named_row.as_ref());
    answer.mark_single_rows(named_row.is_some() || query.list.is_some() && answer.shown_sum.is_some());
    if answer.whole.this.count + answer.whole.other.as_ref().map_or(0, |part| part.count) == 0
        && named_row.is_none()
    {
        let summary = answer.report.field("summary").unwrap_or_default();
        let mut report = answer.report.emptied(EmptyReason::NoMatch, sentence::nothing(reader.lang));
        report.word("summary", summary);
        return Ok(report);
    }
    for &card in &reader.cards {
        answer.draw(card, &whole, &mut grouped).await?;
    }
    Ok(answer.report)
}

impl<'a> Answer<'a> {
    async fn start(
        reader: &'a Reader<'a>,
        query: &'a Query,
        sides: Sides,
        grouped: &mut Grouped<'a>,
    ) -> Result<Self> {
        let (lang, side_names) = (reader.lang, sides.names(reader));
        let lines = lines_of(&sides.evaluation.this, &[]);
        let mut report = sides.this.report(reader, title(query, &query.group_by, lang), &lines).await?;
        if let Some((slice, side)) = sides.other.as_ref().zip(sides.evaluation.other.as_ref()) {
            report.scope.labels.push(versus(lang, &side_names[1]));
            report.names.push(slice.period.label(lang));
            let period = json!({ "from": slice.period.from, "to": slice.period.to, "label": slice.period.label(lang) });
            report.put("otherPeriod", Extra::Aggregate(period));
            if slice.has_data {
                slice.note_gaps(reader, &mut report, slice.period);
                note_currencies(reader, &mut report, &lines_of(side, &[])).await?;
            }
        }
        if let Some(side) =
            sides.uncut.as_ref().filter(|_| query.aggregate == Aggregate::Sum && query.group_by.is_empty())
        {
            let label = side.selection.period.label(lang);
            report.sum(reader, "uncut", &label, &lines_of(side, &[])).await?;
            report.word("uncutPeriod", label);
        }
        let rows = if query.group_by.is_empty() {
            Vec::new()
        } else {
            grouped.sorted(&query.group_by, query.order())
        };
        Ok(Self {
            reader,
            query,
            sides,
            side_names,
            report,
            whole: grouped.outcome.whole(),
            rows,
            shown_sum: None,
        })
    }

    fn record(&mut self, cell: &Cell, label: &str) -> Figures {
        record(&mut self.report, &self.sides.evaluation, cell, label, &self.side_names)
    }

    fn record_whole(&mut self) -> Figures {
        let (lang, query, whole) = (self.reader.lang, self.query, self.whole.clone());
        let label =
            if query.against.is_some() { query.combine.label(lang).into() } else { title(query, &[], lang) };
        let figures = self.record(&whole, &label);
        let lines = lines_of(&self.sides.evaluation.this, &[]);
        let report = &mut self.report;
        report.alias("value", &figures.value);
        let total = self.reader.money(query.measure.label(lang), whole.this.sum);
        let (total, count) =
            (report.add("total", total, Basis::lines(lines.clone())), report.count(&lines, whole.this.count));
        report.details = match (&figures.other, query.aggregate) {
            (Some(other), _) => {
                report.alias("current", &figures.this);
                report.alias("previous", other);
                vec![figures.this.clone(), other.clone()]
            }
            (None, Aggregate::Sum) => vec![count],
            (None, Aggregate::Count) => vec![total],
            (None, rate) if rate.is_rate() => {
                vec![total, Figure::number(cells::unit(rate, lang), whole.this.units)]
            }
            (None, _) => vec![total, count],
        };
        figures
    }

    fn limit(&self) -> usize {
        self.query.limit.unwrap_or(limits::PAGE_ROWS) as usize
    }

    /// The result's `rows`.
    fn list_groups(&mut self, names: &Names<'_>) {
        let (by, lang) = (&self.query.group_by, self.reader.lang);
        if by.is_empty() {
            return;
        }
        let written = |value: Option<Decimal>, is_money: bool| {
            value.map(|value| if is_money { format!("{value:.2}") } else { value.normalize().to_string() })
        };
        let row = |cell: &Cell| {
            let keys: Vec<_> =
                by.iter().zip(cell.groups()).map(|(&by, group)| names.key(by, group)).collect();
            let mut row = json!({ "keys": keys, "value": written(cell.value, self.query.gives_money()), "count": cell.this.count });
            if let Some(other) = &cell.other {
                let is_money = self.query.aggregate != Aggregate::Count;
                (row["current"], row["previous"]) =
                    (json!(written(cell.this.value, is_money)), json!(written(other.value, is_money)));
            }
            (row, self.gives_away_a_row(cell))
        };
        let rows: Vec<_> = self.rows.iter().take(self.limit()).map(row).collect();
        if self.query.limit.is_none() && rows.len() < self.rows.len() && self.reader.cards.is_empty() {
            self.report.notice(first_rows(lang, rows.len(), self.rows.len()));
        }
        if by.contains(&Grouping::Tag) {
            self.report.notice(overlapping(lang));
        }
        self.report.put("rows", Extra::Groups(rows));
    }

    async fn draw(&mut self, card: CardType, whole: &Figures, grouped: &mut Grouped<'a>) -> Result<()> {
        let by_name = self.query.group_by.first().is_some_and(|by| !by.is_time());
        let is_ranked = !self.query.group_by.is_empty() && self.query.order() != Sort::Key;
        let body = match card {
            CardType::ComparisonChart if self.query.against.is_some() && self.query.group_by.is_empty() => {
                self.side_by_side(whole)
            }
            CardType::ComparisonChart if by_name || is_ranked => self.breakdown(whole, grouped).await?,
            CardType::DonutChart => self.breakdown(whole, grouped).await?,
            CardType::ComparisonChart | CardType::LineChart => self.series(grouped).await?,
            CardType::CalendarHeatmap => self.calendar(whole, grouped).await?,
            CardType::DataTable => self.table(whole, grouped).await?,
            CardType::MoneyFlow => self.flow().await?,
            _ => return Ok(()),
        };
        if self.report.bodies.iter().all(|known: &Body| known.shape() != body.shape()) {
            self.report.bodies.push(body);
        }
        Ok(())
    }
}

/// "Gastos por mes", "Promedio diario · Ingresos por cuenta".
fn title(query: &Query, groupings: &[Grouping], lang: lienzo_shared::Lang) -> String {
    let what = match query.aggregate {
        Aggregate::Sum => query.measure.label(lang).into(),
        aggregate => format!("{} · {}", aggregate.label(lang), query.measure.label(lang)),
    };
    let names: Vec<_> = groupings.iter().map(|by| by.label(lang).to_owned()).collect();
    if names.is_empty() { what } else { by(lang, what, lang.list(&names)) }
}
