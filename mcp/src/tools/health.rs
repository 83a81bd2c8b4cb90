//! A score that sums up a context's finances. It is a guide, and shows its parts.

use lienzo_ledger::selection::Selection;
use lienzo_shared::{
    Decimal, Period,
    books::{AccountType, ContextView},
    cards::{Body, Health, HealthPart, Status, Tone},
    figure::Figure,
    messages,
    money::round_half_up,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::cash_flow::HEALTHY_RATE_PCT;
use crate::{
    catalog::Reading,
    failure::Result,
    measures::{
        self,
        balances::Holdings,
        emergency,
        monthly::{Usual, report_on_usual},
    },
    reader::Reader,
    report::{Basis, Lines, Report, Shape, Spec},
};

messages! {
    title: "Salud financiera", "Financial health";
    guide: "Es una guía hecha con tus propios números, no una calificación crediticia.",
        "A guide made from your own figures, not a credit score.";
    saving: "Ahorro", "Saving";
    cushion: "Colchón", "Cushion";
    loans: "Peso de los préstamos", "Loan load";
    cards: "Deuda en tarjetas", "Card debt";
    loan_payments: "Pagos de préstamos al mes", "Loan payments each month";
    loan_share: "Préstamos sobre ingreso", "Loans over income";
    card_share: "Deuda sobre dinero disponible", "Debt over available money";
    owed: "Deuda", "Debt";
    scale(worst, best): "Vale cero en {worst} y cien en {best}, en línea recta.", "It is zero at {worst} and one hundred at {best}, in a straight line.";
    weighted: "El promedio de las partes según su peso. Una parte que no se puede medir no cuenta.",
        "The mean of the parts, by their weights. A part that cannot be measured does not count.";
    strong: "Sólida", "Strong";
    fair: "Aceptable", "Fair";
    fragile: "Frágil", "Fragile";
    summary: "Tu salud financiera{whose} es de {score} sobre cien.", "Your financial health{whose} scores {score} out of a hundred.";
    weakest: "Lo que más puede mejorar: {weakest}.", "What could improve most: {weakest}.";
    all_well: "Todas las partes están en buena forma.", "Every part is in good shape.";
    unmeasured: "Para medir tu salud financiera hacen falta tus ingresos y el saldo de tus cuentas.",
        "Measuring your financial health takes your income and the balances of your accounts.";
}

const STRONG: u8 = 75;
const FAIR: u8 = 50;
/// A score from no more than this much of the weight would mislead.
const LEAST_WEIGHT: Decimal = Decimal::from_parts(50, 0, 0, false, 0);

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CalculateFinancialHealth {
    context: Option<ContextView>,
}

impl Reading for CalculateFinancialHealth {
    const SPEC: &'static Spec = &Spec {
        name: "calculate_financial_health",
        description: "A score out of 100 with its weighted parts: saving, cushion, loan load and card debt. A guide only.",
        counts: &["score"],
        words: &["verdict", "context"],
        extras: &[("parts", "array")],
        shapes: &[Shape::Health],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, view) = (reader.lang, reader.view(self.context));
        let (mut report, found) = report_on_usual(reader, view, title(lang)).await?;
        let Some((_, usual)) = found else { return Ok(report) };
        let parts = parts(reader, &mut report, view, &usual).await?;

        let measured: Vec<_> = parts
            .iter()
            .filter_map(|part| Some((part, part.score.value?, Decimal::from(part.weight_pct))))
            .collect();
        let weights: Decimal = measured.iter().map(|(_, _, weight)| weight).sum();
        let Some(mean) = measured
            .iter()
            .map(|(_, score, weight)| score * weight)
            .sum::<Decimal>()
            .checked_div(weights)
            .filter(|_| weights > LEAST_WEIGHT)
        else {
            return Ok(report.emptied(lienzo_shared::cards::EmptyReason::NoBalance, unmeasured(lang)));
        };
        let mean = round_half_up(mean, 0);
        let basis = measured.iter().fold(Basis::stated(weighted(lang)), |basis, (part, ..)| {
            basis.given(&Figure {
                label: format!("{} ({}%)", part.score.label, part.weight_pct),
                ..part.score.clone()
            })
        });
        let score = report.add("score", Figure::number(title(lang), mean), basis);
        let (tone, label) = match mean {
            _ if mean >= STRONG.into() => (Tone::Good, strong(lang)),
            _ if mean >= FAIR.into() => (Tone::Caution, fair(lang)),
            _ => (Tone::Trouble, fragile(lang)),
        };
        let lowest =
            measured.iter().min_by_key(|(_, score, _)| *score).filter(|(_, score, _)| *score < STRONG.into());
        report.word("weakest", lowest.map(|(part, ..)| part.score.label.to_lowercase()).unwrap_or_default());
        report.say("summary", summary(lang));
        report.judge(tone, if lowest.is_some() { weakest(lang) } else { all_well(lang) });
        let listed = parts.iter().map(|part| {
            json!({ "label": part.score.label, "score": part.score.value, "weightPct": part.weight_pct, "measure": part.measure.label, "value": part.measure.value })
        });
        report.put("parts", listed.collect());
        let health =
            Health { score, status: Status { tone, label: label.into() }, parts, note: guide(lang).into() };
        report.bodies.push(Body::Health(Box::new(health)));
        Ok(report)
    }
}

async fn parts(
    reader: &Reader<'_>,
    report: &mut Report,
    view: ContextView,
    usual: &Usual,
) -> Result<Vec<HealthPart>> {
    let lang = reader.lang;
    let holdings = Holdings::of(reader, report, view).await?;
    let liquid = holdings.liquid(report, "liquid");
    let rate = report.share("rate", measures::savings_rate(lang), &usual.saving, &usual.income);
    let (covered, target) = match emergency::measure(report, view, &liquid, usual) {
        Some(fund) => (fund.months_covered, fund.target_months.value.unwrap_or(Decimal::ONE)),
        None => (Figure::months(cushion(lang), None), Decimal::ONE),
    };
    let repaid = Lines::spending(&Selection::of(view, Period::ALL_TIME).in_category("loan_payment".into()));
    let repaid = usual.months.average(reader, report, ("loanPayments", loan_payments(lang)), &repaid).await?;
    let load = report.share("loanLoad", loan_share(lang), &repaid, &usual.income);
    let on_cards = holdings.total(report, "cardBalance", owed(lang), |kind| kind == AccountType::CreditCard);
    let card_load = match on_cards.amount() {
        None => Figure::percent(card_share(lang), None),
        Some(balance) => {
            let debt =
                report.add("cardDebt", reader.money(owed(lang), -balance), Basis::default().minus(&on_cards));
            report.share("cardLoad", card_share(lang), &debt, &liquid)
        }
    };
    let percent = Decimal::from;
    Ok(vec![
        part(report, ("saving", saving(lang), 30), rate, Decimal::ZERO, HEALTHY_RATE_PCT),
        part(report, ("cushion", cushion(lang), 30), covered, Decimal::ZERO, target),
        part(report, ("loans", loans(lang), 20), load, percent(50), percent(10)),
        part(report, ("cards", cards(lang), 20), card_load, percent(100), percent(10)),
    ])
}

/// Scores a measure on a straight line from its worst value to its best.
fn part(
    report: &mut Report,
    (key, label, weight_pct): (&str, &str, u8),
    measure: Figure,
    worst: Decimal,
    best: Decimal,
) -> HealthPart {
    let position = |value: Decimal| ((value - worst) / (best - worst)).clamp(Decimal::ZERO, Decimal::ONE);
    let score = measure.value.map(|value| round_half_up(position(value) * Decimal::ONE_HUNDRED, 0));
    let shown = |value| Figure { value: Some(value), ..measure.clone() }.display(report.lang);
    let basis = Basis::from(&measure).method(scale(report.lang, shown(worst), shown(best)));
    HealthPart {
        score: report.add(format!("score:{key}"), Figure::number(label, score), basis),
        weight_pct,
        measure,
    }
}
