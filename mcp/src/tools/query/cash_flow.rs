//! What came in against what went out.

use lienzo_analysis::{
    DataRange,
    health::{HEALTHY_RATE_PCT, LOW_RATE_PCT},
    months::Months,
};
use lienzo_shared::{
    Decimal,
    domain::{books::ContextView, categories::OWNER_DRAW},
    messages,
    screen::cards::{Body, Business, CashFlow, EmptyReason, Line, Series, Shape},
    text::{Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    failure::Result,
    filter::{Filter, Slice, no_data},
    measures::{
        self, amount,
        timeline::{INCOME_COLOR, NET_COLOR, SPENDING_COLOR, Step, Timeline},
    },
    report::{Basis, Extra, Lines, Report, Spec},
    source::{Reader, Reading},
};

const TREND_MONTHS: u32 = 6;

messages! {
    title: "Flujo de efectivo", "Cash flow";
    net: "Flujo neto", "Net flow";
    results: "Resultados del negocio", "Business results";
    revenue: "Ingresos", "Revenue";
    costs: "Costos", "Costs";
    kept: "{when} recibiste {income} y gastaste {expenses}{about}: te quedaron {net}.",
        "{when} you received {income} and spent {expenses}{about}, leaving {net}.";
    overspent: "{when} recibiste {income} y gastaste {expenses}{about}: salieron {gap} más de lo que entró.",
        "{when} you received {income} and spent {expenses}{about}: {gap} more went out than came in.";
    earned: "{when}, {business} ingresó {income} con costos de {costs}: una utilidad de {profit} antes de tu retiro.",
        "{when}, {business} took in {income} against costs of {costs}: a profit of {profit} before your draw.";
    lost: "{when}, {business} ingresó {income} con costos de {costs}: una pérdida de {loss} antes de tu retiro.",
        "{when}, {business} took in {income} against costs of {costs}: a loss of {loss} before your draw.";
    your_business: "tu negocio", "your business";
    more_in: "Entra más de lo que sale: te quedaron {net}.", "More comes in than goes out: {net} was left.";
    more_out: "Sale más de lo que entra, por {gap}.", "More goes out than comes in, by {gap}.";
    saved: "Ahorro", "Saved";
    saved_share: "{when} ahorraste el {rate} de tus ingresos{about}: {saved}.", "{when} you saved {rate} of your income{about}: {saved}.";
    spent_more: "{when} gastaste {gap} más de lo que recibiste{about}: tu tasa de ahorro es {rate}.",
        "{when} you spent {gap} more than you received{about}: your savings rate is {rate}.";
    no_income: "No hubo ingresos {when}{about}, así que no hay tasa de ahorro.", "There was no income {when}{about}, so there is no savings rate.";
    rate_is_healthy: "Ahorrar el {rate} es un buen ritmo.", "Saving {rate} is a good pace.";
    rate_is_fair: "Ahorrar el {rate} es un buen comienzo; una guía habitual es una quinta parte del ingreso.",
        "Saving {rate} is a good start; a common guide is a fifth of your income.";
    rate_is_low: "Ahorrar el {rate} deja poco margen para imprevistos.", "Saving {rate} leaves little room for the unexpected.";
}

/// The three figures that both tools rest on.
struct Totals {
    income: Figure,
    expenses: Figure,
    net: Figure,
}

impl Totals {
    /// The report is already finished, as empty, where there is nothing to add up.
    async fn report(
        reader: &Reader<'_>,
        slice: &Slice,
        title: &str,
        (key, label): (&str, &str),
    ) -> Result<(Report, Self)> {
        let (lang, all) = (reader.lang, &slice.selection);
        let mut report = slice.report(reader, title, &Lines::net(all)).await?;
        let (income, earned) =
            report.sum(reader, "income", measures::income(lang), &Lines::income(all)).await?;
        let (expenses, spent) =
            report.sum(reader, "expenses", measures::expenses(lang), &Lines::spending(all)).await?;
        let basis = Basis::from(&income).minus(&expenses).and_lines(Lines::net(all));
        let net = report.add(key, reader.money(label, amount(&income) - amount(&expenses)), basis);
        report.size_of("gap", &net);
        report.details = vec![income.clone(), expenses.clone()];
        let report = match (earned, spent) {
            _ if !slice.has_data => no_data(reader, &slice.range, report),
            (0, 0) => report.emptied(EmptyReason::NoMatch, measures::no_transactions(lang)),
            _ => report,
        };
        Ok((report, Self { income, expenses, net }))
    }
}

async fn both_lines(
    reader: &Reader<'_>,
    report: &mut Report,
    slice: &Slice,
    timeline: &Timeline,
) -> Result<[Line; 2]> {
    let (lang, all) = (reader.lang, &slice.selection);
    Ok([
        timeline
            .line(reader, report, ("income", measures::income(lang), INCOME_COLOR), &Lines::income(all))
            .await?,
        timeline
            .line(
                reader,
                report,
                ("expenses", measures::expenses(lang), SPENDING_COLOR),
                &Lines::spending(all),
            )
            .await?,
    ])
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CalculateCashFlow(Filter);

impl Reading for CalculateCashFlow {
    const SPEC: &'static Spec = &Spec {
        name: "calculate_cash_flow",
        description: "Income, expenses and net flow over a period (default: six months), with their trend. For a \
            business also costs, profit and margin, all before the owner's draw.",
        figures: &["net", "income", "expenses", "costs", "profit", "margin", "ownerDraw"],
        words: &["verdict", "business", "period", "context"],
        extras: &[("series", "array")],
        shapes: &[Shape::CashFlow, Shape::Series, Shape::Business],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let lang = reader.lang;
        let slice = reader.resolve(&self.0, TREND_MONTHS).await?;
        let (mut report, totals) = Totals::report(reader, &slice, title(lang), ("net", net(lang))).await?;
        let name = reader.books.profile.business_name.as_deref();
        report.word("business", name.unwrap_or(your_business(lang)));
        report.titles.push((Shape::Business, name.unwrap_or(results(lang)).to_owned()));
        let business = business(reader, &mut report, &slice, &totals).await?;
        if report.empty.is_some() {
            return Ok(report);
        }
        let is_short = amount(&totals.net).is_negative();
        let summary = match (slice.range.view, amount(&business.profit).is_negative()) {
            (ContextView::Business, true) => lost(lang),
            (ContextView::Business, false) => earned(lang),
            _ if is_short => overspent(lang),
            _ => kept(lang),
        };
        report.say("summary", summary);
        let (tone, verdict) =
            if is_short { (Tone::Caution, more_out(lang)) } else { (Tone::Good, more_in(lang)) };
        report.judge(tone, verdict);

        let timeline = Timeline::of(reader, &slice, None).await?;
        let lines = both_lines(reader, &mut report, &slice, &timeline).await?;
        report.put(
            "series",
            Extra::Aggregate(timeline.to_json(&[("income", &lines[0]), ("expenses", &lines[1])])),
        );
        let (series, Totals { income, expenses, net }) = (Series { lines: lines.into() }, totals);
        report.bodies = vec![
            Body::CashFlow(Box::new(CashFlow { income, expenses, net, series: series.clone() })),
            Body::Series(series),
            Body::Business(Box::new(business)),
        ];
        Ok(report)
    }
}

async fn business(
    reader: &Reader<'_>,
    report: &mut Report,
    slice: &Slice,
    totals: &Totals,
) -> Result<Business> {
    let (lang, all) = (reader.lang, &slice.selection);
    let (cost, _) =
        report.sum(reader, "costs", costs(lang), &Lines::spending(&all.without(OWNER_DRAW))).await?;
    let drawn = if all.categories.is_empty() {
        report
            .sum(
                reader,
                "ownerDraw",
                measures::draw(lang),
                &Lines::spending(&all.in_category(OWNER_DRAW.into())),
            )
            .await?
            .0
    } else {
        report.difference("ownerDraw", measures::draw(lang), &totals.expenses, &cost)
    };
    let gain = report.difference("profit", measures::profit(lang), &totals.income, &cost);
    report.size_of("loss", &gain);
    Ok(Business {
        margin: report.share("margin", measures::margin(lang), &gain, &totals.income),
        revenue: Figure { label: revenue(lang).into(), ..totals.income.clone() },
        costs: cost,
        profit: gain,
        owner_draw: drawn,
    })
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CalculateSavingsRate(Filter);

impl Reading for CalculateSavingsRate {
    const SPEC: &'static Spec = &Spec {
        name: "calculate_savings_rate",
        description: "(income - spending) / income, as a percentage, over a period (default: the last three whole \
            months), and month by month. It may be negative; with no income there is none.",
        figures: &["rate", "saved", "income", "expenses"],
        words: &["verdict", "period", "context"],
        extras: &[("series", "array")],
        shapes: &[Shape::Series],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, mut filter) = (reader.lang, self.0);
        // A running month flatters or alarms, depending on whether payday has come.
        if !filter.names_a_period() {
            let usual = Months::usual(
                &reader.books,
                &DataRange::of(&reader.books, reader.view(filter.context)).await?,
            )
            .await?
            .span();
            (filter.from, filter.to) = usual.map(|usual| (usual.from, usual.to)).unzip();
        }
        let slice = reader.resolve(&filter, 1).await?;
        let title = measures::savings_rate(lang);
        let (mut report, totals) = Totals::report(reader, &slice, title, ("saved", saved(lang))).await?;
        let rate = report.share("rate", title, &totals.net, &totals.income);
        if report.empty.is_some() {
            return Ok(report);
        }
        report.details = vec![totals.net, totals.income];
        let (summary, tone, verdict) = match rate.value {
            None => (no_income(lang), Tone::Neutral, no_income(lang)),
            Some(rate) if rate < Decimal::ZERO => (spent_more(lang), Tone::Trouble, more_out(lang)),
            Some(rate) if rate < LOW_RATE_PCT => (saved_share(lang), Tone::Caution, rate_is_low(lang)),
            Some(rate) if rate < HEALTHY_RATE_PCT => (saved_share(lang), Tone::Neutral, rate_is_fair(lang)),
            Some(_) => (saved_share(lang), Tone::Good, rate_is_healthy(lang)),
        };
        report.say("summary", summary);
        report.judge(tone, verdict);

        let step = Step::Month.max(Step::fitting(slice.period));
        let timeline = Timeline::of(reader, &slice, Some(step)).await?;
        let [income, expenses] = both_lines(reader, &mut report, &slice, &timeline).await?;
        let points = timeline.periods().zip(income.points.iter().zip(&expenses.points)).map(
            |(period, (income, expenses))| {
                let (income, expenses) = (report.in_full(income), report.in_full(expenses));
                let kept =
                    report.difference(&format!("saved:{}", period.from), saved(lang), &income, &expenses);
                report.share(
                    &format!("rate:{}", period.from),
                    &format!("{title} · {}", period.label(lang)),
                    &kept,
                    &income,
                )
            },
        );
        let points = points
            .zip(&income.points)
            .map(|(rate, on_axis)| Figure { label: on_axis.label.clone(), ..rate })
            .collect();
        let line = Line { name: title.into(), color: NET_COLOR, projected: false, points };
        report.put("series", Extra::Aggregate(timeline.to_json(&[("rate", &line)])));
        report.bodies.push(Body::Series(Series { lines: vec![line] }));
        Ok(report)
    }
}
