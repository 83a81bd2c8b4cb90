//! The first three screens, between which the person can go back: the amount, the plans and the evaluation.

use leptos::prelude::*;
use lienzo_shared::{
    Money,
    finance::{
        debts::Offer,
        loan_application::{ANNUAL_RATE_PCT, Deal, Decline, Evaluation, FREE_CASH_SHARE_PCT, Move, Request},
    },
    limits, messages,
    text::Tone,
};

use super::{
    Drawn, Screens, button, buttons, facts, figure, fold, link,
    screens::{callout, interest, note, payment_day, total, words},
};
use crate::{
    appearance::is_private,
    controls::{Amount, Field},
};

const USUAL_PAYMENT_DAY: u8 = 15;

messages! {
    how_much: "¿Cuánto necesitas?", "How much do you need?";
    amount_in(currency): "Monto ({currency})", "Amount ({currency})";
    see_plans: "Ver planes", "See plans";
    rate(rate, least): "Tasa fija de {rate}% anual, sin comisiones, desde {least}.", "A fixed {rate}% a year, with no fees, from {least}.";
    choose_plan: "Elige tu plan", "Choose your plan";
    for_request(amount, day): "Para {amount}, pagando el día {day} de cada mes.", "For {amount}, paid on day {day} of each month.";
    payments(months): "{months} pagos de", "{months} payments of";
    choose(months): "Elegir {months} pagos", "Choose {months} payments";
    change_amount: "Cambiar el monto o el día", "Change the amount or the day";
    change_plan: "Elegir otro plan", "Choose another plan";
    approved: "Tu solicitud está aprobada", "Your application is approved";
    declined: "Tu solicitud no fue aprobada", "Your application was not approved";
    fits(payment, share, free): "El pago de {payment} cabe en el {share}% de los {free} que te quedan libres al mes.",
        "The payment of {payment} fits within {share}% of the {free} that you have free each month.";
    too_high(payment, largest, share, free): "El pago de {payment} pasa de {largest}, que es el {share}% de los {free} que te quedan libres al mes.",
        "The payment of {payment} is over {largest}, which is {share}% of the {free} that you have free each month.";
    no_free_cash: "En un mes normal no te queda dinero libre para un pago más.", "A usual month leaves you nothing free for another payment.";
    no_history: "No hay movimientos con los que calcular cuánto te queda libre al mes.",
        "There are no transactions to work out what you have free each month.";
    how_free: "Lo libre es tu ingreso menos tus gastos y los pagos de otros préstamos simulados, en el promedio de tus últimos meses.",
        "What is free is your income less your spending and the payments of other simulated loans, averaged over your latest months.";
    partial: " Aún no hay un mes completo, así que es un promedio parcial.", " There is no whole month yet, so it is a partial average.";
    ask_for(amount): "Pedir {amount}, que sí cabe", "Ask for {amount}, which fits";
    import: "Importar un estado de cuenta", "Import a statement";
    agree(rate): "Acepto los términos: tasa fija de {rate}% anual, sin comisiones ni IVA, y pagos anticipados sin costo.",
        "I accept the terms: a fixed {rate}% a year, no fees or VAT, and prepayment at no cost.";
    accept: "Aceptar y continuar", "Accept and continue";
}

impl Screens<'_> {
    pub(super) fn amount(self, suggested: Option<Money>) -> Drawn {
        let least = self.written(Money::from_units(limits::SMALLEST_LOAN_UNITS));
        let form = self.request_form(suggested, USUAL_PAYMENT_DAY);
        (how_much(self.lang), vec![note(rate(self.lang, ANNUAL_RATE_PCT, least)), form])
    }

    fn request_form(self, amount: Option<Money>, chosen_day: u8) -> AnyView {
        let lang = self.lang;
        let day = |day: u8| view! { <option value=day.to_string() selected={day == chosen_day}>{day.to_string()}</option> };
        let days: Vec<_> = (1..=limits::LAST_PAYMENT_DAY).map(day).collect();
        let value = amount.map(|amount| amount.to_string().trim_end_matches(".00").to_owned());
        let (action, label) = (self.action(Move::Quote, &[]), amount_in(lang, self.application.currency));
        view! {
            <form class="field-row" data-action=action>
                <Field label>
                    <input
                        type="text"
                        name="amount"
                        class=move || is_private().then_some("veiled")
                        inputmode="decimal"
                        maxlength="20"
                        autocomplete="off"
                        required
                        value=value
                    />
                </Field>
                <Field label=payment_day(lang)><select name="paymentDay">{days}</select></Field>
                <button class="button primary">{see_plans(lang)}</button>
            </form>
        }
        .into_any()
    }

    fn other_request(self, request: Request) -> AnyView {
        fold(change_amount(self.lang), self.request_form(Some(request.amount), request.payment_day))
    }

    pub(super) fn plans(self, request: Request) -> Drawn {
        let about = note(for_request(self.lang, self.written(request.amount), request.payment_day));
        (choose_plan(self.lang), vec![about, self.offers(), self.other_request(request)])
    }

    fn offers(self) -> AnyView {
        let lang = self.lang;
        let offer = |offer: &Offer| {
            let (months, payment) = (offer.months, self.money("", offer.payment));
            let costs = [
                self.money(total(lang), offer.total),
                self.money(interest(lang), offer.interest),
                self.annual_cost(offer.annual_cost_pct),
            ];
            let costs = facts(costs.map(figure).into());
            let choice = button(
                "button",
                self.action(Move::Choose, &[("months", months.into())]),
                words(choose(lang, months)),
            );
            view! { <li><p><span class="label">{payments(lang, months)}</span>" "<Amount figure=payment /></p>{costs}{choice}</li> }
        };
        let offers: Vec<_> = self.application.offers.iter().map(offer).collect();
        view! { <ul class="loan-offers">{offers}</ul> }.into_any()
    }

    pub(super) fn evaluation(self, deal: Deal, evaluation: Evaluation) -> Drawn {
        let (lang, share) = (self.lang, FREE_CASH_SHARE_PCT);
        let [payment, largest, free] =
            [deal.offer.payment, evaluation.largest_payment, evaluation.free_cash.unwrap_or_default()]
                .map(|amount| self.written(amount));
        let mut parts = vec![match evaluation.decline {
            None => callout(Tone::Good, fits(lang, payment, share, free)),
            Some(Decline::PaymentTooHigh) => {
                callout(Tone::Caution, too_high(lang, payment, largest, share, free))
            }
            Some(Decline::NoFreeCash) => callout(Tone::Caution, no_free_cash(lang)),
            Some(Decline::NoHistory) => callout(Tone::Caution, no_history(lang)),
        }];
        let caveat = if evaluation.is_partial { partial(lang) } else { "" };
        parts.extend(evaluation.free_cash.map(|_| note([how_free(lang), caveat].concat())));
        match (evaluation.decline, evaluation.fits) {
            (None, _) => parts.extend([facts(self.terms(deal)), self.acceptance()]),
            (Some(Decline::NoHistory), _) => parts.push(buttons(vec![link("/import", import(lang))])),
            (Some(_), Some(amount)) => {
                let args =
                    [("amount", amount.to_string().into()), ("paymentDay", deal.request.payment_day.into())];
                let label = words(ask_for(lang, self.written(amount)));
                parts.push(buttons(vec![button("button primary", self.action(Move::Quote, &args), label)]));
            }
            (Some(_), None) => {}
        }
        parts.extend([fold(change_plan(lang), self.offers()), self.other_request(deal.request)]);
        (if evaluation.decline.is_some() { declined(lang) } else { approved(lang) }, parts)
    }

    fn acceptance(self) -> AnyView {
        let (lang, action) = (self.lang, self.action(Move::Accept, &[]));
        view! {
            <form class="form" data-action=action>
                <label class="loan-choice"><input type="checkbox" required />{agree(lang, ANNUAL_RATE_PCT)}</label>
                <button class="button primary">{accept(lang)}</button>
            </form>
        }
        .into_any()
    }
}
