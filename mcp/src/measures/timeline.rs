//! A period cut into days, weeks, months or years, and figures along it.

use lienzo_ledger::query::{Dimension, Total};
use lienzo_shared::{
    Date, Lang, Period,
    domain::{
        calendar::{add_days, short_day_label, short_month_label},
        color::Color,
    },
    screen::cards::Line,
    text::figure::Figure,
};

use crate::{
    failure::Result,
    filter::Slice,
    report::{Lines, Report},
    source::Reader,
};

pub(crate) const INCOME_COLOR: Color = Color(1);
pub(crate) const SPENDING_COLOR: Color = Color(2);
pub(crate) const NET_COLOR: Color = Color(3);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step {
    Day,
    Week,
    Month,
    Year,
}

impl Step {
    /// The step that gives a readable number of points.
    pub fn fitting(period: Period) -> Self {
        match period.days() {
            ..=16 => Self::Day,
            17..=45 => Self::Week,
            46..=1_900 => Self::Month,
            _ => Self::Year,
        }
    }

    fn around(self, date: Date) -> Period {
        match self {
            Self::Day => Period::day(date),
            Self::Week => Period::week_of(date),
            Self::Month => Period::month_of(date),
            Self::Year => Period::year_of(date),
        }
    }

    fn label(self, bucket: Period, lang: Lang) -> String {
        match self {
            Self::Day | Self::Week => short_day_label(bucket.from, lang),
            Self::Month => short_month_label(bucket.from, lang),
            Self::Year => bucket.from.year().to_string(),
        }
    }
}

pub(crate) struct Timeline {
    step: Step,
    /// Each with whether the books know anything of it.
    buckets: Vec<(Period, bool)>,
}

impl Timeline {
    /// The part of the slice's period that has data. Within it, a bucket with no statement is a gap.
    pub async fn of(reader: &Reader<'_>, slice: &Slice, step: Option<Step>) -> Result<Self> {
        let Some(shown) = slice.range.span().and_then(|span| span.intersect(slice.period)) else {
            return Ok(Self { step: Step::Month, buckets: Vec::new() });
        };
        let step = step.unwrap_or(Step::fitting(shown));
        let mut buckets = Vec::new();
        let mut next = shown.from;
        while let Some(bucket) = step.around(next).intersect(slice.period).filter(|_| next <= shown.to) {
            let is_known =
                slice.range.coverage.span().is_none() || slice.range.has_data(&reader.books, bucket).await?;
            buckets.push((bucket, is_known));
            next = add_days(bucket.to, 1);
        }
        Ok(Self { step, buckets })
    }

    /// The total of these lines in each bucket.
    pub async fn totals(&self, reader: &Reader<'_>, lines: &Lines) -> Result<Vec<Total>> {
        let (by, key_len) = match self.step {
            Step::Day | Step::Week => (Dimension::Day, "YYYY-MM-DD".len()),
            Step::Month | Step::Year => (Dimension::Month, "YYYY-MM".len()),
        };
        let groups = reader.books.groups(&lines.selection, by).await?;
        let key_of = |date: Date| date.to_string().chars().take(key_len).collect::<String>();
        let total = |bucket: Period| {
            let (first, last) = (key_of(bucket.from), key_of(bucket.to));
            let inside = &groups[groups.partition_point(|group| group.key < first)
                ..groups.partition_point(|group| group.key <= last)];
            Total {
                amount: inside.iter().map(|group| group.total.amount).sum(),
                count: inside.iter().map(|group| group.total.count).sum(),
            }
        };
        Ok(self.periods().map(total).collect())
    }

    /// Those totals as the points of a chart.
    pub async fn line(
        &self,
        reader: &Reader<'_>,
        report: &mut Report,
        (key, name, color): (&str, &str, Color),
        lines: &Lines,
    ) -> Result<Line> {
        let totals = self.totals(reader, lines).await?;
        let points = self.buckets.iter().zip(totals).map(|(&(bucket, is_known), total)| {
            let label = self.step.label(bucket, reader.lang);
            if !is_known {
                return reader.money(label, None);
            }
            let lines = lines.narrowed(|all| all.during(bucket));
            Figure {
                label: label.clone(),
                ..report.summed(
                    &format!("{key}:{}", bucket.from),
                    &format!("{name} · {label}"),
                    &lines,
                    total,
                )
            }
        });
        Ok(Line { name: name.into(), color, projected: false, points: points.collect() })
    }

    pub fn periods(&self) -> impl Iterator<Item = Period> {
        self.buckets.iter().map(|&(period, _)| period)
    }

    /// The lines side by side, as the MCP result lists them: `[{from, to, income, expenses}]`.
    pub fn to_json(&self, lines: &[(&str, &Line)]) -> serde_json::Value {
        let point = |(index, period): (usize, Period)| {
            let mut point = serde_json::json!({ "from": period.from, "to": period.to });
            for (key, line) in lines {
                if let Some(value) = line.points.get(index).and_then(|figure| figure.value) {
                    point[key] = value.to_string().into();
                }
            }
            point
        };
        self.periods().enumerate().map(point).collect()
    }
}
