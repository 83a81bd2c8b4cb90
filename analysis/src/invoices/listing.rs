//! Finding invoices, and how each stands.

use std::collections::HashSet;

use lienzo_ledger::invoices::{Entry, Register};
use lienzo_shared::{
    Date, Lang, Money,
    api::invoices::{InvoiceSearch, InvoiceStatus},
    domain::{
        invoices::{InvoiceType, Side, Uuid},
        untrusted::fold,
    },
    messages,
    screen::cards::{InvoiceLine, Status},
    text::{Tone, figure::Figure},
};

use super::Open;

messages! {
    issued: "emitida", "issued";
    received: "recibida", "received";
    on_credit: "a crédito", "on credit";
    global: "global", "global";
    in_cash: "en efectivo", "in cash";
    matched: "Con su movimiento", "Matched";
}

pub struct Lister<'a> {
    register: &'a Register,
    today: Date,
    unmatched: HashSet<Uuid>,
}

fn has_words(haystack: &str, text: &str) -> bool {
    let haystack = fold(haystack);
    fold(text)
        .split(' ')
        .all(|word| haystack.contains(word.trim_start_matches('$').replace(',', "").as_str()))
}

/// Whether each of these words is in the other party's name or RFC.
pub fn party_matches(entry: &Entry, text: &str) -> bool {
    has_words(&format!("{} {}", entry.party().name, entry.party().rfc), text)
}

impl<'a> Lister<'a> {
    pub fn new(register: &'a Register, today: Date) -> Self {
        Self {
            register,
            today,
            unmatched: register.unmatched().into_iter().map(|it| it.claim.document).collect(),
        }
    }

    /// The latest first.
    pub fn find(&self, search: &InvoiceSearch) -> Vec<&'a Entry> {
        let says_it = |entry: &Entry| {
            let (invoice, party) = (&entry.invoice, entry.party());
            let all = format!(
                "{} {} {} {} {} {}",
                party.name,
                party.rfc,
                invoice.folio,
                invoice.uuid,
                Money::round(invoice.total),
                invoice.concept
            );
            has_words(&all, &search.text)
        };
        let is_it = |entry: &&Entry| {
            search.side.is_none_or(|side| side == entry.side)
                && search.period.is_none_or(|days| days.contains(entry.invoice.date))
                && search.status.is_none_or(|status| self.is(entry, status))
                && (search.text.trim().is_empty() || says_it(entry))
        };
        self.register.entries.iter().rev().filter(is_it).collect()
    }

    fn is(&self, entry: &Entry, status: InvoiceStatus) -> bool {
        match status {
            InvoiceStatus::Cancelled => entry.is_cancelled,
            InvoiceStatus::NeedsComplement => !entry.uncovered.is_empty(),
            InvoiceStatus::Overdue => Open::of(entry).is_some_and(|it| it.is_overdue(self.today)),
            InvoiceStatus::Unpaid => entry.balance().is_positive(),
            InvoiceStatus::Unmatched => self.unmatched.contains(&entry.invoice.uuid),
        }
    }

    /// The most pressing of those that it has.
    pub fn status(&self, entry: &Entry) -> Option<InvoiceStatus> {
        use InvoiceStatus::*;
        [Cancelled, Overdue, NeedsComplement, Unpaid, Unmatched]
            .into_iter()
            .find(|&status| self.is(entry, status))
    }

    /// A complement's own total is zero, so it shows what it paid.
    pub fn line(&self, entry: &Entry, lang: Lang) -> InvoiceLine {
        let invoice = &entry.invoice;
        let (amount, currency) = match invoice.payments.as_slice() {
            [] if invoice.kind != InvoiceType::Complement => (Money::round(invoice.total), invoice.currency),
            all => (
                all.iter().map(|it| Money::round(it.amount.saturating_mul(it.rate))).sum(),
                lienzo_shared::Currency::MXN,
            ),
        };
        let traits = [
            Some(if entry.side == Side::Issued { issued(lang) } else { received(lang) }),
            invoice.is_on_credit.then(|| on_credit(lang)),
            invoice.global_month.map(|_| global(lang)),
            invoice.is_cash.then(|| in_cash(lang)),
        ];
        let status = match self.status(entry) {
            Some(status @ InvoiceStatus::Overdue) => Some((Tone::Trouble, status.label(lang))),
            Some(status @ InvoiceStatus::NeedsComplement) => Some((Tone::Caution, status.label(lang))),
            Some(status) => Some((Tone::Neutral, status.label(lang))),
            None => (!entry.rows.is_empty()).then(|| (Tone::Good, matched(lang))),
        };
        InvoiceLine {
            uuid: invoice.uuid.clone(),
            date: invoice.date,
            amount: Figure::money(entry.party_name(), amount, currency),
            detail: format!(
                "{} {} · {}",
                invoice.kind.label(lang),
                invoice.number(),
                traits.into_iter().flatten().collect::<Vec<_>>().join(" · ")
            ),
            status: status.map(|(tone, label)| Status { tone, label: label.into() }),
        }
    }
}
