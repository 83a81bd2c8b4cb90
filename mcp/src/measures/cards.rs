//! A credit card's terms, as figures and sentences.

use lienzo_shared::{
    Date, Money,
    domain::{
        calendar::{add_months, day_label, with_day},
        worth::CardCycle,
    },
    messages,
    text::figure::Figure,
};

use crate::report::{Basis, Report};

messages! {
    to_pay: "Pago para no generar intereses", "Payment to owe no interest";
    minimum_label: "Pago mínimo", "Minimum payment";
    limit_label: "Límite de crédito", "Credit limit";
    available: "Crédito disponible", "Available credit";
    stated: "Viene del último estado de cuenta, o lo capturaste tú.", "From the latest statement, or as you entered it.";
    asks_for: "El estado de cuenta de {name} con corte al {cutOff} pide {toPay} para no generar intereses{due}.",
        "The statement of {name} that closed on {cutOff} asks for {toPay} to owe no interest{due}.";
    only_dates: "{name} cortó el {cutOff}, y se paga{due}. No sé cuánto pide ese estado de cuenta.",
        "{name} closed on {cutOff}, and is to be paid{due}. I do not know how much that statement asks for.";
    due_by(day): ", a más tardar el {day}", ", by {day}";
    no_bill: "No tengo un estado de cuenta de {name} que diga cuánto pagar ni cuándo. Puedes capturarlo en Cuentas.",
        "I have no statement of {name} that says how much to pay, or when. You can enter it under Accounts.";
    closes_next: "Su próximo corte es el {nextCutOff}.", "It next closes on {nextCutOff}.";
    closes_and_is_due: "Su próximo corte es el {nextCutOff}, y su próxima fecha límite, hacia el {nextDue}.",
        "It next closes on {nextCutOff}, and is next due around {nextDue}.";
    least: "El pago mínimo de {name} con corte al {cutOff} es de {minimum}{due}.",
        "The minimum payment of {name} for the statement of {cutOff} is {minimum}{due}.";
    no_least: "No conozco el pago mínimo de {name}. Puedes capturarlo en Cuentas.",
        "I do not know the minimum payment of {name}. You can enter it under Accounts.";
    has_limit: "El límite de {name} es de {limit}.", "The limit of {name} is {limit}.";
    has_room: "El límite de {name} es de {limit}, y tienes {available} disponibles.",
        "The limit of {name} is {limit}, and {available} of it is available.";
    no_limit: "No conozco el límite de {name}. Puedes capturarlo en Cuentas.",
        "I do not know the limit of {name}. You can enter it under Accounts.";
}

/// The first day from today on that falls on this one's day of the month.
fn next_like(day: Date, today: Date) -> Date {
    let of_month = if day == day.last_of_month() { 31 } else { day.day() };
    [day, with_day(today, of_month), with_day(add_months(today, 1), of_month)]
        .into_iter()
        .find(|&it| it >= today)
        .unwrap_or(day)
}

/// Gives a report that has the card's `name` the words `bill`, `minimumDue` and `credit`. `owed` is its balance and
/// any instalments still to be billed, each negative.
pub(crate) fn tell_terms(report: &mut Report, cycle: CardCycle, owed: &[&Figure], today: Date) {
    let (lang, currency) = (report.lang, report.currency);
    let mut state = |key, label, amount: Option<Money>| {
        let figure = report.add(key, Figure::money(label, amount, currency), Basis::stated(stated(lang)));
        report.details.extend(amount.map(|_| figure.clone()));
        figure
    };
    state("toPay", to_pay(lang), cycle.to_avoid_interest);
    state("minimum", minimum_label(lang), cycle.minimum);
    let limit = state("limit", limit_label(lang), cycle.limit);
    let room: Option<Money> = [&limit].iter().chain(owed).map(|figure| figure.amount()).sum();
    let left = report.add(
        "available",
        Figure::money(available(lang), room, currency),
        Basis::sum([&limit].into_iter().chain(owed.iter().copied())),
    );
    report.details.extend(room.map(|_| left));
    report.say(
        "credit",
        if room.is_some() {
            has_room(lang)
        } else if cycle.limit.is_some() {
            has_limit(lang)
        } else {
            no_limit(lang)
        },
    );

    let label = |day: Option<Date>| day.map(|day| day_label(day, lang)).unwrap_or_default();
    report.word("cutOff", label(cycle.cut_off));
    report.word("due", cycle.due.map(|day| due_by(lang, day_label(day, lang))).unwrap_or_default());
    report.word("nextCutOff", label(cycle.cut_off.map(|day| next_like(day, today))));
    report.word("nextDue", label(cycle.due.map(|day| next_like(day, today))));
    report.say("minimumDue", if cycle.minimum.is_some() { least(lang) } else { no_least(lang) });
    let bill = match (cycle.to_avoid_interest, cycle.due) {
        (Some(_), _) => asks_for(lang),
        (None, Some(_)) => only_dates(lang),
        (None, None) => no_bill(lang),
    };
    let next = match (cycle.cut_off, cycle.due) {
        (Some(_), Some(due)) if due < today => closes_and_is_due(lang),
        (Some(_), _) => closes_next(lang),
        (None, _) => "",
    };
    report.say("bill", format!("{bill} {next}").trim_end());
}
