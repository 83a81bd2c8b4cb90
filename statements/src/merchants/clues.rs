//! What a description says besides who and what for: an instalment, a tracking key, a change of currency.

use lienzo_shared::{Currency, Decimal};

use super::{
    fields::Fields,
    markers::{Marker, markers_in},
    parties::Parties,
    text::Text,
};
use crate::{
    Instalment,
    cells::{amounts, has_any},
};

const INSTALMENTS: &[&str] = &[
    "msi",
    "meses",
    "mens",
    "mensualidad",
    "mensualidades",
    "parcialidad",
    "parc",
    "cuota",
    "cuotas",
    "plazo",
    "diferido",
    "promocion",
    "promo",
    "installment",
    "instalment",
    "sin intereses",
    "s i",
    "s int",
    "s intereses",
];
/// They number the payments of something else, which is no purchase on a card.
const OTHER_SERIES: &[&str] =
    &["credito", "prestamo", "amort", "amortizacion", "anualidad", "comision", "iva", "recibo", "hipoteca"];
const MONTHS_OF_A_PLAN: [u8; 9] = [3, 6, 9, 12, 13, 15, 18, 24, 36];
const EXCHANGE: &[&str] = &[
    "divisa",
    "divisas",
    "dolares",
    "dlls",
    "dls",
    "usd",
    "eur",
    "euros",
    "mxn",
    "tc",
    "tipo de cambio",
    "cambio",
    "fx",
    "swift",
    "internacional",
    "extranjero",
    "converted",
    "conversion",
    "exchange",
    "exchanged",
    "withdrawal to",
    "withdraw to",
    "wire",
    "paypal",
];
/// A shorter reference may be only the date, which any two transfers of one day share.
const TRACKING_CHARS: usize = 11;

/// Which instalment of a purchase a charge is: "05 DE 12 MSI", "MSI 003/006", "2 DE 6 MESES SIN INTERESES".
pub fn instalment(description: &str) -> Option<Instalment> {
    let text = Text::new(description, &[]);
    let says_so = has_any(&text.folded, INSTALMENTS) || text.folded.contains("msi");
    let between = |at: usize| description[text.words[at].at.end..text.words[at + 1].at.start].trim();
    let joins = |at: usize| ["/", "-"].contains(&between(at));
    let number = |at: usize| {
        let digits = text.key(at).trim_start_matches("msi").trim_end_matches("msi");
        Some(digits).filter(|digits| (1..=3).contains(&digits.len()))
    };
    let at_place = |at: usize| {
        let (last, is_worded) = match text.key(at + 1) {
            "de" | "of" => (at + 2, true),
            "" => return None,
            _ if between(at) == "/" || says_so && between(at) == "-" => (at + 1, false),
            _ => return None,
        };
        let is_in_date = at > 0 && joins(at - 1) && text.words[at - 1].digits > 0
            || last + 1 < text.words.len()
                && joins(last)
                && (between(last) == "/" || text.words[last + 1].digits > 0);
        let found = Instalment::new(number(at)?, number(last)?).filter(|it| it.number > 0 && !is_in_date)?;
        // With no such word, "03/12" is a day, and "5 de 12" must count the months that banks offer.
        (says_so || (is_worded || text.key(last).len() == 3) && MONTHS_OF_A_PLAN.contains(&found.count))
            .then_some(found)
    };
    let glued = |at: usize| {
        text.key(at).split_once("de").and_then(|(one, all)| Instalment::new(one, all.trim_end_matches("msi")))
    };
    // "12 MSI PAGO 3"
    let count_first = |at: usize| {
        let is_so = ["msi", "meses"].contains(&text.key(at + 1))
            && ["pago", "cargo", "mensualidad", "parcialidad"].contains(&text.key(at + 2));
        Instalment::new(number(at + 3).filter(|_| is_so)?, number(at)?).filter(|it| it.number > 0)
    };
    let is_interest_free = has_any(&text.folded, &["msi", "sin intereses"]);
    let found = text.all().find_map(|at| at_place(at).or_else(|| glued(at).filter(|_| says_so)));
    found
        .or_else(|| text.all().find_map(count_first))
        .filter(|_| is_interest_free || !has_any(&text.folded, OTHER_SERIES))
}

/// The long references that both banks of one transfer may print. Accounts' numbers and RFCs are not among them.
pub fn tracking_keys(description: &str) -> Vec<String> {
    let text = Text::new(description, &[]);
    let is_key = |&at: &usize| {
        let (key, digits) = (text.key(at), text.words[at].digits);
        let is_rfc =
            matches!(key.len(), 12 | 13) && key.bytes().take(3).all(|byte| byte.is_ascii_alphabetic());
        key.len() >= TRACKING_CHARS
            && digits >= 8
            && !is_rfc
            && key.trim_matches('0').len() > 5
            && !(digits == 18 && Fields::of(&text, None).account == Some(at))
    };
    text.all().filter(is_key).take(3).map(|at| text.key(at).to_owned()).collect()
}

/// What the sender of a transfer typed, folded, unless it says nothing.
pub fn concept(description: &str) -> Option<String> {
    let text = Text::new(description, &[]);
    let fields = Some(Fields::of(&text, None)).filter(|fields| fields.is_transfer)?;
    let says_something =
        |places: &std::ops::Range<usize>| markers_in(&text, places.clone()).any(|(_, found)| found.is_none());
    let mut concept = Parties::of(&text, &fields).concept.into_iter().filter(says_something);
    let typed =
        fields.runs.iter().find(|run| run.label == Some(Marker::Concept)).map(|run| run.places.clone());
    typed.filter(says_something).or(concept.next()).map(|places| text.keys(places).to_owned())
}

/// Whether it tells of money that changed currency, or came through a service that does so.
pub fn crosses_currencies(description: &str) -> bool {
    let text = Text::new(description, &[]);
    has_any(&text.folded, EXCHANGE)
        || markers_in(&text, text.all()).any(|(_, found)| found == Some(Marker::Remitter))
}

/// The rate after "T.C." or "tipo de cambio", and the foreign currency if the line names one.
pub(crate) fn printed_rate(description: &str) -> Option<(Decimal, Option<Currency>)> {
    let has =
        |mark: &[u8]| description.as_bytes().windows(mark.len()).any(|it| it.eq_ignore_ascii_case(mark));
    if !description.contains('.') || ![&b"tc"[..], b"t.c", b"cambio", b"rate"].into_iter().any(has) {
        return None;
    }
    let text = Text::new(description, &[]);
    let label = text.all().find(|&at| {
        ["tc", "cambio", "rate"].contains(&text.key(at))
            && text.words.get(at + 1).is_some_and(|next| next.digits > 0)
    })?;
    let figure = description[text.words[label + 1].at.start..]
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .next()?;
    let is_foreign = |currency: &Currency| *currency != Currency::MXN;
    let currency = text
        .all()
        .filter(|&at| text.key(at).len() > 2)
        .find_map(|at| amounts::currency(text.written(at)).filter(is_foreign));
    Some((figure.trim_end_matches('.').parse().ok().filter(|_| figure.contains('.'))?, currency))
}
