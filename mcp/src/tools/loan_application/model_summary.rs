//! All that a model may know of an application. Whatever reaches one is made from [`ModelSummary`], which has no place
//! for the cash flow, the PIN, the tries at it or the account, and is the same from approval to the receipt.

use lienzo_ledger::loan_application::Application;
use lienzo_shared::{
    Currency, Lang, Money,
    finance::{
        debts::Offer,
        loan_application::{Request, Stage},
    },
    keyed_enum, messages,
    text::figure::Figure,
};

messages! {
    requested(amount, day): "Pido {amount}, con pago el día {day} de cada mes.", "I am asking for {amount}, due on day {day} of each month.";
    chosen(months, payment, total, interest, cost): "Elegí {months} pagos de {payment}: {total} en total, {interest} de intereses, {cost}.",
        "I chose {months} payments of {payment}: {total} in all, {interest} of interest, {cost}.";
    approved: "La solicitud fue aprobada.", "The application was approved.";
    declined: "La solicitud no fue aprobada.", "The application was not approved.";
    finished(amount, months, payment, cost, operation, day): "Terminé mi solicitud de préstamo simulado: {amount} en \
        {months} pagos de {payment}, {cost}, operación {operation}, con pago el día {day} de cada mes.",
        "I finished my application for a simulated loan: {amount} in {months} payments of {payment}, {cost}, \
        operation {operation}, due on day {day} of each month.";
    requested_barely: "Indiqué el monto y el día de pago.", "I gave the amount and the payment day.";
    chosen_barely: "Elegí un plan.", "I chose a plan.";
    finished_barely: "Terminé mi solicitud de préstamo simulado.", "I finished my application for a simulated loan.";
}

keyed_enum! {
    /// How an application stands, to a model.
    pub(super) enum State {
        Started = "started",
        Requested = "requested",
        Approved = "approved",
        Declined = "declined",
        Finished = "finished",
    }
}

pub(super) struct ModelSummary {
    pub state: State,
    pub currency: Currency,
    pub suggested: Option<Money>,
    pub request: Option<Request>,
    pub offer: Option<Offer>,
    pub operation: Option<String>,
}

impl ModelSummary {
    pub fn of(application: &Application) -> Self {
        let stage = &application.stage;
        let (state, suggested, operation) = match stage {
            Stage::Amount(suggested) => (State::Started, *suggested, None),
            Stage::Plans(_) => (State::Requested, None, None),
            Stage::Evaluation(_, evaluation) if evaluation.decline.is_some() => (State::Declined, None, None),
            Stage::Evaluation(..) | Stage::Pin(_) | Stage::Account(_) => (State::Approved, None, None),
            Stage::Receipt(_, receipt) => (State::Finished, None, Some(receipt.operation.clone())),
        };
        let (request, offer) = (stage.request(), stage.deal().map(|deal| deal.offer));
        Self { state, currency: application.currency, suggested, request, offer, operation }
    }

    /// A sentence for each step so far. Those of the PIN and the account are empty.
    pub fn by_step(&self, cost_name: &str, with_figures: bool, lang: Lang) -> Vec<String> {
        let Some(Request { amount, payment_day }) = self.request else { return Vec::new() };
        let money = |amount: Money| amount.display(self.currency, lang);
        let either = |full: String, bare: &str| if with_figures { full } else { bare.to_owned() };
        let mut lines = vec![either(requested(lang, money(amount), payment_day), requested_barely(lang))];
        let Some(Offer { months, payment, total, interest, annual_cost_pct }) = self.offer else {
            return lines;
        };
        let cost = format!("{cost_name} {}", Figure::percent("", annual_cost_pct).display(lang));
        let plan = chosen(lang, months, money(payment), money(total), money(interest), &cost);
        let outcome = if self.state == State::Declined { declined(lang) } else { approved(lang) };
        lines.extend([either(plan, chosen_barely(lang)), outcome.into()]);
        if let Some(operation) = &self.operation {
            let message =
                finished(lang, money(amount), months, money(payment), &cost, operation, payment_day);
            lines.extend([String::new(), String::new(), either(message, finished_barely(lang))]);
        }
        lines
    }
}

/// The sentences of the steps as one text.
pub(super) fn joined(lines: &[String]) -> String {
    lines.iter().filter(|line| !line.is_empty()).map(String::as_str).collect::<Vec<_>>().join(" ")
}
