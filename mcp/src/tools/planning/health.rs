//! A score that sums up a context's finances. It is a guide, and shows its parts.

use lienzo_analysis::health::{self, Grade, Part};
use lienzo_shared::{
    domain::books::{AccountType, ContextView},
    messages,
    screen::cards::{Body, EmptyReason, Health, HealthPart, Shape, Status},
    text::{Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::{
    failure::Result,
    measures,
    measures::{
        balances::BalanceFigures,
        emergency,
        monthly::{Usual, report_on_usual},
    },
    report::{Basis, Extra, Report, Sign, Spec},
    source::{Reader, Reading},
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
        let balances = BalanceFigures::of(reader, &mut report, view).await?;
        let measured = health::Health::of(&reader.books, &balances.holdings, &usual.month).await?;
        let parts = parts(&mut report, &measured, &balances, &usual);
        let Some(mean) = measured.score() else {
            return Ok(report.emptied(EmptyReason::NoBalance, unmeasured(lang)));
        };
        let scored = || parts.iter().filter_map(|part| Some((part, part.score.value?)));
        let basis = scored().fold(Basis::stated(weighted(lang)), |basis, (part, _)| {
            basis.given(&Figure {
                label: format!("{} ({}%)", part.score.label, part.weight_pct),
                ..part.score.clone()
            })
        });
        let score = report.add("score", Figure::number(title(lang), mean), basis);
        let (tone, label) = match Grade::of(mean) {
            Grade::Strong => (Tone::Good, strong(lang)),
            Grade::Fair => (Tone::Caution, fair(lang)),
            Grade::Fragile => (Tone::Trouble, fragile(lang)),
        };
        let lowest =
            scored().min_by_key(|&(_, score)| score).filter(|&(_, score)| Grade::of(score) != Grade::Strong);
        report.word("weakest", lowest.map(|(part, ..)| part.score.label.to_lowercase()).unwrap_or_default());
        report.say("summary", summary(lang));
        report.judge(tone, if lowest.is_some() { weakest(lang) } else { all_well(lang) });
        let listed = parts.iter().map(|part| {
            json!({ "label": part.score.label, "score": part.score.value, "weightPct": part.weight_pct, "measure": part.measure.label, "value": part.measure.value })
        });
        report.put("parts", Extra::Aggregate(listed.collect()));
        let health =
            Health { score, status: Status { tone, label: label.into() }, parts, note: guide(lang).into() };
        report.bodies.push(Body::Health(Box::new(health)));
        Ok(report)
    }
}

/// Each part's score, and the figures that its measure comes from.
fn parts(
    report: &mut Report,
    health: &health::Health,
    balances: &BalanceFigures,
    usual: &Usual,
) -> Vec<HealthPart> {
    let lang = report.lang;
    let liquid = balances.liquid(report, "liquid");
    let rate = report.share("rate", measures::savings_rate(lang), &usual.saving, &usual.income);
    let covered = match health.fund {
        Some(fund) => emergency::record(report, fund, &liquid, usual).months_covered,
        None => Figure::months(cushion(lang), None),
    };
    let repaid = report.average(("loanPayments", loan_payments(lang)), &health.loan_payments, Sign::Spent);
    let load = report.share("loanLoad", loan_share(lang), &repaid, &usual.income);
    let on_cards = balances.total(report, "cardBalance", owed(lang), |kind| kind == AccountType::CreditCard);
    let card_load = match on_cards.amount() {
        None => Figure::percent(card_share(lang), None),
        Some(balance) => {
            let debt = Figure::money(owed(lang), -balance, report.currency);
            let debt = report.add("cardDebt", debt, Basis::default().minus(&on_cards));
            report.share("cardLoad", card_share(lang), &debt, &liquid)
        }
    };
    vec![
        part(report, ("saving", saving(lang)), health.saving, rate),
        part(report, ("cushion", cushion(lang)), health.cushion, covered),
        part(report, ("loans", loans(lang)), health.loans, load),
        part(report, ("cards", cards(lang)), health.cards, card_load),
    ]
}

fn part(report: &mut Report, (key, label): (&str, &str), part: Part, measure: Figure) -> HealthPart {
    let shown = |value| Figure { value: Some(value), ..measure.clone() }.display(report.lang);
    let basis = Basis::from(&measure).method(scale(report.lang, shown(part.worst), shown(part.best)));
    let score = report.add(format!("score:{key}"), Figure::number(label, part.score()), basis);
    HealthPart { score, weight_pct: part.weight_pct, measure }
}
