//! Loans and card debt. These tools cover every context unless one is asked for: a peso prepaid could go to any.

mod list;
mod payoff;
mod prepayment;
mod schedule;

use lienzo_shared::{
    domain::{books::ContextView, records::Loan, untrusted::mask_account_numbers},
    finance::debts::{Rates, Tranche},
    limits, messages,
    screen::cards::EmptyReason,
    text::figure::Figure,
};
pub(super) use list::ListLoans;
pub(super) use payoff::PlanDebtPayoff;
pub(super) use prepayment::SimulatePrepayment;
pub(super) use schedule::GetAmortizationSchedule;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    arguments::Percent,
    failure::{Failure, Result},
    report::{Basis, Report},
    source::Reader,
};

messages! {
    no_debts: "No tienes préstamos ni deudas de tarjeta registrados. Captúralos en Deudas.",
        "You have no loans or card debt on record. Enter them under Debts.";
    recorded: "Viene de las condiciones registradas de la deuda.", "From the debt's recorded terms.";
    month_by_month: "Se calcula mes a mes a partir del saldo, la tasa y el pago, con el interés redondeado al centavo y su IVA incluido.",
        "Worked out month by month from the balance, rate and payment, with interest rounded to the cent and its VAT included.";
    rate_from(month): "Tasa desde el pago {month}", "Rate from payment {month}";
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct GivenTranche {
    #[schemars(range(min = 1, max = limits::HORIZON_MONTHS))]
    from_month: u32,
    annual_rate_pct: Percent,
}

/// The loans with a balance, of a context or with one id, and a report about them.
async fn owed(
    reader: &Reader<'_>,
    context: Option<ContextView>,
    id: Option<&str>,
    title: &str,
) -> Result<(Report, Vec<Loan>)> {
    let mut loans = reader.books.loans().await?;
    loans.iter_mut().for_each(|loan| loan.terms.name = mask_account_numbers(&loan.terms.name));
    let mut view = context.unwrap_or(ContextView::All);
    if let Some(id) = id {
        let known = loans.iter().map(|loan| format!("{} ({})", loan.id, loan.terms.name));
        let named = loans.iter().find(|loan| loan.id == id);
        view = named.ok_or_else(|| Failure::unknown("loanId", id, known))?.context.into();
    }
    loans.retain(|loan| {
        view.includes(loan.context) && id.is_none_or(|id| loan.id == id) && loan.terms.balance.is_positive()
    });
    let mut report = reader.report_on(view, title);
    report.names.extend(loans.iter().map(|loan| loan.terms.name.clone()));
    Ok((report, loans))
}

fn nothing_owed(report: Report) -> Report {
    let message = no_debts(report.lang);
    report.emptied(EmptyReason::NoDebt, message)
}

/// The tranches that were given, each shown as an assumption.
fn supposed(report: &mut Report, given: Option<Vec<GivenTranche>>) -> Result<Rates> {
    let mut rates = Rates::default();
    for GivenTranche { from_month, annual_rate_pct: Percent(annual_rate_pct) } in given.into_iter().flatten()
    {
        if rates.tranches.last().is_some_and(|last| last.from_month >= from_month) {
            return Err(Failure::at("tranches", "each fromMonth must be later than the one before"));
        }
        let figure = Figure::percent(rate_from(report.lang, from_month), annual_rate_pct);
        report.assume(format!("tranche{from_month}"), figure);
        rates.tranches.push(Tranche { from_month, annual_rate_pct });
    }
    Ok(rates)
}

fn stated(report: &mut Report, key: impl Into<String>, figure: Figure) -> Figure {
    report.add(key, figure, Basis::stated(recorded(report.lang)))
}

/// The basis of a figure that comes from running a schedule on these.
fn scheduled(report: &Report, given: &[Figure]) -> Basis {
    given.iter().chain(&report.assumptions).fold(Basis::stated(month_by_month(report.lang)), Basis::given)
}
