//! What the gallery shows.

use lienzo_shared::{
    Currency,
    domain::calendar::add_months,
    finance::loan_application::{
        ApplicationView, Deal, Evaluation, Keypad, Receipt, Repayment, Request, Stage, annual_cost_name,
        offers,
    },
    limits, messages,
    screen::cards::{Body, EmptyReason},
};

use super::STEPS;
use crate::cards::sample::{Example, Label, Sample, TODAY};

messages! {
    title: "Solicitud de préstamo", "Loan application";
    told(amount): "Pido {amount}, con pago el día 15 de cada mes.", "I am asking for {amount}, due on day 15 of each month.";
    declined: "no aprobada", "declined";
    no_history: "sin movimientos", "no transactions";
    last_try: "último intento", "last try";
    timed_out: "sin tiempo", "timed out";
    locked: "bloqueada", "locked";
    none_yet: "aún no hay", "none yet";
}

pub const LOAN_APPLICATION: Example = Example {
    title,
    tool: "consultar_solicitud",
    period: None,
    body: application_body,
    empty: EmptyReason::NoApplication,
};

fn application_body(s: Sample) -> Body {
    let mut screens = screens(s);
    screens.swap_remove(s.pick(1, screens.len() - 1)).1
}

/// Each of the six steps, in each way that it can stand, with a name for it.
pub fn screens(s: Sample) -> Vec<(String, Body)> {
    let request = Request { amount: s.amount(3_500), payment_day: 15 };
    let (offers, account) = (offers(request.amount), s.name("BBVA Débito"));
    let keypad = Keypad {
        has_pin: true,
        seconds_left: limits::PIN_SECONDS,
        tries_left: limits::PIN_TRIES,
        ..Keypad::default()
    };
    let screen = |stage: Stage, way: Option<Label>, keypad| {
        let name = [STEPS[stage.number() - 1]].into_iter().chain(way).map(|words| words(s.lang));
        let view = ApplicationView {
            id: "app_sample".into(),
            currency: Currency::MXN,
            cost_name: annual_cost_name("MX", s.lang).into(),
            is_demo: true,
            told: Vec::from_iter(
                stage.request().map(|it| told(s.lang, it.amount.display(Currency::MXN, s.lang))),
            ),
            stage,
            offers: offers.clone(),
            keypad,
            accounts: Vec::from_iter(keypad.has_pin.then(|| ("acc_sample".into(), account.clone()))),
        };
        (name.collect::<Vec<_>>().join(": "), Body::Application(Box::new(view)))
    };
    let mut all =
        vec![screen(Stage::Amount(None), None, keypad), screen(Stage::Plans(request), None, keypad)];
    let Some(deal) = offers.first().map(|&offer| Deal { request, offer }) else { return all };
    let judged = |free: Option<i64>| {
        Stage::Evaluation(deal, Evaluation::of(deal.offer, free.map(|it| s.amount(it)), false))
    };
    let receipt = Receipt {
        operation: "SIM-000001".into(),
        date: TODAY,
        first_payment: add_months(TODAY, 1),
        account: account.clone(),
        repayment: Repayment::DirectDebit,
    };
    all.extend([
        screen(judged(Some(4_000)), None, keypad),
        screen(judged(Some(400)), Some(declined), keypad),
        screen(judged(None), Some(no_history), keypad),
        screen(Stage::Pin(deal), None, keypad),
        screen(Stage::Pin(deal), Some(last_try), Keypad { tries_left: 1, ..keypad }),
        screen(Stage::Pin(deal), Some(timed_out), Keypad { seconds_left: 0, ..keypad }),
        screen(
            Stage::Pin(deal),
            Some(locked),
            Keypad { locked_minutes: limits::PIN_LOCK_SECONDS / 60, ..keypad },
        ),
        screen(Stage::Pin(deal), Some(none_yet), Keypad::default()),
        screen(Stage::Account(deal), None, keypad),
        screen(Stage::Account(deal), Some(none_yet), Keypad::default()),
        screen(Stage::Receipt(deal, receipt), None, keypad),
    ]);
    all
}
