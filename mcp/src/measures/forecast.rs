//! A forecast's days as figures, and what it had to assume.

use lienzo_analysis::forecast::{Caveat, Day};
use lienzo_shared::{
    domain::calendar::{day_label, short_day_label},
    messages,
    text::figure::Figure,
};

use crate::report::{Basis, Report};

messages! {
    pub(crate) balance: "Saldo previsto", "Expected balance";
    pub(crate) method: "Los pagos que se repiten caen en su fecha, lo demás se reparte al ritmo de tus últimos meses, y las tarjetas se pagan completas en su fecha límite.",
        "Repeating payments fall on their dates, the rest is spread at the pace of your last months, and cards are paid in full on their due dates.";
    stale(day): "Tus movimientos llegan hasta el {day}: el pronóstico parte de ese saldo.",
        "Your transactions end on {day}: the forecast starts from that balance.";
    carried(day): "Tus movimientos llegan hasta el {day}: lo que pasó desde entonces también es una estimación.",
        "Your transactions end on {day}: what has happened since is an estimate too.";
    short_history: "Con menos de tres meses completos aún no se ve qué se repite, así que el rango es amplio. Importa más meses.",
        "With under three whole months it is too early to see what repeats, so the range is wide. Import more months.";
    irregular: "Parte de tus ingresos es irregular, así que se cuenta con menos que su promedio.",
        "Some of your income is irregular, so less than its average is counted on.";
    missed(payer, day): "El depósito de {payer} del {day} no llegó, así que no se cuenta con los siguientes.",
        "The deposit from {payer} of {day} did not come, so its next ones are not counted on.";
    no_due_date(card): "Sin un estado de cuenta de {card}, se supone que se paga el día veinte.",
        "With no statement for {card}, it is taken to be paid on the twentieth.";
    owed_estimated(card): "Falta el saldo de {card}: se supone que debes sus cargos de los meses que aún no pagas.",
        "The balance of {card} is unknown: you are taken to owe its charges for the months not yet paid.";
}

pub(crate) fn note(report: &mut Report, caveat: &Caveat) {
    let lang = report.lang;
    match caveat {
        Caveat::Stale { last_transaction } => report.notice(stale(lang, day_label(*last_transaction, lang))),
        Caveat::CarriedForward { known_until } => report.notice(carried(lang, day_label(*known_until, lang))),
        Caveat::PartialMonths => report.note_partial_average(),
        Caveat::ShortHistory => report.notice(short_history(lang)),
        Caveat::IrregularIncome => report.notice(irregular(lang)),
        Caveat::IncomeMissed { payer, due } => {
            report.notice(missed(lang, payer, short_day_label(*due, lang)))
        }
        Caveat::NoDueDate { card } => report.notice(no_due_date(lang, card)),
        Caveat::OwedEstimated { card } => report.notice(owed_estimated(lang, card)),
    }
}

/// The balance at the end of a day, with the sums that lead to it from `start`.
pub(crate) fn record_day(report: &mut Report, key: &str, start: Basis, day: &Day) -> Figure {
    let (lang, currency) = (report.lang, report.currency);
    let basis = day.so_far.iter().fold(start.method(method(lang)), |basis, &(cause, sum)| {
        let part = Figure::money(cause.label(lang), sum.abs(), currency);
        match sum.minor() {
            0 => basis,
            1.. => basis.plus(&part),
            _ => basis.minus(&part),
        }
    });
    report.add(
        key,
        Figure::money(format!("{} · {}", balance(lang), day_label(day.date, lang)), day.balance, currency),
        basis,
    )
}
