//! An economic indicator as a figure, with its source and date.

use lienzo_ledger::economy::{Indicator, Observation, Outage};
use lienzo_shared::{
    domain::calendar::{day_label, days_between},
    messages,
    screen::dashboard::Provenance,
    text::figure::Figure,
};

use crate::{
    report::{Basis, Report},
    source::Reader,
};

messages! {
    simulated_method: "Valor simulado, solo de ejemplo. Con un token de Banxico se usa el dato real.",
        "A simulated value, as an example only. With a Banxico token the real one is used.";
    published(source, day): "Publicado por {source}, con fecha {day}.", "Published by {source}, dated {day}.";
    last_known(why, name, days): "{why} {name}: se muestra el último dato, de hace {days} días.",
        "{why} {name}: this is the last value, {days} days old.";
    never_known(why): "{why} Aún no hay un dato real, así que se muestra uno simulado.",
        "{why} There is no real value yet, so a simulated one is shown.";
    unreachable: "Banxico no respondió.", "Banxico did not answer.";
    bad_token: "Banxico rechazó el token.", "Banxico refused the token.";
    rate_limited: "Banxico pidió esperar antes de otra consulta.", "Banxico asked us to wait before asking again.";
    bad_reply: "La respuesta de Banxico no se pudo leer.", "Banxico's reply could not be read.";
}

/// Records an indicator as a figure, with where it is from and any reason to doubt it.
pub(crate) fn observe(reader: &Reader<'_>, report: &mut Report, key: &str, indicator: Indicator) -> Figure {
    let lang = reader.lang;
    let Observation { value, date, source, .. } = reader.indicators.get(indicator);
    let label = indicator.label(lang);
    report.rests_on(if source.is_some() { Provenance::Real } else { Provenance::Simulated });
    report.names.push(label.into());
    if let Some(outage) = &reader.indicators.outage {
        let why = match outage {
            Outage::Unreachable => unreachable(lang),
            Outage::BadToken => bad_token(lang),
            Outage::RateLimited { .. } => rate_limited(lang),
            Outage::BadReply => bad_reply(lang),
        };
        let age = days_between(date, reader.books.today).max(0);
        report.notice(if source.is_some() {
            last_known(lang, why, label, age)
        } else {
            never_known(lang, why)
        });
    }
    let method =
        source.map_or(simulated_method(lang).into(), |source| published(lang, source, day_label(date, lang)));
    let figure =
        if indicator.is_percentage() { Figure::percent(label, value) } else { Figure::number(label, value) };
    report.add(key, figure, Basis::stated(method))
}
