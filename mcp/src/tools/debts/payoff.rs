//! A plan to pay every debt from a monthly budget: highest rate first, against smallest balance first.

use lienzo_shared::{
    Decimal, Money,
    domain::{
        books::ContextView,
        calendar::{add_months, month_label, short_month_label},
        color::Color,
    },
    finance::debts::{Payoff, Strategy, pay_off},
    messages,
    screen::cards::{Body, EmptyReason, Line, Series, Shape, curve_months},
    text::{Tone, figure::Figure},
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{nothing_owed, owed};
use crate::{
    arguments::Amount,
    composer::disclaimer,
    failure::Result,
    report::{Basis, Extra, Report, Spec},
    source::{Reader, Reading},
};

messages! {
    title: "Plan para salir de deudas", "Debt payoff plan";
    budget_label: "Presupuesto mensual", "Monthly budget";
    time: "Sin deudas en", "Debt-free in";
    difference: "Diferencia", "Difference";
    cost_of(strategy): "Costo · {strategy}", "Cost · {strategy}";
    method: "Cada deuda recibe su pago y el resto del presupuesto se abona a una a la vez. El costo suma intereses, IVA y comisiones.",
        "Each debt gets its payment, and the rest of the budget goes to one at a time. The cost is interest, VAT and fees.";
    too_little: "Ese presupuesto no alcanza para cubrir tus pagos mensuales y terminar de pagar.",
        "That budget is not enough to cover your monthly payments and finish paying.";
    by_rate: "Con {monthlyBudget} al mes sales de deudas en {months}. Empezar por la tasa más alta cuesta {difference} menos que por el saldo más chico.",
        "With {monthlyBudget} a month you are debt-free in {months}. Highest rate first costs {difference} less than smallest balance first.";
    by_size: "Con {monthlyBudget} al mes sales de deudas en {months}. Empezar por el saldo más chico cuesta {difference} menos que por la tasa más alta.",
        "With {monthlyBudget} a month you are debt-free in {months}. Smallest balance first costs {difference} less than highest rate first.";
    either: "Con {monthlyBudget} al mes sales de deudas en {months}. Cuesta lo mismo empezar por la tasa más alta que por el saldo más chico.",
        "With {monthlyBudget} a month you are debt-free in {months}. Highest rate first and smallest balance first cost the same.";
    in_order: "Cubre el pago de cada deuda y abona el resto en este orden: {order}.",
        "Make each debt's payment, and put the rest towards them in this order: {order}.";
    ends(name, month): "«{name}» (termina en {month})", "“{name}” (ends in {month})";
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PlanDebtPayoff {
    /// Default: today's payments.
    monthly_budget: Option<Amount>,
    context: Option<ContextView>,
}

impl Reading for PlanDebtPayoff {
    const SPEC: &'static Spec = &Spec {
        name: "plan_debt_payoff",
        description: "Paying off all debts: highest rate first against smallest balance first.",
        figures: &["monthlyBudget", "difference"],
        counts: &["months"],
        words: &["verdict"],
        extras: &[("strategies", "array")],
        shapes: &[Shape::Series],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, today) = (reader.lang, reader.books.today);
        let (mut report, loans) = owed(reader, self.context, None, title(lang)).await?;
        let debts: Vec<_> = loans.into_iter().map(|loan| loan.terms).collect();
        if debts.is_empty() {
            return Ok(nothing_owed(report));
        }
        let budget =
            self.monthly_budget.map_or_else(|| debts.iter().map(|debt| debt.payment).sum(), |it| it.0);
        let assumed = report.assume("monthlyBudget", reader.money(budget_label(lang), budget));
        let plan = |strategy| pay_off(&debts, budget, strategy).map(|plan| (strategy, plan));
        let (Some(first), Some(second)) = (plan(Strategy::HighestRate), plan(Strategy::SmallestBalance))
        else {
            return Ok(report.emptied(EmptyReason::Unpayable, too_little(lang)));
        };
        let mut plans = [first, second];
        plans.sort_by_key(|(_, plan)| plan.cost);
        let [(cheaper, best), (_, other)] = &plans;

        let basis = Basis::stated(method(lang)).given(&assumed);
        let [least, most] = plans.each_ref().map(|(strategy, plan)| {
            let cost = reader.money(cost_of(lang, strategy.label(lang)), plan.cost);
            report.add(format!("cost:{strategy}"), cost, basis.clone())
        });
        report.difference("difference", difference(lang), &most, &least);
        (report.lead, report.details) = (Some("months"), vec![least, most]);
        report.add("months", Figure::months(time(lang), Decimal::from(best.months())), basis.clone());
        let summary = match cheaper {
            _ if best.cost == other.cost => either(lang),
            Strategy::HighestRate => by_rate(lang),
            Strategy::SmallestBalance => by_size(lang),
        };
        report.say("summary", summary);
        let end = |(name, month): &(String, u32)| {
            ends(lang, name, month_label(add_months(today, (*month).into()), lang))
        };
        report.name("order", &lang.list(&best.order.iter().map(end).collect::<Vec<_>>()));
        report.judge(Tone::Neutral, in_order(lang));
        report.notice(disclaimer(lang));
        report.put("strategies", Extra::Aggregate(plans.iter().map(listed).collect()));

        let term = best.months().max(other.months());
        let lines = plans.iter().map(|(strategy, plan)| {
            let name = strategy.label(lang);
            let points = curve_months(term).map(|month| {
                let label = short_month_label(add_months(today, month.into()), lang);
                let balance = plan.balances.get(month as usize).copied().unwrap_or(Money::ZERO);
                let point = reader.money(format!("{name} · {label}"), balance);
                Figure { label, ..report.add(format!("{strategy}:{month}"), point, basis.clone()) }
            });
            let color = Color(if *strategy == Strategy::HighestRate { 1 } else { 2 });
            Line { name: name.into(), color, projected: true, points: points.collect() }
        });
        let lines = lines.collect();
        report.bodies = vec![Body::Series(Series { lines })];
        Ok(report)
    }
}

fn listed((strategy, plan): &(Strategy, Payoff)) -> Value {
    let order: Vec<_> =
        plan.order.iter().map(|(name, months)| json!({ "name": name, "months": months })).collect();
    json!({ "strategy": strategy, "months": plan.months(), "cost": plan.cost, "order": order })
}
