//! A query's groups as a table, and its money as a flow.

use std::collections::HashMap;

use lienzo_analysis::query::{Cell, Evaluation, Side};
use lienzo_shared::{
    Money,
    domain::color::Color,
    limits, messages,
    query::{Aggregate, Combine, Grouping, Measure, Sort},
    screen::cards::{Body, Flow, Shape, Stream, Table, TableRow},
    text::{capitalize, figure::Figure},
};

use super::{
    Answer, Grouped,
    cells::{Figures, Names, lines_of},
    first_rows, title,
};
use crate::{
    failure::Result,
    measures::{self, amount, timeline::NET_COLOR},
    report::Basis,
};

messages! {
    total: "Total", "Total";
    overall: "En conjunto", "Overall";
    first_columns(shown, all): "Se muestran {shown} de {all} columnas. El total las incluye todas.",
        "{shown} of {all} columns are shown. The total includes them all.";
    flow_title: "A dónde va tu dinero", "Where your money goes";
    other_income: "Otros ingresos", "Other income";
    other_spending: "Otros gastos", "Other spending";
    kept: "Te quedó", "Kept";
    shortfall: "Faltante", "Shortfall";
}

/// Streams on each side of a flow; the rest are added up as one.
const STREAMS: usize = 9;

impl<'a> Answer<'a> {
    pub(super) async fn table(&mut self, whole: &Figures, grouped: &mut Grouped<'a>) -> Result<Body> {
        let (lang, query) = (self.reader.lang, self.query);
        let by =
            if query.group_by.is_empty() { vec![self.natural_grouping()] } else { query.group_by.clone() };
        self.regroup(grouped, &by, Shape::Table).await?;
        let mut rows = grouped.sorted(&by[..1], query.order());
        if rows.len() > self.limit() {
            self.report.notice(first_rows(lang, self.limit(), rows.len()));
            rows.truncate(self.limit());
        }
        let last = if query.is_additive() { total(lang) } else { overall(lang) };
        let heading = capitalize(by[0].label(lang));
        let Some(&across) = by.get(1) else {
            let columns = match query.against {
                Some(_) => [&self.side_names[..], &[query.combine.label(lang).into()]].concat(),
                None => vec![title(query, &[], lang)],
            };
            let line = |label: String, figures: &Figures| {
                let sides = figures.other.iter().flat_map(|other| [figures.this.clone(), other.clone()]);
                TableRow { label, cells: sides.chain([figures.value.clone()]).collect() }
            };
            let row = |cell: &Cell| {
                let label = grouped.names.labels(&by, cell);
                line(capitalize(&label), &self.record(cell, &label))
            };
            let rows = rows.iter().map(row).collect();
            return Ok(Body::Table(Box::new(Table {
                heading,
                columns,
                rows,
                total: line(last.into(), whole),
            })));
        };
        let mut columns = grouped.sorted(&[across], if across.is_time() { Sort::Key } else { Sort::Highest });
        if columns.len() > limits::PIVOT_COLUMNS {
            self.report.notice(first_columns(lang, limits::PIVOT_COLUMNS, columns.len()));
            columns.truncate(limits::PIVOT_COLUMNS);
        }
        let inner: HashMap<_, _> =
            grouped.outcome.cells(&by).into_iter().map(|cell| (cell.groups().to_vec(), cell)).collect();
        let names = &grouped.names;
        let mut figure = |by: &[Grouping], cell: Option<&Cell>| match cell {
            Some(cell) => self.record(cell, &names.labels(by, cell)).value,
            None => Figure { value: None, reference: None, ..whole.value.clone() },
        };
        let mut lines = Vec::new();
        for row in &rows {
            let mut cells: Vec<_> = columns
                .iter()
                .map(|column| figure(&by, inner.get(&[row.groups(), column.groups()].concat())))
                .collect();
            cells.push(figure(&by[..1], Some(row)));
            lines.push(TableRow { label: capitalize(&names.labels(&by[..1], row)), cells });
        }
        let cells = columns
            .iter()
            .map(|column| figure(&[across], Some(column)))
            .chain([whole.value.clone()])
            .collect();
        let heads =
            columns.iter().map(|column| names.short(across, &column.groups()[0])).chain([last.into()]);
        let total = TableRow { label: last.into(), cells };
        Ok(Body::Table(Box::new(Table { heading, columns: heads.collect(), rows: lines, total })))
    }

    /// Of the query's filter, whatever its measure.
    pub(super) async fn flow(&mut self) -> Result<Body> {
        let lang = self.reader.lang;
        let (mut sources, refunded, income) = self.streams(Measure::Income, other_income(lang)).await?;
        let (mut uses, returned, spending) = self.streams(Measure::Spending, other_spending(lang)).await?;
        sources.extend(returned);
        uses.extend(refunded);
        let net = self.report.difference("flow:net", Measure::Net.label(lang), &income, &spending);
        let size = self.report.size_of("flow:left", &net);
        match amount(&net) {
            Money::ZERO => {}
            left if left.is_positive() => {
                uses.push(Stream { amount: Figure { label: kept(lang).into(), ..size }, color: NET_COLOR })
            }
            _ => sources
                .push(Stream { amount: Figure { label: shortfall(lang).into(), ..size }, color: Color(0) }),
        }
        self.report.titles.push((Shape::Flow, flow_title(lang).into()));
        Ok(Body::Flow(Box::new(Flow { sources, uses, net })))
    }

    /// A measure's categories; those of them that ran the other way, as refunds can; and its total.
    async fn streams(&mut self, measure: Measure, rest: &str) -> Result<(Vec<Stream>, Vec<Stream>, Figure)> {
        let (reader, slice, by) = (self.reader, &self.sides.this, [Grouping::Category]);
        let this = Side::new(&slice.selection, &slice.range, reader.books.today, (measure, Aggregate::Sum));
        let of = Evaluation { this, other: None, combine: Combine::Difference, years_apart: 0 };
        let (mut outcome, names) = (of.read(&reader.books, &by).await?, Names::of(reader, &of, &by).await?);
        let mut cells = outcome.cells(&by);
        names.sort(&by, &mut cells, Sort::Highest);
        let report = &mut self.report;
        let (mut streams, mut reversed) = (Vec::new(), Vec::new());
        for cell in cells.iter().filter(|cell| cell.this.sum != Money::ZERO) {
            let (label, color) = (names.labels(&by, cell), names.color(by[0], &cell.groups()[0]));
            let key = format!("flow:{measure}:{}", measures::digest(&label));
            let figure = report.add(
                &key,
                reader.money(label, cell.this.sum),
                Basis::lines(lines_of(&of.this, cell.groups())),
            );
            if cell.this.sum.is_positive() {
                streams.push(Stream { amount: figure, color });
            } else {
                reversed.push(Stream { amount: report.size_of(&format!("{key}:size"), &figure), color });
            }
        }
        if streams.len() > STREAMS + 1 {
            let small: Vec<_> = streams.split_off(STREAMS).into_iter().map(|stream| stream.amount).collect();
            let figure = reader.money(rest, small.iter().map(amount).sum::<Money>());
            streams.push(Stream {
                amount: report.add(format!("flow:{measure}:rest"), figure, Basis::sum(&small)),
                color: Color(0),
            });
        }
        let total = reader.money(measure.label(reader.lang), outcome.whole().this.sum);
        Ok((
            streams,
            reversed,
            report.add(format!("flow:{measure}"), total, Basis::lines(lines_of(&of.this, &[]))),
        ))
    }
}
