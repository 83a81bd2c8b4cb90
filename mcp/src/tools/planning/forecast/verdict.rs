//! The forecast's answer, in words: yes or no, and the lowest balance ahead.

use lienzo_analysis::forecast::{Caveat, Forecast, Standing};
use lienzo_shared::{
    Money, messages,
    screen::cards::Status,
    text::{Tone, figure::Figure},
};

use crate::{
    measures::amount,
    report::{Basis, Report},
};

messages! {
    at_risk: "En riesgo", "At risk";
    lasts: "Alcanza", "It lasts";
    tight: "Toca tus metas", "Dips into goals";
    runs_out: "No alcanza", "It runs out";
    set_aside: "Apartado para metas", "Set aside for goals";
    outlook: "De hoy al {until}, tu saldo más bajo{whose} sería de {lowest}, el {lowestOn}.",
        "From today to {until}, your lowest balance{whose} would be {lowest}, on {lowestOn}.";
    outlook_short: "De hoy al {until} tu saldo{whose} quedaría en negativo desde el {shortOn}, y bajaría a {lowest} el {lowestOn}.",
        "From today to {until} your balance{whose} would turn negative on {shortOn}, and fall to {lowest} on {lowestOn}.";
    makes_it: "Sí llegas al {until}: tu saldo más bajo{whose} sería de {lowest}, el {lowestOn}, y terminarías con {end}.",
        "You will make it to {until}: your lowest balance{whose} would be {lowest}, on {lowestOn}, and you would end with {end}.";
    falls_short: "No llegas al {until}: el dinero{whose} se acabaría el {shortOn}, y te faltarían {missing}.",
        "You will not make it to {until}: the money{whose} would run out on {shortOn}, and you would be {missing} short.";
    affords: "Sí te alcanza para {purchase}: tu saldo más bajo{whose} de aquí al {until} sería de {lowest}.",
        "You can afford {purchase}: your lowest balance{whose} up to {until} would be {lowest}.";
    affords_with_goals: "Te alcanza para {purchase}, pero usando lo apartado para tus metas: tu saldo{whose} bajaría a {lowest} el {lowestOn}.",
        "You can afford {purchase}, but only with what is set aside for your goals: your balance{whose} would fall to {lowest} on {lowestOn}.";
    cannot_afford: "No te alcanza para {purchase}: el {lowestOn} te faltarían {missing}{whose}.",
        "You cannot afford {purchase}: on {lowestOn} you would be {missing} short{whose}.";
    has_room: "Lo previsto es que tus cuentas no bajen de {lowest}.", "Your accounts are expected to stay at or above {lowest}.";
    uses_goals: "Tu saldo bajaría a {lowest}, menos que los {setAside} apartados para tus metas.",
        "Your balance would fall to {lowest}, less than the {setAside} set aside for your goals.";
    needs_more: "Necesitas {missing} más, o mover algún pago, antes del {shortOn}.", "You need {missing} more, or to move a payment, before {shortOn}.";
    could_fall: "Si las cosas van mal, podría bajar a {rangeLowest} el {rangeLowestOn}.", "If things go badly, it could fall to {rangeLowest} on {rangeLowestOn}.";
    just_makes_it: "Llegas justo al {until}: tu saldo más bajo{whose} sería de {lowest}, el {lowestOn}, y si las cosas van mal podría bajar a {rangeLowest}.",
        "You should just make it to {until}: your lowest balance{whose} would be {lowest}, on {lowestOn}, and if things go badly it could fall to {rangeLowest}.";
    not_safely: "No te alcanza con seguridad para {purchase}: tu saldo más bajo{whose} sería de {lowest}, y si las cosas van mal podría bajar a {rangeLowest} el {rangeLowestOn}.",
        "You cannot safely afford {purchase}: your lowest balance{whose} would be {lowest}, and if things go badly it could fall to {rangeLowest} on {rangeLowestOn}.";
    yes_monthly: "Sí te alcanza para {monthly} al mes", "Yes, you can afford {monthly} a month";
    no_monthly: "No te alcanza para {monthly} al mes", "No, you cannot afford {monthly} a month";
    yes_raise: "Sí puedes subir tu retiro {monthly} al mes", "Yes, you can raise your draw by {monthly} a month";
    yes_room: "Sí puedes subir tu retiro, hasta {monthly} más al mes", "Yes, you can raise your draw, by up to {monthly} a month";
    no_raise: "No te conviene subir tu retiro {monthly} al mes", "No, you should not raise your draw by {monthly} a month";
    no_room: "No te conviene subir tu retiro por ahora", "No, you should not raise your draw for now";
    leaves: ": un mes habitual{whose} deja {leftEachMonth}, y el saldo más bajo de aquí al {until} sería de {lowest}, el {lowestOn}.",
        ": a usual month{whose} leaves {leftEachMonth}, and the lowest balance up to {until} would be {lowest}, on {lowestOn}.";
    up_to: "Hay margen para {room} al mes.", "There is room for {room} a month.";
    too_much: "No se sostiene", "Not sustainable";
    is_stale: "Tómalo con reserva: faltan tus movimientos más recientes.", "Take it with caution: your latest transactions are missing.";
    is_thin: "Tómalo con reserva: aún hay poco historial.", "Take it with caution: there is little history yet.";
}

/// What was asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Question {
    Outlook,
    MakesIt,
    Purchase,
    Monthly,
    Raise,
    /// A raise of no given amount.
    AnyRaise,
}

/// `fits` says that a usual month leaves enough for the monthly amount. Gives the status, and whether the answer is yes.
pub(super) fn conclude(
    report: &mut Report,
    question: Question,
    found: &Forecast,
    fits: bool,
) -> (Status, bool) {
    use {Question::*, Standing::*};
    let (lang, currency, standing) = (report.lang, report.currency, found.standing);
    let saved: Vec<_> =
        found.goals.iter().map(|goal| Figure::money(&goal.name, goal.saved, currency)).collect();
    let total = Figure::money(set_aside(lang), saved.iter().map(amount).sum::<Money>(), currency);
    report.add("setAside", total, Basis::sum(&saved));
    let (tone, label, verdict) = match standing {
        RunsOut => (Tone::Trouble, runs_out(lang), needs_more(lang)),
        AtRisk => (Tone::Caution, at_risk(lang), could_fall(lang)),
        _ if !fits => (Tone::Caution, too_much(lang), has_room(lang)),
        DipsIntoGoals => (Tone::Caution, tight(lang), uses_goals(lang)),
        Lasts => (Tone::Good, lasts(lang), has_room(lang)),
    };
    let is_yes = fits && matches!(standing, Lasts | DipsIntoGoals);
    let has_some_room = report.figure("room").is_some_and(|(room, _)| amount(room).is_positive());
    let monthly = |yes: &str, no: &str| {
        let more =
            [(matches!(standing, AtRisk | DipsIntoGoals), verdict), (!is_yes && has_some_room, up_to(lang))];
        let more =
            more.into_iter().filter(|(applies, _)| *applies).map(|(_, sentence)| format!(" {sentence}"));
        format!("{}{}{}", if is_yes { yes } else { no }, leaves(lang), more.collect::<String>())
    };
    let summary = match (question, standing) {
        (Monthly, _) => &monthly(yes_monthly(lang), no_monthly(lang)),
        (Raise, _) => &monthly(yes_raise(lang), no_raise(lang)),
        (AnyRaise, _) => &monthly(yes_room(lang), no_room(lang)),
        (Purchase, RunsOut) => cannot_afford(lang),
        (Purchase, AtRisk) => not_safely(lang),
        (Purchase, DipsIntoGoals) => affords_with_goals(lang),
        (Purchase, Lasts) => affords(lang),
        (MakesIt, RunsOut) => falls_short(lang),
        (MakesIt, AtRisk) => just_makes_it(lang),
        (MakesIt, _) => makes_it(lang),
        (Outlook, RunsOut) => outlook_short(lang),
        (Outlook, AtRisk) => &format!("{} {verdict}", outlook(lang)),
        (Outlook, _) => outlook(lang),
    };
    // On a phone the card's small print is out of sight, and these two can turn the answer round.
    let doubt = found.outlook.caveats.iter().find_map(|caveat| match caveat {
        Caveat::Stale { .. } => Some(is_stale(lang)),
        Caveat::ShortHistory => Some(is_thin(lang)),
        _ => None,
    });
    report.say("summary", &[summary].into_iter().chain(doubt).collect::<Vec<_>>().join(" "));
    report.judge(tone, verdict);
    (Status { tone, label: label.into() }, is_yes)
}
