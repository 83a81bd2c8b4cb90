//! Which debt to pay ahead.

use lienzo_ledger::economy::Indicator;
use lienzo_shared::{
    Currency, Lang,
    domain::{books::ContextView, records::Debt},
    finance::debts::{Mode, Prepayment, Ranked, Rates, Schedule, Start, reinvested_cetes_pct, words},
    limits, messages,
    screen::cards::{Body, Shape, Simulator},
    text::figure::Figure,
};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{GivenTranche, nothing_owed, owed, recorded, scheduled, supposed};
use crate::{
    arguments::{Amount, Name, Percent},
    composer::disclaimer,
    failure::{Failure, Result},
    measures::indicators::observe,
    report::{Basis, Data, Extra, Report, Spec},
    source::{Reader, Reading},
};

messages! {
    title: "¿A qué deuda abonar?", "Which debt to prepay?";
    tried: "Estos préstamos son supuestos: se indicaron al preguntar y no salen de tus cuentas.",
        "These loans are assumptions: they were given with the question, and do not come from your accounts.";
    return_method: "La tasa anual efectiva a la que los pagos que evitas valen lo que abonas, con su comisión.",
        "The effective yearly rate at which the payments you avoid are worth what you prepay, with its fee.";
    cetes_method: "La tasa de los CETES, reinvertida cada cuatro semanas durante un año, antes de impuestos.",
        "The CETES rate, rolled over every four weeks for a year, before tax.";
    plan_method: "Intereses, IVA y comisiones de todas las deudas, mes a mes. Lo que sobra al liquidar una pasa a la más cara de las demás; con un abono mensual, también su pago.",
        "Interest, VAT and fees of all the debts, month by month. What is left when one is cleared goes to the dearest of the others; with a monthly extra, so does its payment.";
    interest_when(case): "Intereses · {case}", "Interest · {case}";
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct GivenLoan {
    name: Name,
    balance: Amount,
    annual_rate_pct: Percent,
    payment: Amount,
    prepayment_fee_pct: Option<Percent>,
    vat_pct: Option<Percent>,
}

impl From<GivenLoan> for Debt {
    fn from(loan: GivenLoan) -> Self {
        Self {
            name: loan.name.0,
            balance: loan.balance.0,
            annual_rate_pct: loan.annual_rate_pct.0,
            payment: loan.payment.0,
            prepayment_fee_pct: loan.prepayment_fee_pct.unwrap_or_default().0,
            vat_pct: loan.vat_pct.unwrap_or_default().0,
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SimulatePrepayment {
    /// Default: one payment.
    amount: Option<Amount>,
    mode: Option<Mode>,
    context: Option<ContextView>,
    loan_id: Option<String>,
    /// In place of the stored ones.
    #[schemars(length(max = limits::LOANS))]
    loans: Option<Vec<GivenLoan>>,
    #[schemars(length(max = limits::RATE_TRANCHES))]
    tranches: Option<Vec<GivenTranche>>,
    rate_rise_pct: Option<Percent>,
}

impl Reading for SimulatePrepayment {
    const SPEC: &'static Spec = &Spec {
        name: "simulate_prepayment",
        description: "What prepaying saves on each loan, net of fees and beside CETES. `best` is the loan to start with.",
        data: Data::BooksAndEconomy,
        figures: &["netSaving", "amount", "yearlyReturn", "cetesReturn", "planCost", "leastPayment"],
        words: &["best", "verdict"],
        extras: &[("results", "array")],
        shapes: &[Shape::Simulator],
        ..Spec::BASE
    };

    async fn read(self, reader: &Reader<'_>) -> Result<Report> {
        let (lang, currency) = (reader.lang, reader.currency());
        let (mut report, debts): (_, Vec<Debt>) = match (self.loans, self.loan_id) {
            (Some(_), Some(_)) => return Err(Failure::at("loans", "give either loans or loanId, not both")),
            (Some(given), None) => {
                let mut report = reader.report(title(lang));
                report.notice(tried(lang));
                (report, given.into_iter().map(Debt::from).collect())
            }
            (None, id) => {
                let (report, loans) = owed(reader, self.context, id.as_deref(), title(lang)).await?;
                (report, loans.into_iter().map(|loan| loan.terms).collect())
            }
        };
        let mut rates = supposed(&mut report, self.tranches)?;
        report.put("results", Extra::Aggregate(json!([])));
        let Some(one_payment) = debts.iter().map(|debt| debt.payment).max() else {
            return Ok(nothing_owed(report));
        };
        let amount = self.amount.map_or(one_payment, |amount| amount.0);
        report.assume("amount", reader.money(words::prepayment(lang), amount));
        rates.rise_pct = self.rate_rise_pct.unwrap_or_default().0;
        if !rates.rise_pct.is_zero() {
            report.assume("rateRise", Figure::number(words::rate_rise(lang), rates.rise_pct));
        }
        // A rate in pesos says nothing about a debt in another currency.
        let cetes =
            (currency == Currency::MXN).then(|| observe(reader, &mut report, "cetes", Indicator::Cetes28));
        let simulator = Simulator {
            debts,
            prepayment: Prepayment { amount, mode: self.mode.unwrap_or_default(), rates },
            cetes_pct: cetes.as_ref().and_then(|quoted| reinvested_cetes_pct(quoted.value?)),
            currency,
            today: reader.books.today,
        };

        let (starts, verdict) = simulator.advise(lang);
        let saving =
            starts.first().map(|best| saving_basis(reader, &mut report, &best.loan)).unwrap_or_default();
        for (key, figure) in &verdict.figures {
            let basis = match *key {
                "netSaving" => saving.clone(),
                "cetesReturn" => cetes.iter().fold(Basis::stated(cetes_method(lang)), Basis::given),
                "yearlyReturn" | "rivalReturn" => Basis::stated(return_method(lang)),
                "planCost" | "planSaving" | "rivalCost" | "leftOver" => Basis::stated(plan_method(lang)),
                "interestDue" | "leastPayment" | "sensiblePayment" => scheduled(&report, &[]),
                _ => Basis::stated(recorded(lang)),
            };
            report.add(*key, figure.clone(), basis);
        }
        verdict.names.iter().for_each(|(key, name)| report.name(key, name));
        report.say("summary", verdict.why);
        report.judge(verdict.tone, verdict.against_cetes.unwrap_or(verdict.why));
        report.notice(disclaimer(lang));
        let prepayment = &simulator.prepayment;
        let results = prepayment.rank(&simulator.debts).into_iter().filter_map(|loan| {
            let start = starts.iter().find(|start| std::ptr::eq(start.loan.debt, loan.debt))?;
            Some(result(start, &prepayment.rates, lang))
        });
        report.put("results", Extra::Aggregate(results.collect()));
        report.bodies = vec![Body::Simulator(Box::new(simulator))];
        Ok(report)
    }
}

/// Interest before, less interest after, less the fee.
fn saving_basis(reader: &Reader<'_>, report: &mut Report, best: &Ranked) -> Basis {
    let (lang, debt, Ok(saving)) = (reader.lang, best.debt, &best.outcome) else { return Basis::default() };
    let terms = [
        reader.money(words::balance(lang), debt.balance),
        Figure::percent(words::rate(lang), debt.annual_rate_pct),
        reader.money(words::payment(lang), debt.payment),
    ];
    let basis = scheduled(report, &terms);
    let mut interest = |key: &str, case: &str, schedule: &Schedule| {
        report.add(key, reader.money(interest_when(lang, case), schedule.interest()), basis.clone())
    };
    let before = interest("interestBefore", words::before(lang), &saving.before);
    let after = interest("interestAfter", words::after(lang), &saving.after);
    let fee = Basis::from(&reader.money(words::prepayment(lang), saving.prepaid))
        .times(&Figure::percent(words::fee(lang), debt.prepayment_fee_pct));
    let fee = report.add("fee", reader.money(words::fee(lang), saving.fee), fee);
    Basis::from(&before).minus(&after).minus(&fee)
}

fn result(Start { loan: Ranked { debt, outcome }, plan, .. }: &Start, rates: &Rates, lang: Lang) -> Value {
    let side =
        |it: &Schedule| json!({ "months": it.months(), "interest": it.interest(), "payment": it.payment });
    match outcome {
        Err(error) => json!({
            "name": debt.name,
            "error": error.label(lang),
            "leastPayment": debt.least_payment(rates, limits::HORIZON_MONTHS),
        }),
        Ok(saving) => json!({
            "name": debt.name,
            "before": side(&saving.before),
            "after": side(&saving.after),
            "prepaid": saving.prepaid,
            "fee": saving.fee,
            "netSaving": saving.net,
            "yearlyReturnPct": saving.yearly_return_pct,
            "planCost": plan.map(|plan| plan.cost),
        }),
    }
}
