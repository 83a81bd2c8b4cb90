//! How a column writes its dates and numbers, decided once from all of its cells.

use lienzo_shared::{Date, Period, api::importing::DateOrder};

use crate::{
    Warning,
    cells::{
        amounts::{self, Mark},
        dates::DateStyle,
    },
    grid::Record,
};

/// The order that reads the most cells, and whether the other one reads as many into different days.
pub fn date_order<'a>(
    cells: impl Iterator<Item = &'a str>,
    preferred: DateOrder,
    latest: Date,
) -> (DateOrder, bool) {
    let other = if preferred == DateOrder::MonthFirst { DateOrder::DayFirst } else { DateOrder::MonthFirst };
    let orders = [if preferred == DateOrder::YearFirst { DateOrder::DayFirst } else { preferred }, other];
    let (mut read, mut differ, mut previous) = ([0_usize; 2], false, "");
    for cell in cells {
        if std::mem::replace(&mut previous, cell) == cell {
            continue;
        }
        let dates = orders.map(|order| DateStyle { order, latest, certain: true }.read(cell));
        for (count, date) in read.iter_mut().zip(dates) {
            *count += usize::from(date.is_some());
        }
        differ |= dates[0] != dates[1];
    }
    (orders[usize::from(read[1] > read[0])], differ && read[0] == read[1])
}

/// Of two orders that both read every cell, the other one, if only its dates look like a statement's: inside the printed
/// period, or in sequence, or the days of one month rather than one day of scattered months.
pub fn likelier_order<'a>(
    cells: impl Iterator<Item = &'a str> + Clone,
    style: DateStyle,
    period: Option<Period>,
) -> DateOrder {
    let other =
        if style.order == DateOrder::MonthFirst { DateOrder::DayFirst } else { DateOrder::MonthFirst };
    let faults = |order| {
        let mut dates: Vec<_> =
            cells.clone().filter_map(|cell| DateStyle { order, ..style }.read(cell)).collect();
        dates.dedup();
        let is_outside = period.is_some_and(|period| {
            dates.iter().filter(|&&date| !period.contains(date)).count() * 2 >= dates.len()
        });
        let is_shuffled = !dates.is_sorted() && !dates.iter().rev().is_sorted();
        let month = |date: &Date| i32::from(date.year()) * 12 + i32::from(date.month());
        let is_scattered = dates.len() > 3
            && dates.iter().all(|date| date.day() == dates[0].day())
            && dates.windows(2).any(|pair| {
                month(&pair[0]).abs_diff(month(&pair[1])) != month(&dates[0]).abs_diff(month(&dates[1]))
            });
        (is_outside, is_shuffled, is_scattered)
    };
    if faults(other) < faults(style.order) { other } else { style.order }
}

/// What the cells of one column say about its decimal mark.
#[derive(Default, Clone)]
struct Evidence {
    /// Cells that only a point reads, less those that only a comma reads.
    for_point: i64,
    /// The first cell like "2.000", with the mark under which it is thousands.
    either: Option<(Mark, Warning)>,
}

/// The decimal mark of each of these columns. One that does not show its own takes that of the others.
pub fn marks<'a>(
    body: impl Iterator<Item = Record<'a>>,
    columns: &[usize],
    warnings: &mut Vec<Warning>,
) -> Vec<Mark> {
    let mut evidence = vec![Evidence::default(); columns.len()];
    for record in body {
        for (&column, evidence) in columns.iter().zip(&mut evidence) {
            let cell = record.value(column);
            if record.is_number(column) || !cell.contains(['.', ',']) {
                continue;
            }
            match (amounts::read(cell, Mark::Point), amounts::read(cell, Mark::Comma)) {
                (Some(_), None) => evidence.for_point += 1,
                (None, Some(_)) => evidence.for_point -= 1,
                (Some(point), Some(comma)) if point != comma && evidence.either.is_none() => {
                    let (mark, read) = if point.value.abs() > comma.value.abs() {
                        (Mark::Point, point)
                    } else {
                        (Mark::Comma, comma)
                    };
                    let warning = Warning::AmbiguousThousands {
                        line: record.line,
                        cell: cell.into(),
                        read_as: read.value,
                    };
                    evidence.either = Some((mark, warning));
                }
                _ => {}
            }
        }
    }
    let shown =
        |for_point: i64| (for_point != 0).then_some(if for_point > 0 { Mark::Point } else { Mark::Comma });
    let of_file = shown(evidence.iter().map(|column| column.for_point).sum()).unwrap_or_else(|| {
        let (mark, warning) = evidence.iter().find_map(|column| column.either.clone()).unzip();
        warnings.extend(warning);
        mark.unwrap_or(Mark::Point)
    });
    evidence.iter().map(|column| shown(column.for_point).unwrap_or(of_file)).collect()
}
