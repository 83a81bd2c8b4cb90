//! One period against another, or one thing against another.

use std::cmp::Ordering;

use lienzo_shared::{
    Decimal, Lang,
    domain::{books::ContextView, color::Color},
    keyed_enum, limits, messages,
    screen::cards::{Body, Change, Line, Series, Shape},
    text::{Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    arguments::{Name, PeriodName},
    failure::{Failure, Result, within},
    filter::{Filter, Slice, like_for_like, no_data},
    measures,
    measures::amount,
    report::{Basis, Extra, Lines, Report, Spec},
    source::{Reader, Reading},
};

keyed_enum! {
    #[derive(Default, JsonSchema)]
    enum Metric {
        #[default]
        Expenses = "expenses",
        Income = "income",
        Net = "net",
        SavingsRate = "savings_rate",
    }
}

messages! {
    net: "Flujo neto", "Net flow";
    title(metric): "{metric}: comparación", "{metric} compared";
    against(other): "vs. {other}", "vs. {other}";
    in_points: "Diferencia en puntos", "Difference in points";
    same_days: "El periodo actual no ha terminado, así que se comparan los mismos días de cada uno.",
        "The current period is not over, so the same days of each are compared.";
    higher: "{metric} {when}{about}: {current}, {size} más que {other} ({previous}).",
        "{metric} {when}{about}: {current}, which is {size} more than {other} ({previous}).";
    lower: "{metric} {when}{about}: {current}, {size} menos que {other} ({previous}).",
        "{metric} {when}{about}: {current}, which is {size} less than {other} ({previous}).";
    level: "{metric} {when}{about}: {current}, igual que {other}.", "{metric} {when}{about}: {current}, the same as {other}.";
    rates: "{metric} {when}{about}: {current}, frente a {previous} {other}.", "{metric} {when}{about}: {current}, against {previous} {other}.";
    no_other: "{metric} {when}{about}: {current}. No hay datos {other} para comparar.",
        "{metric} {when}{about}: {current}. There is no data {other} to compare with.";
    in_thing(name): "en {name}", "for {name}";
    rose: "Subió {sizePct} frente a {against}.", "Up {sizePct} on {against}.";
    fell: "Bajó {sizePct} frente a {against}.", "Down {sizePct} on {against}.";
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ComparePeriods {
    #[serde(flatten)]
    filter: Filter,
    #[serde(default)]
    metric: Metric,
    /// The other period.
    against: Option<PeriodName>,
    /// In place of against: how many periods back the other one is. Default 1.
    #[schemars(range(min = 1, max = limits::HORIZON_MONTHS))]
    periods_back: Option<u32>,
    /// In place of another period: another subject, in the same period.
    versus: Option<Subject>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Subject {
    context: Option<ContextView>,
    category: Option<String>,
    merchant: Option<Name>,
    #[serde(default)]
    #[schemars(length(max = limits::FILTER_MERCHANTS))]
    merchants: Vec<Name>,
    account_id: Option<Name>,
    text: Option<Name>,
}

impl Metric {
    fn label(self, lang: Lang) -> &'static str {
        match self {
            Self::Expenses => measures::expenses(lang),
            Self::Income => measures::income(lang),
            Self::Net => net(lang),
            Self::SavingsRate => measures::savings_rate(lang),
        }
    }

    fn lines(self, slice: &Slice) -> Lines {
        match self {
            Self::Expenses => Lines::spending(&slice.selection),
            Self::Income => Lines::income(&slice.selection),
            Self::Net | Self::SavingsRate => Lines::net(&slice.selection),
        }
    }

    /// It has no value for a slice with no data.
    async fn measure(
        self,
        reader: &Reader<'_>,
        report: &mut Report,
        slice: &Slice,
        key: &str,
        label: &str,
    ) -> Result<Figure> {
        if !slice.has_data {
            return Ok(report.add(key, reader.money(label, None), Basis::default()));
        }
        if self != Self::SavingsRate {
            return Ok(report.sum(reader, key, label, &self.lines(slice)).await?.0);
        }
        let (saved, _) =
            report.sum(reader, &format!("net:{key}"), net(reader.lang), &self.lines(slice)).await?;
        let earned = Lines::income(&slice.selection);
        let (income, _) =
            report.sum(reader, &format!("income:{key}"), measures::income(reader.lang), &earned).await?;
        Ok(report.share(key, label, &saved, &income))
    }
}

impl Reading for ComparePeriods {
    const SPEC: &'static Spec = &Spec {
        name: "compare_periods",
        description: "A metric in the filter's period against another period (default: the one before), or against \
            another category, merchant, account or context. A running period is compared day for day.",
        figures: &["current", "previous", "change", "changePct"],
        words: &["verdict", "against", "period", "context"],
        extras: &[("otherPeriod", "object")],
        shapes: &[Shape::Series],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, metric) = (reader.lang, self.metric);
        let (this, other, was_cut) = self.sides(reader).await?;
        let mut report = this.report(reader, title(lang, metric.label(lang)), &metric.lines(&this)).await?;
        if !this.has_data {
            return Ok(no_data(reader, &this.range, report));
        }
        let name = |slice: &Slice| match &self.versus {
            None => slice.period.label(lang),
            Some(_) if this.label() != other.label() && !slice.label().is_empty() => slice.label(),
            Some(_) => reader.context_label(slice.range.view, lang),
        };
        if was_cut {
            report.notice(same_days(lang));
        }
        if other.has_data {
            other.note_gaps(reader, &mut report, other.period);
        }
        report.word("metric", metric.label(lang));
        report.name("against", &name(&other));
        report.names.push(other.period.from.year().to_string());
        report.word(
            "other",
            if self.versus.is_some() { in_thing(lang, name(&other)) } else { other.period.phrase(lang) },
        );
        report.scope.labels.push(against(lang, name(&other)));
        report.put(
            "otherPeriod",
            Extra::Aggregate(json!({ "from": other.period.from, "to": other.period.to, "label": other.period.label(lang) })));

        let current = metric.measure(reader, &mut report, &this, "current", &name(&this)).await?;
        let previous = metric.measure(reader, &mut report, &other, "previous", &name(&other)).await?;
        report.alias("current", &Figure { label: metric.label(lang).into(), ..current.clone() });
        self.conclude(&mut report, &current, &previous);
        let is_older = self.versus.is_none() && other.period < this.period;
        let points = if is_older { vec![previous, current] } else { vec![current, previous] };
        let line = Line { name: metric.label(lang).into(), color: Color(1), projected: false, points };
        report.bodies.push(Body::Series(Series { lines: vec![line] }));
        Ok(report)
    }
}

impl ComparePeriods {
    /// The two slices, and whether they were cut to the days that have passed.
    async fn sides(&self, reader: &Reader<'_>) -> Result<(Slice, Slice, bool)> {
        let others = [self.against.is_some(), self.periods_back.is_some(), self.versus.is_some()];
        if others.into_iter().filter(|&given| given).count() > 1 {
            return Err(Failure::at("against", "give only one of: against, periodsBack, versus"));
        }
        let today = reader.books.today;
        let this = reader.resolve(&self.filter, 1).await?;
        if let Some(Subject { context, category, merchant, merchants, account_id, text }) = &self.versus {
            let base = self.filter.clone();
            // Naming only a context keeps the subject; naming a subject replaces it.
            let subject = match (category, merchant, &merchants[..], account_id, text) {
                (None, None, [], None, None) => base,
                _ => Filter {
                    category: category.clone(),
                    merchant: merchant.clone().map(|name| name.0),
                    merchants: merchants.iter().map(|name| name.0.clone()).collect(),
                    account_id: account_id.clone().map(|name| name.0),
                    text: text.clone().map(|name| name.0),
                    texts: Vec::new(),
                    ..base
                },
            };
            let other = Filter { context: context.or(subject.context), ..subject }.during(this.period);
            return match reader.resolve(&other, 1).await {
                Err(Failure::Faults(faults)) => Err(Failure::Faults(within("versus", faults).collect())),
                other => Ok((this, other?, false)),
            };
        }
        let whole = match &self.against {
            Some(name) => name.resolve(today),
            None => (0..self.periods_back.unwrap_or(1)).fold(this.period, |period, _| period.previous()),
        };
        let (mine, theirs) = match like_for_like(this.period, whole, today) {
            (mine, theirs) if mine != this.period => (mine, theirs),
            _ => {
                let (theirs, mine) = like_for_like(whole, this.period, today);
                (mine, theirs)
            }
        };
        let other = reader.resolve(&self.filter.during(theirs), 1).await?;
        if (mine, theirs) == (this.period, whole) {
            return Ok((this, other, false));
        }
        Ok((reader.resolve(&self.filter.during(mine), 1).await?, other, true))
    }

    fn conclude(&self, report: &mut Report, current: &Figure, previous: &Figure) {
        let lang = report.lang;
        let Some((now, before)) = current.value.zip(previous.value) else {
            return report.say("summary", no_other(lang));
        };
        report.details = vec![previous.clone()];
        if self.metric == Metric::SavingsRate {
            let points = Figure::number(in_points(lang), now.saturating_sub(before));
            report.add("change", points, Basis::from(current).minus(previous));
            return report.say("summary", rates(lang));
        }
        let change = report.difference("change", measures::difference(lang), current, previous);
        report.size_of("size", &change);
        let percent = report.share("changePct", &against(lang, &previous.label), &change, previous);
        report.size_of("sizePct", &percent);
        let (summary, verdict) = match now.cmp(&before) {
            Ordering::Greater => (higher(lang), rose(lang)),
            Ordering::Less => (lower(lang), fell(lang)),
            Ordering::Equal => (level(lang), level(lang)),
        };
        let is_better =
            amount(&change).decimal() != Decimal::ZERO && (now > before) != (self.metric == Metric::Expenses);
        let tone = if is_better && self.versus.is_none() { Tone::Good } else { Tone::Neutral };
        report.say("summary", summary);
        report.judge(tone, if percent.value.is_some() && self.versus.is_none() { verdict } else { summary });
        report.details.push(change);
        report.change = percent.value.is_some().then_some(Change { percent, tone });
    }
}
