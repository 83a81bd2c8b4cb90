//! How long the money at hand would last.

use lienzo_analysis::emergency_fund::Fund;
use lienzo_shared::{
    domain::books::ContextView,
    messages,
    screen::cards::{Body, EmptyReason, Shape},
    text::Tone,
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    failure::Result,
    measures::{amount, balances::BalanceFigures, emergency, monthly::report_on_usual},
    report::{Report, Spec},
    source::{Reader, Reading},
};

messages! {
    title: "Fondo de emergencia", "Emergency fund";
    no_balance: "Para calcular el fondo de emergencia hace falta el saldo de tus cuentas. Captúralo en Cuentas.",
        "The emergency fund needs the balances of your accounts. Enter them under Accounts.";
    no_spending: "Aún no hay gastos con los que medir el fondo de emergencia.", "There is no spending yet to measure the emergency fund by.";
    covers: "Tienes {liquidAssets} disponibles{whose}: alcanzan para {monthsCovered} de gastos, y la meta es de {targetMonths}.",
        "You have {liquidAssets} available{whose}: enough for {monthsCovered} of spending, against a target of {targetMonths}.";
    enough: "Tu fondo está completo, con {surplus} por encima de la meta.", "Your fund is complete, with {surplus} above the target.";
    short: "Te faltan {gap} para llegar a {targetMonths} de gastos.", "You are {gap} short of {targetMonths} of spending.";
    spending_of(months): "Gasto de {months}", "Spending of {months}";
    surplus: "Por encima de la meta", "Above the target";
    ready: "Puedes pensar en invertir: tu fondo de emergencia está completo, tienes {surplus} por encima de él y ahorras {saving} al mes.",
        "You can think about investing: your emergency fund is complete, with {surplus} above it, and you save {saving} a month.";
    stop_the_leak: "Antes de invertir, equilibra tu mes: tu fondo está completo, pero no te queda ahorro.",
        "Before investing, balance your month: your fund is complete, but you are not saving.";
    fund_first: "Antes de invertir, completa tu fondo de emergencia: te faltan {gap}.", "Before investing, complete your emergency fund: {gap} is still missing.";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CalculateEmergencyFund {
    context: Option<ContextView>,
}

impl Reading for CalculateEmergencyFund {
    const SPEC: &'static Spec = &Spec {
        name: "calculate_emergency_fund",
        description: "Liquid balances over average monthly spending, against a target of four months for a person \
            and six for a business. `readiness` says whether it is time to invest.",
        figures: &["monthsCovered", "liquidAssets", "monthlyExpensesAvg", "targetAmount", "gap", "progress"],
        counts: &["targetMonths"],
        words: &["verdict", "readiness", "context"],
        shapes: &[Shape::EmergencyFund],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, view) = (reader.lang, reader.view(self.context));
        let (mut report, found) = report_on_usual(reader, view, title(lang)).await?;
        let Some((_, usual)) = found else { return Ok(report) };
        report.scope.labels.push(spending_of(lang, usual.month.span.label(lang)));
        let balances = BalanceFigures::of(reader, &mut report, view).await?;
        let liquid = balances.liquid(&mut report, "liquid");
        let Some(fund) = Fund::of(&balances.holdings, &usual.month) else {
            return Ok(match liquid.value {
                None => report.emptied(EmptyReason::NoBalance, no_balance(lang)),
                Some(_) => report.emptied(EmptyReason::TooLittleHistory, no_spending(lang)),
            });
        };
        let fund = emergency::record(&mut report, fund, &liquid, &usual);
        report.difference("surplus", surplus(lang), &liquid, &fund.target_amount);
        report.alias("saving", &usual.saving);
        let (verdict, readiness) = match fund.status.tone {
            Tone::Good if amount(&usual.saving).is_positive() => (enough(lang), ready(lang)),
            Tone::Good => (enough(lang), stop_the_leak(lang)),
            _ => (short(lang), fund_first(lang)),
        };
        report.say("summary", covers(lang));
        report.say("readiness", readiness);
        report.judge(fund.status.tone, verdict);
        report.details = vec![liquid, usual.expenses];
        report.bodies.push(Body::EmergencyFund(Box::new(fund)));
        Ok(report)
    }
}
