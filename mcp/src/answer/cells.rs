//! A query's cells as figures: their names, their order, and the rows that each opens into.

use std::{cmp::Reverse, collections::HashMap};

use lienzo_analysis::query::{Cell, Evaluation, Group, Part, Side};
use lienzo_shared::{
    Decimal, Lang, Money,
    domain::{
        books::ContextView,
        calendar::{day_label, short_day_label, short_month_label},
        categories::Categories,
        color::Color,
        untrusted::fold,
    },
    messages,
    query::{Aggregate, Combine, Grouping, Sort},
    text::figure::Figure,
};

use super::sides::Sides;
use crate::{
    failure::Result,
    measures::{self, digest},
    report::{Basis, Lines, Report, Sign},
    source::Reader,
};

messages! {
    week_of(day): "la semana del {day}", "the week of {day}";
    quarter(number, year): "T{number} {year}", "Q{number} {year}";
    days: "Días", "Days";
    weeks: "Semanas", "Weeks";
    quincenas: "Quincenas", "Quincenas";
    months: "Meses", "Months";
    counted_time: "No cuenta el tiempo que aún no llega, ni el anterior a tus movimientos.",
        "Time still to come is not counted, nor time before your transactions begin.";
    middle: "El monto de en medio entre estos movimientos, o el promedio de los dos de en medio.",
        "The middle amount of these transactions, or the average of the two in the middle.";
    picked(which): "{which} de estos movimientos.", "{which} of these transactions.";
    change: "La diferencia entre ambos, como porcentaje del segundo.", "The difference between the two, as a percentage of the second.";
    as_percentage: "Expresado como porcentaje.", "Expressed as a percentage.";
}

pub(super) fn lines_of(side: &Side, groups: &[Group]) -> Lines {
    Lines {
        selection: side.narrowed(groups),
        sign: if side.measure.is_outflow() { Sign::Spent } else { Sign::Books },
    }
}

/// The words for groups.
pub(super) struct Names<'a> {
    reader: &'a Reader<'a>,
    categories: Categories,
    merchants: HashMap<String, String>,
}

impl<'a> Names<'a> {
    pub async fn of(reader: &'a Reader<'a>, evaluation: &Evaluation, by: &[Grouping]) -> Result<Self> {
        let mut merchants = HashMap::new();
        for side in [&evaluation.this].into_iter().chain(&evaluation.other) {
            if by.contains(&Grouping::Merchant) {
                merchants.extend(reader.books.merchant_names(&side.selection).await?);
            }
        }
        Ok(Self { reader, categories: reader.books.categories().await?, merchants })
    }

    /// As a sentence says it.
    pub fn label(&self, by: Grouping, group: &Group) -> String {
        let lang = self.reader.lang;
        match group {
            Group::Category(id) => self.categories.label(id, lang),
            Group::Merchant(key) => self.merchants.get(key).cloned().unwrap_or_default(),
            Group::Account(id) => {
                self.reader.account(id.as_str()).map(|it| it.name.clone()).unwrap_or_default()
            }
            Group::Context(context) => ContextView::from(*context).label(lang).into(),
            Group::Tag(tag) => format!("#{tag}"),
            Group::Weekday(day) => day.label(lang).into(),
            Group::Days(days) if by == Grouping::Week => week_of(lang, day_label(days.from, lang)),
            Group::Days(days) if by == Grouping::Quarter => {
                quarter(lang, days.to.month() / 3, days.to.year())
            }
            Group::Days(days) => days.label(lang),
        }
    }

    /// As an axis or a column's head has it.
    pub fn short(&self, by: Grouping, group: &Group) -> String {
        match (group, by) {
            (Group::Days(days), Grouping::Month) => short_month_label(days.from, self.reader.lang),
            (Group::Days(days), Grouping::Day | Grouping::Week | Grouping::Quincena) => {
                short_day_label(days.from, self.reader.lang)
            }
            _ => self.label(by, group),
        }
    }

    /// As a program reads it.
    pub fn key(&self, by: Grouping, group: &Group) -> String {
        match (group, by) {
            (Group::Context(context), _) => context.key().into(),
            (Group::Tag(tag), _) => tag.clone(),
            (Group::Weekday(day), _) => day.key().into(),
            (Group::Days(days), Grouping::Month) => days.from.strftime("%Y-%m").to_string(),
            (Group::Days(days), Grouping::Quarter) => format!("{}-Q{}", days.to.year(), days.to.month() / 3),
            (Group::Days(days), Grouping::Year) => days.from.year().to_string(),
            (Group::Days(days), _) => days.from.to_string(),
            _ => self.label(by, group),
        }
    }

    pub fn labels(&self, by: &[Grouping], cell: &Cell) -> String {
        by.iter().zip(cell.groups()).map(|(&by, group)| self.label(by, group)).collect::<Vec<_>>().join(" · ")
    }

    pub fn color(&self, by: Grouping, group: &Group) -> Color {
        match group {
            Group::Category(id) => id.color(),
            Group::Merchant(key) => Color::of(key),
            _ => Color::of(&self.label(by, group)),
        }
    }

    /// Ties go by key, and what has no value goes last.
    pub fn sort(&self, by: &[Grouping], cells: &mut [Cell], order: Sort) {
        cells.sort_by_cached_key(|cell| {
            let key = |(&by, group): (&Grouping, &Group)| {
                (if by.is_time() { String::new() } else { fold(&self.key(by, group)) }, group.clone())
            };
            by.iter().zip(cell.groups()).map(key).collect::<Vec<_>>()
        });
        match order {
            Sort::Key => {}
            Sort::Highest => cells.sort_by_key(|cell| Reverse(cell.value)),
            Sort::Lowest => cells.sort_by_key(|cell| (cell.value.is_none(), cell.value)),
        }
    }
}

/// A cell's figure, and those of its two sides. With one side, `this` is the figure itself.
pub(super) struct Figures {
    pub value: Figure,
    pub this: Figure,
    pub other: Option<Figure>,
}

impl Sides {
    /// What tells each side from the other: its period, its filter or its measure.
    pub fn names(&self, reader: &Reader<'_>) -> [String; 2] {
        let (lang, Evaluation { this, other, .. }) = (reader.lang, &self.evaluation);
        let Some((slice, other)) = self.other.as_ref().zip(other.as_ref()) else {
            return [this.measure.label(lang).into(), String::new()];
        };
        let [mine, theirs] = [(&self.this, this), (slice, other)].map(|(slice, side)| {
            let context = reader.context_label(slice.range.view, lang);
            [
                side.measure.label(lang).into(),
                context,
                slice.label_with_bounds(reader),
                slice.period.label(lang),
            ]
        });
        let name = |own: &[String; 4], not: &[String; 4]| {
            let differing = own.iter().zip(not).filter(|(own, not)| own != not && !own.is_empty());
            let words: Vec<_> = differing.map(|(own, _)| own.as_str()).collect();
            if words.is_empty() { own[0].clone() } else { words.join(" · ") }
        };
        [name(&mine, &theirs), name(&theirs, &mine)]
    }
}

/// Records a cell. `sides` are the labels of its two sides.
pub(super) fn record(
    report: &mut Report,
    of: &Evaluation,
    cell: &Cell,
    label: &str,
    sides: &[String; 2],
) -> Figures {
    record_as(report, &digest(&format!("{}{:?}", of.this.measure, cell.groups())), of, cell, label, sides)
}

pub(super) fn record_as(
    report: &mut Report,
    key: &str,
    of: &Evaluation,
    cell: &Cell,
    label: &str,
    sides: &[String; 2],
) -> Figures {
    let Some((side, part)) = of.other.as_ref().zip(cell.other.as_ref()) else {
        let this = record_part(report, key, &of.this, &cell.this, label);
        return Figures { value: this.clone(), this, other: None };
    };
    let [mine, theirs] =
        sides.clone().map(|side| if cell.groups().is_empty() { side } else { format!("{label} · {side}") });
    let this = record_part(report, &format!("{key}:this"), &of.this, &cell.this, &mine);
    let other = record_part(report, &format!("{key}:other"), side, part, &theirs);
    let percent = Figure::percent(label, cell.value);
    let (figure, basis) = match of.combine {
        Combine::Difference => {
            (valued(report, side.aggregate, label, cell.value), Basis::from(&this).minus(&other))
        }
        Combine::ChangePct => (percent, Basis::from(&this).given(&other).method(change(report.lang))),
        Combine::SharePct => (percent, Basis::from(&this).over(&other).method(as_percentage(report.lang))),
    };
    Figures { value: report.add(format!("{key}:both"), figure, basis), this, other: Some(other) }
}

fn valued(report: &Report, aggregate: Aggregate, label: &str, value: Option<Decimal>) -> Figure {
    match aggregate {
        Aggregate::Count => Figure::number(label, value.map(|count| count.normalize())),
        _ => Figure::money(label, value.map(Money::round), report.currency),
    }
}

fn record_part(report: &mut Report, key: &str, side: &Side, part: &Part, label: &str) -> Figure {
    let (lang, lines) = (report.lang, lines_of(side, &part.groups));
    let mut divided = |by: Figure| {
        let sum = Figure::money(side.measure.label(lang), part.sum, report.currency);
        Basis::from(&report.add(format!("{key}:sum"), sum, Basis::lines(lines.clone()))).over(&by)
    };
    let basis = match side.aggregate {
        Aggregate::Sum | Aggregate::Count => Basis::default(),
        Aggregate::Average => {
            divided(Figure::number(measures::transactions(lang), Decimal::from(part.count)))
        }
        Aggregate::Median => Basis::stated(middle(lang)),
        Aggregate::Min | Aggregate::Max => Basis::stated(picked(lang, side.aggregate.label(lang))),
        rate => divided(Figure::number(unit(rate, lang), part.units)).method(counted_time(lang)),
    };
    report.add(key, valued(report, side.aggregate, label, part.value), basis.and_lines(lines))
}

pub(super) fn unit(rate: Aggregate, lang: Lang) -> &'static str {
    match rate {
        Aggregate::PerWeek => weeks(lang),
        Aggregate::PerQuincena => quincenas(lang),
        Aggregate::PerMonth => months(lang),
        _ => days(lang),
    }
}
