//! The last two screens, the account and the receipt, and the words and parts that several share.

use leptos::prelude::*;
use lienzo_shared::{
    domain::calendar::day_label,
    finance::loan_application::{Deal, Move, Receipt, Repayment},
    messages,
    text::Tone,
};

use super::{Drawn, Screens, amount_step, buttons, fact, facts, figure, link, plan_step};
use crate::controls::{Callout, Words};

messages! {
    pub payment_day: "Día de pago", "Payment day";
    pub total: "Total", "Total";
    pub interest: "Intereses", "Interest";
    payments_of(months, payment): "{months} pagos de {payment}", "{months} payments of {payment}";
    where_to: "¿Dónde lo recibes?", "Where should it go?";
    destination: "Cuenta de destino", "Destination account";
    way_to_pay: "Forma de pago", "Way to pay";
    finish(amount): "Confirmar el préstamo de {amount}", "Confirm the loan of {amount}";
    no_account(currency): "No tienes una cuenta de débito o de ahorro en {currency}. Agrega una y vuelve a esta solicitud.",
        "You have no checking or savings account in {currency}. Add one, and come back to this application.";
    add_account: "Agregar una cuenta", "Add an account";
    finished: "Tu comprobante", "Your receipt";
    among_debts: "Listo. El préstamo ya aparece entre las deudas de la demo.", "Done. The loan is now among the demo's debts.";
    untouched: "Listo. Tus cuentas y tus deudas quedan como estaban.", "Done. Your accounts and debts stay as they were.";
    operation: "Operación", "Operation";
    date: "Fecha", "Date";
    first_payment: "Primer pago", "First payment";
}

pub(super) fn words(text: impl Into<String>) -> AnyView {
    let text: String = text.into();
    view! { <Words text /> }.into_any()
}

pub(super) fn note(text: impl Into<String>) -> AnyView {
    let text = words(text);
    view! { <p class="label">{text}</p> }.into_any()
}

pub(super) fn callout(tone: Tone, text: impl Into<String>) -> AnyView {
    let text = words(text);
    view! { <Callout tone>{text}</Callout> }.into_any()
}

/// Radio buttons for these values and their words, with the first one chosen.
fn choices(legend: &'static str, name: &'static str, options: Vec<(String, String)>) -> AnyView {
    let choice = |(index, (value, label)): (usize, (String, String))| {
        view! { <label class="loan-choice"><input type="radio" name=name value=value checked={index == 0} />{label}</label> }
    };
    let options: Vec<_> = options.into_iter().enumerate().map(choice).collect();
    view! { <fieldset><legend>{legend}</legend>{options}</fieldset> }.into_any()
}

impl Screens<'_> {
    pub(super) fn terms(self, Deal { request, offer }: Deal) -> Vec<AnyView> {
        let lang = self.lang;
        vec![
            figure(self.money(amount_step(lang), request.amount)),
            fact(plan_step(lang), words(payments_of(lang, offer.months, self.written(offer.payment)))),
            figure(self.money(total(lang), offer.total)),
            figure(self.money(interest(lang), offer.interest)),
            figure(self.annual_cost(offer.annual_cost_pct)),
            fact(payment_day(lang), words(request.payment_day.to_string())),
        ]
    }

    pub(super) fn account(self, deal: Deal) -> Drawn {
        let (lang, accounts) = (self.lang, &self.application.accounts);
        if accounts.is_empty() {
            let lack = callout(Tone::Caution, no_account(lang, self.application.currency));
            return (where_to(lang), vec![lack, buttons(vec![link("/accounts", add_account(lang))])]);
        }
        let accounts = accounts.iter().map(|(id, name)| (id.to_string(), name.clone())).collect();
        let ways = Repayment::ALL.iter().map(|way| (way.key().into(), way.label(lang).into())).collect();
        let groups = vec![
            choices(destination(lang), "accountId", accounts),
            choices(way_to_pay(lang), "repayment", ways),
        ];
        let (action, label) =
            (self.action(Move::Finish, &[]), words(finish(lang, self.written(deal.request.amount))));
        let form = view! {
            <form class="form" data-action=action>
                <div class="loan-choices">{groups}</div>
                <button class="button primary">{label}</button>
            </form>
        };
        (where_to(lang), vec![form.into_any()])
    }

    pub(super) fn receipt(self, deal: Deal, receipt: &Receipt) -> Drawn {
        let lang = self.lang;
        let mut all = vec![
            fact(operation(lang), words(&receipt.operation)),
            fact(date(lang), words(day_label(receipt.date, lang))),
        ];
        all.extend(self.terms(deal));
        all.extend([
            fact(first_payment(lang), words(day_label(receipt.first_payment, lang))),
            fact(destination(lang), words(&receipt.account)),
            fact(way_to_pay(lang), words(receipt.repayment.label(lang))),
        ]);
        let outcome = if self.application.is_demo { among_debts(lang) } else { untouched(lang) };
        (finished(lang), vec![callout(Tone::Good, outcome), facts(all)])
    }
}
