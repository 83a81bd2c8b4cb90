//! A total in its parts: by category, merchant, account or time.

use std::hash::Hash;

use jiff::civil::Weekday;
use lienzo_ledger::query::{Dimension, selection::Selection, sums};
use lienzo_shared::{
    Decimal, Lang,
    domain::{books::CategoryId, calendar::weekday_name, color::Color},
    keyed_enum, labels, limits, messages,
    screen::cards::{Body, Breakdown, Group, Line, Series, Shape},
    text::figure::Figure,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    failure::Result,
    filter::{Filter, Slice},
    measures::{
        amount, colors, digest,
        direction::Direction,
        timeline::{INCOME_COLOR, SPENDING_COLOR, Step, Timeline},
    },
    report::{Basis, Extra, Lines, Report, Spec},
    source::{Reader, Reading},
};

const DEFAULT_MERCHANTS: usize = 12;
/// Grouping by time with no period looks this far back.
const TREND_MONTHS: u32 = 6;

keyed_enum! {
    #[derive(Default, JsonSchema)]
    enum GroupBy {
        #[default]
        Category = "category",
        Merchant = "merchant",
        Account = "account",
        Month = "month",
        Week = "week",
        Weekday = "weekday",
    }
}

labels!(GroupBy::label {
    Category: "por categoría", "by category";
    Merchant: "por comercio", "by merchant";
    Account: "por cuenta", "by account";
    Month: "por mes", "by month";
    Week: "por semana", "by week";
    Weekday: "por día de la semana", "by day of the week";
});

keyed_enum! {
    #[derive(Default, JsonSchema)]
    enum Rank {
        #[default]
        Amount = "amount",
        Count = "count",
        Least = "least",
    }
}

messages! {
    by_source: "por origen", "by source";
    others: "Otros", "Others";
    share: "Parte del total", "Share of the total";
    times: "Veces", "Times";
    week_of(day): "la semana del {day}", "the week of {day}";
    most: "{when} {verb} {total}{about}; lo más alto fue {top}, con {topAmount} ({topShare}).",
        "{when} {verb} {total}{about}; the highest was {top}, at {topAmount} ({topShare}).";
    least: "{when} {verb} {total}{about}; lo más bajo fue {top}, con {topAmount} ({topShare}).",
        "{when} {verb} {total}{about}; the lowest was {top}, at {topAmount} ({topShare}).";
    most_often: "{when}, lo más frecuente{about} fue {top}: {topCount} de {count} movimientos, por {topAmount}.",
        "{when}, the most frequent{about} was {top}: {topCount} of {count} transactions, for {topAmount}.";
    weighs_most: "Lo que más pesa es {top}: {topAmount}, el {topShare} del total.",
        "{top} weighs the most: {topAmount}, or {topShare} of the total.";
}

const BREAKDOWN: Spec = Spec {
    figures: &["total", "topAmount", "topShare"],
    counts: &["count", "topCount"],
    words: &["top", "verdict", "period", "context"],
    extras: &[("groups", "array")],
    shapes: &[Shape::Breakdown],
    ..Spec::BASE
};

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CalculateSpendingByCategory(Filter);

impl Reading for CalculateSpendingByCategory {
    const SPEC: &'static Spec = &Spec {
        name: "calculate_spending_by_category",
        description: "Spending in a period by category, largest first, with each one's share.",
        ..BREAKDOWN
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        GetTransactionSummary { filter: self.0, ..Default::default() }.read(reader).await
    }
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct GetTransactionSummary {
    #[serde(flatten)]
    filter: Filter,
    group_by: GroupBy,
    kind: Direction,
    sort: Rank,
    /// Groups beyond these are added up as one.
    #[schemars(range(min = 1, max = limits::PAGE_ROWS))]
    limit: Option<u32>,
}

/// A group before it is ranked.
struct Part {
    key: String,
    amount: Figure,
    count: u32,
    color: Color,
}

impl Reading for GetTransactionSummary {
    const SPEC: &'static Spec = &Spec {
        name: "get_transaction_summary",
        description: "Spending (or income) grouped by category, merchant, account, month, week or weekday, ranked by \
            amount, by count or least first: on what, where, when. Only groupings by time have a series.",
        shapes: &[Shape::Breakdown, Shape::Series],
        ..BREAKDOWN
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let lang = reader.lang;
        let is_trend = matches!(self.group_by, GroupBy::Month | GroupBy::Weekday);
        let slice = reader.resolve(&self.filter, if is_trend { TREND_MONTHS } else { 1 }).await?;
        let grouping = match (self.group_by, self.kind) {
            (GroupBy::Merchant, Direction::In) => by_source(lang),
            (group_by, _) => group_by.label(lang),
        };
        let (mut report, total, count) =
            self.kind.report(reader, &slice, &format!("{} {grouping}", self.kind.label(lang))).await?;
        if report.empty.is_some() {
            return Ok(report);
        }
        report.details.push(count);
        let mut parts = match self.group_by {
            GroupBy::Month => self.over_time(reader, &mut report, &slice, Step::Month).await?,
            GroupBy::Week => self.over_time(reader, &mut report, &slice, Step::Week).await?,
            GroupBy::Weekday => self.by_weekday(reader, &mut report, &slice).await?,
            GroupBy::Category => self.by_name(reader, &mut report, &slice, Dimension::Category).await?,
            GroupBy::Merchant => self.by_name(reader, &mut report, &slice, Dimension::Merchant).await?,
            GroupBy::Account => self.by_name(reader, &mut report, &slice, Dimension::Account).await?,
        };
        parts.sort_by_key(|part| {
            std::cmp::Reverse((if self.sort == Rank::Count { part.count } else { 0 }, amount(&part.amount)))
        });
        if self.sort == Rank::Least {
            parts.reverse();
        }
        let default =
            if self.group_by == GroupBy::Merchant { DEFAULT_MERCHANTS } else { limits::PAGE_ROWS as usize };
        fold_rest(&mut report, &mut parts, self.limit.map_or(default, |limit| limit as usize), &total);
        if matches!(self.group_by, GroupBy::Merchant | GroupBy::Account) {
            colors::set_apart(parts.iter_mut().map(|part| &mut part.color));
        }

        let groups: Vec<_> = (parts.into_iter())
            .map(|Part { key, amount, count, color }| {
                report.names.push(amount.label.clone());
                Group {
                    share: report.share(&format!("share:{key}"), share(lang), &amount, &total),
                    key,
                    amount,
                    count,
                    color,
                }
            })
            .collect();
        if let Some(top) = groups.first() {
            self.describe(&mut report, top, groups.len());
        }
        let listed = groups.iter().map(|group| {
            json!({ "key": group.key, "label": group.amount.label, "total": group.amount.value, "sharePct": group.share.value, "count": group.count })
        });
        report.put("groups", Extra::Aggregate(listed.collect()));
        report.bodies.push(Body::Breakdown(Box::new(Breakdown { total, groups })));
        Ok(report)
    }
}

impl GetTransactionSummary {
    fn color(&self) -> Color {
        self.kind.pick(SPENDING_COLOR, INCOME_COLOR)
    }

    async fn by_name(
        &self,
        reader: &Reader<'_>,
        report: &mut Report,
        slice: &Slice,
        by: Dimension,
    ) -> Result<Vec<Part>> {
        let (lines, categories) = (self.kind.lines(slice), reader.books.categories().await?);
        let mut parts = Vec::new();
        for sums::Group { key, merchant, total } in reader.books.groups(&lines.selection, by).await? {
            let all = lines.selection.clone();
            let (key, label, color, selection) = match by {
                Dimension::Category => {
                    let id = CategoryId(key.clone());
                    (key, categories.label(&id, reader.lang), id.color(), all.in_category(id))
                }
                Dimension::Account => {
                    let account = reader.account(&key)?;
                    (
                        key,
                        account.name.clone(),
                        Color::of(&account.name),
                        Selection { accounts: vec![account.id.clone()], ..all },
                    )
                }
                // A merchant's name can hold an account number, so it is not used as a key.
                _ => (digest(&key), merchant, Color::of(&key), Selection { merchant_keys: vec![key], ..all }),
            };
            let amount =
                report.summed(&format!("group:{key}"), &label, &Lines { selection, sign: lines.sign }, total);
            parts.push(Part { key, amount, count: total.count, color });
        }
        Ok(parts)
    }

    async fn by_weekday(&self, reader: &Reader<'_>, report: &mut Report, slice: &Slice) -> Result<Vec<Part>> {
        let lines = self.kind.lines(slice);
        let groups = reader.books.groups(&lines.selection, Dimension::Weekday).await?;
        let mut part = |(day, color): (Weekday, u8)| {
            let found = groups.iter().find(|group| group.key == day.to_sunday_zero_offset().to_string());
            let (total, key) = (
                found.map(|group| group.total).unwrap_or_default(),
                weekday_name(day, Lang::En).to_lowercase(),
            );
            let lines = lines.narrowed(|all| Selection { weekdays: vec![day], ..all.clone() });
            let amount =
                report.summed(&format!("group:{key}"), weekday_name(day, reader.lang), &lines, total);
            Part { key, amount, count: total.count, color: Color(color) }
        };
        let parts: Vec<_> = Weekday::Monday.cycle_forward().zip(1..=7).map(&mut part).collect();
        let points = parts.iter().map(|part| part.amount.clone()).collect();
        let line =
            Line { name: self.kind.label(reader.lang).into(), color: self.color(), projected: false, points };
        report.bodies.push(Body::Series(Series { lines: vec![line] }));
        Ok(parts)
    }

    async fn over_time(
        &self,
        reader: &Reader<'_>,
        report: &mut Report,
        slice: &Slice,
        step: Step,
    ) -> Result<Vec<Part>> {
        let (lines, timeline) = (self.kind.lines(slice), Timeline::of(reader, slice, Some(step)).await?);
        let line = timeline
            .line(reader, report, ("group", self.kind.label(reader.lang), self.color()), &lines)
            .await?;
        let mut parts = Vec::new();
        let points = line.points.iter().zip(timeline.totals(reader, &lines).await?);
        for ((period, (point, total)), color) in
            timeline.periods().zip(points).zip((1..=Color::COUNT).cycle())
        {
            if point.value.is_some() {
                let label = if step == Step::Week {
                    week_of(reader.lang, &point.label)
                } else {
                    period.label(reader.lang)
                };
                parts.push(Part {
                    key: period.from.to_string(),
                    amount: Figure { label, ..point.clone() },
                    count: total.count,
                    color: Color(color),
                });
            }
        }
        report.bodies.push(Body::Series(Series { lines: vec![line] }));
        Ok(parts)
    }

    fn describe(&self, report: &mut Report, top: &Group, groups: usize) {
        let lang = report.lang;
        report.word("top", top.amount.label.as_str());
        report.alias("topAmount", &top.amount);
        report.alias("topShare", &top.share);
        let basis = report.basis_of(&top.amount).cloned().unwrap_or_default();
        report.add("topCount", Figure::number(times(lang), Decimal::from(top.count)), basis);
        report.say("verdict", if self.sort == Rank::Least { least(lang) } else { weighs_most(lang) });
        match self.sort {
            Rank::Count => report.say("summary", most_often(lang)),
            Rank::Least => report.say("summary", least(lang)),
            Rank::Amount if groups > 1 => report.say("summary", most(lang)),
            Rank::Amount => {}
        }
    }
}

/// Adds up the parts beyond the limit as one, so that the parts still make the total.
fn fold_rest(report: &mut Report, parts: &mut Vec<Part>, limit: usize, total: &Figure) {
    if parts.len() <= limit {
        return;
    }
    let rest = parts.split_off(limit);
    let basis = parts.iter().fold(Basis::from(total), |basis, part| basis.minus(&part.amount));
    let sum: lienzo_shared::Money = rest.iter().map(|part| amount(&part.amount)).sum();
    let amount = report.add("group:others", Figure::money(others(report.lang), sum, report.currency), basis);
    parts.push(Part {
        key: "others".into(),
        amount,
        count: rest.iter().map(|part| part.count).sum(),
        color: Color(0),
    });
}
