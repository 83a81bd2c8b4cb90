//! What the charts draw of a query. Where the query has no grouping that suits a chart, the chart brings its own.

use std::collections::HashMap;

use lienzo_analysis::query::{Cell, Group};
use lienzo_shared::{
    Money, Period,
    domain::{calendar::add_days, color::Color},
    messages,
    query::{Aggregate, Combine, Grouping, Measure, Sort, Weekday},
    screen::cards::{self, Body, Breakdown, Calendar, CalendarDay, Line, Series, Shape},
    text::figure::Figure,
};

use super::{Answer, Grouped, cells::Figures, first_rows, title};
use crate::{
    failure::Result,
    measures::{
        amount, colors, digest,
        timeline::{INCOME_COLOR, NET_COLOR, SPENDING_COLOR},
    },
    report::Basis,
};

messages! {
    others: "Otros", "Others";
    share: "Parte del total", "Share of the total";
    last_days(count): "El calendario muestra los últimos {count} días. El total incluye todo el periodo.",
        "The calendar shows the last {count} days. The total includes the whole period.";
}

/// Parts of a breakdown, where the query sets no limit.
const PARTS: usize = 12;
/// Lines of one chart.
const LINES: usize = 6;
/// Points of one line, and days of a calendar.
const POINTS: i64 = 400;

impl<'a> Answer<'a> {
    /// Makes `grouped` hold these groupings, reading the books again only if it does not.
    pub(super) async fn regroup(
        &mut self,
        grouped: &mut Grouped<'a>,
        by: &[Grouping],
        shape: Shape,
    ) -> Result<()> {
        if !by.iter().all(|by| grouped.by.contains(by)) {
            *grouped = Grouped::read(self.reader, &self.sides, by).await?;
        }
        self.report.titles.push((shape, title(self.query, by, self.reader.lang)));
        Ok(())
    }

    /// What an ungrouped query is best taken apart by.
    pub(super) fn natural_grouping(&self) -> Grouping {
        if self.sides.this.selection.categories.len() == 1 { Grouping::Merchant } else { Grouping::Category }
    }

    fn color(&self) -> Color {
        match (&self.sides.this.selection.categories[..], self.query.measure) {
            ([only], _) => only.color(),
            (_, Measure::Spending) => SPENDING_COLOR,
            (_, Measure::Income) => INCOME_COLOR,
            _ => NET_COLOR,
        }
    }

    pub(super) fn side_by_side(&self, whole: &Figures) -> Body {
        let mut points: Vec<_> = [&whole.this].into_iter().chain(&whole.other).cloned().collect();
        if self.sides.other.as_ref().is_some_and(|other| other.period < self.sides.this.period) {
            points.reverse();
        }
        let line = Line { name: self.report.title.clone(), color: self.color(), projected: false, points };
        Body::Series(Series { lines: vec![line] })
    }

    pub(super) async fn breakdown(&mut self, whole: &Figures, grouped: &mut Grouped<'a>) -> Result<Body> {
        let (lang, query) = (self.reader.lang, self.query);
        let by = query.group_by.first().copied().unwrap_or(self.natural_grouping());
        self.regroup(grouped, &[by], Shape::Breakdown).await?;
        let order = if query.group_by.is_empty() { Sort::Highest } else { query.order() };
        let mut cells = grouped.sorted(&[by], order);
        let most = query
            .limit
            .map_or(if by == Grouping::Merchant { PARTS } else { self.limit() }, |limit| limit as usize);
        let rest = cells.split_off(most.max(query.rank.unwrap_or(0) as usize).min(cells.len()));
        let mut parts: Vec<_> = (cells.iter())
            .map(|cell| {
                let group = &cell.groups()[0];
                let figure = self.record(cell, &grouped.names.label(by, group)).value;
                (digest(&format!("{group:?}")), figure, cell.this.count, grouped.names.color(by, group))
            })
            .collect();
        if by != Grouping::Category {
            colors::set_apart(parts.iter_mut().map(|(.., color)| color));
        }
        let is_additive = query.is_additive() && by != Grouping::Tag;
        if !rest.is_empty() && is_additive {
            // So that the parts still make the total.
            let basis = parts.iter().fold(Basis::from(&whole.value), |basis, part| basis.minus(&part.1));
            let figure = Figure {
                label: others(lang).into(),
                value: rest.iter().map(|cell| cell.value).sum(),
                ..whole.value.clone()
            };
            let count = rest.iter().map(|cell| cell.this.count).sum();
            parts.push(("others".into(), self.report.add("others", figure, basis), count, Color(0)));
        } else if !rest.is_empty() && query.limit.is_none() {
            self.report.notice(first_rows(lang, cells.len(), cells.len() + rest.len()));
        }
        let size = |figure: &Figure| {
            if query.aggregate == Aggregate::Count {
                figure.value.map(Money::round)
            } else {
                Some(amount(figure))
            }
        };
        let group = |(key, amount, count, color): (String, Figure, u32, Color)| {
            let percent = size(&amount).zip(size(&whole.value)).and_then(|(part, all)| part.percent_of(all));
            let figure = Figure::percent(
                share(lang),
                percent.filter(|_| is_additive && query.measure != Measure::Net),
            );
            self.report.names.push(amount.label.clone());
            let share =
                self.report.add(format!("share:{key}"), figure, Basis::from(&amount).over(&whole.value));
            cards::Group { key, amount, share, count, color }
        };
        Ok(Body::Breakdown(Box::new(Breakdown {
            total: whole.value.clone(),
            groups: parts.into_iter().map(group).collect(),
        })))
    }

    /// The days of the period that the books know of.
    fn shown_days(&self) -> Period {
        let slice = &self.sides.this;
        slice
            .range
            .span()
            .and_then(|span| span.intersect(slice.period))
            .unwrap_or(Period::day(slice.period.from))
    }

    /// A cell as a point of a chart. With no transactions it is zero, or a gap where no statement covers it.
    fn point(
        &mut self,
        grouped: &mut Grouped<'a>,
        by: &[Grouping],
        groups: Vec<Group>,
        found: Option<&Cell>,
    ) -> Figures {
        let coverage = &self.sides.this.range.coverage;
        let is_gap = |group: &Group| matches!(group, Group::Days(days) if coverage.span().is_some() && !coverage.touches(*days));
        let is_unknown = found.is_none() && groups.iter().any(is_gap);
        let cell = found.cloned().unwrap_or_else(|| grouped.outcome.empty(by, groups));
        let mut figures = self.record(&cell, &grouped.names.labels(by, &cell));
        let axis = grouped.names.short(by[0], &cell.groups()[0]);
        for figure in [&mut figures.value, &mut figures.this].into_iter().chain(&mut figures.other) {
            figure.label.clone_from(&axis);
            figure.value = figure.value.filter(|_| !is_unknown);
        }
        figures
    }

    pub(super) async fn series(&mut self, grouped: &mut Grouped<'a>) -> Result<Body> {
        let (query, shown) = (self.query, self.shown_days());
        let fitting = match shown.days() {
            ..=16 => Grouping::Day,
            17..=45 => Grouping::Week,
            46..=1_900 => Grouping::Month,
            _ => Grouping::Year,
        };
        let is_readable =
            |by: &Grouping| by.around(shown.from).is_none_or(|one| shown.days() / one.days() <= POINTS);
        let step =
            query.group_by.iter().copied().find(|by| by.is_time() && is_readable(by)).unwrap_or(fitting);
        let split = query.group_by.iter().copied().find(|by| !by.is_time());
        let by: Vec<_> = [step].into_iter().chain(split).collect();
        self.regroup(grouped, &by, Shape::Series).await?;
        let cells: HashMap<_, _> =
            grouped.outcome.cells(&by).into_iter().map(|cell| (cell.groups().to_vec(), cell)).collect();
        let subjects: Vec<_> = match split {
            Some(split) => grouped
                .sorted(&[split], Sort::Highest)
                .iter()
                .map(|cell| Some(cell.groups()[0].clone()))
                .collect(),
            None => vec![None],
        };
        if subjects.len() > LINES {
            self.report.notice(first_rows(self.reader.lang, LINES, subjects.len()));
        }
        let mut lines = Vec::new();
        for subject in subjects.iter().take(LINES) {
            let point = |place: Group| {
                let groups: Vec<_> = [place].into_iter().chain(subject.clone()).collect();
                let found = cells.get(&groups);
                self.point(grouped, &by, groups, found)
            };
            let points: Vec<_> = axis(step, shown).into_iter().map(point).collect();
            let mut line = |name: &str, color, pick: fn(&Figures) -> Option<Figure>| {
                lines.push(Line {
                    name: name.into(),
                    color,
                    projected: false,
                    points: points.iter().filter_map(pick).collect(),
                });
            };
            match split.zip(subject.as_ref()) {
                Some((by, group)) => {
                    line(&grouped.names.label(by, group), grouped.names.color(by, group), |it| {
                        Some(it.value.clone())
                    })
                }
                None if query.against.is_some() && query.combine == Combine::Difference => {
                    line(&self.side_names[0], Color(1), |it| Some(it.this.clone()));
                    line(&self.side_names[1], Color(2), |it| it.other.clone());
                }
                None => line(&title(query, &[], self.reader.lang), self.color(), |it| Some(it.value.clone())),
            }
        }
        if split != Some(Grouping::Category) {
            colors::set_apart(lines.iter_mut().map(|line| &mut line.color));
        }
        Ok(Body::Series(Series { lines }))
    }

    pub(super) async fn calendar(&mut self, whole: &Figures, grouped: &mut Grouped<'a>) -> Result<Body> {
        let by = [Grouping::Day];
        self.regroup(grouped, &by, Shape::Calendar).await?;
        let mut shown = self.shown_days();
        if shown.days() > POINTS {
            shown.from = add_days(shown.to, 1 - POINTS);
            self.report.notice(last_days(self.reader.lang, POINTS));
        }
        let cells: HashMap<_, _> =
            grouped.outcome.cells(&by).into_iter().map(|cell| (cell.groups()[0].clone(), cell)).collect();
        let day = |step: i64| {
            let date = add_days(shown.from, step);
            let group = Group::Days(Period::day(date));
            let label = grouped.names.label(Grouping::Day, &group);
            let figure = match cells.get(&group) {
                Some(cell) => self.record(cell, &label).value,
                None => Figure { label, value: None, reference: None, ..whole.value.clone() },
            };
            CalendarDay { date, figure }
        };
        Ok(Body::Calendar(Box::new(Calendar {
            total: whole.value.clone(),
            days: (0..shown.days()).map(day).collect(),
        })))
    }
}

fn axis(step: Grouping, shown: Period) -> Vec<Group> {
    if step == Grouping::Weekday {
        return Weekday::ALL.iter().copied().map(Group::Weekday).collect();
    }
    let next = |last: &Period| step.around(add_days(last.to, 1)).filter(|next| next.from <= shown.to);
    std::iter::successors(step.around(shown.from), next).map(Group::Days).collect()
}
