//! What the tools about invoices share: their period, their report, and figures that open into invoices.

use lienzo_ledger::invoices::{Entry, Register};
use lienzo_shared::{
    Currency, Date, Money, Period, domain::calendar::day_label, limits, messages, screen::cards::EmptyReason,
    text::figure::Figure,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::amount;
use crate::{
    arguments::{Day, PeriodName},
    failure::{Failure, Result},
    report::{Basis, Report},
    source::Reader,
};

messages! {
    none_yet: "Aún no hay facturas. Importa tus XML, o el ZIP que descargas del SAT.", "There are no invoices yet. Import your XML files, or the ZIP that you download from the SAT.";
    the_next(first, last): "Facturas {first} a {last}", "Invoices {first} to {last}";
    as_printed(uuid): "Según el CFDI {uuid}.", "As on the CFDI {uuid}.";
    unchecked: "Faltan metadatos del SAT, así que no se sabe si alguna está cancelada.", "Some of the SAT's metadata is missing, so it is not known whether any is cancelled.";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Days {
    period: Option<PeriodName>,
    from: Option<Day>,
    to: Option<Day>,
}

impl Days {
    pub fn asked(&self, today: Date) -> Result<Option<Period>> {
        Ok(match (&self.period, self.from.as_ref().map(|day| day.0), self.to.as_ref().map(|day| day.0)) {
            (Some(name), None, None) => Some(name.resolve(today)),
            (Some(_), ..) => return Err(Failure::at("period", "give either period, or from and to")),
            (None, None, None) => None,
            (None, Some(from), Some(to)) if from > to => return Err(Failure::at("from", "is later than to")),
            (None, Some(from), to) => Some(Period::new(from, to.unwrap_or(today.max(from)))),
            (None, None, Some(to)) => Some(Period::new(Period::ALL_TIME.from, to)),
        })
    }
}

/// Invoices are in pesos, whatever the books' currency.
pub(crate) fn report(reader: &Reader<'_>, title: &str) -> Report {
    let mut report = reader.report(title);
    report.currency = Currency::MXN;
    report
}

pub(crate) fn no_invoices(report: Report) -> Report {
    let message = none_yet(report.lang);
    report.emptied(EmptyReason::NoData, message)
}

pub(crate) fn pesos(label: impl Into<String>, amount: impl Into<Option<Money>>) -> Figure {
    Figure::money(label, amount, Currency::MXN)
}

/// "A-104 · Molinos del Sur · 3 nov 2026".
pub(crate) fn label(entry: &Entry, date: Date, report: &Report) -> String {
    format!("{} · {} · {}", entry.invoice.number(), entry.party_name(), day_label(date, report.lang))
}

impl Report {
    pub fn printed_on(&self, entry: &Entry) -> Basis {
        Basis::stated(as_printed(self.lang, &entry.invoice.uuid))
    }

    /// Records the sum of these figures. Where they are many, it opens into stretches of them.
    pub fn add_up(&mut self, key: &str, label: &str, parts: &[Figure]) -> Figure {
        let (most, sum) = (limits::PAGE_ROWS as usize, parts.iter().map(amount).sum::<Money>());
        let basis = match parts.len() > most {
            false => Basis::sum(parts),
            true => {
                let stretch = |(at, parts): (usize, &[Figure])| {
                    self.add_up(
                        &format!("{key}:{at}"),
                        &the_next(self.lang, at * most + 1, at * most + parts.len()),
                        parts,
                    )
                };
                Basis::sum(&parts.chunks(most).enumerate().map(stretch).collect::<Vec<_>>())
            }
        };
        self.add(key, pesos(label, sum), basis)
    }

    pub fn note_unchecked<'a>(&mut self, register: &Register, mut entries: impl Iterator<Item = &'a Entry>) {
        if entries.any(|entry| !register.is_listed(&entry.invoice.uuid)) {
            self.notice(unchecked(self.lang));
        }
    }
}
